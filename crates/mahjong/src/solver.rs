//! Choosing an algorithm and running it.

use search_core::{Limits, Report, Trace};

use crate::textbook::{policies, positions};
use crate::{Deal, Play, exact};

search_core::named_enum! {
    /// The ways to play a deal. The first three never undo, so they can give up on a deal that can
    /// be won. Their ties go to the top left. The others are exact.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// Takes the highest tile that it can, with its highest partner. If the free tiles of a
        /// level have no free partner, it uncovers a visible one in the fewest moves, and only
        /// failing that goes down a level.
        Greedy = "greedy",
        /// Removes every pair that is available now, and then looks again.
        Waves = "waves",
        /// Follows the pairs that the latest move opened, and then returns to earlier ones.
        Chain = "chain",
        /// Depth-first search over positions, each visited once.
        Dfs = "dfs",
        /// Breadth-first search over positions, each visited once.
        Bfs = "bfs",
        /// The fastest method: a search over the pairings of each group, which learns from each
        /// dead end. A deal with a group of more than eight tiles is left to [`Dfs`](Self::Dfs).
        #[default]
        Tuned = "tuned",
    }
}

/// Plays or decides deals whose faces are all known.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    algorithm: Algorithm,
}

impl Solver {
    /// A solver that uses [`Algorithm::Tuned`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm }
    }

    /// The moves that clear the table. A policy that gives up returns the moves that it made.
    pub fn solve(&self, deal: &Deal, limits: &Limits) -> Report<Play> {
        self.solve_traced(deal, limits, None)
    }

    /// As [`solve`](Self::solve), and records the steps of a textbook algorithm in `trace`.
    pub fn solve_traced(
        &self,
        deal: &Deal,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Report<Play> {
        let mut report = match self.algorithm {
            Algorithm::Greedy => policies::greedy(deal, limits, trace),
            Algorithm::Waves => policies::waves(deal, limits, trace),
            Algorithm::Chain => policies::chain(deal, limits, trace),
            Algorithm::Dfs => positions::depth_first(deal, limits, trace),
            Algorithm::Bfs => positions::breadth_first(deal, limits, trace),
            Algorithm::Tuned => exact::solve(deal, limits)
                .unwrap_or_else(|| positions::depth_first(deal, limits, None)),
        };
        report.outcome = report.outcome.any_is_best();
        report.map(|moves| deal.play(moves))
    }
}
