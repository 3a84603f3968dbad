//! Fitting weights to games by gradient descent.
//!
//! Values are a logistic regression on a blend of the search's score and the later ones of its game.
//! Priorities are a softmax regression on the move that the search chose.

use search_core::Random;

use super::self_play::{Lesson, holding_out, sigmoid};
use super::{SelfPlayGame, Weights, parts};
use crate::Rule;
use crate::tuned::Cell;
use crate::tuned::weights::{GRAIN, PRIORITY_SCALE, Term, VALUE_SCALE};

const EPOCHS: usize = 12;
const BATCH: usize = 1024;
/// The first size of a step in each part, as a logit. It falls evenly to nothing.
const RATE: f32 = 0.002;
/// How strongly a part is drawn back to zero, in positions.
const DECAY: f32 = 30.0;

/// New weights, and how well they predict games that they were not fitted to.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The weights.
    pub weights: Weights,
    /// The positions that they were fitted to.
    pub positions: usize,
    /// The mean cross-entropy of the value and of the move, by the weights that the fit began with.
    pub before: [f32; 2],
    /// The same by the new weights.
    pub after: [f32; 2],
}

/// A position, as the indices of its terms.
struct Example {
    /// Each term of the value, with the times that it occurs.
    terms: Vec<(u16, u16)>,
    /// The chance of winning.
    target: f32,
    /// The terms of each candidate move, the chosen one first. It is empty if the choice tells nothing.
    moves: Vec<[u16; 4]>,
}

/// Adjusts `start` to `games`. The result depends on nothing else.
pub fn fit(rule: Rule, start: &Weights, games: &[SelfPlayGame]) -> Fitted {
    let (mut examples, mut held_out) = (Vec::new(), Vec::new());
    for (game, is_held_out) in holding_out(games) {
        read(game, start, if is_held_out { &mut held_out } else { &mut examples });
    }
    let (terms, (parts, count)) = (parts::terms(), parts::parts(rule));
    let origin: Vec<f32> = terms.iter().map(|&term| start.get(term) as f32 / unit(term)).collect();
    let logits = |amounts: &[f32]| -> Vec<f32> {
        let sum = |parts: &Vec<usize>| parts.iter().map(|&part| amounts[part]).sum::<f32>();
        origin.iter().zip(&parts).map(|(origin, parts)| origin + sum(parts)).collect()
    };
    // A value is a sum over hundreds of cells, so its parts must move in smaller steps.
    let mut paces = vec![0.0; count];
    for (term, parts) in terms.iter().zip(&parts) {
        let pace = if matches!(term, Term::Value { .. }) { 0.1 } else { 1.0 };
        for &part in parts {
            paces[part] = pace;
        }
    }

    let (mut amounts, mut means, mut squares) =
        (vec![0.0; count], vec![0.0; count], vec![0.0; count]);
    let steps = EPOCHS * examples.len().div_ceil(BATCH);
    let mut step = 0;
    for epoch in 0..EPOCHS {
        Random::new(0, epoch as u64).shuffle(&mut examples);
        for batch in examples.chunks(BATCH) {
            let mut by_term = vec![0.0; terms.len()];
            losses(batch, &logits(&amounts), &mut by_term);
            let share = DECAY * batch.len() as f32 / examples.len() as f32;
            let mut slopes: Vec<f32> =
                amounts.iter().zip(&paces).map(|(amount, pace)| share * amount / pace).collect();
            for (slope, parts) in by_term.iter().zip(&parts).filter(|(slope, _)| **slope != 0.0) {
                for &part in parts {
                    slopes[part] += slope;
                }
            }
            // Adam.
            step += 1;
            let rate =
                RATE * (1.0 - step as f32 / steps as f32) * (1.0 - 0.999_f32.powi(step)).sqrt();
            for part in 0..count {
                means[part] += 0.1 * (slopes[part] - means[part]);
                squares[part] += 0.001 * (slopes[part].powi(2) - squares[part]);
                amounts[part] -=
                    rate * paces[part] * means[part] / (f32::sqrt(squares[part]) + 1e-3);
            }
        }
    }

    let fitted = logits(&amounts);
    let judge = |logits| losses(&held_out, logits, &mut vec![0.0; terms.len()]);
    let weights =
        terms.iter().zip(&fitted).map(|(&term, logit)| (logit * unit(term)).round() as i16);
    Fitted {
        weights: Weights::from_numbers(weights).expect("there is a weight for each term"),
        positions: examples.len(),
        before: judge(&origin),
        after: judge(&fitted),
    }
}

/// The weight of a term that is worth one logit.
fn unit(term: Term) -> f32 {
    match term {
        Term::Value { .. } | Term::Threats { .. } => VALUE_SCALE * GRAIN as f32,
        Term::Priority { .. } | Term::Nearness { .. } => PRIORITY_SCALE,
    }
}

/// Adds those positions of a game that the search would judge by the weights.
fn read(game: &SelfPlayGame, weights: &Weights, examples: &mut Vec<Example>) {
    game.lessons(weights, |Lesson { board, target, moves, .. }| {
        let mut indices: Vec<_> = board.value_terms().map(|term| term.index() as u16).collect();
        indices.sort_unstable();
        let terms = indices.chunk_by(u16::eq).map(|same| (same[0], same.len() as u16)).collect();
        let of_move = |&cell: &Cell| board.priority_terms(cell).map(|term| term.index() as u16);
        examples.push(Example { terms, target, moves: moves.iter().map(of_move).collect() });
    });
}

/// The mean losses of value and of move. Adds the slope of their sum by each term to `slopes`.
fn losses(examples: &[Example], logits: &[f32], slopes: &mut [f32]) -> [f32; 2] {
    let (mut sums, mut odds) = ([0.0; 2], Vec::new());
    for Example { terms, target, moves } in examples {
        let value = terms.iter().map(|&(term, times)| logits[usize::from(term)] * f32::from(times));
        let chance = sigmoid(value.sum()).clamp(1e-6, 1.0 - 1e-6);
        sums[0] -= f64::from(target * chance.ln() + (1.0 - target) * (1.0 - chance).ln());
        for &(term, times) in terms {
            slopes[usize::from(term)] += (chance - target) * f32::from(times);
        }

        odds.clear();
        odds.extend(
            moves
                .iter()
                .map(|terms| terms.map(|term| logits[usize::from(term)]).iter().sum::<f32>().exp()),
        );
        let total: f32 = odds.iter().sum();
        sums[1] -= odds.first().map_or(0.0, |chosen| f64::from((chosen / total).ln()));
        for (place, (terms, odds)) in moves.iter().zip(&odds).enumerate() {
            let slope = odds / total - f32::from(place == 0);
            for &term in terms {
                slopes[usize::from(term)] += slope;
            }
        }
    }
    sums.map(|sum| (sum / examples.len() as f64) as f32)
}
