//! Depth-first searches over threads. The tree is cut into root branches in depth-first order, and
//! the runner reduces their results in that order, so the answer is the sequential one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use super::bounded::{Bound, Bounded, conclude, deepen};
use super::depth_first::{Backtracking, take_path};
use super::probe::Probe;
use super::walk::{Branch, End, Guide, walk};
use super::{CostedPath, CostedReport, PathReport};
use crate::cost::Adder;
use crate::{Cost, Goal, Heuristic, Problem, Report, Runner, Search, SplitMode, Tree};

/// A search whose root branches are spread over threads. Get one from [`Search::parallel`].
///
/// Each method gives the answer of the [`Search`] method of its name, on any number of threads; only
/// the statistics vary. It runs on the current rayon pool, so `pool.install(…)` chooses one. With a
/// node limit, or without the `parallel` feature, it runs on one thread.
#[must_use = "a search does nothing until an algorithm is called"]
pub struct Parallel<'p, P: Problem, M = Tree>(pub(crate) Search<'p, P, (), M>);

impl<'p, P: Problem, M> Search<'p, P, (), M> {
    /// Spreads the search over threads. It can have no observer.
    pub fn parallel(self) -> Parallel<'p, P, M> {
        Parallel(self)
    }
}

impl<P: Problem, M> std::fmt::Debug for Parallel<'_, P, M> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Parallel").finish_non_exhaustive()
    }
}

/// The tree is cut at the first level with this many nodes, whatever the number of threads.
const BRANCHES: usize = 512;
/// A tree that is still narrow at this depth is cut all the same.
const DEEPEST_CUT: usize = 32;
/// The most bytes of goals that wait for their turn to be handed over.
const WAITING_BYTES: usize = 64_000_000;

