//! Depth-first search with backtracking.

use std::ops::ControlFlow;

use super::PathReport;
use super::probe::Probe;
use super::storage::Seen;
use super::walk::{Guide, walk};
use crate::{Goal, Limit, Mode, Observer, Problem, Prune, Report, Search, Solution};

impl<P: Goal, O: Observer<P>, M: Mode<P>> Search<'_, P, O, M> {
    /// Finds the first goal in depth-first order, backtracking from dead ends.
    ///
    /// The path need not be the shortest, so it is not `proven`. A tree search can follow a cycle
    /// until it reaches a limit; see [`graph`](Self::graph).
    pub fn depth_first(self) -> PathReport<P> {
        let _span = tracing::debug_span!("depth_first").entered();
        let mut probe = Probe::new(self.problem, &self.limits, self.observer);
        let end = backtrack::<_, _, M, _>(&mut probe, self.start, 0, |state, moves| {
            ControlFlow::Break(Solution { moves: moves.to_vec(), state: state.clone(), cost: () })
        });
        let outcome = probe.first(end, false);
        probe.meter.finish(outcome)
    }

    /// Hands every goal and the moves to it to `found`, in depth-first order, and counts them.
    ///
    /// If `found` breaks, the search stops as [cancelled](Limit::Cancelled).
    pub fn depth_first_all(
        self,
        mut found: impl FnMut(&P::State, &[P::Move]) -> ControlFlow<()>,
    ) -> Report<u64> {
        let _span = tracing::debug_span!("depth_first_all").entered();
        let mut probe = Probe::new(self.problem, &self.limits, self.observer);
        let mut goals = 0;
        let end = backtrack::<_, _, M, _>(&mut probe, self.start, 0, |state, moves| {
            goals += 1;
            found(state, moves)
        });
        let outcome = probe.all(end, goals);
        probe.meter.finish(outcome)
    }
}

/// Walks the tree below `root`, which lies at `depth`, until `found` breaks.
pub(super) fn backtrack<P: Goal, O: Observer<P>, M: Mode<P>, B>(
    probe: &mut Probe<'_, P, O>,
    root: P::State,
    depth: usize,
    found: impl FnMut(&P::State, &[P::Move]) -> ControlFlow<B>,
) -> Result<ControlFlow<B>, Limit> {
    let mut guide = Backtracking { seen: Seen::<P, M>::new(), found };
    guide.seen.meet(probe.problem, &root, ());
    walk(probe, &mut guide, root, depth, ())
}

struct Backtracking<P: Problem, M: Mode<P>, F> {
    seen: Seen<P, M>,
    found: F,
}

impl<P: Problem, M: Mode<P>, B, F> Guide<P> for Backtracking<P, M, F>
where
    F: FnMut(&P::State, &[P::Move]) -> ControlFlow<B>,
{
    type Carry = ();
    type Break = B;

    #[inline]
    fn step(&mut self, _: &P, _: &P::State, _: &P::Move, (): ()) -> ControlFlow<B, Option<()>> {
        ControlFlow::Continue(Some(()))
    }

    #[inline]
    fn refuse(&mut self, problem: &P, state: &P::State, (): ()) -> ControlFlow<B, Option<Prune>> {
        ControlFlow::Continue(self.seen.meet(problem, state, ()).map(|()| Prune::Duplicate))
    }

    #[inline]
    fn goal(&mut self, state: &P::State, moves: &[P::Move], (): ()) -> ControlFlow<B> {
        (self.found)(state, moves)
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.seen.bytes()
    }
}
