//! The formats of three numbers a line.

use search_core::notation::{Token, excerpt, tokens, whole_number};

use super::{Draft, Fault, Format};
use crate::{ParseErrorKind, Position};

pub(super) fn read(text: &str, format: Format) -> Result<Draft, Fault> {
    let mut draft = Draft::default();
    let mut tokens = tokens(text).filter(|token| token.text != "\"\"").peekable();
    while let Some(first) = tokens.next() {
        let mut line = vec![first];
        line.extend(std::iter::from_fn(|| tokens.next_if(|token| !token.starts_line())));
        let numeric = line.iter().take_while(|token| is_numeric(token)).count();
        if numeric < line.len() && (format == Format::Xmahjongg || draft.tiles.is_empty()) {
            match (format, numeric) {
                // A position whose first number is mistyped is no title.
                (Format::Xyz, 0) if line.len() == 3 && line[1..].iter().all(is_numeric) => {}
                (Format::Xmahjongg, ..3) | (_, 0) => continue,
                (Format::Xmahjongg, _) => line.truncate(3),
                _ => {}
            }
        }
        let numbers = line.iter().map(coordinate).collect::<Result<Vec<_>, _>>()?;
        let (triples, []) = numbers.as_chunks() else {
            return Err((first.offset, ParseErrorKind::NotThreeNumbers(line.len())));
        };
        for (&[a, b, z], token) in triples.iter().zip(line.iter().step_by(3)) {
            let (x, y) = if format == Format::Xyz { (a, b) } else { (b, a) };
            draft.add([Position::new(x, y, z)], token.offset);
        }
    }
    Ok(draft)
}

fn is_numeric(token: &Token<'_>) -> bool {
    token.text.trim_start_matches(['"', '-', '+']).starts_with(|c: char| c.is_ascii_digit())
}

fn coordinate(token: &Token<'_>) -> Result<u16, Fault> {
    let fault = || (token.offset, ParseErrorKind::NotACoordinate(excerpt(token.text)));
    whole_number(token.text).ok_or_else(fault)
}

pub(super) fn write(name: &str, positions: &[Position], format: Format) -> String {
    let line = |&Position { x, y, z }| match format {
        Format::Xyz => format!("{x} {y} {z}\n"),
        _ => format!("{y} {x} {z}\n"),
    };
    let title = (!name.is_empty()).then(|| format!("# {name}\n"));
    title.into_iter().chain(positions.iter().map(line)).collect()
}
