//! Depth-first search with backtracking, limited in depth or deepening.

use std::ops::ControlFlow;

use super::probe::Probe;
use super::walk::{Branch, Guide, walk};
use super::{Path, PathReport};
use crate::{DepthFirstMode, Goal, Observer, Problem, Report, Search, Solution};

impl<P: Goal, O: Observer<P>, M: DepthFirstMode<P>> Search<'_, P, O, M> {
    /// Finds the first goal in depth-first order, backtracking from dead ends.
    ///
    /// The path need not be the shortest, so it is not `proven`. A tree search can follow a cycle
    /// until it reaches a limit; see [`graph`](Self::graph) and [`acyclic`](Self::acyclic).
    pub fn depth_first(self) -> PathReport<P> {
        let _span = tracing::debug_span!("depth_first").entered();
        let mut probe = Probe::new(self.problem, &self.limits, self.observer);
        // Under a depth limit, a state that is met again nearer the start may lead further.
        let mut guide =
            Backtracking { reopens: self.limits.depth().is_some(), found: take_path::<P> };
        let end = walk::<P, M, _>(&mut probe, &mut guide, &self.start, &Branch::ROOT);
        let outcome = probe.first(end, false);
        probe.finish(outcome)
    }

    /// [`depth_first`](Self::depth_first), no more than `depth` moves from the start. If that hides
    /// anything and no goal is found, the search is stopped at the depth limit.
    pub fn depth_limited(mut self, depth: usize) -> PathReport<P> {
        self.limits = self
            .limits
            .clone()
            .with_depth(self.limits.depth().map_or(depth, |limit| limit.min(depth)));
        self.depth_first()
    }

    /// Finds a goal by depth-limited passes, each one move deeper. The path is `proven` to have the
    /// fewest moves.
    pub fn iterative_deepening(self) -> PathReport<P> {
        let _span = tracing::debug_span!("iterative_deepening").entered();
        let mut probe = Probe::new(self.problem, &self.limits, self.observer);
        let mut guide = Backtracking { reopens: true, found: take_path::<P> };
        let deepest = std::mem::take(&mut probe.depth_limit);
        let end = loop {
            let _span = tracing::debug_span!("iteration", depth = probe.depth_limit).entered();
            match walk::<P, M, _>(&mut probe, &mut guide, &self.start, &Branch::ROOT) {
                Ok(ControlFlow::Continue(())) if probe.depth_cut && probe.depth_limit < deepest => {
                    (probe.depth_limit, probe.depth_cut) = (probe.depth_limit + 1, false);
                    probe.meter.restart();
                }
                end => break end,
            }
        };
        let outcome = probe.first(end, true);
        probe.finish(outcome)
    }

    /// Hands every goal and the moves to it to `found`, in depth-first order, and counts them.
    ///
    /// If `found` breaks, the search stops as [cancelled](crate::Limit::Cancelled).
    pub fn depth_first_all(
        self,
        mut found: impl FnMut(&P::State, &[P::Move]) -> ControlFlow<()>,
    ) -> Report<u64> {
        let _span = tracing::debug_span!("depth_first_all").entered();
        let mut probe = Probe::new(self.problem, &self.limits, self.observer);
        let mut goals = 0;
        let mut guide = Backtracking::new(|state: &P::State, moves: &[P::Move]| {
            goals += 1;
            found(state, moves)
        });
        let end = walk::<P, M, _>(&mut probe, &mut guide, &self.start, &Branch::ROOT);
        let outcome = probe.all(end, goals);
        probe.finish(outcome)
    }

    /// Counts the goals: the paths to them in a tree search, and the states in a graph search. A
    /// stopped search returns those found so far.
    pub fn count(self) -> Report<u64> {
        self.depth_first_all(|_, _| ControlFlow::Continue(()))
    }
}

pub(super) fn take_path<P: Problem>(state: &P::State, moves: &[P::Move]) -> ControlFlow<Path<P>> {
    ControlFlow::Break(Solution { moves: moves.to_vec(), state: state.clone(), cost: () })
}

/// Goes everywhere, and hands each goal to `found`. It carries the depth.
pub(super) struct Backtracking<F> {
    reopens: bool,
    found: F,
}

impl<F> Backtracking<F> {
    pub(super) fn new(found: F) -> Self {
        Self { reopens: false, found }
    }
}

impl<P: Problem, B, F: FnMut(&P::State, &[P::Move]) -> ControlFlow<B>> Guide<P>
    for Backtracking<F>
{
    type Carry = u32;
    type Break = B;
    const START: u32 = 0;
    const IS_COSTED: bool = false;

    #[inline]
    fn step(
        &mut self,
        _: &P,
        _: &P::State,
        _: &P::Move,
        depth: u32,
    ) -> ControlFlow<B, Option<u32>> {
        ControlFlow::Continue(Some(depth.wrapping_add(1)))
    }

    #[inline]
    fn admits(&mut self, _: &P, _: &P::State, _: u32) -> ControlFlow<B, bool> {
        ControlFlow::Continue(true)
    }

    #[inline]
    fn improves(&self, new: u32, old: u32, depth_cut: bool) -> bool {
        (self.reopens || depth_cut) && new < old
    }

    #[inline]
    fn goal(&mut self, state: &P::State, moves: &[P::Move], _: u32) -> ControlFlow<B> {
        (self.found)(state, moves)
    }
}
