//! The board, and what a move does to it.

use std::fmt;

use crate::cell::{ALL_CELLS, around, cells, set_of};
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
        write!(f, "player {}", *self as u8 + 1)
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

/// A position. Get one by parsing its notation, or from a [`Generator`](crate::Generator).
///
/// A player may have no capital: that is the extra turn after it was razed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    territories: [u64; 2],
    capitals: u64,
    lettered: u64,
    /// By cell index; `'\0'` where there is no letter.
    letters: [char; 56],
}

/// The cells that change hands when some tiles are played.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub(crate) gained: u64,
    pub(crate) razed: u64,
    pub(crate) takes_capital: bool,
    pub(crate) wins: bool,
}

impl Board {
    pub(crate) const BLANK: Self =
        Self { territories: [0; 2], capitals: 0, lettered: 0, letters: ['\0'; 56] };

    /// What `cell` holds.
    pub fn tile(&self, cell: Cell) -> Tile {
        let owns = |player: &Player| self.territory(*player) & cell.bit() != 0;
        match [Player::One, Player::Two].into_iter().find(owns) {
            Some(owner) if self.capitals & cell.bit() != 0 => Tile::Capital(owner),
            Some(owner) => Tile::Territory(owner),
            None if self.lettered & cell.bit() != 0 => Tile::Letter(self.letters[cell.index()]),
            None => Tile::Blank,
        }
    }

    /// The letters on the board, in the order of their cells.
    pub fn letters(&self) -> Letters {
        self.letters_in(self.lettered)
    }

    /// A player who has no tiles, and so has lost.
    pub fn loser(&self) -> Option<Player> {
        [Player::One, Player::Two].into_iter().find(|&player| self.territory(player) == 0)
    }

    /// The board after `player` plays `mv`, which must be a move of this board and player.
    ///
    /// `fresh` is asked for the letter of each cell that gets a new one, in the order of the cells:
    /// the razed tiles, the blanks beside the gained ones, and the used tiles that did not connect.
    #[must_use]
    pub fn play(&self, player: Player, mv: &Move, mut fresh: impl FnMut(Cell) -> char) -> Self {
        let used = set_of(mv.cells.iter().copied()) & self.lettered;
        let Effect { gained, razed, .. } = self.effect(player, used);
        let blanks = ALL_CELLS & !(self.lettered | self.territories[0] | self.territories[1]);
        let mut after = self.clone();
        for cell in cells(gained) {
            after.set(cell, Tile::Territory(player));
        }
        for cell in cells(razed | (around(gained) & blanks) | (used & !gained)) {
            after.set(cell, Tile::Letter(fresh(cell)));
        }
        after
    }

    pub(crate) fn set(&mut self, cell: Cell, tile: Tile) {
        let flag = |set: &mut u64, is_in: bool| {
            *set = *set & !cell.bit() | (u64::from(is_in) * cell.bit());
        };
        for player in [Player::One, Player::Two] {
            let owns = tile == Tile::Territory(player) || tile == Tile::Capital(player);
            flag(&mut self.territories[player as usize], owns);
        }
        flag(&mut self.capitals, matches!(tile, Tile::Capital(_)));
        flag(&mut self.lettered, matches!(tile, Tile::Letter(_)));
        self.letters[cell.index()] = if let Tile::Letter(letter) = tile { letter } else { '\0' };
    }

    #[inline]
    pub(crate) fn territory(&self, player: Player) -> u64 {
        self.territories[player as usize]
    }

    pub(crate) fn lettered(&self) -> u64 {
        self.lettered
    }

    pub(crate) fn letters_in(&self, set: u64) -> Letters {
        Letters(cells(set).map(|cell| self.letters[cell.index()]).collect())
    }

    /// The tiles that show `letter`.
    pub(crate) fn showing(&self, letter: char) -> u64 {
        set_of(cells(self.lettered).filter(|cell| self.letters[cell.index()] == letter))
    }

    /// What playing the tiles `used` does. Using more tiles never does less.
    #[inline]
    pub(crate) fn effect(&self, player: Player, used: u64) -> Effect {
        let mut gained = around(self.territory(player)) & used;
        let mut touched = around(gained);
        while touched & used & !gained != 0 {
            gained |= touched & used;
            touched = around(gained);
        }
        let enemy = self.territory(player.opponent());
        let razed = touched & enemy;
        Effect { gained, razed, takes_capital: razed & self.capitals != 0, wins: razed == enemy }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
