//! The entry point: a problem, a start, and how to search.

use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::{Keyed, Limits, Observer, Problem};

/// A search that is ready to run. Set it up, then call one algorithm.
///
/// Which algorithms there are depends on the traits that the problem implements.
#[derive(Clone, Debug)]
#[must_use = "a search does nothing until an algorithm is called"]
pub struct Search<'p, P: Problem, O = (), M = Tree> {
    pub(crate) problem: &'p P,
    pub(crate) start: P::State,
    pub(crate) limits: Limits,
    pub(crate) observer: O,
    mode: PhantomData<M>,
}

impl<'p, P: Problem> Search<'p, P> {
    /// A tree search of `problem` from `start`, with the default limits and no observer.
    pub fn new(problem: &'p P, start: P::State) -> Self {
        Self { problem, start, limits: Limits::new(), observer: (), mode: PhantomData }
    }
}

impl<'p, P: Problem, O, M> Search<'p, P, O, M> {
    /// Sets the limits.
    pub fn limits(self, limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..self }
    }

    /// Sends the events of the search to `observer`.
    pub fn observe<N: Observer<P>>(self, observer: N) -> Search<'p, P, N, M> {
        let Self { problem, start, limits, mode, .. } = self;
        Search { problem, start, limits, observer, mode }
    }

    /// Makes this a graph search, which remembers states by their key and so ends on cycles.
    pub fn graph(self) -> Search<'p, P, O, Graph>
    where
        P: Keyed,
    {
        let Self { problem, start, limits, observer, .. } = self;
        Search { problem, start, limits, observer, mode: PhantomData }
    }
}

/// The [`Mode`] that takes every state as new.
#[derive(Clone, Copy, Debug)]
pub enum Tree {}

/// The [`Mode`] that recognises a state when it is met again.
#[derive(Clone, Copy, Debug)]
pub enum Graph {}

/// Whether a search looks for duplicates: [`Tree`] or [`Graph`]. It cannot be implemented.
pub trait Mode<P: Problem>: sealed::Keys<P> {}

impl<P: Problem> Mode<P> for Tree {}
impl<P: Keyed> Mode<P> for Graph {}

mod sealed {
    use super::{Graph, Hash, Infallible, Keyed, Problem, Tree};

    pub trait Keys<P: Problem> {
        type Key: Hash + Eq;
        const REMEMBERS: bool;

        fn key(problem: &P, state: &P::State) -> Option<Self::Key>;
    }

    impl<P: Problem> Keys<P> for Tree {
        type Key = Infallible;
        const REMEMBERS: bool = false;

        #[inline]
        fn key(_problem: &P, _state: &P::State) -> Option<Infallible> {
            None
        }
    }

    impl<P: Keyed> Keys<P> for Graph {
        type Key = P::Key;
        const REMEMBERS: bool = true;

        #[inline]
        fn key(problem: &P, state: &P::State) -> Option<P::Key> {
            Some(problem.key(state))
        }
    }
}