impl<P, M: SplitMode<P>> Parallel<'_, P, M>
where
    P: Goal<State: Send + Sync, Move: Send + Sync> + Sync,
{
    /// See [`Search::depth_first`].
    pub fn depth_first(self) -> PathReport<P> {
        let _span = tracing::debug_span!("depth_first").entered();
        let (mut probe, forest) = Forest::<P, M>::split(self.0);
        let end = forest.walk_all(&mut probe, |_| Backtracking::new(take_path::<P>), drop);
        let outcome = probe.first(end, false);
        probe.finish(outcome)
    }

    /// See [`Search::count`]. A stopped search returns the goals of the branches that it finished.
    pub fn count(self) -> Report<u64> {
        let _span = tracing::debug_span!("count").entered();
        let (mut probe, forest) = Forest::<P, M>::split(self.0);
        let mut goals = 0;
        let count = |probe: &mut Probe<'_, P, ()>, branch| {
            let mut goals = 0;
            let mut guide = Backtracking::new(|_: &P::State, _: &[P::Move]| {
                goals += 1;
                ControlFlow::<()>::Continue(())
            });
            forest.walk(probe, &mut guide, branch).map(|_| goals)
        };
        let end = probe.run_branches(&mut Runner::new(forest.branches.len()), count, |_, count| {
            goals += count;
            ControlFlow::Continue(())
        });
        let outcome = probe.all(end, goals);
        probe.finish(outcome)
    }

    /// See [`Search::depth_first_all`]. `found` is called in the same order, by one thread at a time.
    ///
    /// Goals wait for their turn in a buffer of at most 64 MB. A branch with more than its share of
    /// that is walked again when its turn comes, on one thread.
    pub fn depth_first_all(
        self,
        mut found: impl FnMut(&P::State, &[P::Move]) -> ControlFlow<()> + Send,
    ) -> Report<u64> {
        let _span = tracing::debug_span!("depth_first_all").entered();
        let (mut probe, forest) = Forest::<P, M>::split(self.0);
        let share =
            WAITING_BYTES.min(probe.meter.limits().memory() / 4) / forest.branches.len().max(1);
        let mut goals = 0;
        let mut hand_over = |state: &P::State, moves: &[P::Move]| {
            goals += 1;
            found(state, moves)
        };
        let gather = |probe: &mut Probe<'_, P, ()>, branch| {
            let (problem, mut waiting, mut bytes) = (probe.problem, Vec::new(), 0);
            let mut guide = Backtracking::new(|state: &P::State, moves: &[P::Move]| {
                waiting.push((state.clone(), moves.to_vec()));
                bytes += size_of::<(P::State, Vec<P::Move>)>()
                    + problem.heap_bytes(state)
                    + size_of_val(moves);
                if bytes > share { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            forest.walk(probe, &mut guide, branch).map(|flow| flow.is_continue().then_some(waiting))
        };

        let mut runner = Runner::new(forest.branches.len());
        let end = loop {
            // The run breaks with nothing if `found` does, or else with a branch that had too many.
            let end = probe.run_branches(&mut runner, gather, |branch, waiting| match waiting {
                Some(waiting) => waiting
                    .iter()
                    .try_for_each(|(state, moves)| hand_over(state, moves))
                    .map_break(|()| None),
                None => ControlFlow::Break(Some(branch)),
            });
            let Ok(ControlFlow::Break(Some(branch))) = end else {
                break end.map(|flow| flow.map_break(drop));
            };
            match forest.walk(&mut probe, &mut Backtracking::new(&mut hand_over), branch) {
                Ok(ControlFlow::Continue(())) => {}
                end => break end,
            }
        };
        let outcome = probe.all(end, goals);
        probe.finish(outcome)
    }
}

impl<P, M: SplitMode<P>> Parallel<'_, P, M>
where
    P: Goal<State: Send + Sync, Move: Send + Sync> + Heuristic<Cost: Send + Sync> + Sync,
{
    /// See [`Search::ida_star`].
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn ida_star(self) -> CostedReport<P> {
        let (probe, forest) = Forest::<P, M>::split(self.0);
        deepen(probe, &forest.start, |probe, pass| {
            let fresh = *pass;
            forest.walk_all(
                probe,
                |_| fresh,
                |branch| {
                    pass.adder.absorb(branch.adder);
                    branch
                        .bound
                        .least_beyond
                        .into_iter()
                        .for_each(|total| pass.bound.note_beyond(total));
                },
            )
        })
    }

    /// See [`Search::depth_first_branch_and_bound`]. All branches cut by the best goal of any.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn depth_first_branch_and_bound(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("depth_first_branch_and_bound").entered();
        let (mut probe, forest) = Forest::<P, M>::split(self.0);
        let record = Record::<P> { holder: Mutex::new(None), changes: AtomicUsize::new(0) };
        let fresh = Adder::new(probe.meter.limits());
        let mut adder = fresh;
        let guide = |branch| Bounded {
            bound: SharedBound { record: &record, branch, changes: 0, known: None },
            adder: fresh,
        };
        let end = forest.walk_all(&mut probe, guide, |branch| adder.absorb(branch.adder));
        let best = record.holder.into_inner().unwrap_or_else(PoisonError::into_inner);
        conclude(probe, end, best.map(|(path, _)| path), adder)
    }
}

/// A tree, cut into branches.
struct Forest<P: Problem, M> {
    start: P::State,
    branches: Vec<Branch<P::Move>>,
    mode: std::marker::PhantomData<fn() -> M>,
}

