//! The states that a search has met.
//!
//! A large search spends most of its time waiting for this table. So the table holds only places in
//! a list: the part that is read at random stays small, and the keys that a search compares, mostly
//! recent ones, lie together.

use hashbrown::HashTable;

use super::neighbourly;
use super::storage::buffer_bytes;
use crate::{DepthFirstMode, Problem};

/// States with a value each. A tree search stores nothing.
pub(crate) struct Seen<P: Problem, M: DepthFirstMode<P>, V = ()> {
    places: HashTable<u32>,
    entries: Vec<(M::Key, V)>,
    heap_bytes: usize,
}

impl<P: Problem, M: DepthFirstMode<P>, V> Seen<P, M, V> {
    pub(crate) fn new() -> Self {
        Self { places: HashTable::new(), entries: Vec::new(), heap_bytes: 0 }
    }

    /// Records `value` for a new state. For a known one, returns the value that it already has.
    #[inline(always)]
    pub(crate) fn meet(&mut self, problem: &P, state: &P::State, value: V) -> Option<&mut V> {
        let (place, is_new) = self.place(problem, state, value)?;
        (!is_new).then(|| self.value_mut(place))
    }

    /// The place of `state`, and whether it is new and so was recorded with `value`.
    #[inline(always)]
    pub(crate) fn place(&mut self, problem: &P, state: &P::State, value: V) -> Option<(u32, bool)> {
        let key = M::key(problem, state)?;
        let hash = neighbourly::hash(&key);
        if let Some(place) = self.find(hash, &key) {
            return Some((place, false));
        }
        if self.places.len() == self.places.capacity() {
            self.grow();
        }
        let place = self.entries.len() as u32;
        self.entries.push((key, value));
        self.index(hash, place);
        self.heap_bytes += problem.heap_bytes(state);
        Some((place, true))
    }

    #[inline(always)]
    pub(crate) fn value_mut(&mut self, place: u32) -> &mut V {
        &mut self.entries[place as usize].1
    }

    #[inline]
    pub(crate) fn contains(&self, problem: &P, state: &P::State) -> bool {
        M::key(problem, state).is_some_and(|key| self.find(neighbourly::hash(&key), &key).is_some())
    }

    /// Notes that a depth-first search has finished with `state`, the last on its path.
    #[inline]
    pub(crate) fn leave(&mut self, problem: &P, state: &P::State) {
        if M::FORGETS
            && let Some((key, _)) = self.entries.pop()
        {
            let last = self.entries.len() as u32;
            if let Ok(entry) =
                self.places.find_entry(neighbourly::hash(&key), |&place| place == last)
            {
                entry.remove();
            }
            self.heap_bytes = self.heap_bytes.saturating_sub(problem.heap_bytes(state));
        }
    }

    /// A place takes five bytes of the table, and an eighth of the table stays empty.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let len = self.entries.len();
        buffer_bytes::<[u8; 6]>(len, self.places.capacity())
            + buffer_bytes::<(M::Key, V)>(len, self.entries.capacity())
            + self.heap_bytes
    }

    #[inline(always)]
    fn find(&self, hash: u64, key: &M::Key) -> Option<u32> {
        self.places.find(hash, |&place| self.entries[place as usize].0 == *key).copied()
    }

    #[inline(always)]
    fn index(&mut self, hash: u64, place: u32) {
        self.places.insert_unique(hash, place, |&place| {
            neighbourly::hash(&self.entries[place as usize].0)
        });
    }

    /// Builds the table anew from the list, which reads the keys in order.
    #[cold]
    fn grow(&mut self) {
        drop(std::mem::take(&mut self.places));
        self.places = HashTable::with_capacity((2 * self.entries.len()).max(3));
        for place in 0..self.entries.len() {
            self.index(neighbourly::hash(&self.entries[place].0), place as u32);
        }
    }
}
