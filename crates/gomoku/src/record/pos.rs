//! Records that are only moves.

use search_core::notation::{Token, tokens};

use super::{Reader, Record};
use crate::{ParseError, ParseErrorKind};

/// One game, on however many lines. Only if the moves make none, and each line is an unbroken run of
/// them as it is written for a game, is each line a game.
pub(super) fn read(reader: &Reader<'_>) -> Result<Vec<Record>, ParseError> {
    let Reader { text, .. } = *reader;
    let empty = reader.board(text, None, None)?;
    let error = match empty.after(text) {
        Ok(position) => return Ok(vec![Record::new(position)]),
        Err(error) => error,
    };
    let is_run = |(number, token): (usize, Token<'_>)| {
        (number == 0 || token.starts_line())
            && token.text.matches(char::is_alphabetic).nth(2).is_some()
    };
    if !matches!(error.kind(), ParseErrorKind::Illegal(..)) || !tokens(text).enumerate().all(is_run)
    {
        return Err(error);
    }
    tokens(text).enumerate().try_for_each(|(count, line)| reader.admit(count, line.text))?;
    let game = |line: Token<'_>| {
        empty.after(line.text).map(Record::new).map_err(|error| {
            ParseError::new(text, line.offset + error.column() - 1, error.kind().clone())
        })
    };
    tokens(text).map(game).collect()
}
