//! The evaluation cache, which all threads share without locks.
//!
//! Each pass of a search meets most positions of the one before again, and ends most of them on their
//! static value. With that at hand, the move that leads there need not even be made.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::tuned::network::Estimate;
use crate::tuned::slot_of;

/// What is known without a search of a position that has no four to block and no plain end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outlook {
    /// Its value fits 16 bits, and its rise and fall are from 0 to [`MAX_DOUBT`].
    pub(super) estimate: Estimate,
    /// Whether the opponent has an open three.
    pub(super) faces_three: bool,
}

pub(super) const MAX_DOUBT: i32 = 255;

/// An entry is one word. From the lowest bit: 16 of value, 8 of rise, 8 of fall, one for a three, one
/// that is always set, and 30 of hash.
#[derive(Debug, Default)]
pub(super) struct EvaluationCache(Vec<AtomicU64>);

const CHECK: u32 = 34;

impl EvaluationCache {
    /// It needs at least one entry.
    pub(super) fn new(entries: usize) -> Self {
        Self((0..entries).map(|_| AtomicU64::default()).collect())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<Outlook> {
        let word = self.slot(hash).load(Relaxed);
        let (rise, fall) = (((word >> 16) as u8).into(), ((word >> 24) as u8).into());
        (word >> (CHECK - 1) == hash >> (CHECK - 1) | 1).then_some(Outlook {
            estimate: Estimate { value: (word as i16).into(), rise, fall },
            faces_three: word >> 32 & 1 == 1,
        })
    }

    #[inline]
    pub(super) fn put(&self, hash: u64, Outlook { estimate, faces_three }: Outlook) {
        let word = u64::from(estimate.value as u16)
            | (estimate.rise as u64) << 16
            | (estimate.fall as u64) << 24
            | u64::from(faces_three) << 32
            | (hash >> (CHECK - 1) | 1) << (CHECK - 1);
        self.slot(hash).store(word, Relaxed);
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[slot_of(hash as u32, self.0.len())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlook_comes_back_whole_and_only_for_its_own_position() {
        let cache = EvaluationCache::new(1);
        assert_eq!(cache.get(0), None);
        for (value, faces_three) in [(-6000, true), (6000, false)] {
            let estimate = Estimate { value, rise: MAX_DOUBT, fall: 7 };
            cache.put(5 << CHECK, Outlook { estimate, faces_three });
            assert_eq!(cache.get(5 << CHECK), Some(Outlook { estimate, faces_three }));
            assert_eq!(cache.get(4 << CHECK), None);
        }
    }
}
