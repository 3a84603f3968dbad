//! The transposition table of alpha-beta.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::Score;

/// What an earlier visit found out about a position.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// The true value lies between these two. Wins count their plies from this position.
    pub(super) at_least: Score,
    pub(super) at_most: Score,
    /// The depth searched, or [`Finding::TO_THE_END`].
    pub(super) depth: u16,
    /// The place of the best move in the position's list of moves.
    pub(super) best: u16,
}

impl Finding {
    /// The depth of a finding that no evaluation went into.
    pub(super) const TO_THE_END: u16 = u16::MAX;
}

/// A table of one entry a slot, the newer replacing the older. It starts small and doubles up to
/// its budget. Whole keys are kept, so a collision never gives a wrong value.
pub(super) struct Transpositions<K> {
    slots: Vec<Option<(K, Finding)>>,
    filled: usize,
    slot_bytes: usize,
    budget: usize,
}

const FIRST_SIZE: usize = 256;

impl<K: Hash + Eq> Transpositions<K> {
    /// A table of at most `budget` bytes, for keys that own `key_bytes` each on the heap.
    pub(super) fn new(budget: usize, key_bytes: usize) -> Self {
        let slot_bytes = size_of::<Option<(K, Finding)>>() + key_bytes;
        Self { slots: Vec::new(), filled: 0, slot_bytes, budget }
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.len() * self.slot_bytes
    }

    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<Finding> {
        let (stored, finding) = self.slots.get(self.slot(key))?.as_ref()?;
        (stored == key).then_some(*finding)
    }

    #[inline]
    pub(super) fn insert(&mut self, key: K, finding: Finding) {
        if 2 * self.filled >= self.slots.len() {
            self.grow();
        }
        self.put((key, finding));
    }

    #[inline]
    fn put(&mut self, entry: (K, Finding)) {
        let slot = self.slot(&entry.0);
        if let Some(slot) = self.slots.get_mut(slot) {
            self.filled += usize::from(slot.replace(entry).is_none());
        }
    }

    fn grow(&mut self) {
        let size = (2 * self.slots.len()).max(FIRST_SIZE);
        if (size + self.slots.len()) * self.slot_bytes <= self.budget {
            let empty = std::iter::repeat_with(|| None).take(size).collect();
            self.filled = 0;
            for entry in std::mem::replace(&mut self.slots, empty).into_iter().flatten() {
                self.put(entry);
            }
        }
    }

    /// The hasher has a fixed seed, so that a search under a node limit can be repeated.
    #[inline]
    fn slot(&self, key: &K) -> usize {
        FixedState::default().hash_one(key) as usize & self.slots.len().wrapping_sub(1)
    }
}
