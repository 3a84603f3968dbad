//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cache::EvaluationCache;
use crate::tuned::{Cell, slot_of};

/// What a score says about the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) best: Cell,
    pub(super) score: i32,
    pub(super) bound: Bound,
    /// Kept to a quarter of a ply.
    pub(super) depth: f32,
}

impl Entry {
    /// Whether the score decides on which side of `beta` the value lies.
    #[inline]
    pub(super) fn settles(&self, beta: i32) -> bool {
        self.bound != if self.score >= beta { Bound::Upper } else { Bound::Lower }
    }

    /// Whether it makes a search of `depth` with a window of one below `beta` needless.
    #[inline]
    pub(super) fn answers(&self, beta: i32, depth: f32) -> bool {
        self.depth + 0.25 > depth && self.settles(beta)
    }
}

/// An entry is one word, so that it cannot be torn. From the lowest bit: 16 of score, 10 of move, 8
/// of depth, 2 of bound, 4 of age and 24 of hash.
#[derive(Debug, Default)]
pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u64,
    /// It has as many entries, and lasts as long.
    pub(super) evaluations: EvaluationCache,
}

#[derive(Debug, Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

const CHECK: u32 = 40;

impl TranspositionTable {
    /// Prepares for a search of about `nodes` nodes. The table grows only as searches need it, so
    /// that a short one never pays for clearing a large table.
    pub(super) fn prepare(&mut self, nodes: u64, max_bytes: usize) {
        let most = (max_bytes / 2 / size_of::<Bucket>()).clamp(1, 1 << 28);
        let wanted = usize::try_from(nodes / 4).unwrap_or(most).clamp(1, most);
        if self.buckets.len() > most || self.buckets.len() * 2 <= wanted {
            *self = Self::default();
            self.buckets.resize_with(wanted, Bucket::default);
            self.evaluations = EvaluationCache::new(4 * wanted);
        }
        self.age = (self.age + 1) % 16;
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.buckets) + self.evaluations.bytes()
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        let mut words = self.bucket(hash).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|&word| (word ^ hash) >> CHECK == 0 && word != 0)?;
        Some(Entry {
            score: (word as i16).into(),
            best: Cell::new((word >> 16) as usize),
            depth: f32::from((word >> 26) as u8) / 4.0,
            bound: match word >> 34 & 3 {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
        })
    }

    /// Replaces the same position, or else the shallowest and oldest entry of its bucket.
    #[inline]
    pub(super) fn put(&self, hash: u64, entry: Entry) {
        let worth = |slot: &&AtomicU64| match slot.load(Relaxed) {
            word if (word ^ hash) >> CHECK == 0 => i64::MIN,
            word => {
                i64::from((word >> 26) as u8) - 16 * (self.age.wrapping_sub(word >> 36) % 16) as i64
            }
        };
        let word = u64::from(entry.score as u16)
            | (entry.best.index() as u64) << 16
            | u64::from((entry.depth * 4.0) as u8) << 26
            | (entry.bound as u64) << 34
            | self.age << 36
            | hash >> CHECK << CHECK;
        if let Some(slot) = self.bucket(hash).iter().min_by_key(worth) {
            slot.store(word, Relaxed);
        }
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[AtomicU64; 4] {
        &self.buckets[slot_of(hash as u32, self.buckets.len())].0
    }
}
