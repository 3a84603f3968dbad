//! A problem stated by closures.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::{Cost, Goal, Heuristic, Keyed, Problem, Weighted};

/// States a problem by two closures: the successors of a state, and the goal test.
///
/// A move is the state that it leads to, and a state is its own key. Each move costs 1 and the
/// estimate is 0, unless [`with_costs`](FnProblem::with_costs) says otherwise.
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let doubling = from_fn(|&n: &u32| [n + 1, n * 2], |&n| n == 10);
/// let path = Search::new(&doubling, 1).graph().breadth_first().outcome.solved().unwrap();
/// assert_eq!(path.moves, [2, 4, 5, 10]);
/// ```
pub fn from_fn<S, I, F, G>(successors: F, is_goal: G) -> FnProblem<S, F, G>
where
    F: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    FnProblem { successors, is_goal, cost: |_, _| 1, estimate: |_| 0, state: PhantomData }
}

/// The problem that [`from_fn`] returns.
#[derive(Clone)]
pub struct FnProblem<S, F, G, W = fn(&S, &S) -> u64, H = fn(&S) -> u64> {
    successors: F,
    is_goal: G,
    cost: W,
    estimate: H,
    state: PhantomData<fn(&S)>,
}

impl<S, F, G> FnProblem<S, F, G> {
    /// Gives the `cost` of the move between two states, and an `estimate` of the cost from a state
    /// to the nearest goal (see [`Heuristic::estimate`]).
    pub fn with_costs<C, W, H>(self, cost: W, estimate: H) -> FnProblem<S, F, G, W, H>
    where
        C: Cost,
        W: Fn(&S, &S) -> C,
        H: Fn(&S) -> C,
    {
        let Self { successors, is_goal, state, .. } = self;
        FnProblem { successors, is_goal, cost, estimate, state }
    }
}

impl<S, F, G, W, H> fmt::Debug for FnProblem<S, F, G, W, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnProblem").finish_non_exhaustive()
    }
}

impl<S: Clone, I, F, G, W, H> Problem for FnProblem<S, F, G, W, H>
where
    F: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
{
    type State = S;
    type Move = S;
    type Undo = S;
    type Moves = I;

    #[inline]
    fn moves(&self, state: &S) -> I {
        (self.successors)(state)
    }

    #[inline]
    fn make(&self, state: &mut S, next: &S) -> S {
        std::mem::replace(state, next.clone())
    }

    #[inline]
    fn unmake(&self, state: &mut S, previous: S) {
        *state = previous;
    }
}

impl<S, F, G: Fn(&S) -> bool, W, H> Goal for FnProblem<S, F, G, W, H>
where
    Self: Problem<State = S>,
{
    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}

impl<S: Clone + Hash + Eq, F, G, W, H> Keyed for FnProblem<S, F, G, W, H>
where
    Self: Problem<State = S>,
{
    type Key = S;

    #[inline]
    fn key(&self, state: &S) -> S {
        state.clone()
    }
}

impl<S, C: Cost, F, G, W: Fn(&S, &S) -> C, H> Weighted for FnProblem<S, F, G, W, H>
where
    Self: Problem<State = S, Move = S>,
{
    type Cost = C;

    #[inline]
    fn cost(&self, state: &S, next: &S) -> C {
        (self.cost)(state, next)
    }
}

impl<S, C, F, G, W, H: Fn(&S) -> C> Heuristic for FnProblem<S, F, G, W, H>
where
    Self: Weighted<State = S, Cost = C>,
{
    #[inline]
    fn estimate(&self, state: &S) -> C {
        (self.estimate)(state)
    }
}
