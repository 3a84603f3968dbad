//! Counting all solutions.

use std::ops::ControlFlow;

use fearless_simd::Level;
use search_core::{Describe, Goal, Limits, Problem, Report, Search, Trace};

use crate::{Error, halves};

search_core::named_enum! {
    /// The ways to count solutions.
    #[derive(Default)]
    pub enum CountAlgorithm as "algorithm" {
        /// Backtracking row by row, which visits every solution.
        Backtracking = "backtracking",
        /// The fastest method. For sizes 6 to 19 it joins top and bottom halves of the board, and
        /// visits no solution. For other sizes it is backtracking.
        #[default]
        Tuned = "tuned",
    }
}

/// Counts the solutions of empty boards, with the root branches spread over threads.
#[derive(Clone, Debug, Default)]
pub struct Counter {
    algorithm: CountAlgorithm,
}

impl Counter {
    /// The largest board that can be counted, given the time.
    pub const MAX_SIZE: usize = 32;

    /// A counter that uses [`CountAlgorithm::Tuned`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: CountAlgorithm) -> Self {
        Self { algorithm }
    }

    /// The number of solutions for `size` queens. A stopped count returns a lower bound.
    ///
    /// # Errors
    /// If `size` is above [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn count(&self, size: usize, limits: &Limits) -> Result<Report<u128>, Error> {
        self.count_traced(size, limits, None)
    }

    /// As [`count`](Self::count), and records the steps of backtracking in `trace`, on one thread.
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    pub fn count_traced(
        &self,
        size: usize,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Report<u128>, Error> {
        Error::check_size(size, Self::MAX_SIZE)?;
        if self.algorithm == CountAlgorithm::Tuned && halves::SIZES.contains(&size) {
            return Ok(halves::count(size, Level::new(), limits));
        }
        let problem = RowByRow { all_columns: (1 << size) - 1 };
        let search = Search::new(&problem, Attacks::default()).limits(limits);
        let report = match trace {
            Some(trace) => search.observe(trace).depth_first_all(|_, _| ControlFlow::Continue(())),
            None => search.parallel().count(),
        };
        Ok(report.map(u128::from))
    }
}

/// The problem of filling rows from the top, with the attacks on the next row as bit masks.
struct RowByRow {
    all_columns: u64,
}

#[derive(Clone, Copy, Default)]
struct Attacks {
    down: u64,
    down_left: u64,
    down_right: u64,
}

/// A set of columns, given one bit at a time.
struct Columns(u64);

impl Iterator for Columns {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        let lowest = self.0 & self.0.wrapping_neg();
        self.0 ^= lowest;
        (lowest != 0).then_some(lowest)
    }
}

impl Problem for RowByRow {
    type State = Attacks;
    type Move = u64;
    type Undo = Attacks;
    type Moves = Columns;

    #[inline]
    fn moves(&self, attacks: &Attacks) -> Columns {
        Columns(self.all_columns & !(attacks.down | attacks.down_left | attacks.down_right))
    }

    #[inline]
    fn make(&self, attacks: &mut Attacks, &column: &u64) -> Attacks {
        let after = Attacks {
            down: attacks.down | column,
            down_left: (attacks.down_left | column) >> 1,
            down_right: (attacks.down_right | column) << 1,
        };
        std::mem::replace(attacks, after)
    }

    #[inline]
    fn unmake(&self, attacks: &mut Attacks, before: Attacks) {
        *attacks = before;
    }
}

impl Goal for RowByRow {
    #[inline]
    fn is_goal(&self, attacks: &Attacks) -> bool {
        attacks.down == self.all_columns
    }
}

impl Describe for RowByRow {
    /// The columns in use, from the left.
    fn describe(&self, attacks: &Attacks) -> String {
        Columns(attacks.down)
            .map(|column| self.describe_move(attacks, &column))
            .collect::<Vec<_>>()
            .join("+")
    }

    fn describe_move(&self, _: &Attacks, column: &u64) -> String {
        column.trailing_zeros().to_string()
    }
}
