//! The Smart Game Format. A point is two letters, column and then row, with `aa` at the top left.

use std::fmt;

use search_core::notation::excerpt;

use super::{Ending, Reader, Record};
use crate::{Colour, ParseError, ParseErrorKind, Point, Position, Rule};

/// A name and one of its values, which still has its escapes.
type Property<'a> = (&'a str, &'a str);

/// A point, after the value that gives it.
type Move<'a> = (&'a str, Point);

const MAX_DEPTH: usize = 1000;
const MAX_VALUES: usize = 100_000;

/// The text from the first game on, if there is one. What stands before it is to be ignored.
pub(super) fn find(text: &str) -> Option<&str> {
    text.match_indices('(')
        .map(|(at, _)| &text[at..])
        .find(|game| game[1..].trim_start().starts_with(';'))
}

/// All games are counted before any is replayed, so that too many are refused at once.
pub(super) fn read(reader: &Reader<'_>, mut text: &str) -> Result<Vec<Record>, ParseError> {
    let mut games = Vec::new();
    while let Some(game) = find(text) {
        reader.admit(games.len(), game)?;
        games.push(game);
        (_, text) = main_line(reader, game)?;
    }
    games.into_iter().map(|game| record(reader, game, &main_line(reader, game)?.0)).collect()
}

/// The properties of a game's main line, which ends at the first closing bracket, and the text
/// after the game.
fn main_line<'a>(
    reader: &Reader<'_>,
    mut rest: &'a str,
) -> Result<(Vec<Property<'a>>, &'a str), ParseError> {
    let (mut properties, mut name) = (Vec::new(), "");
    let (mut depth, mut is_main) = (0_usize, true);
    loop {
        rest = rest.trim_start();
        let length = match rest.bytes().next() {
            Some(b'(') if depth == MAX_DEPTH => {
                return Err(reader.too_large(rest, "1,000 variations within one another"));
            }
            Some(b'[') if is_main && properties.len() == MAX_VALUES => {
                return Err(reader.too_large(rest, "100,000 values in a main line"));
            }
            Some(b'(') => {
                depth += 1;
                1
            }
            Some(b')') if depth == 1 => return Ok((properties, &rest[1..])),
            Some(b')') => {
                (depth, is_main) = (depth - 1, false);
                1
            }
            Some(b';') => 1,
            Some(b'[') => {
                let mut is_escaped = false;
                let end = rest.find(|c| {
                    let is_end = c == ']' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    is_end
                });
                let end = end.ok_or_else(|| reader.expected(rest, "a `]` to close this value"))?;
                properties.extend(is_main.then_some((name, &rest[1..end])));
                end + 1
            }
            Some(letter) if letter.is_ascii_alphabetic() => {
                name = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
                name.len()
            }
            Some(_) => return Err(reader.expected(rest, "a property, as in `B[hh]`")),
            None => return Err(reader.expected(rest, "a `)` to end the game")),
        };
        rest = &rest[length..];
    }
}

fn record(
    reader: &Reader<'_>,
    game: &str,
    properties: &[Property<'_>],
) -> Result<Record, ParseError> {
    let get = |wanted: &str| {
        properties
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| value.trim())
    };
    if let Some(kind) = get("GM").filter(|&kind| !matches!(kind, "1" | "4")) {
        return Err(reader.expected(kind, "a game of five in a row, GM[4]"));
    }
    if let Some(version) = get("FF").filter(|&version| !matches!(version, "1" | "2" | "3" | "4")) {
        return Err(reader.fault(version, ParseErrorKind::Version(excerpt(version))));
    }
    let size = get("SZ")
        .map(|size| size.parse().map_err(|_| reader.expected(size, "the size of a square board")));
    let rule = get("RU").filter(|_| reader.rule.is_none()).map(|name| {
        let rule = name.parse().ok().and_then(Rule::from_code).or_else(|| name.parse().ok());
        rule.ok_or_else(|| reader.expected(name, "the rule freestyle, standard, renju or caro"))
    });
    let empty = reader.board(get("SZ").unwrap_or(game), size.transpose()?, rule.transpose()?)?;

    let (start, moves) = start_and_moves(reader, &empty, properties)?;
    let played = reader.replay(start, &moves)?;
    let stated =
        get("RE").and_then(|result| match result.as_bytes().first()?.to_ascii_uppercase() {
            b'B' => Some(Ending::Won(Colour::Black)),
            b'W' => Some(Ending::Won(Colour::White)),
            b'0' | b'D' => Some(Ending::Drawn),
            _ => None,
        });
    let text = |name| get(name).map(unescaped);
    Ok(Record {
        black: text("PB").unwrap_or_default(),
        white: text("PW").unwrap_or_default(),
        ending: played.ending.or(stated),
        comment: text("GC").unwrap_or(played.comment),
        position: played.position,
    })
}

