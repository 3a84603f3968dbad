//! A hash that keeps neighbouring keys together.
//!
//! A search meets similar states at about the same time: the next cell of a grid, the next number.
//! So the lowest bits of a key's last integer are not mixed in, but move the key a few slots along.
//! Sixteen such keys then share a cache line of the table, where each would have missed the cache.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

const NEAR_BITS: u32 = 4;
/// From one neighbour to the next: four slots, and one in the top bits, which the table compares.
const STEP: u64 = 4 + (1 << 57);

#[inline(always)]
pub(super) fn hash(key: &impl Hash) -> u64 {
    let mut hasher = Neighbourly { earlier: FxHasher::default(), last: 0 };
    key.hash(&mut hasher);
    hasher.finish()
}

struct Neighbourly {
    earlier: FxHasher,
    /// The latest integer, which is not yet in `earlier`.
    last: u64,
}

impl Hasher for Neighbourly {
    #[inline]
    fn finish(&self) -> u64 {
        let mut far = self.earlier.clone();
        far.write_u64(self.last >> NEAR_BITS);
        far.finish().wrapping_add(self.last % (1 << NEAR_BITS) * STEP)
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.earlier.write(bytes);
    }

    #[inline]
    fn write_u64(&mut self, number: u64) {
        self.earlier.write_u64(std::mem::replace(&mut self.last, number));
    }

    #[inline]
    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}
