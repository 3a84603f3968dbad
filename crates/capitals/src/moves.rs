//! A word on particular tiles.

use std::fmt;
use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::cell::{cells, set_of};
use crate::shape::Effect;
use crate::{Board, Cell, Forecast, MoveError, Player};

/// A word on particular tiles, and what it does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    /// Shared, since one word can have thousands of placements.
    word: Arc<str>,
    cells: Cells,
    gained: u8,
    razed: u8,
    takes_capital: bool,
    wins: bool,
    forecast: Option<Box<Forecast>>,
}

pub(crate) type Cells = ArrayVec<Cell, { Cell::COUNT }>;

impl Move {
    /// The move of `player` that taps `cells` in that order. No dictionary is asked.
    ///
    /// # Errors
    /// If there is no cell, or one shows no letter or is given twice.
    pub fn new(board: &Board, player: Player, cells: &[Cell]) -> Result<Self, MoveError> {
        if cells.is_empty() {
            return Err(MoveError::NoTiles);
        }
        let mut used = 0;
        for &cell in cells {
            if board.shape.lettered & cell.bit() == 0 {
                return Err(MoveError::NoLetter(cell));
            } else if used & cell.bit() != 0 {
                return Err(MoveError::UsedTwice(cell));
            }
            used |= cell.bit();
        }
        let word: String = cells.iter().map(|&cell| board.letter(cell)).collect();
        let effect = board.shape.effect(player, used);
        Ok(Self::with_effect(word.into(), cells.iter().copied().collect(), effect))
    }

    /// The move of `player` that spells `word` on `cells`, which may come in any order. No
    /// dictionary is asked.
    ///
    /// # Errors
    /// As for [`new`](Self::new); or if the word does not use a tile, or lacks one.
    pub fn spelling(
        board: &Board,
        player: Player,
        word: &str,
        cells: &[Cell],
    ) -> Result<Self, MoveError> {
        let mut spare = Self::new(board, player, cells)?.cells;
        let (word, mut ordered, mut missing) = (dict::fold(word), Cells::new(), None);
        let mut rest = &*word;
        while let Some(letter) = rest.chars().next() {
            // A ligature on a tile spells several letters, and is used where it can be.
            let after = |(place, &cell): (usize, &Cell)| {
                Some((rest.strip_prefix(&*dict::fold(&board.letter(cell).to_string()))?, place))
            };
            if let Some((after, place)) =
                spare.iter().enumerate().filter_map(after).min_by_key(|(after, _)| after.len())
            {
                ordered.push(spare.remove(place));
                rest = after;
            } else {
                missing = missing.or(Some(letter));
                rest = &rest[letter.len_utf8()..];
            }
        }
        match (spare.first(), missing) {
            (Some(&cell), _) => {
                Err(MoveError::UnusedTile { cell, letter: board.letter(cell), word: word.into() })
            }
            (None, Some(letter)) => Err(MoveError::MissingTile { letter, word: word.into() }),
            (None, None) => Self::new(board, player, &ordered),
        }
    }

    /// The word, in lower case.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// Its tiles, in spelling order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many of the tiles connect to the mover's territory, and so join it.
    pub fn gained(&self) -> usize {
        self.gained.into()
    }

    /// How many enemy tiles touch the gained ones, and so turn into letters.
    pub fn razed(&self) -> usize {
        self.razed.into()
    }

    /// Whether the enemy's capital is razed, which gives an extra turn.
    pub fn takes_capital(&self) -> bool {
        self.takes_capital
    }

    /// Whether the enemy is left with no tiles.
    pub fn wins(&self) -> bool {
        self.wins
    }

    /// What [`Algorithm::Lookahead`](crate::Algorithm::Lookahead) expects to follow, if it looked
    /// at the replies to this move.
    pub fn forecast(&self) -> Option<Forecast> {
        self.forecast.as_deref().copied()
    }

    /// `word` on the set `tiles`, which must spell it. A repeated letter takes its tiles in order.
    pub(crate) fn on(board: &Board, player: Player, word: &str, tiles: u64) -> Self {
        let mut left = tiles;
        let take = |c| cells(left & board.showing(c)).next().inspect(|cell| left &= !cell.bit());
        let cells = word.chars().filter_map(take).collect();
        Self::with_effect(word.into(), cells, board.shape.effect(player, tiles))
    }

    #[inline]
    pub(crate) fn with_effect(word: Arc<str>, cells: Cells, effect: Effect) -> Self {
        let Effect { gained, razed, takes_capital, wins } = effect;
        let [gained, razed] = [gained, razed].map(|set| set.count_ones() as u8);
        Self { word, cells, gained, razed, takes_capital, wins, forecast: None }
    }

    pub(crate) fn with_forecast(self, forecast: Option<Forecast>) -> Self {
        Self { forecast: forecast.map(Box::new), ..self }
    }

    pub(crate) fn tiles(&self) -> u64 {
        set_of(self.cells.iter().copied())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({}", self.word)?;
        self.cells.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        write!(f, ": gains {}, razes {})", self.gained, self.razed)
    }
}
