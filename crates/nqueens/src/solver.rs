//! Choosing an algorithm for one solution, and running it.

use search_core::{Limits, Meter, Outcome, Report, Trace};

use crate::complete::complete;
use crate::construct::construct;
use crate::{Error, Puzzle, Tally, textbook};

search_core::named_enum! {
    /// The ways to find one solution.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// IDA*, row by row over the safe squares.
        IdaStar = "ida-star",
        /// Least-cost branch and bound.
        BranchAndBound = "branch-and-bound",
        /// The fastest method: a construction for an empty board, and otherwise a search that
        /// fills the row or column with the fewest open squares.
        #[default]
        Tuned = "tuned",
    }
}

/// Finds one solution of a puzzle.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    algorithm: Algorithm,
    depth_limit: Option<usize>,
}

/// What came of solving a puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The answer is the column of the queen in each row.
    pub report: Report<Vec<usize>>,
    /// The published figures, from the textbook algorithms.
    pub tally: Option<Tally>,
}

impl Solver {
    /// The largest board on which a search is run.
    pub const MAX_SEARCH_SIZE: usize = 2048;

    /// A solver that uses [`Algorithm::Tuned`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Lets [`Algorithm::IdaStar`] place at most this many queens, the given one included.
    #[must_use]
    pub fn with_depth_limit(self, queens: usize) -> Self {
        Self { depth_limit: Some(queens), ..self }
    }

    /// Finds a solution, or proves that there is none.
    ///
    /// # Errors
    /// If a search is needed, and the board is larger than [`MAX_SEARCH_SIZE`](Self::MAX_SEARCH_SIZE).
    pub fn solve(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Attempt, Error> {
        self.solve_traced(puzzle, limits, None)
    }

    /// As [`solve`](Self::solve), and records the steps of a textbook algorithm in `trace`.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_traced(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Attempt, Error> {
        if self.algorithm != Algorithm::Tuned || puzzle.first().is_some() {
            Error::check_size(puzzle.size(), Self::MAX_SEARCH_SIZE)?;
        }
        let report = match (self.algorithm, puzzle.first()) {
            (Algorithm::IdaStar, _) => {
                return Ok(textbook::ida_star(puzzle, self.depth_limit, limits, trace));
            }
            (Algorithm::BranchAndBound, _) => {
                return Ok(textbook::branch_and_bound(puzzle, limits, trace));
            }
            (Algorithm::Tuned, Some(first)) => complete(puzzle.size(), first, limits),
            (Algorithm::Tuned, None) => {
                let meter = Meter::new(limits);
                meter.finish(construct(puzzle.size()).map_or(Outcome::Unsolvable, Outcome::proven))
            }
        };
        Ok(Attempt { report, tally: None })
    }
}
