//! Training the network on games.
//!
//! The network learns what the linear weights of each game's rule get wrong: values by the
//! cross-entropy of the chance of winning, and priorities by that of the move that the search chose.
//! It also learns by least squares how far the search ended above and below its value.

mod examples;
mod math;
mod optimiser;
mod pass;
mod points;

use std::hash::Hasher;

use rustc_hash::FxHasher;
use search_core::Random;

use super::self_play::holding_out;
use super::{Network, SelfPlayGame};
use crate::tuned::network::layout;
use examples::{Catalogue, Example};
use optimiser::{STEPS_IN_ONE, State};
use pass::Pass;

const BATCH: usize = 1024;
/// The first size of a step. It falls evenly to nothing.
const RATE: f32 = 0.003;
/// How much the loss of the value counts, if that of the move counts once.
const VALUE_SHARE: f32 = 8.0;

/// A checkpoint is this line, the fingerprint and the epochs done as eight bytes each, and then the
/// parameters and Adam's two averages as four bytes each. The low byte comes first.
const HEADER: &[u8] = b"ludic gomoku training 1\n";

/// A training in progress. Its result depends only on the games, the start and the number of epochs.
pub struct Trainer {
    catalogue: Catalogue,
    examples: Vec<Example>,
    held_out: Vec<Example>,
    /// A hash of all that the result depends on.
    fingerprint: u64,
    epochs: usize,
    done: usize,
    state: State,
}

impl Trainer {
    /// Prepares to go through `games` of any sizes and rules `epochs` times. Without a network to
    /// `start` from, it begins with one that corrects nothing.
    pub fn new(games: &[SelfPlayGame], start: Option<&Network>, epochs: usize) -> Self {
        let (mut catalogue, mut examples, mut held_out) =
            (Catalogue::default(), Vec::new(), Vec::new());
        let mut hasher = FxHasher::with_seed(epochs);
        for (game, is_held_out) in holding_out(games) {
            catalogue.read(game, if is_held_out { &mut held_out } else { &mut examples });
            hasher.write(format!("{} {game}", game.opening.rule()).as_bytes());
        }
        hasher.write(&start.map(Network::to_bytes).unwrap_or_default());
        let parameters = start.map_or_else(untrained, |network| {
            network.parameters().iter().map(|&number| f32::from(number) / STEPS_IN_ONE).collect()
        });
        let zeros = vec![0.0; layout::COUNT];
        let (fingerprint, state) = (hasher.finish(), [parameters, zeros.clone(), zeros]);
        Self { catalogue, examples, held_out, fingerprint, epochs, done: 0, state }
    }

    /// How many positions it learns from.
    pub fn positions(&self) -> usize {
        self.examples.len()
    }

    /// How many epochs are behind it.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Goes through all positions once. Gives `false` if all epochs were done already.
    pub fn train(&mut self) -> bool {
        if self.done == self.epochs {
            return false;
        }
        let mut order: Vec<_> = self.examples.iter().collect();
        Random::new(0, self.done as u64).shuffle(&mut order);
        let (steps, mut pass) = (order.len().div_ceil(BATCH), Pass::default());
        for (step, batch) in (self.done * steps..).zip(order.chunks(BATCH)) {
            let mut slopes = vec![0.0; layout::COUNT];
            pass.run(&self.state[0], &self.catalogue.rows, batch, &mut slopes);
            let rate = RATE * (1.0 - step as f32 / (self.epochs * steps) as f32);
            optimiser::step(&mut self.state, slopes, step, rate);
        }
        self.done += 1;
        true
    }

    /// The mean cross-entropy of the value and of the move, on the games that are held out.
    pub fn losses(&self) -> [f32; 2] {
        let [value, choice, _] = self.on_held_out(&self.state[0]).0;
        [value, choice].map(|sum| (sum / self.held_out.len().max(1) as f64) as f32)
    }

    /// The sums of the losses, and the slopes.
    fn on_held_out(&self, parameters: &[f32]) -> ([f64; 3], Vec<f32>) {
        let (batch, mut slopes) = (Vec::from_iter(&self.held_out), vec![0.0; layout::COUNT]);
        (Pass::default().run(parameters, &self.catalogue.rows, &batch, &mut slopes), slopes)
    }

    /// The network so far.
    pub fn network(&self) -> Network {
        let numbers = self.state[0].iter().map(|number| (number * STEPS_IN_ONE).round() as i16);
        Network::new(numbers.collect())
    }

    /// The contents of a file from which to [`resume`](Self::resume).
    pub fn checkpoint(&self) -> Vec<u8> {
        let counts = [self.fingerprint, self.done as u64].into_iter().flat_map(u64::to_le_bytes);
        let numbers = self.state.iter().flatten().flat_map(|it| it.to_le_bytes());
        HEADER.iter().copied().chain(counts).chain(numbers).collect()
    }

