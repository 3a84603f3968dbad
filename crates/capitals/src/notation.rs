//! Reading and writing boards and letters.

use std::fmt::{self, Write};
use std::str::FromStr;

use dict::{fold, is_letter};
use search_core::notation::{self, tokens};

use crate::{Board, Cell, Letters, Player, Tile};

/// Why some text is no board or no set of letters, and where.
pub type ParseError = notation::ParseError<ParseErrorKind>;

/// What can be wrong with the notation of a board or of letters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// There are not seven columns.
    #[error("a board has 7 columns split by spaces, not {0}")]
    ColumnCount(usize),
    /// A column has the wrong number of cells.
    #[error("board column {column} needs {expected} cells, not {found}")]
    ColumnLength {
        /// The column, from 0.
        column: usize,
        /// The cells given.
        found: usize,
        /// The cells that it has.
        expected: usize,
    },
    /// A character stands for no tile.
    #[error("{1:?} at cell {0} is not a tile: write 1, 2, B, R, a dot or a lower-case letter")]
    NotATile(Cell, char),
    /// A player has two capitals.
    #[error("cell {0} is a second capital of {1}: letters are written in lower case")]
    SecondCapital(Cell, Player),
    /// A character among letters is not one.
    #[error("{0:?} is not a letter")]
    NotALetter(char),
    /// There are no letters, or more than [`Letters::MAX`].
    #[error("there must be 1 to {} letters", Letters::MAX)]
    LetterCount,
}

const SYMBOLS: [(char, Tile); 5] = [
    ('.', Tile::Blank),
    ('1', Tile::Territory(Player::One)),
    ('2', Tile::Territory(Player::Two)),
    ('B', Tile::Capital(Player::One)),
    ('R', Tile::Capital(Player::Two)),
];

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let fault = |offset, kind| Err(ParseError::new(text, offset, kind));
        let count = tokens(text).count();
        if count != Cell::COLUMNS {
            let offset =
                tokens(text).nth(Cell::COLUMNS).map_or(text.trim_end().len(), |extra| extra.offset);
            return fault(offset, ParseErrorKind::ColumnCount(count));
        }
        let (mut board, mut cells) = (Self::BLANK, Cell::all());
        let mut has_capital = [false; 2];
        for (column, token) in tokens(text).enumerate() {
            let (found, expected) = (token.text.chars().count(), Cell::rows_in(column));
            if found != expected {
                return fault(
                    token.offset,
                    ParseErrorKind::ColumnLength { column, found, expected },
                );
            }
            for ((at, c), cell) in token.text.char_indices().zip(&mut cells) {
                let tile = match SYMBOLS.iter().find(|&&(symbol, _)| symbol == c) {
                    Some(&(_, tile)) => tile,
                    None if c.is_alphabetic() && !c.is_uppercase() => Tile::Letter(c),
                    None => return fault(token.offset + at, ParseErrorKind::NotATile(cell, c)),
                };
                if let Tile::Capital(owner) = tile
                    && std::mem::replace(&mut has_capital[owner as usize], true)
                {
                    return fault(token.offset + at, ParseErrorKind::SecondCapital(cell, owner));
                }
                board.set(cell, tile);
            }
        }
        Ok(board)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => f.write_char(*letter),
            _ => SYMBOLS
                .iter()
                .filter(|(_, tile)| tile == self)
                .try_for_each(|&(symbol, _)| f.write_char(symbol)),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::all().try_for_each(|cell| {
            let gap = if cell.row() == 0 && cell.column() > 0 { " " } else { "" };
            write!(f, "{gap}{}", self.tile(cell))
        })
    }
}

impl FromStr for Letters {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let fault = |offset, kind| Err(ParseError::new(text, offset, kind));
        let mut letters = Vec::new();
        for token in tokens(text) {
            if let Some((at, c)) = token.text.char_indices().find(|&(_, c)| !is_letter(c)) {
                return fault(token.offset + at, ParseErrorKind::NotALetter(c));
            }
            letters.extend(fold(token.text).chars());
            if letters.len() > Self::MAX {
                return fault(token.offset, ParseErrorKind::LetterCount);
            }
        }
        if letters.is_empty() { fault(0, ParseErrorKind::LetterCount) } else { Ok(Self(letters)) }
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&letter| f.write_char(letter))
    }
}

search_core::serde_as_text!(Board);
search_core::serde_as_text!(Letters);
