//! The traversal under every depth-first algorithm: an explicit stack, one state changed in place,
//! and no allocation per node.

use std::ops::ControlFlow;

use super::probe::{Children, Probe};
use super::seen::Seen;
use super::storage::buffer_bytes;
use crate::{DepthFirstMode, Event, Goal, Limit, Observer, Order, Problem, Prune};

/// What sets one depth-first algorithm apart from another.
pub(super) trait Guide<P: Problem> {
    /// What is carried down a path, such as its cost.
    type Carry: Copy;
    /// What the walk returns when it ends early.
    type Break;
    /// What is carried at the start.
    const START: Self::Carry;

    /// Extends `carry` by a move that is about to be made. `None` cuts the move.
    fn step(
        &mut self,
        problem: &P,
        state: &P::State,
        mv: &P::Move,
        carry: Self::Carry,
    ) -> ControlFlow<Self::Break, Option<Self::Carry>>;

    /// Whether the state just reached is worth entering.
    fn admits(
        &mut self,
        problem: &P,
        state: &P::State,
        carry: Self::Carry,
    ) -> ControlFlow<Self::Break, bool>;

    /// Whether a state that was entered with `old` is worth entering again with `new`.
    fn improves(&self, new: Self::Carry, old: Self::Carry) -> bool;

    /// Takes a goal, and the moves that lead to it.
    fn goal(
        &mut self,
        state: &P::State,
        moves: &[P::Move],
        carry: Self::Carry,
    ) -> ControlFlow<Self::Break>;
}

/// A part of the tree: the node that some moves lead to, with or without all below it.
#[derive(Clone)]
pub(super) struct Branch<M> {
    pub(super) moves: Vec<M>,
    pub(super) is_whole: bool,
}

impl<M> Branch<M> {
    pub(super) const ROOT: Self = Self { moves: Vec::new(), is_whole: true };
}

pub(super) type End<B> = Result<ControlFlow<B>, Limit>;

/// An ancestor of the current node, and how to get back to it.
struct Frame<P: Problem, C> {
    node: u64,
    children: Children<P>,
    carry: C,
    undo: P::Undo,
}

/// Ends the walk if the guide says so.
macro_rules! ask {
    ($flow:expr) => {
        match $flow {
            ControlFlow::Continue(value) => value,
            ControlFlow::Break(value) => return Ok(ControlFlow::Break(value)),
        }
    };
}

/// Walks one branch of the tree below `start`.
pub(super) fn walk<P: Goal, M: DepthFirstMode<P>, G: Guide<P>>(
    probe: &mut Probe<'_, P, impl Observer<P>>,
    guide: &mut G,
    start: &P::State,
    branch: &Branch<P::Move>,
) -> End<G::Break> {
    let (problem, mut state, mut carry) = (probe.problem, start.clone(), G::START);
    let mut seen = Seen::<P, M, G::Carry>::new();
    seen.meet(problem, &state, carry);
    for mv in &branch.moves {
        let Some(next) = ask!(guide.step(problem, &state, mv, carry)) else {
            return Ok(ControlFlow::Continue(()));
        };
        problem.make(&mut state, mv);
        carry = next;
        if !ask!(guide.admits(problem, &state, carry))
            || seen.meet(problem, &state, carry).is_some()
        {
            return Ok(ControlFlow::Continue(()));
        }
    }

    let node = probe.start(Order::NewestFirst);
    if problem.is_goal(&state) {
        probe.goal(node, &state);
        ask!(guide.goal(&state, &branch.moves, carry));
    }
    if !branch.is_whole || !probe.within_depth(&state, branch.moves.len()) {
        return Ok(ControlFlow::Continue(()));
    }
    let root = Root { node, state, path: branch.moves.clone(), carry, seen };
    if probe.is_watched() {
        descend(probe, guide, root)
    } else {
        probe.unwatched(|probe| descend(probe, guide, root))
    }
}

struct Root<P: Problem, M: DepthFirstMode<P>, C> {
    node: u64,
    state: P::State,
    path: Vec<P::Move>,
    carry: C,
    seen: Seen<P, M, C>,
}

fn descend<P: Goal, M: DepthFirstMode<P>, G: Guide<P>>(
    probe: &mut Probe<'_, P, impl Observer<P>>,
    guide: &mut G,
    Root { mut node, mut state, mut path, mut carry, mut seen }: Root<P, M, G::Carry>,
) -> End<G::Break> {
    let problem = probe.problem;
    let mut stack: Vec<Frame<P, G::Carry>> = Vec::new();
    let mut deepest = 0;
    let mut children = probe.expand(node, &state)?;

    loop {
        let Some((child, mv)) = probe.next_child(&mut children, &state) else {
            probe.emit(Event::Leave { node, state: &state });
            let Some(parent) = stack.pop() else { return Ok(ControlFlow::Continue(())) };
            path.pop();
            seen.leave(problem, &state);
            problem.unmake(&mut state, parent.undo);
            (node, children, carry) = (parent.node, parent.children, parent.carry);
            continue;
        };
        let Some(child_carry) = ask!(guide.step(problem, &state, &mv, carry)) else {
            probe.prune(child, Prune::Cut);
            continue;
        };
        let undo = problem.make(&mut state, &mv);
        let refusal = if ask!(guide.admits(problem, &state, child_carry)) {
            match seen.meet(problem, &state, child_carry) {
                Some(old) if !guide.improves(child_carry, *old) => Some(Prune::Duplicate),
                Some(old) => {
                    *old = child_carry;
                    None
                }
                None => None,
            }
        } else {
            Some(Prune::Cut)
        };
        if let Some(reason) = refusal {
            probe.prune(child, reason);
            problem.unmake(&mut state, undo);
            continue;
        }

        path.push(mv);
        let depth = path.len();
        if depth > deepest || M::REMEMBERS {
            deepest = deepest.max(depth);
            probe.meter.reach(depth, depth + 1);
            let frames = buffer_bytes::<(Frame<P, G::Carry>, P::Move)>(depth, path.capacity());
            probe.meter.reserve(frames + seen.bytes())?;
        }
        if problem.is_goal(&state) {
            probe.goal(child, &state);
            ask!(guide.goal(&state, &path, child_carry));
        }
        if probe.within_depth(&state, depth) {
            let grandchildren = probe.expand(child, &state)?;
            stack.push(Frame { node, children, carry, undo });
            (node, children, carry) = (child, grandchildren, child_carry);
        } else {
            path.pop();
            seen.leave(problem, &state);
            problem.unmake(&mut state, undo);
        }
    }
}
