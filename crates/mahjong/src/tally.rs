//! Playing many deals, and counting how they end.

use std::ops::ControlFlow;

use search_core::{Limit, Limits, Meter, Outcome, Report, Runner, Stats, Status};

use crate::{Deal, Solver};

/// How many deals ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Those that were won.
    pub solved: u64,
    /// Those that were proven lost.
    pub unsolvable: u64,
    /// Those that a limit left undecided.
    pub stopped: u64,
    /// Those in which a policy came to a dead end.
    pub gave_up: u64,
    /// The moves that were made in all of them.
    pub moves: u64,
}

impl Tally {
    /// All the deals.
    pub fn deals(&self) -> u64 {
        self.solved + self.unsolvable + self.stopped + self.gave_up
    }
}

impl Solver {
    /// Plays `deal(0)` to `deal(count - 1)`, on several threads.
    ///
    /// `each` limits each deal of an exact algorithm, and each move of a policy. `all` gives the
    /// threads, the progress handle, and the limits at which the count stops with the deals so far.
    /// The statistics are the sums over the deals, but for the time, which is that of the whole.
    ///
    /// ```
    /// use mahjong::{Deal, Layout, Limits, Solver};
    ///
    /// let (turtle, limits) = (Layout::turtle(), Limits::new());
    /// let report = Solver::new().tally(200, |n| Deal::random(&turtle, 1, n), &limits, &limits);
    /// let tally = report.outcome.solved().unwrap();
    /// assert!(tally.solved > 180 && tally.solved + tally.unsolvable == 200);
    /// ```
    pub fn tally(
        &self,
        count: u64,
        deal: impl Fn(u64) -> Deal + Sync,
        each: &Limits,
        all: &Limits,
    ) -> Report<Tally> {
        let _span = tracing::debug_span!("tally", count).entered();
        let mut meter = Meter::new(all);
        meter.plan(count);
        let (mut tally, mut stats) = (Tally::default(), Stats::default());
        let whole = if self.algorithm.is_policy() { &Limits::new() } else { each };

        let job = |(): &mut (), job: usize, meter: &mut Meter| {
            meter.check()?;
            let number = job as u64;
            let report = self.run(&deal(number), number, whole, each, None);
            if each.is_cancelled() {
                return Err(Limit::Cancelled);
            }
            meter.expand_many(report.stats.expanded)?;
            meter.advance(1);
            Ok(report.map(|moves| moves.len() as u64))
        };
        let end = Runner::new(count.try_into().unwrap_or(usize::MAX)).run(
            &mut meter,
            || (),
            job,
            |_, report: Report<u64>| {
                *match report.outcome.status() {
                    Status::Solved => &mut tally.solved,
                    Status::Unsolvable => &mut tally.unsolvable,
                    Status::Stopped => &mut tally.stopped,
                    Status::GaveUp => &mut tally.gave_up,
                } += 1;
                tally.moves += report.outcome.best().unwrap_or(0);
                stats.absorb(&report.stats);
                ControlFlow::Continue(())
            },
        );
        let mut report = meter.finish(Outcome::gathered(tally, end));
        stats.seconds = report.stats.seconds;
        report.stats = stats;
        report
    }
}
