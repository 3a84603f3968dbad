//! Looking up a table in every lane of a vector at once.

use fearless_simd::prelude::*;

use super::VERTICES;
use super::circuit::Table;
use super::trie::LETTERS;

/// The most lanes in a vector.
pub(super) const MAX_LANES: usize = 16;

/// The number of each lane.
#[inline(always)]
pub(super) fn numbers<S: Simd>(simd: S) -> S::u32s {
    load(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0)
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, from: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &from[at..at + S::u32s::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: S::u32s, to: &mut [u32], at: usize) {
    vector.store_slice(&mut to[at..at + S::u32s::LEN]);
}

/// The entry of `table` for each lane's vertex, which is below `vertices`.
#[inline(always)]
pub(super) fn look_up<S: Simd>(
    simd: S,
    table: &Table,
    vertices: usize,
    vertex: S::u32s,
) -> S::u32s {
    let mut entries = permute(simd, load(simd, table, 0), vertex);
    for part in 1..VERTICES / S::u32s::LEN {
        let first = part * S::u32s::LEN;
        if first < vertices {
            let further = permute(simd, load(simd, table, first), vertex);
            entries = vertex.simd_ge(first as u32).select(further, entries);
        }
    }
    entries
}

/// Turns masks of letters into masks of the vertices with those letters, a few bits at a time.
pub(super) struct Finder<S: Simd> {
    /// For each group of bits, and in the lane for each value of it, the vertices.
    groups: [S::u32s; MAX_LANES],
}

impl<S: Simd> Finder<S> {
    const BITS: usize = S::u32s::LEN.ilog2() as usize;
    const GROUPS: usize = LETTERS.div_ceil(Self::BITS);

    #[inline(always)]
    pub(super) fn new(simd: S, with_letter: &[u32; LETTERS]) -> Self {
        let none = S::u32s::splat(simd, 0);
        let mut groups = [none; MAX_LANES];
        for (group, letters) in groups.iter_mut().zip(with_letter.chunks(Self::BITS)) {
            for (bit, &vertices) in letters.iter().enumerate() {
                let has_bit = (numbers(simd) & (1 << bit)).simd_ne(0);
                *group |= has_bit.select(S::u32s::splat(simd, vertices), none);
            }
        }
        Self { groups }
    }

    #[inline(always)]
    pub(super) fn vertices(&self, simd: S, letters: S::u32s) -> S::u32s {
        let mut vertices = S::u32s::splat(simd, 0);
        for group in 0..Self::GROUPS {
            vertices |= permute(simd, self.groups[group], letters >> (group * Self::BITS) as u32);
        }
        vertices
    }
}

/// For each lane, the lane of `table` that the low bits of its `index` name.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn permute<S: Simd>(simd: S, table: S::u32s, index: S::u32s) -> S::u32s {
    #[cfg(target_arch = "x86_64")]
    if let Some(permuted) = x86::permute(simd, table, index) {
        return permuted;
    }
    let bytes =
        (index & (S::u32s::LEN as u32 - 1)) * 0x0404_0404 + u32::from_ne_bytes([0, 1, 2, 3]);
    table.swizzle_dyn(bytes.to_bytes())
}

/// The portable shuffle moves bytes. These processors have one that moves whole lanes.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_mm256_permutevar8x32_epi32, _mm512_permutexvar_epi32};

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, kernel, u32x8, u32x16};

    #[inline(always)]
    pub(super) fn permute<S: Simd>(simd: S, table: S::u32s, index: S::u32s) -> Option<S::u32s> {
        let (table, index) = (table.as_slice(), index.as_slice());
        if let Some(avx512) = simd.level().as_avx512() {
            let (table, index) =
                (u32x16::from_slice(avx512, table), u32x16::from_slice(avx512, index));
            return Some(S::u32s::from_slice(simd, permute_16(avx512, table, index).as_slice()));
        }
        let avx2 = simd.level().as_avx2()?;
        let (table, index) = (u32x8::from_slice(avx2, table), u32x8::from_slice(avx2, index));
        Some(S::u32s::from_slice(simd, permute_8(avx2, table, index).as_slice()))
    }

    kernel!(
        #[inline(always)]
        fn permute_16(
            avx512: Avx512,
            table: u32x16<Avx512>,
            index: u32x16<Avx512>,
        ) -> u32x16<Avx512> {
            _mm512_permutexvar_epi32(index.into(), table.into()).simd_into(avx512)
        }
    );

    kernel!(
        #[inline(always)]
        fn permute_8(avx2: Avx2, table: u32x8<Avx2>, index: u32x8<Avx2>) -> u32x8<Avx2> {
            _mm256_permutevar8x32_epi32(table.into(), index.into()).simd_into(avx2)
        }
    );
}
