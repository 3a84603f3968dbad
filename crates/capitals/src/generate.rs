//! Seeded fresh letters and opening boards.

use dict::{Dictionary, LetterBag};
use search_core::Random;

use crate::cell::{around, cells};
use crate::{Board, Cell, Player, Tile};

/// Deals letters as frequent as in the words of a dictionary. The real game's distribution is not
/// known.
#[derive(Clone, Debug)]
pub struct Generator {
    bag: LetterBag,
    random: Random,
}

impl Generator {
    /// A generator whose letters depend only on `dictionary` and `seed`.
    pub fn new(dictionary: &Dictionary, seed: u64) -> Self {
        Self { bag: LetterBag::new(dictionary), random: Random::new(seed, 0) }
    }

    /// The next fresh letter, for [`Board::play`].
    pub fn letter(&mut self) -> char {
        self.bag.draw(self.random.next_u64())
    }

    /// The start of a game: the capitals at 1,1 and 5,5, each ringed by six letters.
    pub fn opening(&mut self) -> Board {
        let mut board = Board::BLANK;
        let capitals = [Cell::new(1, 1), Cell::new(5, 5)].into_iter().flatten();
        for (capital, player) in capitals.zip([Player::One, Player::Two]) {
            board.set(capital, Tile::Capital(player));
            for cell in cells(around(capital.bit())) {
                board.set(cell, Tile::Letter(self.letter()));
            }
        }
        board
    }
}
