//! Counting disjoint pairs of patterns, 512 pairs at a time.
//!
//! A pattern is cut into five chunks. For each value of each chunk, a table holds the set of the
//! loaded patterns that have none of its bits. The patterns disjoint from a query are then the
//! intersection of five table entries.

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};

/// The first bit and the width of each chunk.
const CHUNKS: [(usize, usize); 5] = [(0, 7), (7, 7), (14, 6), (20, 6), (26, 6)];

/// A set of loaded patterns, on one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Set([u64; 8]);

pub(super) struct Sieve {
    tables: [[Set; 128]; CHUNKS.len()],
}

impl Default for Sieve {
    fn default() -> Self {
        Self { tables: [[Set::default(); 128]; CHUNKS.len()] }
    }
}

impl Sieve {
    pub(super) const CAPACITY: usize = 512;

    /// Replaces the loaded patterns by at most [`CAPACITY`](Self::CAPACITY) others.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, patterns: &[u32]) {
        let mut padded = [0; Self::CAPACITY];
        padded[..patterns.len()].copy_from_slice(patterns);
        let present = std::array::from_fn(|word| {
            let count = patterns.len().saturating_sub(64 * word).min(64);
            ((1_u128 << count) - 1) as u64
        });

        // For each bit, the patterns that lack it.
        let mut lacking = [Set::default(); 32];
        for (word, patterns) in
            padded.as_chunks::<64>().0.iter().enumerate().take(patterns.len().div_ceil(64))
        {
            let vectors = patterns.as_chunks::<16>().0;
            for (bit, lacking) in lacking.iter_mut().enumerate() {
                for (quarter, &vector) in vectors.iter().enumerate() {
                    let lacks = (u32x16::simd_from(simd, vector) & (1 << bit)).simd_eq(0);
                    lacking.0[word] |= lacks.to_bitmask() << (16 * quarter);
                }
            }
        }

        for (table, (first, width)) in self.tables.iter_mut().zip(CHUNKS) {
            table[0] = Set(present);
            for bit in 0..width {
                let lacks = u64x8::simd_from(simd, lacking[first + bit].0);
                let (without, with) = table.split_at_mut(1 << bit);
                for (with, without) in with.iter_mut().zip(without) {
                    with.0 = (u64x8::simd_from(simd, without.0) & lacks).into();
                }
            }
        }
    }

    /// The pairs of a loaded pattern and a query that have no bit in common.
    #[inline(always)]
    pub(super) fn count_disjoint<S: Simd>(&self, simd: S, queries: &[u32]) -> u64 {
        let mut counts = u64x8::splat(simd, 0);
        for &query in queries {
            let mut disjoint = u64x8::splat(simd, u64::MAX);
            for (table, (first, width)) in self.tables.iter().zip(CHUNKS) {
                disjoint &=
                    u64x8::simd_from(simd, table[(query as usize >> first) % (1 << width)].0);
            }
            counts += disjoint.count_ones();
        }
        counts.reduce_sum()
    }
}
