//! Problems stated by closures that can fail.

use std::cell::RefCell;
use std::fmt;

use crate::closures::Successor;
use crate::{Cost, Edge, FnProblem, Problem};

/// As [`from_fn`](crate::from_fn), for successors that can fail, and that may change what they
/// capture. The first error stops the search with [`Limit::Failed`](crate::Limit::Failed), and
/// [`take_error`](FnProblem::take_error) gives it.
///
/// ```
/// use search_core::{Limit, Search, try_from_fn};
///
/// let next = |&n: &u8| n.checked_mul(2).map(|twice| [twice]).ok_or("too large");
/// let doubling = try_from_fn(next, |&n| n == 7);
/// assert_eq!(Search::new(&doubling, 1).breadth_first().outcome.limit(), Some(Limit::Failed));
/// assert_eq!(doubling.take_error(), Some("too large"));
/// ```
pub fn try_from_fn<S, I, E, F, G>(
    successors: F,
    is_goal: G,
) -> FnProblem<S, S, u64, Fallible<F, E>, G>
where
    F: FnMut(&S) -> Result<I, E>,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    FnProblem::new(Fallible::new(successors), is_goal)
}

/// As [`try_from_fn`], for successors that each come with a cost.
pub fn try_from_weighted_fn<S, C, I, E, F, G>(
    successors: F,
    is_goal: G,
) -> FnProblem<S, Edge<S, C>, C, Fallible<F, E>, G>
where
    C: Cost,
    F: FnMut(&S) -> Result<I, E>,
    I: IntoIterator<Item = Edge<S, C>>,
    G: Fn(&S) -> bool,
{
    FnProblem::new(Fallible::new(successors), is_goal)
}

/// The successors of [`try_from_fn`] and [`try_from_weighted_fn`], with their first error.
pub struct Fallible<F, E> {
    closure: RefCell<F>,
    error: RefCell<Option<E>>,
}

impl<F, E> Fallible<F, E> {
    fn new(closure: F) -> Self {
        Self { closure: RefCell::new(closure), error: RefCell::new(None) }
    }
}

impl<F, E> fmt::Debug for Fallible<F, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fallible").finish_non_exhaustive()
    }
}

impl<S, M, C, F, E, G, H, N> FnProblem<S, M, C, Fallible<F, E>, G, H, N> {
    /// The error that stopped a search, if one did. Until it is taken, every search stops at once.
    pub fn take_error(&self) -> Option<E> {
        self.successors.error.take()
    }
}

impl<S: Clone, M: Successor<S, C>, C, I, E, F, G, H, N> Problem
    for FnProblem<S, M, C, Fallible<F, E>, G, H, N>
where
    F: FnMut(&S) -> Result<I, E>,
    I: IntoIterator<Item = M>,
{
    type State = S;
    type Move = M;
    type Undo = S;
    type Moves = Vec<M>;

    fn moves(&self, state: &S) -> Vec<M> {
        if self.has_failed() {
            return Vec::new();
        }
        let Fallible { closure, error } = &self.successors;
        let moves = closure.borrow_mut()(state).map(Vec::from_iter);
        moves.map_err(|failure| error.replace(Some(failure))).unwrap_or_default()
    }

    #[inline]
    fn make(&self, state: &mut S, mv: &M) -> S {
        std::mem::replace(state, mv.target().clone())
    }

    #[inline]
    fn unmake(&self, state: &mut S, previous: S) {
        *state = previous;
    }

    #[inline]
    fn heap_bytes(&self, state: &S) -> usize {
        self.owned_by(state)
    }

    #[inline]
    fn move_heap_bytes(&self, mv: &M) -> usize {
        self.owned_by(mv.target())
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.successors.error.borrow().is_some()
    }
}