    /// Goes on from a checkpoint, if that is whole and of this very training.
    pub fn resume(mut self, checkpoint: &[u8]) -> Option<Self> {
        let rest =
            checkpoint.strip_prefix(HEADER)?.strip_prefix(&self.fingerprint.to_le_bytes())?;
        let (&done, rest) = rest.split_first_chunk()?;
        self.done = u64::from_le_bytes(done).try_into().ok().filter(|&done| done <= self.epochs)?;
        let mut numbers = rest.chunks(4).map(|bytes| bytes.try_into().ok().map(f32::from_le_bytes));
        for number in self.state.iter_mut().flatten() {
            *number = numbers.next()?.filter(|number| number.is_finite())?;
        }
        numbers.next().is_none().then_some(self)
    }
}

impl std::fmt::Debug for Trainer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trainer").field("done", &self.done).finish_non_exhaustive()
    }
}

/// Random up to the hidden units, and zero from there.
fn untrained() -> Vec<f32> {
    let (mut random, mut parameters) = (Random::new(1, 0), vec![0.0; layout::COUNT]);
    let widths = [
        (layout::PARTS.range(), 0.03),
        (layout::FIRST.range(), 0.15),
        (layout::SECOND.range(), 0.25),
    ];
    for (range, width) in widths {
        parameters[range].fill_with(|| width * (2.0 * random.fraction() as f32 - 1.0));
    }
    parameters
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::Evaluation;
    use crate::training::self_play::{Lesson, sigmoid};
    use crate::tuned::Weights;
    use crate::tuned::network::{Judge, LANES};
    use crate::tuned::weights::{PRIORITY_SCALE, VALUE_SCALE};
    use crate::{Position, Rule};

    fn game(rule: Rule) -> SelfPlayGame {
        SelfPlayGame::play(&Position::new(15, rule).unwrap(), &Evaluation::BuiltIn, 200, 1, 0)
    }

    #[test]
    fn the_search_plays_the_network_that_was_trained() {
        for &rule in Rule::ALL {
            let (game, mut losses) = (game(rule), Vec::new());
            game.lessons(Weights::of(rule), |Lesson { board, target, score, moves }| {
                let board = board.as_root();
                let mut judge = Judge::new(Network::built_in(), &board);
                let estimate = judge.estimate(&board);
                let chance = sigmoid(estimate.value as f32 / VALUE_SCALE);
                let surprise = (score - estimate.value).clamp(-400, 400);
                let errors = [estimate.rise - surprise.max(0), estimate.fall + surprise.min(0)];
                let squares = errors.map(|error| (error as f32 / VALUE_SCALE).powi(2));
                let (mut chosen, mut total) = (1.0, f32::from(moves.is_empty()));
                judge.priorities(&board, moves.iter().copied(), |cell, priority| {
                    let odds = (priority as f32 / PRIORITY_SCALE).exp();
                    (chosen, total) = (if cell == moves[0] { odds } else { chosen }, total + odds);
                });
                let value = target * chance.ln() + (1.0 - target) * (1.0 - chance).ln();
                losses.push([-value, (total / chosen).ln(), 0.5 * (squares[0] + squares[1])]);
            });
            let trainer = Trainer::new(&[game], Some(Network::built_in()), 0);
            for (kind, trained) in trainer.on_held_out(&trainer.state[0]).0.into_iter().enumerate()
            {
                let played = f64::from(losses.iter().map(|loss| loss[kind]).sum::<f32>());
                assert!((played / trained - 1.0).abs() < 0.02, "{rule}: {played}, not {trained}");
            }
        }
    }

    /// Each kind of parameter is moved a little way along its slopes.
    #[test]
    fn the_slopes_are_those_of_the_loss() {
        use layout::{BIASES, FIRST, OUTPUTS, PARTS, POLICY, POLICY_BIAS, SECOND, SECOND_BIAS};
        let mut trainer = Trainer::new(&[game(Rule::Renju)], Some(Network::built_in()), 0);
        // Beyond the limit of a surprise, the targets of rise and fall do not move with the value.
        trainer
            .held_out
            .iter_mut()
            .for_each(|example| example.score = 99_f32.copysign(example.score));
        let slopes = trainer.on_held_out(&trainer.state[0]).1;
        let layers = [FIRST, SECOND, SECOND_BIAS, OUTPUTS, POLICY_BIAS, POLICY[0], POLICY[1]];
        let of_kind =
            |kind| PARTS.range().filter(|at| at / LANES % layout::KINDS == kind).collect();
        let kinds = (0..layout::KINDS).map(of_kind).chain([BIASES.range().collect::<Vec<_>>()]);
        for kind in kinds.chain(layers.map(|layer| layer.range().collect())) {
            let square: f32 = kind.iter().map(|&at| slopes[at].powi(2)).sum();
            let loss_after = |gain: f32| {
                let mut parameters = trainer.state[0].clone();
                for &at in &kind {
                    parameters[at] += gain * slopes[at] / square;
                }
                let [value, choice, surprise] = trainer.on_held_out(&parameters).0;
                value * f64::from(VALUE_SHARE) + choice + surprise
            };
            let gain = (loss_after(0.01) - loss_after(-0.01)) / 0.02;
            assert!((gain - 1.0).abs() < 0.05, "from parameter {}: {gain}", kind[0]);
        }
    }
}
