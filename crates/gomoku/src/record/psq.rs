//! Piskvork's records: a header with the size, `x,y,milliseconds` for each move, counted from 1, and
//! then perhaps the players, `-1`, and the result with the name of the league. The header's last
//! number says which of the two players began, from 0.

use std::fmt;

use search_core::notation::{Token, excerpt, tokens};

use super::{Ending, Reader, Record, WarningKind};
use crate::{Colour, ParseError, ParseErrorKind, Rule};

const MAGIC: &str = "Piskvorky";
/// Piskvork's names for people. It takes any other line in their place for the path of an engine.
const PEOPLE: [&str; 2] = ["homo-1", "homo-2"];
const MAX_LINES: usize = 10_000;

/// The text from the header on, if that is the first line, or the second below a title.
pub(super) fn find(text: &str) -> Option<&str> {
    let mut tokens = tokens(text);
    let found = |token: Token<'_>| {
        token.text.get(..MAGIC.len())?.eq_ignore_ascii_case(MAGIC).then(|| &text[token.offset..])
    };
    found(tokens.next()?).or_else(|| found(tokens.find(Token::starts_line)?))
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Record, ParseError> {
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
    let is_second_black = sides.nth(2) == Some("1");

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
    let footer = rest.last().and_then(|line| line.split_once(','));
    let rule = footer.and_then(|(_, league)| {
        league.trim_end_matches(|c: char| !c.is_alphabetic()).parse::<Rule>().ok()
    });
    let empty = reader.board(header, Some(size), rule)?;
    let moves = moves.iter().map(|&line| {
        let point = numbers(line)
            .and_then(|[x, y]| empty.point_at((x - 1).try_into().ok()?, (y - 1).try_into().ok()?));
        point
            .map(|point| (line, Some(point)))
            .ok_or_else(|| reader.fault(line, ParseErrorKind::OffBoard(excerpt(line))))
    });
    let turns = moves.collect::<Result<Vec<_>, _>>()?;
    let stated = match footer {
        // Ludic writes the rule's own name. Gomocup counts from whoever moved first after an
        // opening, whose length the record does not give.
        Some((winner @ ("1" | "2"), league)) if rule.is_some_and(|rule| rule.name() == league) => {
            Some((winner, Ending::Won(if winner == "1" { Colour::Black } else { Colour::White })))
        }
        _ => None,
    };
    let mut record = reader.replay(empty.clone(), &turns, stated)?;
    if let (None, Some((winner @ ("1" | "2"), _))) = (record.ending, footer) {
        reader.warn(winner, WarningKind::UnknownResult(winner.into()));
    }
    if let [first, second, ..] = *rest
        && ![first, second].iter().any(|name| name.parse::<i32>().is_ok())
    {
        let is_person = |name: &str| PEOPLE.iter().any(|person| name.eq_ignore_ascii_case(person));
        let names = if is_second_black { [second, first] } else { [first, second] };
        [record.black, record.white] =
            names.map(|name| if is_person(name) { String::new() } else { name.into() });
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
        let Record { position, black, white, ending, .. } = self.0;
        writeln!(f, "{MAGIC} {0}x{0}, 11:11, 0", position.size())?;
        for (x, y) in position.moves().iter().map(|&point| position.coordinates(point)) {
            writeln!(f, "{},{},0", x + 1, y + 1)?;
        }
        // A name must not look like a move, a comment, or the end of the names.
        for (name, person) in [black, white].into_iter().zip(PEOPLE) {
            let name = name.replace(|c: char| c.is_control() || c == '#', " ");
            writeln!(f, "{}", if name.contains(char::is_alphabetic) { &name } else { person })?;
        }
        let result = match ending {
            Some(Ending::Won(Colour::Black)) => 1,
            Some(Ending::Won(Colour::White)) => 2,
            Some(Ending::Drawn) | None => 0,
        };
        writeln!(f, "-1\n{result},{}", position.rule())
    }
}
