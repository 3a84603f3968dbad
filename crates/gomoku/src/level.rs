//! Levels of strength.

use std::fmt;
use std::str::FromStr;

use search_core::{Limits, Random};

use crate::LevelError;

/// The share of its opponent's threes that level 0 does not see, and that of its own.
const OVERLOOKED_THREES: f64 = 0.8;
const OVERLOOKED_OWN_THREES: f64 = 0.4;

/// How well the engine plays, from 0 to 10. Below 10 it searches fewer nodes, and judges its best
/// few moves with a random error. Level 0 also overlooks threes, as a beginner does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const FULL: Self = Self(10);

    /// The level with this number.
    ///
    /// # Errors
    /// If it is not from 0 to 10.
    pub const fn new(number: u8) -> Result<Self, LevelError> {
        if number <= Self::FULL.0 { Ok(Self(number)) } else { Err(LevelError) }
    }

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Level 1 has 20 nodes, and each level three times as many as the one below.
    pub(crate) fn cap(self, limits: &Limits) -> Limits {
        if self == Self::FULL {
            return limits.clone();
        }
        let nodes = 20 * 3_u64.pow(self.0.into()) / 3;
        limits.clone().with_nodes(limits.nodes().map_or(nodes, |most| most.min(nodes)))
    }

    /// Whether it would fail to see a three on this move: its own, or else its opponent's.
    pub(crate) fn overlooks_three(self, is_own: bool, random: &mut Random) -> bool {
        let share = if is_own { OVERLOOKED_OWN_THREES } else { OVERLOOKED_THREES };
        self.0 == 0 && random.fraction() < share
    }

    /// How many of the best moves it chooses among.
    pub(crate) fn choices(self) -> usize {
        if self == Self::FULL { 1 } else { 4 }
    }

    /// The place of the score that seems the highest.
    pub(crate) fn choose(self, scores: impl Iterator<Item = i32>, random: &mut Random) -> usize {
        let error = 6 * usize::from(Self::FULL.0 - self.0).pow(2);
        let seeming = scores.take(self.choices()).map(|score| score + random.below(error) as i32);
        seeming.enumerate().min_by_key(|&(_, score)| -score).map_or(0, |(place, _)| place)
    }
}

/// Full strength.
impl Default for Level {
    fn default() -> Self {
        Self::FULL
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.trim().parse().map_err(|_| LevelError)?)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