/// The position that a main line sets up, and its moves.
fn start_and_moves<'a>(
    reader: &Reader<'_>,
    empty: &Position,
    properties: &[Property<'a>],
) -> Result<(Position, Vec<Move<'a>>), ParseError> {
    let (mut start, mut first, mut moves) = (empty.clone(), Colour::Black, Vec::new());
    let colour_of =
        |name: &str| if name.ends_with(['B', 'b']) { Colour::Black } else { Colour::White };
    for &(name, value) in properties.iter().filter(|(name, _)| name.len() <= 2) {
        let name = name.to_ascii_uppercase();
        match &*name {
            "AB" | "AW" | "AE" if name == "AE" || !moves.is_empty() => {
                return Err(
                    reader.expected(value, "stones to be set up only before the first move")
                );
            }
            "AB" | "AW" => {
                let point = point(reader, empty, value)?;
                start
                    .check_empty(point)
                    .map_err(|error| reader.fault(value, ParseErrorKind::SetUp(error)))?;
                start.put(point, Some(colour_of(&name)));
            }
            "PL" if moves.is_empty() => first = colour_of(value.trim()),
            "B" | "W" => {
                if moves.is_empty() {
                    first = colour_of(&name);
                } else if (colour_of(&name) == first) != moves.len().is_multiple_of(2) {
                    return Err(reader.expected(value, "a move of the other colour"));
                }
                moves.push((value, point(reader, empty, value)?));
            }
            _ => {}
        }
    }
    Ok((start.begun_by(first), moves))
}

fn point(reader: &Reader<'_>, board: &Position, value: &str) -> Result<Point, ParseError> {
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
    let point = match *value.trim().as_bytes() {
        [x, y] => board.point_at(index(x), index(y)),
        _ => return Err(reader.expected(value, "a point of two letters, as in `hh`")),
    };
    point.ok_or_else(|| reader.fault(value, ParseErrorKind::OffBoard(excerpt(value))))
}

fn unescaped(value: &str) -> String {
    let mut chars = value.chars();
    std::iter::from_fn(|| chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) }))
        .collect()
}

pub(super) struct Sgf<'a>(pub(super) &'a Record);

impl fmt::Display for Sgf<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Record { position, black, white, ending, comment } = self.0;
        let initial = |colour| if colour == Colour::Black { 'B' } else { 'W' };
        let value = |point| {
            let (x, y) = position.coordinates(point);
            format!("[{}{}]", char::from(b'a' + x as u8), char::from(b'a' + y as u8))
        };
        write!(f, "(;FF[4]GM[4]CA[UTF-8]SZ[{}]RU[{}]", position.size(), position.rule().code())?;
        for (name, text) in [("PB", black), ("PW", white), ("GC", comment)] {
            if !text.is_empty() {
                write!(f, "{name}[{}]", text.replace('\\', "\\\\").replace(']', "\\]"))?;
            }
        }
        match ending {
            Some(Ending::Won(colour)) => write!(f, "RE[{}+]", initial(*colour))?,
            Some(Ending::Drawn) => write!(f, "RE[0]")?,
            None => {}
        }
        let start = position.start();
        for colour in [Colour::Black, Colour::White] {
            let stones = start.stones().filter(|&(_, stone)| stone == colour);
            let values: String = stones.map(|(point, _)| value(point)).collect();
            if !values.is_empty() {
                write!(f, "A{}{values}", initial(colour))?;
            }
        }
        if start.to_move() == Colour::White {
            write!(f, "PL[W]")?;
        }
        let colours = [start.to_move(), start.to_move().opponent()].into_iter().cycle();
        for (colour, &point) in colours.zip(position.moves()) {
            write!(f, ";{}{}", initial(colour), value(point))?;
        }
        writeln!(f, ")")
    }
}
