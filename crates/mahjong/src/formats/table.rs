//! Positions in CSV, below a header that names the columns.

use csv::{ReaderBuilder, StringRecord};
use search_core::notation::{excerpt, tokens, whole_number};

use super::header::{is_data, lines, name_in};
use super::{Draft, Fault};
use crate::{ParseErrorKind, Position};

/// The rows below a header.
#[derive(Clone, Copy, Debug)]
pub(super) struct Table {
    pub(super) delimiter: u8,
    /// The cells of the header.
    pub(super) width: usize,
    /// The bytes from the end of the header to the end of the file.
    pub(super) length: usize,
}

pub(super) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

impl Table {
    /// `places` are the columns of x, y and z.
    pub(super) fn read(self, text: &str, places: [usize; 3]) -> Result<Draft, Fault> {
        let mut draft = Draft::named(name_in(text).unwrap_or_default());
        let body = &text[text.len() - self.length..];
        for record in records(body, self.delimiter) {
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let row = body[start..].trim_start_matches(['\n', '\r']);
            // A spreadsheet's `#N/A` begins no comment.
            let is_comment = row.trim_start().strip_prefix('#').is_some_and(|rest| {
                record.len() != self.width || !rest.starts_with(char::is_uppercase)
            });
            if is_comment || record.as_slice().trim().is_empty() {
                continue;
            }
            let offset = text.len() - row.len();
            // A quote that is never closed takes the rows below it into its cell.
            draft.skipped += record
                .iter()
                .flat_map(|cell| lines(cell).skip(1))
                .filter(|line| is_data(line))
                .count();
            // A row that was added by hand may have other separators.
            let cells: Vec<&str> = match record.len() {
                1 => tokens(&record[0]).map(|token| token.text).collect(),
                _ => record.iter().collect(),
            };
            let cell = |place: usize| {
                cells.get(place).and_then(|cell| cell.split('#').next()).unwrap_or_default().trim()
            };
            if !places.iter().any(|&place| cell(place).contains(|c: char| c.is_ascii_digit())) {
                draft.skipped += 1;
                continue;
            }
            let more = (self.width..cells.len()).filter(|&place| !cell(place).is_empty()).count();
            let given = places.iter().filter(|&&place| !cell(place).is_empty()).count();
            if given < 3 || (more > 0 && !record.as_slice().contains('#')) {
                return Err((offset, ParseErrorKind::NotThreeNumbers(given + more)));
            }
            let [x, y, z] = places.map(cell).map(|cell| {
                whole_number(cell)
                    .ok_or_else(|| (offset, ParseErrorKind::NotACoordinate(excerpt(cell))))
            });
            draft.add([Position::new(x?, y?, z?)], offset);
        }
        Ok(draft)
    }
}