impl<P, M: SplitMode<P>> Forest<P, M>
where
    P: Goal<State: Sync, Move: Sync> + Sync,
{
    /// Replaces each branch by its children, level after level, until there are enough. A goal on
    /// the way stays as a branch of one node. A limit only ends the cutting; the walks meet it again.
    fn split(search: Search<'_, P, (), M>) -> (Probe<'_, P, ()>, Self) {
        let problem = search.problem;
        let mut probe = Probe::new(problem, &search.limits, ());
        let mut branches = vec![Branch::ROOT];
        for depth in 0..DEEPEST_CUT.min(probe.depth_limit) {
            if !(1..BRANCHES).contains(&branches.len()) {
                break;
            }
            for branch in std::mem::take(&mut branches) {
                let mut state = search.start.clone();
                branch.moves.iter().for_each(|mv| drop(problem.make(&mut state, mv)));
                let is_cut = branch.is_whole && branches.len() < 16 * BRANCHES;
                let Some(Ok(mut children)) = is_cut.then(|| probe.expand(0, &state)) else {
                    branches.push(branch);
                    continue;
                };
                branches.extend(
                    problem.is_goal(&state).then(|| Branch { is_whole: false, ..branch.clone() }),
                );
                while let Some((_, mv)) = probe.next_child(&mut children, &state) {
                    branches.push(Branch {
                        moves: [&branch.moves[..], &[mv]].concat(),
                        is_whole: true,
                    });
                    probe.meter.reach(depth + 1, branches.len());
                }
            }
        }
        (probe, Self { start: search.start, branches, mode: std::marker::PhantomData })
    }

    fn walk<G: Guide<P>>(
        &self,
        probe: &mut Probe<'_, P, ()>,
        guide: &mut G,
        branch: usize,
    ) -> End<G::Break> {
        walk::<P, M, G>(probe, guide, &self.start, &self.branches[branch])
    }

    /// Walks each branch with a guide of its own until one breaks, and hands the guides to `finish`
    /// in order.
    fn walk_all<G: Guide<P, Break: Send> + Send>(
        &self,
        probe: &mut Probe<'_, P, ()>,
        guide: impl Fn(usize) -> G + Sync,
        mut finish: impl FnMut(G) + Send,
    ) -> End<G::Break> {
        let job = |probe: &mut Probe<'_, P, ()>, branch| {
            let mut guide = guide(branch);
            self.walk(probe, &mut guide, branch).map(|flow| (guide, flow))
        };
        probe.run_branches(&mut Runner::new(self.branches.len()), job, |_, (guide, flow)| {
            finish(guide);
            flow
        })
    }
}

/// The best goal of any branch, with the number of that branch.
struct Record<P: Heuristic> {
    holder: Mutex<Option<(CostedPath<P>, usize)>>,
    changes: AtomicUsize,
}

/// One branch's view of the record, which it reads again only when that has changed.
struct SharedBound<'r, P: Heuristic> {
    record: &'r Record<P>,
    branch: usize,
    changes: usize,
    known: Option<(P::Cost, usize)>,
}

impl<P: Heuristic> SharedBound<'_, P> {
    /// Ties go to the earlier branch, as they would on one thread.
    #[inline]
    fn beats(&self, cost: P::Cost, record: Option<(P::Cost, usize)>) -> bool {
        record
            .is_none_or(|(best, holder)| cost.compare(best).then(self.branch.cmp(&holder)).is_lt())
    }
}

impl<P: Heuristic> Bound<P> for SharedBound<'_, P> {
    #[inline]
    fn admits(&mut self, total: P::Cost) -> bool {
        let changes = self.record.changes.load(Ordering::Acquire);
        if changes != self.changes {
            let holder = self.record.holder.lock().unwrap_or_else(PoisonError::into_inner);
            (self.changes, self.known) =
                (changes, holder.as_ref().map(|(path, branch)| (path.cost, *branch)));
        }
        self.beats(total, self.known)
    }

    fn goal(&mut self, path: CostedPath<P>) -> Option<CostedPath<P>> {
        let mut holder = self.record.holder.lock().unwrap_or_else(PoisonError::into_inner);
        if self.beats(path.cost, holder.as_ref().map(|(path, branch)| (path.cost, *branch))) {
            *holder = Some((path, self.branch));
            self.record.changes.fetch_add(1, Ordering::Release);
        }
        None
    }
}
