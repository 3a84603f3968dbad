//! Sums over all empty cells, packed so that a change of one cell's pattern is two additions.

use std::sync::Arc;

use super::Threat;
use super::patterns::{Pattern, Patterns};
use super::weights::{Term, Weights};
use crate::Colour;

/// The sums of one colour's patterns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Totals {
    /// How many cells have each threat from `ThreePlus` up, in nine bits each.
    counts: i64,
    /// The value to this colour when it is to move, plus 2³² times that to its opponent otherwise.
    values: i64,
}

const COUNT_BITS: u32 = 9;

#[inline]
const fn shift(level: u8) -> u32 {
    (level - Threat::ThreePlus as u8) as u32 * COUNT_BITS
}

impl Totals {
    /// For each colour, what one cell adds, by the code of its pattern.
    pub(super) fn of_patterns(patterns: &Patterns, weights: &Weights) -> [Arc<[Self]>; 2] {
        [Colour::Black, Colour::White].map(|colour| {
            let of = |pattern: &Pattern| {
                let value = |is_to_move| {
                    i64::from(weights.get(Term::Value { colour, code: pattern.code(), is_to_move }))
                };
                let is_counted = pattern.level() >= Threat::ThreePlus as u8;
                Self {
                    counts: if is_counted { 1 << shift(pattern.level()) } else { 0 },
                    values: value(true) + (value(false) << 32),
                }
            };
            patterns.all[colour as usize].iter().map(of).collect()
        })
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, old: Self, new: Self) {
        self.counts += new.counts - old.counts;
        self.values += new.values - old.values;
    }

    #[inline]
    pub(super) fn count(self, threat: Threat) -> u32 {
        (self.counts >> shift(threat as u8)) as u32 % (1 << COUNT_BITS)
    }

    #[inline]
    pub(super) fn has_at_least(self, threat: Threat) -> bool {
        self.counts >> shift(threat as u8) != 0
    }

    /// What the patterns are worth to the side to move, which may be their colour or its opponent.
    #[inline]
    pub(super) fn value(self, is_to_move: bool) -> i32 {
        let own = self.values as i32;
        if is_to_move { own } else { ((self.values - i64::from(own)) >> 32) as i32 }
    }
}
