//! Random numbers that are the same on every machine and in every release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A seeded stream of random numbers, from xoshiro256++.
///
/// Give each branch or input a stream of its own, and results will not depend on threads.
///
/// ```
/// use search_core::Random;
///
/// let mut cards = [1, 2, 3, 4, 5];
/// Random::new(7, 0).shuffle(&mut cards);
/// assert_ne!(cards, [1, 2, 3, 4, 5]);
/// assert_eq!(Random::new(0, 0).next_u64(), 0x5317_5d61_490b_23df);
/// ```
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream with the number `stream` among those of `seed`.
    pub fn new(seed: u64, stream: u64) -> Self {
        // The odd multiplier spreads neighbouring streams far apart among the seeds.
        Self(Xoshiro256PlusPlus::seed_from_u64(seed ^ stream.wrapping_mul(0xd134_2543_de82_ef95)))
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, or 0 if `bound` is 0. The bias is at most `bound` / 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// One of `items`, each as likely as any other, in one pass.
    pub fn choose<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        (1..).zip(items).filter(|&(count, _)| self.below(count) == 0).last().map(|(_, item)| item)
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
