//! The orders in which moves are ranked one move deep.

use crate::shape::Effect;

search_core::named_enum! {
    /// What [`Algorithm::OnePly`](crate::Algorithm::OnePly) wants most, after winning. Ties go to
    /// taking the capital, then to razed, gained and length, then to the word and its cells.
    #[derive(Default)]
    pub enum Ranking as "ranking" {
        /// The most enemy tiles razed.
        #[default]
        Razed = "razed",
        /// The most tiles gained.
        Gained = "gained",
        /// The longest word.
        Length = "length",
    }
}

impl Ranking {
    /// A number that is higher for a better move. It never falls when the effect grows.
    #[inline]
    pub(crate) fn rank(self, effect: Effect, length: u32) -> u32 {
        // When the effect is that of more tiles than a word can use, this tightens the bound.
        let (gained, razed) = (effect.gained.count_ones().min(length), effect.razed.count_ones());
        let first = match self {
            Self::Razed => razed,
            Self::Gained => gained,
            Self::Length => length,
        };
        u32::from(effect.wins) << 25
            | first << 19
            | u32::from(effect.takes_capital) << 18
            | razed << 12
            | gained << 6
            | length
    }
}
