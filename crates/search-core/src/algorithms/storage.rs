//! What searches keep between nodes, and how much memory it is about to take.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::{DepthFirstMode, Problem};

/// The bytes of a buffer of `T`s, counting the doubling that is due when it is nearly full.
#[inline]
pub(crate) fn buffer_bytes<T>(len: usize, capacity: usize) -> usize {
    capacity * size_of::<T>() * if is_nearly_full(len, capacity) { 2 } else { 1 }
}

#[inline]
fn is_nearly_full(len: usize, capacity: usize) -> bool {
    len > capacity - capacity / 16
}

/// The states that a graph search has met, each with a value. A tree search stores nothing.
pub(crate) struct Seen<P: Problem, M: DepthFirstMode<P>, V = ()> {
    values: HashMap<M::Key, V>,
    heap_bytes: usize,
}

impl<P: Problem, M: DepthFirstMode<P>, V> Seen<P, M, V> {
    pub(crate) fn new() -> Self {
        Self { values: HashMap::default(), heap_bytes: 0 }
    }

    /// Records `value` for a new state. For a known one, returns the value that it already has.
    #[inline]
    pub(crate) fn meet(&mut self, problem: &P, state: &P::State, value: V) -> Option<&mut V> {
        match self.values.entry(M::key(problem, state)?) {
            Entry::Occupied(entry) => Some(entry.into_mut()),
            Entry::Vacant(entry) => {
                entry.insert(value);
                self.heap_bytes += problem.heap_bytes(state);
                None
            }
        }
    }

    /// Notes that a depth-first search has finished with `state`.
    #[inline]
    pub(crate) fn leave(&mut self, problem: &P, state: &P::State) {
        if M::FORGETS
            && let Some(key) = M::key(problem, state)
        {
            self.values.remove(&key);
            self.heap_bytes = self.heap_bytes.saturating_sub(problem.heap_bytes(state));
        }
    }

    #[inline]
    pub(crate) fn get(&self, problem: &P, state: &P::State) -> Option<&V> {
        self.values.get(&M::key(problem, state)?)
    }

    /// While a hash table doubles, the old and the new one are both alive.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let (len, capacity) = (self.values.len(), self.values.capacity());
        let table = (capacity + capacity / 7) * (size_of::<(M::Key, V)>() + 1);
        table * if is_nearly_full(len, capacity) { 3 } else { 1 } + self.heap_bytes
    }
}

/// The moves by which stored nodes were reached, each linked to the one before.
pub(crate) struct Trail<M> {
    links: Vec<(Link, M)>,
}

/// A path in a [`Trail`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Link(usize);

impl Link {
    pub(crate) const START: Self = Self(0);
}

impl<M: Clone> Trail<M> {
    pub(crate) fn new() -> Self {
        Self { links: Vec::new() }
    }

    #[inline]
    pub(crate) fn extend(&mut self, path: Link, mv: M) -> Link {
        self.links.push((path, mv));
        Link(self.links.len())
    }

    pub(crate) fn moves(&self, mut path: Link) -> Vec<M> {
        let mut moves = Vec::new();
        while path != Link::START {
            let (before, mv) = &self.links[path.0 - 1];
            moves.push(mv.clone());
            path = *before;
        }
        moves.reverse();
        moves
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        buffer_bytes::<(Link, M)>(self.links.len(), self.links.capacity())
    }
}
