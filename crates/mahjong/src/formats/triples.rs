//! The formats of three numbers a line.

use search_core::notation::{Token, excerpt, tokens, whole_number};

use super::header::{Columns, NAME, name_in};
use super::{Draft, Fault, Format};
use crate::{ParseErrorKind, Position};

pub(super) fn read(text: &str, format: Format, columns: Columns) -> Result<Draft, Fault> {
    if let Some(table) = columns.table {
        return table.read(text, columns.places);
    }
    let mut draft = Draft::named(name_in(text).unwrap_or_default());
    let mut tokens = tokens(text).filter(|token| token.text != "\"\"").peekable();
    while let Some(first) = tokens.next() {
        let mut line = vec![first];
        line.extend(std::iter::from_fn(|| tokens.next_if(|token| !token.starts_line())));
        if columns.count > 3 && line.len() == columns.count {
            line = columns.in_order().map(|place| line[place]).into();
        }
        let numeric = line.iter().take_while(|token| is_numeric(token)).count();
        if numeric < line.len() && (format == Format::Xmahjongg || draft.tiles.is_empty()) {
            let is_title = numeric == 0 && draft.tiles.is_empty();
            draft.skipped +=
                usize::from(!is_title || line[1..].iter().filter(|t| is_numeric(t)).count() > 1);
            match (format, numeric) {
                // A position whose first number is mistyped is no title.
                (Format::Xyz, 0) if line.len() == 3 && line[1..].iter().all(is_numeric) => {}
                (Format::Xmahjongg, ..3) | (_, 0) => continue,
                (Format::Xmahjongg, _) => line.truncate(3),
                _ => {}
            }
        }
        let numbers = line.iter().map(coordinate).collect::<Result<Vec<_>, _>>()?;
        let (triples, []) = numbers.as_chunks::<3>() else {
            return Err((first.offset, ParseErrorKind::NotThreeNumbers(line.len())));
        };
        for (triple, token) in triples.iter().zip(line.iter().step_by(3)) {
            let [x, y, z] = columns.order().map(|place| triple[place]);
            draft.add([Position::new(x, y, z)], token.offset);
        }
    }
    Ok(draft)
}

pub(super) fn is_numeric(token: &Token<'_>) -> bool {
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
    let title = (!name.is_empty()).then(|| format!("# {NAME} {name}\n"));
    let header = if format == Format::Xyz { "# x y z\n" } else { "# row col lev\n" };
    title.into_iter().chain([header.into()]).chain(positions.iter().map(line)).collect()
}
