//! The rolls of chance, and means over them.

use crate::problem::allowed_moves;
use crate::{Problem, Score};

/// The moves of a state where chance moves, with their weights. One without a positive and finite
/// weight never comes up.
pub(super) fn listed_rolls<P: Problem>(
    problem: &P,
    state: &P::State,
    probability: impl Fn(&P, &P::State, &P::Move) -> f64,
) -> Vec<(P::Move, f64)> {
    let weighed = allowed_moves(problem, state).map(|mv| (probability(problem, state, &mv), mv));
    let possible = weighed.filter(|&(weight, _)| weight > 0.0 && weight.is_finite());
    possible.map(|(weight, mv)| (mv, weight)).collect()
}

/// A weighted mean of scores, in which a win counts as the highest estimate.
#[derive(Default)]
pub(super) struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    pub(super) fn add(&mut self, score: Score, weight: f64) {
        self.sum += f64::from(Score::estimate(score.value()).value()) * weight;
        self.weight += weight;
    }

    /// The mean, rounded towards zero unless it is a whole number but for the error of floats.
    pub(super) fn score(&self) -> Score {
        let mean = self.sum / self.weight;
        let is_whole = (mean - mean.round()).abs() < 1e-6;
        Score::estimate(if is_whole { mean.round() } else { mean } as i32)
    }
}
