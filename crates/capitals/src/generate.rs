//! What chance decides: fresh letters, new capitals and opening boards.

use dict::{Dictionary, LetterBag};
use search_core::Random;

use crate::cell::{around, cells};
use crate::{Board, Cell, NewCapital, Player, Rules, Tile};

/// Deals letters as frequent as in the words of a dictionary, or as some [`Rules`] say.
#[derive(Clone, Debug)]
pub struct Generator {
    dealer: Dealer,
    random: Random,
}

impl Generator {
    /// A generator whose letters depend only on `dictionary` and `seed`.
    pub fn new(dictionary: &Dictionary, seed: u64) -> Self {
        Self { dealer: Dealer::new(dictionary, &Rules::new()), random: Random::new(seed, 0) }
    }

    /// Deals the letters of `rules`, if they name any.
    #[must_use]
    pub fn with_rules(mut self, rules: &Rules) -> Self {
        self.dealer.bag = rules.letters().map_or(self.dealer.bag, Bag::weighted);
        self
    }

    /// The next fresh letter, for [`Board::play`].
    pub fn letter(&mut self) -> char {
        self.dealer.letter(&mut self.random)
    }

    /// The start of a game: the capitals at 1,1 and 5,5, each ringed by six letters.
    pub fn opening(&mut self) -> Board {
        self.dealer.opening(&mut self.random)
    }
}

/// Turns random numbers into the draws of a game.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    bag: Bag,
    new_capital: NewCapital,
}

#[derive(Clone, Debug)]
enum Bag {
    Dictionary(LetterBag),
    /// Each letter, with the weight of it and all letters before it.
    Weighted(Vec<(char, usize)>),
}

impl Bag {
    fn weighted(letters: &[(char, u32)]) -> Self {
        let totals = letters.iter().scan(0_usize, |total, &(letter, weight)| {
            *total = total.saturating_add(weight as usize);
            Some((letter, *total))
        });
        Self::Weighted(totals.collect())
    }
}

impl Dealer {
    pub(crate) fn new(dictionary: &Dictionary, rules: &Rules) -> Self {
        let counted = || Bag::Dictionary(LetterBag::new(dictionary));
        Self {
            bag: rules.letters().map_or_else(counted, Bag::weighted),
            new_capital: rules.new_capital(),
        }
    }

    fn letter(&self, random: &mut Random) -> char {
        match &self.bag {
            Bag::Dictionary(bag) => bag.draw(random.next_u64()),
            Bag::Weighted(totals) => {
                let ticket = random.below(totals.last().map_or(0, |&(_, total)| total));
                totals[totals.partition_point(|&(_, total)| total <= ticket)].0
            }
        }
    }

    pub(crate) fn opening(&self, random: &mut Random) -> Board {
        let mut board = Board::default();
        let capitals = [Cell::new(1, 1), Cell::new(5, 5)].into_iter().flatten();
        for (capital, player) in capitals.zip(Player::BOTH) {
            board.set(capital, Tile::Capital(player));
            for cell in capital.neighbours() {
                board.set(cell, Tile::Letter(self.letter(random)));
            }
        }
        board
    }

    /// Deals letters to the cells `fresh`. What a cell gets depends only on `luck` and the cell, so
    /// that different moves can be compared under the same luck.
    pub(crate) fn deal(&self, board: &mut Board, fresh: u64, luck: u64) {
        board.fill(fresh, |cell| self.letter(&mut Random::new(luck, cell.index() as u64)));
    }

    /// Gives a capital to each player who has tiles and none.
    pub(crate) fn name_capitals(&self, board: &mut Board, luck: u64) {
        let shape = &mut board.shape;
        for player in Player::BOTH {
            if shape.capital(player) != 0 {
                continue;
            }
            let mut choices = shape.territory(player);
            if self.new_capital == NewCapital::Farthest {
                let mut near = shape.territory(player.opponent());
                while near != 0 && choices & !near != 0 {
                    choices &= !near;
                    near |= around(near);
                }
            }
            let chosen = Random::new(luck, u64::MAX).choose(cells(choices));
            shape.capitals |= chosen.map_or(0, Cell::bit);
        }
    }
}
