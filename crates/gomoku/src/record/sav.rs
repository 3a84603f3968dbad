//! Yixin's records: the height, the width, the number of moves, and then `row column` for each, from
//! 0 at the top left.

use search_core::notation::{Token, excerpt, tokens, tokens_below_title, whole_number};

use super::{Reader, Record};
use crate::{ParseError, ParseErrorKind, Point};

/// The text from the height on, if it begins with three numbers that each have a line.
pub(super) fn find(text: &str) -> Option<&str> {
    let mut tokens = tokens_below_title(text, |word| word.parse::<Point>().is_ok()).ok()?;
    let header = [tokens.next()?, tokens.next()?, tokens.next()?];
    let is_header = header.iter().all(|token| whole_number::<usize>(token.text).is_some())
        && header[1..].iter().all(Token::starts_line);
    is_header.then(|| &text[header[0].offset..])
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, game: &'a str) -> Result<Record, ParseError> {
    let mut words = tokens(game).map(|token| token.text);
    let mut number = |what| {
        let word = words.next().unwrap_or(&game[game.len()..]);
        let number = whole_number::<usize>(word).ok_or_else(|| reader.expected(word, what))?;
        Ok((word, number))
    };
    let [(_, height), (place, width), (_, count)] =
        [number("the height")?, number("the width")?, number("the number of moves")?];
    if height != width {
        return Err(reader.expected(place, "a square board"));
    }
    let empty = reader.board(game, Some(width), None)?;
    // A move more than the board has points is illegal.
    let turns = (0..count.min(width * width + 1)).map(|_| {
        let what = "a row and a column for each move that the third line counts";
        let [(place, row), (_, column)] = [number(what)?, number(what)?];
        let off =
            || reader.fault(place, ParseErrorKind::OffBoard(excerpt(&format!("{row} {column}"))));
        Ok((place, Some(empty.point_at(column, row).ok_or_else(off)?)))
    });
    let turns = turns.collect::<Result<Vec<_>, ParseError>>()?;
    let record = reader.replay(empty, &turns, None)?;
    match words.next() {
        Some(extra) => Err(reader.expected(extra, "no more moves than the third line counts")),
        None => Ok(record),
    }
}
