//! Sets of slots in a few plain words.

use std::ops::{BitAnd, BitOr, Not};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(super) fn contains(&self, slot: usize) -> bool {
        self.byte_from(slot) & 1 == 1
    }

    /// The eight slots from `slot` on, or as many as its word has left.
    #[inline]
    pub(super) fn byte_from(&self, slot: usize) -> u8 {
        (self.0[slot / 64] >> (slot % 64)) as u8
    }

    #[inline]
    pub(super) fn insert(&mut self, slot: usize) {
        self.set_from(slot, 1, true);
    }

    /// Puts in or takes out the slots that `pattern` gives, counted from `slot`.
    #[inline]
    pub(super) fn set_from(&mut self, slot: usize, pattern: u8, is_in: bool) {
        let (word, mask) = (&mut self.0[slot / 64], u64::from(pattern) << (slot % 64));
        *word = if is_in { *word | mask } else { *word & !mask };
    }

    /// The set in which each slot has the value of the slot `offset` away by XOR, for `offset < 8`.
    #[inline]
    pub(super) fn swapped(self, offset: usize) -> Self {
        const STEPS: [(usize, u64); 3] =
            [(1, 0x5555_5555_5555_5555), (2, 0x3333_3333_3333_3333), (4, 0x0f0f_0f0f_0f0f_0f0f)];
        let swap = |word: u64, (step, lower): (usize, u64)| {
            if offset & step == 0 { word } else { (word >> step) & lower | (word & lower) << step }
        };
        Self(std::array::from_fn(|index| STEPS.into_iter().fold(self.0[index], swap)))
    }

    #[inline]
    pub(super) fn each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(std::array::from_fn(|index| !self.0[index]))
    }
}
