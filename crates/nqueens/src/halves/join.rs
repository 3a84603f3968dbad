//! Pairing left and right quarters into the patterns of half boards.

use fearless_simd::prelude::*;

use super::quadrant::{Placement, Quadrants};

/// The most lanes of any vector. Arrays have this much slack, so a whole vector always fits.
const SLACK: usize = 16;
/// A bit that is in no inner word. Lanes past the end get it, and so does the other side.
const PAST_END: u32 = 1 << 31;

/// A placement on one quarter, as joining sees it.
pub(super) struct Words {
    /// Its diagonals that cross into the other half.
    pub(super) pattern: u32,
    /// Its diagonals that cross into the other quarter of its own half.
    pub(super) inner: u32,
}

/// The placements allowed on one quarter, grouped by their columns and rows.
pub(super) struct Quarter {
    starts: Vec<u32>,
    patterns: Vec<u32>,
    inners: Vec<u32>,
}

impl Quarter {
    pub(super) fn new(quadrants: &Quadrants, words: impl Fn(&Placement) -> Option<Words>) -> Self {
        let (mut patterns, mut inners) = (Vec::new(), Vec::new());
        let kept = quadrants.placements.iter().filter_map(|placement| {
            let Words { pattern, inner } = words(placement)?;
            patterns.push(pattern);
            inners.push(inner);
            Some(placement)
        });
        let starts = quadrants.starts(kept);
        patterns.extend([0; SLACK]);
        inners.extend([0; SLACK]);
        Self { starts, patterns, inners }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<u32>() * (self.starts.len() + self.patterns.len() + self.inners.len())
    }

    #[inline(always)]
    fn group(&self, key: usize) -> std::ops::Range<usize> {
        self.starts[key] as usize..self.starts[key + 1] as usize
    }
}

/// Two quarters that are to fill the rows `rows` between them.
pub(super) struct Half<'a> {
    pub(super) left: &'a Quarter,
    pub(super) right: &'a Quarter,
    pub(super) rows: u32,
}

/// A list of patterns that vectors are stored into.
#[derive(Default)]
pub(super) struct Patterns {
    buffer: Vec<u32>,
    len: usize,
}

impl Patterns {
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[u32] {
        &self.buffer[..self.len]
    }

    /// Adds the pattern of each way to fill `half` on the given columns of its two quarters.
    #[inline(always)]
    pub(super) fn join<S: Simd>(
        &mut self,
        simd: S,
        quadrants: &Quadrants,
        half: &Half<'_>,
        columns: [u32; 2],
    ) {
        let (lanes, Half { left, right, rows }) = (S::u32s::LEN, half);
        let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);
        let (zero, past_end) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, PAST_END));
        let mut len = self.len;

        for &left_rows in &quadrants.row_sets[columns[0].count_ones() as usize] {
            let lefts = left.group(quadrants.key(columns[0], left_rows));
            let rights = right.group(quadrants.key(columns[1], rows & !left_rows));
            let most = len + lefts.len() * rights.len() + SLACK;
            if most > self.buffer.len() {
                self.buffer.resize(2 * most, 0);
            }
            let buffer = &mut self.buffer[..];
            let (left_patterns, left_inners) = (&left.patterns[lefts.clone()], &left.inners[lefts]);
            for first in rights.clone().step_by(lanes) {
                let patterns = S::u32s::from_slice(simd, &right.patterns[first..first + lanes]);
                let inners = S::u32s::from_slice(simd, &right.inners[first..first + lanes]);
                let is_real = lane_numbers.simd_lt((rights.end - first) as u32);
                let inners = is_real.select(inners, past_end);
                for (&pattern, &inner) in left_patterns.iter().zip(left_inners) {
                    let fits = (inners & (inner | PAST_END)).simd_eq(zero);
                    (patterns | pattern).compress(fits).store_slice(&mut buffer[len..len + lanes]);
                    len += fits.to_bitmask().count_ones() as usize;
                }
            }
        }
        self.len = len;
    }
}
