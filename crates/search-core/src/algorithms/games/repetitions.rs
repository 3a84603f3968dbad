//! Draws by repetition, and which values depend on them.
//!
//! Whether a state repeats depends on the way to it, which a transposition table forgets (the graph
//! history interaction). So each state of the path notes how far up the repetitions below it reach.

use std::hash::Hash;

use rustc_hash::FxHashSet as HashSet;

pub(super) struct Repetitions<'h, K> {
    /// The start and the states before it, which are the same for the whole search.
    history: &'h HashSet<K>,
    /// The states after the start, each with the first place in this list that was repeated below it.
    path: Vec<(K, usize)>,
}

impl<'h, K: Hash + Eq> Repetitions<'h, K> {
    pub(super) fn new(history: &'h HashSet<K>) -> Self {
        Self { history, path: Vec::new() }
    }

    /// Adds a state to the path, unless it is a repetition.
    pub(super) fn enter(&mut self, key: K) -> bool {
        if let Some(place) = self.path.iter().rposition(|(known, _)| *known == key) {
            self.note(place);
            return false;
        }
        let is_new = !self.history.contains(&key);
        if is_new {
            self.path.push((key, usize::MAX));
        }
        is_new
    }

    pub(super) fn leave(&mut self) {
        if let Some((_, repeated)) = self.path.pop() {
            self.note(repeated);
        }
    }

    /// Whether nothing below the last state of the path has repeated one above it. The start itself
    /// is a draw wherever else it comes up, so its value is not to be stored.
    pub(super) fn is_self_contained(&self) -> bool {
        self.path.last().is_some_and(|&(_, repeated)| repeated >= self.path.len() - 1)
    }

    fn note(&mut self, repeated: usize) {
        if let Some((_, first)) = self.path.last_mut() {
            *first = repeated.min(*first);
        }
    }
}
