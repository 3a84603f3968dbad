//! Reading and writing boards.

use std::fmt;
use std::str::FromStr;

use dict::{fold, is_letter};
use search_core::notation::{self, Token, excerpt, tokens};

use crate::board::{Kind, Place, Special};
use crate::{Board, Tile};

/// Why some text is no board, and where.
pub type ParseError = notation::ParseError<ParseErrorKind>;

/// What can be wrong with the notation of a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// There is no tile.
    #[error("the board has no tiles")]
    Empty,
    /// A character is neither a letter nor notation.
    #[error("{0:?} is not a letter")]
    NotALetter(char),
    /// A special tile is not well formed.
    #[error("{0:?} is not a tile: write `a`, `qu`, `a/b`, `re-`, `-ing` or `.`")]
    BadTile(String),
    /// The value after a colon is not well formed.
    #[error("{0:?} is not a tile value: write a whole number up to 65535")]
    BadValue(String),
    /// The tiles are not split into rows, and their number is no square.
    #[error("{0} tiles do not make a square: split the rows, as in `abc/def` or `a b c, d e f`")]
    NotSquare(usize),
    /// The rows differ in length.
    #[error("the board is ragged: row {row} has {found} tiles, but the first has {expected}{}", if *row == 2 { " (if that is a title, begin it with #)" } else { "" })]
    Ragged {
        /// The row, from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// There are more than [`Board::MAX_CELLS`] cells.
    #[error("the board has more than {} cells", Board::MAX_CELLS)]
    TooLarge,
}

/// A fault and its byte offset.
type Fault = (usize, ParseErrorKind);

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Some(board) = read_square(text) {
            return Ok(board);
        }
        let tokens: Vec<Token<'_>> = tokens(text).map(unquoted).take(MAX_TOKENS + 1).collect();
        match tokens.get(MAX_TOKENS) {
            Some(extra) => Err((extra.offset, ParseErrorKind::TooLarge)),
            None => read_below_title(&tokens).map_or_else(|| read(&tokens), Ok),
        }
        .map_err(|(offset, kind)| ParseError::new(text, offset, kind))
    }
}

/// Room for a `/` after every tile, and for a title.
const MAX_TOKENS: usize = 3 * Board::MAX_CELLS;

