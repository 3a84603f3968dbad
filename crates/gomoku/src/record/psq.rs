//! Piskvork's records: a header with the size, `x,y,milliseconds` for each move, counted from 1, and
//! then perhaps the players, `-1`, and a number with the name of the league.

use std::fmt;

use search_core::notation::{Token, excerpt, tokens};

use super::{Reader, Record};
use crate::{ParseError, ParseErrorKind, Rule};

const MAGIC: &str = "Piskvorky";
const MAX_LINES: usize = 10_000;

/// The text from the header on, if that is the first line, or the second below a title.
pub(super) fn find(text: &str) -> Option<&str> {
    let mut tokens = tokens(text);
    let found = |token: Token<'_>| {
        token.text.get(..MAGIC.len())?.eq_ignore_ascii_case(MAGIC).then(|| &text[token.offset..])
    };
    found(tokens.next()?).or_else(|| found(tokens.find(Token::starts_line)?))
}

pub(super) fn read(reader: &Reader<'_>, text: &str) -> Result<Record, ParseError> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let header = lines.next().unwrap_or(text);
    let mut sides = header.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let size = sides
        .next()
        .filter(|&width| sides.next() == Some(width))
        .and_then(|size| size.parse().ok());
    let size =
        size.ok_or_else(|| reader.expected(header, "a square board, as in `Piskvorky 15x15`"))?;

    let lines: Vec<_> = lines.take(MAX_LINES).collect();
    if let Some(extra) = lines.get(MAX_LINES - 1) {
        return Err(reader.too_large(extra, "10,000 lines"));
    }
    let (moves, rest) =
        lines.split_at(lines.iter().take_while(|line| numbers(line).is_some()).count());
    if rest.iter().any(|line| numbers(line).is_some()) {
        return Err(reader.expected(rest[0], "a move, as in `8,8,0`"));
    }
    // The league is the only hint of the rule.
    let league = rest.last().and_then(|line| line.split_once(',')).map(|(_, league)| league);
    let rule = league.and_then(|league| {
        league.trim_end_matches(|c: char| !c.is_alphabetic()).parse::<Rule>().ok()
    });
    let empty = reader.board(header, Some(size), rule)?;
    let moves = moves.iter().map(|&line| {
        let point = numbers(line)
            .and_then(|[x, y]| empty.point_at((x - 1).try_into().ok()?, (y - 1).try_into().ok()?));
        point
            .map(|point| (line, point))
            .ok_or_else(|| reader.fault(line, ParseErrorKind::OffBoard(excerpt(line))))
    });
    let mut record = reader.replay(empty.clone(), &moves.collect::<Result<Vec<_>, _>>()?)?;
    if let [black, white, ..] = rest
        && ![black, white].iter().any(|name| name.parse::<i32>().is_ok())
    {
        (record.black, record.white) = ((*black).into(), (*white).into());
    }
    Ok(record)
}

/// The first two numbers of a line of three, or of two if the time is left out.
fn numbers(line: &str) -> Option<[i64; 2]> {
    match *tokens(line)
        .take(4)
        .map(|field| field.text.parse::<i32>().ok())
        .collect::<Option<Vec<_>>>()?
    {
        [x, y] | [x, y, _] => Some([x.into(), y.into()]),
        _ => None,
    }
}

pub(super) struct Psq<'a>(pub(super) &'a Record);

impl fmt::Display for Psq<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Record { position, black, white, .. } = self.0;
        writeln!(f, "{MAGIC} {0}x{0}, 11:11, 0", position.size())?;
        for (x, y) in position.moves().iter().map(|&point| position.coordinates(point)) {
            writeln!(f, "{},{},0", x + 1, y + 1)?;
        }
        // A name must not look like a move, a comment, or the end of the names.
        let names =
            [black, white].map(|name| name.replace(|c: char| c.is_control() || c == '#', " "));
        if names.iter().all(|name| name.contains(char::is_alphabetic)) {
            names.iter().try_for_each(|name| writeln!(f, "{name}"))?;
        }
        writeln!(f, "-1\n0,{}", position.rule())
    }
}
