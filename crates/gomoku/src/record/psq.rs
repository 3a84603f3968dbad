//! Piskvork's records: a header with the size, `x,y,milliseconds` for each move, counted from 1, and
//! then perhaps the players, `-1`, and a number with the name of the league.

use std::fmt;

use super::{Reader, Record};
use crate::{ParseError, ParseErrorKind, Rule};

pub(super) const MAGIC: &str = "Piskvorky";

pub(super) fn read(reader: &Reader<'_>, text: &str) -> Result<Record, ParseError> {
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let header = lines.next().unwrap_or(text);
    let mut sides = header.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let size = sides
        .next()
        .filter(|&width| sides.next() == Some(width))
        .and_then(|size| size.parse().ok());
    let size =
        size.ok_or_else(|| reader.expected(header, "a square board, as in `Piskvorky 15x15`"))?;

    let lines: Vec<_> = lines.collect();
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
            .ok_or_else(|| reader.fault(line, ParseErrorKind::OffBoard(line.into())))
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
    let fields = line.split([',', ';', ' ', '\t']).filter(|field| !field.is_empty());
    match *fields.map(|field| field.parse::<i32>().ok()).collect::<Option<Vec<_>>>()? {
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
        // A name must not look like a move, or like the end of the names.
        if [black, white].iter().all(|name| name.contains(char::is_alphabetic)) {
            [black, white]
                .iter()
                .try_for_each(|name| writeln!(f, "{}", name.replace(char::is_control, " ")))?;
        }
        writeln!(f, "-1\n0,{}", position.rule())
    }
}