/// Spreadsheets put quotes around cells.
fn unquoted(mut token: Token<'_>) -> Token<'_> {
    let inner = token.text.trim_start_matches('"');
    if !inner.is_empty() {
        token.offset += token.text.len() - inner.len();
        token.text = inner.trim_end_matches('"');
    }
    token
}

fn read(tokens: &[Token<'_>]) -> Result<Board, Fault> {
    let mut rows = Rows::default();
    if is_compact(tokens) { rows.read_compact(tokens) } else { rows.read_spelled(tokens) }?;
    rows.finish(tokens.last().is_some_and(|token| token.text.ends_with('/')))
}

/// A title is letters, as a row is. So a first line is taken for one only if it has several words
/// or ends in a colon, stands above a square board, and has not the length of that board's rows.
fn read_below_title(tokens: &[Token<'_>]) -> Option<Board> {
    let (title, rest) = tokens.split_at(1 + tokens.iter().skip(1).position(Token::starts_line)?);
    let letters = |token: &Token<'_>| token.text.chars().filter(|&c| is_letter(c)).count();
    let is_wordy = (title.len() > 1 || title[0].text.ends_with(':'))
        && title.iter().any(|token| letters(token) > 2)
        && !title.iter().any(|token| {
            token.text.contains('/') || token.text.parse::<char>().is_ok_and(is_letter)
        });
    let board = is_wordy.then(|| read(rest))?.ok()?;
    let (side, lines) = (board.columns, rest.iter().filter(|token| token.starts_line()).count());
    let could_be_row = title.len() == side || title.iter().map(letters).sum::<usize>() == side;
    let is_square = board.size().rows() == side && side > 2 && (lines == 1 || lines == side);
    (is_square && !could_be_row).then_some(board)
}

impl FromStr for Tile {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let tile = read_tile(text, 0).and_then(|tile| tile.ok_or((0, ParseErrorKind::Empty)));
        tile.map_err(|(offset, kind)| ParseError::new(text, offset, kind))
    }
}

/// A short cut for the form that files of millions of boards have: a square of a–z.
fn read_square(text: &str) -> Option<Board> {
    let columns = text.len().isqrt();
    let is_square = (1..=Board::MAX_CELLS).contains(&text.len()) && columns.pow(2) == text.len();
    let tiles = text.bytes().map(|byte| Some(Tile::plain(byte.into())));
    (is_square && text.bytes().all(|byte| byte.is_ascii_lowercase()))
        .then(|| Board { columns, tiles: tiles.collect() })
}

/// Whether the tokens are rows of letters, rather than tiles.
fn is_compact(tokens: &[Token<'_>]) -> bool {
    if let [only] = tokens {
        return !only.text.contains([':', '-']);
    }
    let lengths = || {
        tokens
            .iter()
            .filter(|token| token.text != "/")
            .map(|token| fold(token.text).chars().count())
    };
    let is_plain =
        tokens.iter().all(|token| !token.text.trim_end_matches('/').contains([':', '-', '/']));
    // Nobody means a board whose every tile has three letters, so those are rows, even if ragged.
    let Some(shortest @ 2..) = lengths().min() else { return false };
    let count = lengths().count();
    let one_a_row = tokens[1..].iter().all(|token| token.gap.contains([',', ';', '\n', '\r']));
    let no_rows = tokens[1..].iter().all(|token| token.gap.trim_matches([' ', '\t']).is_empty());
    is_plain && (shortest > 2 || one_a_row || (no_rows && count.isqrt().pow(2) != count))
}

/// The tiles read so far, and the rows into which they fall.
#[derive(Default)]
struct Rows {
    tiles: Vec<Option<Tile>>,
    /// For each row after the first: its first tile, and its offset in the text.
    breaks: Vec<(usize, usize)>,
}

impl Rows {
    fn read_compact(&mut self, tokens: &[Token<'_>]) -> Result<(), Fault> {
        self.tiles.reserve(16);
        for token in tokens {
            let mut offset = token.offset;
            for row in token.text.split('/') {
                if let Some((at, c)) = row.char_indices().find(|&(_, c)| !is_letter(c) && c != '.')
                {
                    return Err((offset + at, ParseErrorKind::NotALetter(c)));
                }
                if !row.is_empty() {
                    self.start_row(offset);
                }
                for c in fold(row).chars() {
                    self.push(offset, (c != '.').then_some(Tile::plain(c)))?;
                }
                offset += row.len() + 1;
            }
        }
        Ok(())
    }

    fn read_spelled(&mut self, tokens: &[Token<'_>]) -> Result<(), Fault> {
        // A mark that stands between all tiles, as in a spreadsheet's rows, does not end rows.
        let inline = || tokens.iter().skip(1).filter(|token| !token.starts_line());
        let between_all =
            |mark: char| inline().all(|token| token.gap.contains(mark) || token.gap.contains(';'));
        let row_marks: &[char] = match (between_all(','), between_all(';')) {
            (_, true) => &['\n', '\r'],
            (true, false) => &[';', '\n', '\r'],
            (false, false) => &[',', ';', '\n', '\r'],
        };
        for token in tokens {
            if token.gap.contains(row_marks) || token.text == "/" {
                self.start_row(token.offset);
            }
            if token.text != "/" {
                self.push(token.offset, read_tile(token.text, token.offset)?)?;
            }
        }
        Ok(())
    }

    fn start_row(&mut self, offset: usize) {
        if self.tiles.len() > self.breaks.last().map_or(0, |&(first, _)| first) {
            self.breaks.push((self.tiles.len(), offset));
        }
    }

    fn push(&mut self, offset: usize, tile: Option<Tile>) -> Result<(), Fault> {
        if self.tiles.len() == Board::MAX_CELLS {
            return Err((offset, ParseErrorKind::TooLarge));
        }
        self.tiles.push(tile);
        Ok(())
    }

    /// A last `/` closes a row, and so tells a single row from a square.
    fn finish(self, is_closed: bool) -> Result<Board, Fault> {
        let Self { tiles, mut breaks } = self;
        breaks.pop_if(|&mut (first, _)| first == tiles.len());
        if tiles.iter().all(Option::is_none) {
            return Err((0, ParseErrorKind::Empty));
        }
        let Some(&(columns, _)) = breaks.first() else {
            let side = tiles.len().isqrt();
            return if is_closed {
                Ok(Board { columns: tiles.len(), tiles })
            } else if side * side == tiles.len() {
                Ok(Board { columns: side, tiles })
            } else {
                Err((0, ParseErrorKind::NotSquare(tiles.len())))
            };
        };
        for (index, &(first, offset)) in breaks.iter().enumerate() {
            let found = breaks.get(index + 1).map_or(tiles.len(), |&(next, _)| next) - first;
            if found != columns {
                return Err((
                    offset,
                    ParseErrorKind::Ragged { row: index + 2, found, expected: columns },
                ));
            }
        }
        Ok(Board { columns, tiles })
    }
}

fn read_tile(text: &str, offset: usize) -> Result<Option<Tile>, Fault> {
    if text == "." {
        return Ok(None);
    }
    let (body, value) = match text.split_once(':') {
        Some((body, "")) => (body, None),
        Some((body, value)) => {
            let bad_value = |_| (offset + body.len() + 1, ParseErrorKind::BadValue(excerpt(value)));
            (body, Some(value.parse().map_err(bad_value)?))
        }
        None => (text, None),
    };
    if let Some((at, c)) = body.char_indices().find(|&(_, c)| !is_letter(c) && !"-/.".contains(c)) {
        return Err((offset + at, ParseErrorKind::NotALetter(c)));
    }
    let (letters, place) = match (body.strip_suffix('-'), body.strip_prefix('-')) {
        (Some(letters), _) => (letters, Place::First),
        (_, Some(letters)) => (letters, Place::Last),
        _ => (body, Place::Anywhere),
    };
    let faces: Vec<String> = letters.split('/').map(|face| fold(face).into_owned()).collect();
    let is_face = |face: &String| {
        (1..=dict::MAX_WORD_LENGTH).contains(&face.chars().count()) && face.chars().all(is_letter)
    };
    if faces.len() > 2 || !faces.iter().all(is_face) {
        return Err((offset, ParseErrorKind::BadTile(excerpt(text))));
    }
    Ok(Some(Tile(match (faces[0].parse(), faces.len(), place, value) {
        (Ok(letter), 1, Place::Anywhere, None) => Kind::Letter(letter),
        _ => Kind::Special(Box::new(Special { faces, place, value })),
    })))
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let special = match &self.0 {
            Kind::Letter(letter) => return write!(f, "{letter}"),
            Kind::Special(special) => special,
        };
        f.write_str(&special.label())?;
        special.value.map_or(Ok(()), |value| write!(f, ":{value}"))
    }
}

/// Writes the compact notation if every tile is one plain letter, and else spells the tiles out.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.tiles.iter().flatten().all(|tile| tile.letter().is_some());
        let (between_tiles, between_rows) = match (is_plain, self.columns) {
            (true, _) => ("", "/"),
            (false, 1) => ("", " / "),
            (false, _) => (" ", ", "),
        };
        for (index, tile) in self.tiles.iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.columns == 0 { between_rows } else { between_tiles })?;
            }
            match tile {
                Some(tile) => tile.fmt(f)?,
                None => f.write_str(".")?,
            }
            // Nothing but runs of letters would read as rows. A colon says that they are tiles.
            if index == 0 && self.tiles.iter().all(|tile| tile.as_ref().is_some_and(is_bare_run)) {
                f.write_str(":")?;
            }
        }
        match (self.tiles.len() == self.columns, is_plain) {
            (true, true) => f.write_str("/"),
            (true, false) => f.write_str(" /"),
            (false, _) => Ok(()),
        }
    }
}

fn is_bare_run(tile: &Tile) -> bool {
    tile.letter().is_none() && tile.to_string().chars().all(is_letter)
}

search_core::serde_as_text!(Board);
search_core::serde_as_text!(Tile);
