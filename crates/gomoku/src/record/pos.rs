//! Records that are only moves.

use search_core::notation::{Token, tokens};

use super::{Reader, Record};
use crate::{ParseError, ParseErrorKind};

/// One game, on however many lines. Only if the moves make none, and each line is an unbroken run of
/// them as it is written for a game, is each line a game.
pub(super) fn games<'a>(reader: &Reader<'a>) -> Result<Vec<&'a str>, ParseError> {
    let text = reader.text;
    let Err(error) = reader.board(text, None, None)?.after(text) else { return Ok(vec![text]) };
    let is_run = |(number, token): (usize, Token<'_>)| {
        (number == 0 || token.starts_line())
            && token.text.matches(char::is_alphabetic).nth(2).is_some()
    };
    if !matches!(error.kind(), ParseErrorKind::Illegal(..)) || !tokens(text).enumerate().all(is_run)
    {
        return Err(error);
    }
    let lines = tokens(text).enumerate();
    lines.map(|(count, line)| reader.admit(count, line.text).map(|()| line.text)).collect()
}

/// Reads moves that are known to be legal, or else are on one line.
pub(super) fn read(reader: &Reader<'_>, game: &str) -> Result<Record, ParseError> {
    reader.board(game, None, None)?.after(game).map(Record::new).map_err(|error| {
        ParseError::new(reader.text, reader.offset(game) + error.column() - 1, error.kind().clone())
    })
}
