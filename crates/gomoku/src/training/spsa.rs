//! Tuning the numbers of the search by play: simultaneous perturbation stochastic approximation.
//!
//! Each round moves every number a step up or down at random, and plays that engine against the one
//! with all steps reversed. The numbers then move a little way towards the winner.

use std::fmt;

use search_core::Random;

use super::{Evaluation, SelfPlayGame, Tuning};
use crate::Position;

/// The share of its step by which a number moves for each game won, at first. It falls to a fifth.
const RATE: f32 = 0.02;
const HEADER: &str = "ludic gomoku tuning 2";

/// A tuning in progress. As text it is a header, the rounds so far, and a line for each number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spsa {
    /// The numbers so far.
    pub tuning: Tuning,
    /// The rounds that led to them.
    pub rounds: u64,
}

impl Spsa {
    /// Plays round `round` of those of `seed`, which is two games from one opening on the board
    /// `empty`. Gives the games won less those lost, for [`learn`](Self::learn), and the games, on
    /// which a network can be trained.
    pub fn play(
        &self,
        empty: &Position,
        evaluation: &Evaluation,
        nodes: u64,
        seed: u64,
        round: u64,
    ) -> (i32, [SelfPlayGame; 2]) {
        let opening = SelfPlayGame::opening(empty, evaluation, nodes, !seed, round);
        let engine = |steps| super::engine(evaluation, self.moved(seed, round, steps));
        let games = [[1.0, -1.0], [-1.0, 1.0]]
            .map(|steps| SelfPlayGame::between(opening.clone(), steps.map(engine), nodes));
        (games[0].result() - games[1].result(), games)
    }

    /// Takes the `result` of its next round, which is one of `rounds` in all.
    pub fn learn(&mut self, seed: u64, rounds: u64, result: i32) {
        let rate = RATE * (1.0 - 0.8 * self.rounds as f32 / rounds as f32);
        self.tuning = self.moved(seed, self.rounds, rate * result as f32);
        self.rounds += 1;
    }

    /// The numbers after so many `steps` in the direction of that round.
    fn moved(&self, seed: u64, round: u64, steps: f32) -> Tuning {
        let (mut tuning, mut random) = (self.tuning, Random::new(seed, round));
        for number in tuning.numbers() {
            let value = *number.value + [steps, -steps][random.below(2)] * number.step;
            *number.value = value.clamp(*number.range.start(), *number.range.end());
        }
        tuning
    }

    /// Reads the text of a tuning. A number that it leaves out has its built-in value.
    ///
    /// # Errors
    /// The number of the first line that is wrong, and what was expected there.
    pub fn parse(text: &str) -> Result<Self, (usize, String)> {
        let mut spsa = Self::default();
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (place, header) = lines.next().unwrap_or((1, ""));
        if !header.eq_ignore_ascii_case(HEADER) {
            return Err((place, format!("`{HEADER}`")));
        }
        for (place, line) in lines {
            let line = line.to_ascii_lowercase();
            let (name, value) = line.split_once('=').unwrap_or((&line, ""));
            let (name, value) = (name.trim(), value.trim());
            if name == "rounds" {
                spsa.rounds = value.parse().map_err(|_| (place, "a number of rounds".into()))?;
                continue;
            }
            let number = spsa.tuning.numbers().into_iter().find(|number| number.name == name);
            let number = number.ok_or((place, "a line like `aspiration = 25`".into()))?;
            let (least, most) = (number.range.start(), number.range.end());
            let value = value.parse().ok().filter(|value| number.range.contains(value));
            *number.value = value.ok_or((place, format!("a number from {least} to {most}")))?;
        }
        Ok(spsa)
    }
}

impl fmt::Display for Spsa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}\nrounds = {}", self.rounds)?;
        let mut tuning = self.tuning;
        tuning.numbers().iter().try_for_each(|it| writeln!(f, "{} = {}", it.name, it.value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The referee is the board itself: the game is played on from where the search saw its end.
    #[test]
    fn the_result_of_a_game_is_for_the_side_that_began_it() {
        let results = (0..12).map(|number| {
            let game =
                SelfPlayGame::play(&Position::default(), &Evaluation::BuiltIn, 200, 1, number);
            let (mut position, mut engine) = (game.opening.clone(), crate::Engine::new());
            game.moves.iter().for_each(|&(point, _)| position.play(point).unwrap());
            while game.result() != 0
                && let Ok(report) = engine.think(&position, &crate::Limits::new().with_nodes(2000))
            {
                position.play(report.outcome.best().unwrap().point()).unwrap();
            }
            let began = game.opening.to_move();
            assert_eq!(
                game.result(),
                position.winner().map_or(0, |it| if it == began { 1 } else { -1 })
            );
            game.result()
        });
        let results: Vec<_> = results.collect();
        assert!(results.contains(&1) && results.contains(&-1), "{results:?}");
    }

    /// In place of games, the side with the wider aspiration window wins.
    #[test]
    fn the_numbers_move_towards_the_winner_and_stay_in_their_ranges() {
        let window = |mut tuning: Tuning| *tuning.numbers()[0].value;
        let mut spsa = Spsa::default();
        for round in 0..2000 {
            let [up, down] = [1.0, -1.0].map(|steps| window(spsa.moved(7, round, steps)));
            spsa.learn(7, 2000, if up > down { 2 } else { -2 });
        }
        assert!(window(spsa.tuning) > 199.0);
        let mut start = Tuning::default();
        for (number, start) in spsa.tuning.numbers().iter().zip(start.numbers()).skip(1) {
            assert!((*number.value - *start.value).abs() < 5.0 * number.step, "{}", number.name);
        }
        assert_eq!(Spsa::parse(&spsa.to_string()), Ok(spsa));
    }
}
