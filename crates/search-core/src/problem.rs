//! The traits that state a one-player problem.

use std::hash::Hash;

use crate::{Cost, Random};

/// The rules of a puzzle or game: which moves a state has, and how to make and unmake them.
///
/// The rules are `&self` and never change during a search; all that changes lives in
/// [`State`](Self::State). Each algorithm asks for the further traits that it needs.
pub trait Problem {
    /// A position. Depth-first searches change one in place; the others clone it per node.
    type State: Clone;
    /// A step from one state to the next.
    type Move: Clone;
    /// What [`unmake`](Self::unmake) needs to take a move back.
    type Undo;
    /// The moves of one state. It cannot borrow the state, which changes while the moves are
    /// tried. A `Vec` works; a range or a bit mask avoids an allocation per node.
    type Moves: IntoIterator<Item = Self::Move>;

    /// Lists the moves of `state`, in the order in which they should be tried.
    ///
    /// A missing move loses solutions. A poor order only costs time.
    fn moves(&self, state: &Self::State) -> Self::Moves;

    /// Plays `mv`, one of the moves of `state`.
    fn make(&self, state: &mut Self::State, mv: &Self::Move) -> Self::Undo;

    /// Takes back the latest move. If the state is not restored exactly, any answer may be wrong.
    fn unmake(&self, state: &mut Self::State, undo: Self::Undo);

    /// Says why `mv` need not be made, if so. The child counts as generated and as pruned, and
    /// shows in a trace, which is the difference from leaving it out of [`moves`](Self::moves).
    ///
    /// Pruning a move that leads to a wanted goal loses that goal. `None` only costs time.
    #[inline]
    fn prune(&self, _state: &Self::State, _mv: &Self::Move) -> Option<Prune> {
        None
    }

    /// The bytes that a state owns on the heap, which count against the memory limit once for
    /// each stored state or key. Too low a figure lets a search outgrow its limit.
    #[inline]
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// The same for a move, which counts once for each that is stored or listed.
    #[inline]
    fn move_heap_bytes(&self, _mv: &Self::Move) -> usize {
        0
    }

    /// Whether any method of the problem has failed to give a true answer, such as one that reads a
    /// file. A search then stops with [`Limit::Failed`](crate::Limit::Failed), and claims nothing.
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

/// A problem with states to be found.
pub trait Goal: Problem {
    /// Whether `state` is an answer. Enumerations go on searching below a goal.
    fn is_goal(&self, state: &Self::State) -> bool;
}

/// A problem whose moves have costs.
pub trait Weighted: Problem {
    /// The type in which costs are added up.
    type Cost: Cost;

    /// The cost of making `mv` in `state`. A negative or NaN cost ends the search with an error. An
    /// infinite one is a wall: the move cannot be made.
    fn cost(&self, state: &Self::State, mv: &Self::Move) -> Self::Cost;
}

/// A weighted problem that can guess the cost still to come.
pub trait Heuristic: Weighted {
    /// A lower bound on the cost from `state` to the nearest goal.
    ///
    /// Too high a value can lose the cheapest solution, though a solution is still found. Too low
    /// a value only costs time, so zero is always right. Infinity says that no goal can be reached.
    fn estimate(&self, state: &Self::State) -> Self::Cost;
}

/// A problem whose states can be recognised when they are met again.
pub trait Keyed: Problem {
    /// What identifies a state.
    type Key: Hash + Eq;

    /// The key of `state`.
    ///
    /// Equal keys for states with different futures lose solutions. Different keys for equal
    /// states only cost time.
    fn key(&self, state: &Self::State) -> Self::Key;
}

/// A problem whose states have small numbers, so that a search can keep them in arrays. See
/// [`Search::numbered`](crate::Search::numbered).
pub trait Numbered: Problem {
    /// How many numbers there are. Some may go unused.
    fn state_count(&self) -> usize;

    /// The number of `state`, which serves as its [key](Keyed::key). One that is not below
    /// [`state_count`](Self::state_count) only costs time.
    fn state_number(&self, state: &Self::State) -> usize;
}

/// A problem for local search: every state is an answer, and some are better than others.
pub trait Landscape: Problem {
    /// How good `state` is; higher is better. NaN counts as the lowest of all.
    fn height(&self, state: &Self::State) -> f64;

    /// Whether no state can be higher than `state`, which ends a search as `proven`. Saying so
    /// wrongly ends it too soon; `false` only costs time.
    #[inline]
    fn is_summit(&self, _state: &Self::State) -> bool {
        false
    }

    /// A random move of `state`, if it has any. By default all its moves are listed to pick one, so
    /// a problem with many should draw one directly.
    #[inline]
    fn random_move(&self, state: &Self::State, random: &mut Random) -> Option<Self::Move> {
        random.choose(self.moves(state))
    }
}

/// Why a generated node is not searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prune {
    /// It cannot lead to a wanted answer, by the problem's rules or by a bound.
    Cut,
    /// Another node stands for the same state.
    Duplicate,
}

/// The moves of `state` that the problem does not prune.
#[inline]
pub(crate) fn allowed_moves<P: Problem>(
    problem: &P,
    state: &P::State,
) -> impl Iterator<Item = P::Move> {
    problem.moves(state).into_iter().filter(|mv| problem.prune(state, mv).is_none())
}
