//! Choosing an algorithm and running it.

use search_core::{Limits, Report, Score, Trace};

use crate::{Colour, Plan, Point, Position, textbook, tuned};

search_core::named_enum! {
    /// The ways to choose a move.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// Extends its own longest line or blocks the opponent's, whichever is cheaper now.
        Greedy = "greedy",
        /// Finds the cheapest sequence of those two options over several stages, by dynamic
        /// programming, against greedy replies.
        Dp = "dp",
        /// Alpha-beta on incremental line patterns. It searches until it finds a win or a limit
        /// ends it, so give it one.
        #[default]
        Tuned = "tuned",
    }
}

/// A move, and what is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub point: Point,
    /// Its value for the side to move. From a textbook player it is the plan's cost, negated.
    pub score: Score,
    /// The expected moves of both sides, this one first.
    pub line: Vec<Point>,
    /// The reckoning of a textbook player.
    pub plan: Option<Plan>,
}

/// There is no move to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over: {}", winner.map_or("the board is full".into(), |winner| format!("{winner} has five")))]
#[non_exhaustive]
pub struct GameOver {
    /// Who won, if it is no draw.
    pub winner: Option<Colour>,
}

/// Chooses moves.
#[derive(Clone, Debug)]
pub struct Solver {
    algorithm: Algorithm,
    stages: usize,
}

impl Solver {
    /// A solver that uses [`Algorithm::Tuned`].
    pub fn new() -> Self {
        Self { algorithm: Algorithm::default(), stages: 3 }
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets how many of its own moves [`Algorithm::Dp`] looks ahead: 3 by default, and at least 1.
    #[must_use]
    pub fn with_stages(self, stages: usize) -> Self {
        Self { stages: stages.max(1), ..self }
    }

    /// The best move for the side to move. Whatever the limits, there is a legal move to show.
    ///
    /// For the tuned engine, running out of time, nodes or depth is the normal end, and gives an
    /// unproven answer. An answer is `proven` only if it wins against every defence.
    ///
    /// # Errors
    /// If the game is over.
    pub fn best(&self, position: &Position, limits: &Limits) -> Result<Report<Choice>, GameOver> {
        self.best_traced(position, limits, None)
    }

    /// As [`best`](Self::best), and records the steps of a textbook algorithm in `trace`.
    ///
    /// # Errors
    /// If the game is over.
    pub fn best_traced(
        &self,
        position: &Position,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Report<Choice>, GameOver> {
        if position.is_over() {
            return Err(GameOver { winner: position.winner() });
        }
        Ok(match self.algorithm {
            Algorithm::Greedy => textbook::greedy(position, limits, trace),
            Algorithm::Dp => textbook::dp(position, self.stages, limits, trace),
            Algorithm::Tuned => tuned::best(position, limits),
        })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
