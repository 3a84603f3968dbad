//! The entry point: a problem, a start, and how to search.

use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::algorithms::GameOptions;
use crate::{Keyed, Limits, Numbered, Observer, Problem};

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
    pub(crate) seed: u64,
    pub(crate) game: GameOptions<P::State>,
    mode: PhantomData<M>,
}

impl<'p, P: Problem> Search<'p, P> {
    /// A tree search of `problem` from `start`, with the default limits and no observer.
    pub fn new(problem: &'p P, start: P::State) -> Self {
        let (limits, game) = (Limits::new(), GameOptions::new());
        Self { problem, start, limits, observer: (), seed: 0, game, mode: PhantomData }
    }
}

impl<'p, P: Problem, O, M> Search<'p, P, O, M> {
    /// Sets the limits.
    pub fn limits(self, limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..self }
    }

    /// Seeds the algorithms that draw random numbers. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sends the events of the search to `observer`.
    pub fn observe<N: Observer<P>>(self, observer: N) -> Search<'p, P, N, M> {
        let Self { problem, start, limits, seed, game, mode, .. } = self;
        Search { problem, start, limits, observer, seed, game, mode }
    }

    /// Makes this a graph search, which remembers every state by its key. It ends on cycles and
    /// searches a state again only if that can improve the answer, at the price of memory.
    pub fn graph(self) -> Search<'p, P, O, Graph>
    where
        P: Keyed,
    {
        self.in_mode()
    }

    /// As [`graph`](Self::graph), but states are known by their numbers and kept in arrays, which is
    /// several times faster. If the arrays would take over half of the memory limit, the numbers are
    /// hashed instead.
    ///
    /// With integer costs, uniform cost and A* also get a bucket queue, which takes the newest node
    /// on ties. So they may find another of several cheapest paths than a graph search does.
    pub fn numbered(self) -> Search<'p, P, O, Indexed>
    where
        P: Numbered,
    {
        self.in_mode()
    }

    /// Makes a depth-first search skip the states that are on its current path. It ends on cycles
    /// and needs no more memory than the path, but the check can triple the time of a fast problem.
    pub fn acyclic(self) -> Search<'p, P, O, Acyclic>
    where
        P: Keyed,
    {
        self.in_mode()
    }

    pub(crate) fn in_mode<N>(self) -> Search<'p, P, O, N> {
        let Self { problem, start, limits, observer, seed, game, .. } = self;
        Search { problem, start, limits, observer, seed, game, mode: PhantomData }
    }
}

/// The mode that takes every state as new.
#[derive(Clone, Copy, Debug)]
pub enum Tree {}

/// The mode of [`Search::graph`].
#[derive(Clone, Copy, Debug)]
pub enum Graph {}

/// The mode of [`Search::numbered`].
#[derive(Clone, Copy, Debug)]
pub enum Indexed {}

/// The mode of [`Search::acyclic`].
#[derive(Clone, Copy, Debug)]
pub enum Acyclic {}

/// The modes of a depth-first search: [`Tree`], [`Acyclic`], [`Graph`] and [`Indexed`]. It is sealed.
pub trait DepthFirstMode<P: Problem>: sealed::Keys<P> {}

/// The modes of any other search: [`Tree`], [`Graph`] and [`Indexed`]. It is sealed.
pub trait Mode<P: Problem>: DepthFirstMode<P> {}

/// The modes that remember every state: [`Graph`] and [`Indexed`]. It is sealed.
pub trait GraphMode<P: Problem>: Mode<P> {}

/// The modes in which a depth-first search can be split over threads, because its branches share
/// nothing: [`Tree`] and [`Acyclic`]. It is sealed.
pub trait SplitMode<P: Problem>: DepthFirstMode<P> {}

impl<P: Problem> DepthFirstMode<P> for Tree {}
impl<P: Keyed> DepthFirstMode<P> for Acyclic {}
impl<P: Keyed> DepthFirstMode<P> for Graph {}
impl<P: Problem> Mode<P> for Tree {}
impl<P: Keyed> Mode<P> for Graph {}
impl<P: Numbered> DepthFirstMode<P> for Indexed {}
impl<P: Numbered> Mode<P> for Indexed {}
impl<P: Keyed> GraphMode<P> for Graph {}
impl<P: Numbered> GraphMode<P> for Indexed {}
impl<P: Problem> SplitMode<P> for Tree {}
impl<P: Keyed> SplitMode<P> for Acyclic {}

mod sealed {
    use super::{Acyclic, Graph, Hash, Indexed, Infallible, Keyed, Numbered, Problem, Tree};

    pub trait Keys<P: Problem> {
        type Key: Hash + Eq;
        const REMEMBERS: bool = true;
        /// Whether a state is forgotten when the search leaves it.
        const FORGETS: bool = false;

        const IS_NUMBERED: bool = false;

        fn key(problem: &P, state: &P::State) -> Option<Self::Key>;

        /// How long an array of all states is.
        fn count(_problem: &P) -> usize {
            0
        }

        /// The place of a key in that array.
        #[inline]
        fn number(_key: &Self::Key) -> usize {
            usize::MAX
        }
    }

    impl<P: Numbered> Keys<P> for Indexed {
        type Key = usize;
        const IS_NUMBERED: bool = true;

        #[inline]
        fn key(problem: &P, state: &P::State) -> Option<usize> {
            Some(problem.state_number(state))
        }

        fn count(problem: &P) -> usize {
            problem.state_count()
        }

        #[inline]
        fn number(&key: &usize) -> usize {
            key
        }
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

        #[inline]
        fn key(problem: &P, state: &P::State) -> Option<P::Key> {
            Some(problem.key(state))
        }
    }

    impl<P: Keyed> Keys<P> for Acyclic {
        type Key = P::Key;
        const FORGETS: bool = true;

        #[inline]
        fn key(problem: &P, state: &P::State) -> Option<P::Key> {
            Some(problem.key(state))
        }
    }
}
