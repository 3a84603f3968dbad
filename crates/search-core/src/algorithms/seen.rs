//! The states that a search has met.
//!
//! A large search spends most of its time waiting for this table. So the table holds only places in
//! a list: the part that is read at random stays small, and the keys that a search compares, mostly
//! recent ones, lie together. Numbered states need no table: a number is its own place.

use hashbrown::HashTable;

use super::neighbourly;
use super::storage::{buffer_bytes, steady_until};
use crate::{DepthFirstMode, Limits, Problem};

/// States with a value each. A tree search stores nothing.
pub(crate) struct Seen<P: Problem, M: DepthFirstMode<P>, V = ()> {
    /// For each number, a bit that says whether its state was met, and its value. The places of
    /// other states come after these.
    is_met: Vec<u64>,
    values: Vec<V>,
    places: HashTable<u32>,
    entries: Vec<(M::Key, V)>,
    heap_bytes: usize,
    /// What `places` and `entries` take, which stays so up to `steady_until` entries. Searches ask
    /// for it at every node.
    table_bytes: usize,
    steady_until: usize,
}

impl<P: Problem, M: DepthFirstMode<P>, V> Seen<P, M, V> {
    /// For a search that meets few of all states: it hashes even their numbers.
    pub(crate) fn new() -> Self {
        Self {
            is_met: Vec::new(),
            values: Vec::new(),
            places: HashTable::new(),
            entries: Vec::new(),
            heap_bytes: 0,
            table_bytes: 0,
            steady_until: 0,
        }
    }

    /// With arrays for numbered states, if those fit. A `blank` of zero costs nothing to fill in.
    pub(crate) fn with_arrays(problem: &P, limits: &Limits, blank: V) -> Self
    where
        V: Clone,
    {
        let count = M::count(problem);
        let bytes = count.saturating_mul(size_of::<V>()).saturating_add(count / 8 + 8);
        if count == 0 || count > i32::MAX as usize || bytes > limits.memory() / 2 {
            return Self::new();
        }
        let (is_met, values) = (vec![0; count.div_ceil(64)], vec![blank; count]);
        Self { is_met, values, heap_bytes: bytes, ..Self::new() }
    }

    /// The number of places in the arrays.
    #[inline(always)]
    fn numbers(&self) -> usize {
        if M::IS_NUMBERED { self.values.len() } else { 0 }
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
        if !M::IS_NUMBERED {
            let (place, is_new) = self.hashed_place(key, value);
            self.heap_bytes += if is_new { problem.heap_bytes(state) } else { 0 };
            return Some((place, is_new));
        }
        let number = M::number(&key);
        if number >= self.values.len() {
            return Some(self.place_beyond_arrays(key, value));
        }
        let (word, bit) = (&mut self.is_met[number / 64], 1 << (number % 64));
        let is_new = *word & bit == 0;
        if is_new {
            *word |= bit;
            self.values[number] = value;
        }
        Some((number as u32, is_new))
    }

    #[inline(never)]
    fn place_beyond_arrays(&mut self, key: M::Key, value: V) -> (u32, bool) {
        let (place, is_new) = self.hashed_place(key, value);
        (place + self.numbers() as u32, is_new)
    }

    #[inline(always)]
    fn hashed_place(&mut self, key: M::Key, value: V) -> (u32, bool) {
        let hash = neighbourly::hash(&key);
        if let Some(place) = self.find(hash, &key) {
            return (place, false);
        }
        if self.places.len() == self.places.capacity() {
            self.grow();
        }
        let place = self.entries.len() as u32;
        self.entries.push((key, value));
        self.index(hash, place);
        if place as usize >= self.steady_until {
            self.measure();
        }
        (place, true)
    }

    #[inline(always)]
    pub(crate) fn value_mut(&mut self, place: u32) -> &mut V {
        match (place as usize).checked_sub(self.numbers()) {
            Some(entry) => &mut self.entries[entry].1,
            None => &mut self.values[place as usize],
        }
    }

    /// The value of `state`, if it was met.
    #[inline]
    pub(crate) fn get(&self, problem: &P, state: &P::State) -> Option<&V> {
        let key = M::key(problem, state)?;
        let number = M::number(&key);
        if number < self.numbers() {
            return (self.is_met[number / 64] >> (number % 64) & 1 == 1)
                .then(|| &self.values[number]);
        }
        self.find(neighbourly::hash(&key), &key).map(|place| &self.entries[place as usize].1)
    }

    #[inline]
    pub(crate) fn contains(&self, problem: &P, state: &P::State) -> bool {
        self.get(problem, state).is_some()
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

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.table_bytes + self.heap_bytes
    }

    /// A place takes five bytes of the table, and an eighth of the table stays empty.
    #[cold]
    fn measure(&mut self) {
        let (len, places, entries) =
            (self.entries.len(), self.places.capacity(), self.entries.capacity());
        self.table_bytes =
            buffer_bytes::<[u8; 6]>(len, places) + buffer_bytes::<(M::Key, V)>(len, entries);
        self.steady_until = steady_until(len, places).min(steady_until(len, entries));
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
        self.steady_until = 0;
        drop(std::mem::take(&mut self.places));
        self.places = HashTable::with_capacity((2 * self.entries.len()).max(3));
        for place in 0..self.entries.len() {
            self.index(neighbourly::hash(&self.entries[place].0), place as u32);
        }
    }
}
