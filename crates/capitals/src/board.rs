//! The board, and what a move does to it.

use std::fmt;

use crate::cell::{SLOTS, cells, set_of};
use crate::shape::Shape;
use crate::{Cell, Letters, Move};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Player 1, whose tiles are written `1` and whose capital is `B`.
    One,
    /// Player 2, whose tiles are written `2` and whose capital is `R`.
    Two,
}

impl Player {
    /// Player 1 and player 2.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// Player 1 or player 2, by number.
    pub const fn from_number(number: u8) -> Option<Self> {
        match number {
            1 => Some(Self::One),
            2 => Some(Self::Two),
            _ => None,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", self.number())
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Nothing.
    Blank,
    /// A letter that either player may use.
    Letter(char),
    /// A player's territory.
    Territory(Player),
    /// A player's capital, which is territory too.
    Capital(Player),
}

/// A position. Get one by parsing its notation or a drawing of it, from a [`Game`](crate::Game),
/// or by [setting](Self::set) the tiles of the default board, which is blank.
///
/// A player may have no capital: that is the extra turn after it was razed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) shape: Shape,
    /// By cell index; `'\0'` where there is no letter.
    letters: [char; SLOTS],
}

impl Board {
    /// What `cell` holds.
    pub fn tile(&self, cell: Cell) -> Tile {
        let owns = |player: &Player| self.shape.territory(*player) & cell.bit() != 0;
        match Player::BOTH.into_iter().find(owns) {
            Some(owner) if self.shape.capitals & cell.bit() != 0 => Tile::Capital(owner),
            Some(owner) => Tile::Territory(owner),
            None if self.shape.lettered & cell.bit() != 0 => Tile::Letter(self.letter(cell)),
            None => Tile::Blank,
        }
    }

    /// Puts `tile` on `cell`. A player has one capital, so an earlier one becomes plain territory.
    /// A letter is put in lower case. Any other character, such as a `?` for one that is not dealt
    /// yet, is in no word, and the notation of a board that has one does not read back.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        let shape = &mut self.shape;
        let [one, two] = &mut shape.territories;
        for set in [one, two, &mut shape.capitals, &mut shape.lettered] {
            *set &= !cell.bit();
        }
        self.letters[cell.index()] = '\0';
        match tile {
            Tile::Blank => {}
            Tile::Letter(letter) => {
                shape.lettered |= cell.bit();
                self.letters[cell.index()] = lower_case(letter);
            }
            Tile::Territory(owner) => shape.territories[owner as usize] |= cell.bit(),
            Tile::Capital(owner) => {
                shape.capitals = shape.capitals & !shape.territory(owner) | cell.bit();
                shape.territories[owner as usize] |= cell.bit();
            }
        }
    }

    /// The letters on the board, in the order of their cells.
    pub fn letters(&self) -> Letters {
        self.letters_in(self.shape.lettered)
    }

    /// How many tiles `player` owns, the capital included.
    pub fn tiles(&self, player: Player) -> usize {
        self.shape.territory(player).count_ones() as usize
    }

    /// Where the capital of `player` stands, unless it has just been razed.
    pub fn capital(&self, player: Player) -> Option<Cell> {
        cells(self.shape.capital(player)).next()
    }

    /// A player who has no tiles, and so has lost.
    pub fn loser(&self) -> Option<Player> {
        self.shape.loser()
    }

    /// The board after `player` plays `mv`, which must be a move of this board. No new capital is
    /// named: a [`Game`](crate::Game) does that, and knows whose turn it is.
    ///
    /// `fresh` is asked for the letter of each cell that gets a new one, in the order of the cells:
    /// the razed tiles, the blanks beside the gained ones, and the used tiles that did not connect.
    #[must_use]
    pub fn play(&self, player: Player, mv: &Move, mut fresh: impl FnMut(Cell) -> char) -> Self {
        let used = mv.tiles() & self.shape.lettered;
        let effect = self.shape.effect(player, used);
        let mut after = self.clone();
        after.reshape(self.shape.after(player, effect));
        after.fill(self.shape.refreshed(used, effect), |cell| lower_case(fresh(cell)));
        after
    }

    /// Takes on `shape`. The cells that it newly gives a letter are still to be filled.
    pub(crate) fn reshape(&mut self, shape: Shape) {
        self.fill(self.shape.lettered & !shape.lettered, |_| '\0');
        self.shape = shape;
    }

    pub(crate) fn fill(&mut self, set: u64, mut letter: impl FnMut(Cell) -> char) {
        cells(set).for_each(|cell| self.letters[cell.index()] = letter(cell));
    }

    #[inline]
    pub(crate) fn letter(&self, cell: Cell) -> char {
        self.letters[cell.index()]
    }

    pub(crate) fn letters_in(&self, set: u64) -> Letters {
        Letters(cells(set).map(|cell| self.letter(cell)).collect())
    }

    /// The tiles that show `letter`.
    pub(crate) fn showing(&self, letter: char) -> u64 {
        set_of(cells(self.shape.lettered).filter(|&cell| self.letter(cell) == letter))
    }
}

/// `letter` as dictionaries spell it. A ligature, which they spell as two letters, stays whole.
pub(crate) fn lower_case(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    let folded = dict::fold(letter.encode_utf8(&mut [0; 4])).parse().ok();
    folded.or_else(|| letter.to_lowercase().next()).unwrap_or(letter)
}

impl Default for Board {
    fn default() -> Self {
        Self { shape: Shape::default(), letters: ['\0'; SLOTS] }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
