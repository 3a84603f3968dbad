//! Running the branches of a count, and keeping its checkpoint up to date.

use std::ops::{ControlFlow, Range};

use search_core::{Limit, Limits, Meter, Outcome, Report, Runner};

use crate::Checkpoint;

/// What is told of each new checkpoint. If it breaks, the count stops.
pub(crate) type Save<'a> = dyn FnMut(&Checkpoint) -> ControlFlow<()> + Send + 'a;

/// A count runs in stages, each with branches of its own. The ledger numbers them through, and
/// skips those that an earlier run has done.
pub(crate) struct Ledger<'a> {
    state: Checkpoint,
    meter: Meter,
    save: &'a mut Save<'a>,
    /// The branches of the stages so far.
    passed: u64,
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(state: Checkpoint, meter: Meter, save: &'a mut Save<'a>) -> Self {
        meter.plan(state.branches());
        meter.advance(state.done());
        Self { state, meter, save, passed: 0 }
    }

    pub(crate) fn limits(&self) -> &Limits {
        self.meter.limits()
    }

    /// Notes for the statistics that a stage, now ended, took this many bytes at its peak.
    pub(crate) fn note_memory(&mut self, bytes: usize) -> Result<(), Limit> {
        self.meter.reserve(bytes).and_then(|()| self.meter.reserve(0))
    }

    /// Tells of the checkpoint as it stands.
    pub(crate) fn save(&mut self) -> Result<(), Limit> {
        if (self.save)(&self.state).is_break() { Err(Limit::Cancelled) } else { Ok(()) }
    }

    /// Runs the next stage. `count` gets at most `batch` of its `branches` at a time.
    pub(crate) fn run<S: Send>(
        &mut self,
        branches: u64,
        batch: u64,
        scratch: impl Fn() -> S + Sync,
        count: impl Fn(&mut S, Range<u64>, &mut Meter) -> Result<u128, Limit> + Sync,
    ) -> Result<(), Limit> {
        while self.state.done() < self.passed + branches {
            let (first, mut is_refused) = (self.state.done() - self.passed, false);
            let jobs = (branches - first).div_ceil(batch).min(usize::MAX as u64);
            let job = |scratch: &mut S, job: usize, meter: &mut Meter| {
                let start = first + job as u64 * batch;
                let end = branches.min(start + batch);
                let sum = meter.check().and_then(|()| count(scratch, start..end, meter))?;
                meter.advance(end - start);
                Ok((end - start, sum))
            };
            Runner::new(jobs as usize).run(&mut self.meter, &scratch, job, |_, (done, sum)| {
                self.state.record(done, sum);
                let flow = (self.save)(&self.state);
                is_refused = flow.is_break();
                flow
            })?;
            if is_refused {
                return Err(Limit::Cancelled);
            }
        }
        self.passed += branches;
        Ok(())
    }

    pub(crate) fn finish(self, end: Result<(), Limit>) -> Report<u128> {
        self.meter.finish(Outcome::gathered(self.state.count(), end))
    }
}
