//! Counting all solutions.

mod checkpoint;

mod shard;

use std::ops::ControlFlow;

use fearless_simd::Level;
use search_core::{Limit, Limits, Meter, Outcome, Report, Trace};

pub use checkpoint::{Checkpoint, CheckpointError};

pub use shard::{Shard, ShardError};

use crate::completion::Branches;
use crate::halves::{self, Halves};
use crate::ledger::{Ledger, Save};
use crate::{Error, Kernel, Puzzle, Solver, rows, symmetry};

search_core::named_enum! {
    /// The ways to count solutions.
    #[derive(Default)]
    pub enum CountAlgorithm as "algorithm" {
        /// Backtracking row by row, which visits every solution.
        Backtracking = "backtracking",
        /// The fastest method. On a board that is empty or nearly so, it joins top and bottom
        /// halves and visits no solution. On others it fills the line with the fewest open squares.
        #[default]
        Tuned = "tuned",
    }
}

/// Counts the solutions of a puzzle, with the root branches spread over threads.
#[derive(Clone, Debug, Default)]
pub struct Counter {
    algorithm: CountAlgorithm,
    unique: bool,
    shard: Shard,
    kernel: Option<Kernel>,
}

/// The tuned methods, each with the branches of one shard.
enum Method {
    /// An empty board that is too small for halves. Shard 0 counts it by backtracking.
    Rows,
    Halves(Halves),
    Lines(Box<Branches>),
}

impl Counter {
    /// The largest empty board that can be counted, given the time. One with placed queens or
    /// blocked squares may be as large as [`Solver::MAX_SEARCH_SIZE`].
    pub const MAX_SIZE: usize = 32;

    /// A counter of all solutions that uses [`CountAlgorithm::Tuned`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: CountAlgorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets whether solutions that are rotations or reflections of one another count as one. The
    /// board must then be empty.
    #[must_use]
    pub fn with_unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Counts only this shard. Only [`CountAlgorithm::Tuned`] has more than one.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Uses this kernel, and not the best that the processor has.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// The number of solutions of `puzzle`. A stopped count returns a lower bound.
    ///
    /// # Errors
    /// If the board is too large, or the settings do not suit it, each other or the processor.
    pub fn count(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Report<u128>, Error> {
        self.count_traced(puzzle, limits, None)
    }

    /// As [`count`](Self::count), and records the steps of backtracking in `trace`, on one thread.
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    pub fn count_traced(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Report<u128>, Error> {
        if self.algorithm == CountAlgorithm::Backtracking && self.shard == Shard::WHOLE {
            self.admit(puzzle, rows::MAX_SIZE)?;
            return Ok(rows::count(puzzle, self.unique, limits, trace));
        }
        self.resume(puzzle, limits, None, |_| ControlFlow::Continue(()))
    }

    /// As [`count`](Self::count), going on `from` a checkpoint if there is one.
    ///
    /// `save` is shown the checkpoint before any work, and whenever more branches are done, which
    /// may be thousands of times a second. If it breaks, the count stops as cancelled.
    ///
    /// # Errors
    /// As for [`count`](Self::count), and if the checkpoint is of another count.
    pub fn resume(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        from: Option<&Checkpoint>,
        mut save: impl FnMut(&Checkpoint) -> ControlFlow<()> + Send,
    ) -> Result<Report<u128>, Error> {
        self.count_tuned(puzzle, limits, from, &mut save)
    }

    fn admit(&self, puzzle: &Puzzle, max_size: usize) -> Result<(), Error> {
        if self.unique && !puzzle.is_empty() {
            return Err(Error::NotEmpty);
        }
        Error::check_size(puzzle.size(), if puzzle.is_empty() { Self::MAX_SIZE } else { max_size })
    }

    fn count_tuned<'a>(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        from: Option<&Checkpoint>,
        save: &'a mut Save<'a>,
    ) -> Result<Report<u128>, Error> {
        if self.algorithm != CountAlgorithm::Tuned {
            return Err(Error::NeedsTuned);
        }
        self.admit(puzzle, Solver::MAX_SEARCH_SIZE)?;
        let level =
            self.kernel.map_or(Ok(Level::new()), |k| k.level().ok_or(Error::NoKernel(k)))?;
        let _span = tracing::debug_span!("count", size = puzzle.size(), %self.shard).entered();

        let mut meter = Meter::new(limits);
        let method = match self.method(puzzle, &mut meter) {
            Ok(method) => method,
            Err(limit) => return Ok(meter.finish(Outcome::gathered(0, Err(limit)))),
        };
        let (scheme, branches) = match &method {
            Method::Rows => ("rows-1", u64::from(self.shard.has(0))),
            Method::Halves(halves) => ("halves-1", halves.branches() + u64::from(self.unique)),
            Method::Lines(branches) => ("lines-1", branches.len()),
        };
        let start = Checkpoint::start(scheme, puzzle, self.unique, self.shard, branches);
        from.map_or(Ok(()), |from| from.follows(&start))?;
        let mut ledger = Ledger::new(from.cloned().unwrap_or(start), meter, save);
        let end = ledger.save().and_then(|()| self.run(puzzle, &method, level, &mut ledger));
        Ok(ledger.finish(end))
    }

    fn method(&self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Method, Limit> {
        let size = puzzle.size();
        Ok(match (puzzle.is_empty(), halves::SIZES.contains(&size)) {
            (true, false) => Method::Rows,
            (true, true) => Method::Halves(Halves::of_empty(size, self.shard, self.unique)),
            (false, true) if suits_halves(&puzzle.open_columns()) => {
                Method::Halves(Halves::of_restricted(&puzzle.open_columns(), self.shard))
            }
            (false, _) => Method::Lines(Branches::new(puzzle, self.shard, meter)?.into()),
        })
    }

    fn run(
        &self,
        puzzle: &Puzzle,
        method: &Method,
        level: Level,
        ledger: &mut Ledger<'_>,
    ) -> Result<(), Limit> {
        match method {
            Method::Rows => ledger.run(
                self.shard.has(0).into(),
                1,
                || (),
                |(), _, meter| {
                    let report =
                        rows::count(puzzle, self.unique, &Limits::new().with_threads(1), None);
                    meter.expand_many(report.stats.expanded)?;
                    meter.generate(report.stats.generated);
                    Ok(report.outcome.best().unwrap_or(0) * if self.unique { 8 } else { 1 })
                },
            ),
            Method::Halves(halves) => {
                halves.count(level, ledger)?;
                ledger.run(
                    self.unique.into(),
                    1,
                    || (),
                    |(), _, meter| symmetry::missing_images(puzzle.size(), self.shard, meter),
                )
            }
            Method::Lines(branches) => branches.count(level, ledger),
        }
    }
}

/// Whether a board with these open columns in each row has so many solutions that halves, which
/// have a branch for each set of columns, are quicker than a visit to each. The answer is part of
/// what a checkpoint's scheme stands for, and so is reckoned in whole numbers.
fn suits_halves(open: &[u64]) -> bool {
    let squares: u32 = open.iter().map(|row| row.count_ones()).sum();
    2 * squares as usize > open.len().pow(2)
}
