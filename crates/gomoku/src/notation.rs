//! Reading and writing points and positions.

use std::fmt;
use std::str::FromStr;

use search_core::notation::{self, tokens};

use crate::{IllegalMove, Point, Position};

/// Why some text is no position, and where.
pub type ParseError = notation::ParseError<ParseErrorKind>;

/// What can be wrong with a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text is no point.
    #[error("`{0}` is not a point: write a column letter and a row number from 1, as in h8")]
    NotAPoint(String),
    /// The move with this number, from 1, cannot be played.
    #[error("move {0}: {1}")]
    Illegal(usize, IllegalMove),
}

impl Position {
    /// This position after `moves`, such as `h8i9g7`, in any case, with or without separators.
    ///
    /// # Errors
    /// If a move is malformed or illegal.
    pub fn after(&self, moves: &str) -> Result<Self, ParseError> {
        let mut position = self.clone();
        for token in tokens(moves) {
            let mut rest = token.text.trim_start_matches(['_', '"']);
            while let Some(letter) = rest.chars().next() {
                let fault = |kind| {
                    ParseError::new(moves, token.offset + token.text.len() - rest.len(), kind)
                };
                let after =
                    rest[letter.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
                let word = &rest[..rest.len() - after.len()];
                let point = read_point(word)
                    .ok_or_else(|| fault(ParseErrorKind::NotAPoint(word.into())))?;
                let number = position.moves().len() + 1;
                position
                    .play(point)
                    .map_err(|illegal| fault(ParseErrorKind::Illegal(number, illegal)))?;
                rest = after.trim_start_matches(['_', '"']);
            }
        }
        Ok(position)
    }
}

fn read_point(word: &str) -> Option<Point> {
    let letter = word.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let row = word[1..].parse::<usize>().ok()?.checked_sub(1)?;
    Point::new((letter.to_ascii_lowercase() - b'a').into(), row)
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_point(text.trim())
            .ok_or_else(|| ParseError::new(text, 0, ParseErrorKind::NotAPoint(text.into())))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), self.row() + 1)
    }
}

/// Reads moves onto the [default](Position::default) board.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(moves: &str) -> Result<Self, ParseError> {
        Self::default().after(moves)
    }
}

/// Writes the moves, but not the size or the rule.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves().iter().try_for_each(|point| point.fmt(f))
    }
}

search_core::serde_as_text!(Point);
