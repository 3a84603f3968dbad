//! The depth-first traversal under backtracking, counting and IDA*: an explicit stack, one state
//! changed in place, and no allocation per node.

use std::ops::ControlFlow;

use super::probe::{Children, Probe};
use super::storage::buffer_bytes;
use crate::{Event, Goal, Limit, Observer, Order, Problem, Prune};

/// What sets one depth-first algorithm apart from another.
pub(super) trait Guide<P: Problem> {
    /// What is carried down a path, such as its cost.
    type Carry: Copy;
    /// What the walk returns when it ends early.
    type Break;

    /// Extends `carry` by a move that is about to be made. `None` cuts the move.
    fn step(
        &mut self,
        problem: &P,
        state: &P::State,
        mv: &P::Move,
        carry: Self::Carry,
    ) -> ControlFlow<Self::Break, Option<Self::Carry>>;

    /// Says why the state just reached is not to be entered, if so.
    fn refuse(
        &mut self,
        problem: &P,
        state: &P::State,
        carry: Self::Carry,
    ) -> ControlFlow<Self::Break, Option<Prune>>;

    /// Takes a goal, and the moves that lead to it.
    fn goal(
        &mut self,
        state: &P::State,
        moves: &[P::Move],
        carry: Self::Carry,
    ) -> ControlFlow<Self::Break>;

    /// The memory that the guide holds.
    fn bytes(&self) -> usize;
}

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

/// Walks the tree below `state`, which lies `root_depth` moves from the start.
pub(super) fn walk<P: Goal, O: Observer<P>, G: Guide<P>>(
    probe: &mut Probe<'_, P, O>,
    guide: &mut G,
    mut state: P::State,
    root_depth: usize,
    mut carry: G::Carry,
) -> Result<ControlFlow<G::Break>, Limit> {
    let problem = probe.problem;
    let mut stack: Vec<Frame<P, G::Carry>> = Vec::new();
    let mut path: Vec<P::Move> = Vec::new();
    let mut deepest = 0;

    let mut node = probe.start(Order::NewestFirst);
    if problem.is_goal(&state) {
        probe.emit(Event::Goal { node, state: &state });
        ask!(guide.goal(&state, &path, carry));
    }
    if !probe.within_depth(&state, root_depth) {
        return Ok(ControlFlow::Continue(()));
    }
    let mut children = probe.expand(node, &state)?;

    loop {
        let Some((child, mv)) = probe.next_child(&mut children, &state) else {
            probe.emit(Event::Leave { node, state: &state });
            let Some(parent) = stack.pop() else { return Ok(ControlFlow::Continue(())) };
            path.pop();
            problem.unmake(&mut state, parent.undo);
            (node, children, carry) = (parent.node, parent.children, parent.carry);
            continue;
        };
        let Some(child_carry) = ask!(guide.step(problem, &state, &mv, carry)) else {
            probe.prune(child, Prune::Cut);
            continue;
        };
        let undo = problem.make(&mut state, &mv);
        if let Some(reason) = ask!(guide.refuse(problem, &state, child_carry)) {
            probe.prune(child, reason);
            problem.unmake(&mut state, undo);
            continue;
        }

        path.push(mv);
        let depth = root_depth + path.len();
        if depth > deepest || guide.bytes() > 0 {
            deepest = deepest.max(depth);
            probe.meter.reach(depth, depth + 1);
            let frames = buffer_bytes::<(Frame<P, G::Carry>, P::Move)>(path.len(), path.capacity());
            probe.meter.reserve(frames + guide.bytes())?;
        }
        if problem.is_goal(&state) {
            probe.emit(Event::Goal { node: child, state: &state });
            ask!(guide.goal(&state, &path, child_carry));
        }
        if probe.within_depth(&state, depth) {
            let grandchildren = probe.expand(child, &state)?;
            stack.push(Frame { node, children, carry, undo });
            (node, children, carry) = (child, grandchildren, child_carry);
        } else {
            path.pop();
            problem.unmake(&mut state, undo);
        }
    }
}
