//! Seeded random boards.

use dict::{Dictionary, LetterBag};
use search_core::Random;

use crate::board::Kind;
use crate::{Board, Tile};

/// Makes plain boards whose letters are as frequent as in the words of a dictionary.
#[derive(Clone, Debug)]
pub struct Generator {
    bag: LetterBag,
    random: Random,
}

impl Generator {
    /// A generator whose boards depend only on `dictionary` and `seed`.
    pub fn new(dictionary: &Dictionary, seed: u64) -> Self {
        Self { bag: LetterBag::new(dictionary), random: Random::new(seed, 0) }
    }

    /// The next board, or `None` if it would have no cells or more than [`Board::MAX_CELLS`].
    pub fn board(&mut self, rows: usize, columns: usize) -> Option<Board> {
        let cells =
            rows.checked_mul(columns).filter(|cells| (1..=Board::MAX_CELLS).contains(cells))?;
        let tiles =
            (0..cells).map(|_| Some(Tile(Kind::Letter(self.bag.draw(self.random.next_u64())))));
        Some(Board { columns, tiles: tiles.collect() })
    }
}
