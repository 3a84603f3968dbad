//! Reading and writing boards, cells and letters.

mod drawn;

use std::fmt::{self, Write};
use std::str::FromStr;

use dict::{fold, is_letter};
use search_core::notation::{self, Token, tokens};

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
    #[error("board column {column} needs {expected} cells, not {found}: {}", misfit(*column, *found, *expected))]
    ColumnLength {
        /// The column, from 0.
        column: usize,
        /// The cells given.
        found: usize,
        /// The cells that it has.
        expected: usize,
    },
    /// A line of a drawn board has the wrong number of cells.
    #[error("the drawn line from cell {first} to cell {last} needs {expected} cells, not {found}")]
    DrawnLine {
        /// The line's first cell.
        first: Cell,
        /// Its last.
        last: Cell,
        /// The cells given.
        found: usize,
        /// The cells that it has.
        expected: usize,
    },
    /// A drawn board has too few lines or too many.
    #[error("a drawn board has 13 lines, from cell 1,0 down to cell 5,6")]
    DrawnHeight,
    /// The text is not two whole numbers.
    #[error("write a cell as its column and row, such as 1,4")]
    NotACell,
    /// The board has no cell in this column and row.
    #[error(
        "there is no cell {0},{1}: columns are 0 to 6, and rows 0 to 5, or to 6 in odd columns"
    )]
    NoSuchCell(usize, usize),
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

fn misfit(column: usize, found: usize, expected: usize) -> String {
    if found < expected {
        format!("cell {column},{found} is missing")
    } else {
        format!("there is no cell {column},{expected}")
    }
}

const SYMBOLS: [(char, Tile); 5] = [
    ('.', Tile::Blank),
    ('1', Tile::Territory(Player::One)),
    ('2', Tile::Territory(Player::Two)),
    ('B', Tile::Capital(Player::One)),
    ('R', Tile::Capital(Player::Two)),
];

/// Reads the seven columns, which may follow a line with a title, or a drawing of the board.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        drawn::read(text).unwrap_or_else(|| read_columns(text))
    }
}

/// The most words in a title.
const MAX_TITLE: usize = 1000;

fn read_columns(text: &str) -> Result<Board, ParseError> {
    let fault = |offset, kind| ParseError::new(text, offset, kind);
    let count = tokens(text).count();
    let title = tokens(text).skip(1).take(MAX_TITLE).take_while(|token| !token.starts_line());
    let first_line = 1 + title.count();
    // A first line that could be a column is not taken for a title.
    let is_column = |token: Token<'_>| token.text.contains(['1', '2', '.']) && token.text.len() > 4;
    let has_title =
        count == first_line + Cell::COLUMNS && !tokens(text).take(first_line).all(is_column);
    if count != Cell::COLUMNS && !has_title {
        let extra = tokens(text).nth(Cell::COLUMNS);
        let offset = extra.map_or(text.trim_end().len(), |extra| extra.offset);
        return Err(fault(offset, ParseErrorKind::ColumnCount(count)));
    }
    let (mut board, mut cells) = (Board::default(), Cell::all());
    for (column, token) in tokens(text).skip(count - Cell::COLUMNS).enumerate() {
        let (found, expected) = (token.text.chars().count(), Cell::rows_in(column));
        if found != expected {
            return Err(fault(
                token.offset,
                ParseErrorKind::ColumnLength { column, found, expected },
            ));
        }
        for ((at, symbol), cell) in token.text.char_indices().zip(&mut cells) {
            put(&mut board, cell, symbol).map_err(|kind| fault(token.offset + at, kind))?;
        }
    }
    Ok(board)
}

fn put(board: &mut Board, cell: Cell, symbol: char) -> Result<(), ParseErrorKind> {
    match Tile::from_symbol(symbol).ok_or(ParseErrorKind::NotATile(cell, symbol))? {
        Tile::Capital(owner) if board.capital(owner).is_some() => {
            return Err(ParseErrorKind::SecondCapital(cell, owner));
        }
        tile => board.set(cell, tile),
    }
    Ok(())
}

impl Tile {
    /// The tile that `symbol` stands for in the notation.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let is_letter = is_letter(symbol) && !symbol.is_uppercase();
        let known = SYMBOLS.iter().find(|&&(known, _)| known == symbol).map(|&(_, tile)| tile);
        known.or(is_letter.then_some(Self::Letter(symbol)))
    }
}

/// Reads the column and the row, such as `1,4` or `(1, 4)`.
impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let fault = |kind| ParseError::new(text, 0, kind);
        let mut numbers =
            tokens(text.trim().trim_matches(['(', ')', '[', ']'])).map(|n| n.text.parse());
        match [(); 3].map(|()| numbers.next()) {
            [Some(Ok(column)), Some(Ok(row)), None] => {
                Self::new(column, row).ok_or_else(|| fault(ParseErrorKind::NoSuchCell(column, row)))
            }
            _ => Err(fault(ParseErrorKind::NotACell)),
        }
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
