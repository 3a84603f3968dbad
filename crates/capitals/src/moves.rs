//! Moves, and the orders in which they are ranked.

use crate::board::Effect;
use crate::cell::set_of;
use crate::{Board, Cell, Player};

/// A word on particular tiles, and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The word, in lower case.
    pub word: String,
    /// Its tiles, in spelling order.
    pub cells: Vec<Cell>,
    /// How many of them connect to the mover's territory, and so join it.
    pub gained: usize,
    /// How many enemy tiles touch those, and so turn into letters.
    pub razed: usize,
    /// Whether the enemy's capital is razed, which gives an extra turn.
    pub takes_capital: bool,
    /// Whether the enemy is left with no tiles.
    pub wins: bool,
}

impl Move {
    pub(crate) fn new(board: &Board, player: Player, word: String, cells: Vec<Cell>) -> Self {
        let Effect { gained, razed, takes_capital, wins } =
            board.effect(player, set_of(cells.iter().copied()));
        let [gained, razed] = [gained, razed].map(|set| set.count_ones() as usize);
        Self { word, cells, gained, razed, takes_capital, wins }
    }
}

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
