//! CSV whose rows or columns are numbered, as a data frame is saved.

use csv::{ReaderBuilder, StringRecord, Trim};
use search_core::notation::whole_number;

use super::lines;

/// The table without those numbers, if `text` is one.
pub(super) fn unlabelled(text: &str) -> Option<String> {
    let mut lines = lines(text);
    let (first, _) = (lines.next()?, lines.next()?);
    let delimiter = *b"\t;,".iter().find(|&&mark| first.contains(char::from(mark)))?;
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).trim(Trim::All).delimiter(delimiter);
    let mut records = builder.from_reader(text.as_bytes()).into_records();
    let header: StringRecord = records.next()?.ok()?;
    let has_index = header[0].is_empty();
    let names: Vec<&str> = header.iter().skip(has_index.into()).collect();
    let is_numbered = is_numbering(names.iter().copied().map(whole_number));
    // Without a corner, fewer numbers could be a pair or a row of the matrix.
    if names.contains(&"") || !(has_index || (is_numbered && names.len() > 2)) {
        return None;
    }

    let mut table = if is_numbered { String::new() } else { names.join(",") + "\n" };
    let mut index = Vec::new();
    for record in records {
        let record = record.ok()?;
        index.push(whole_number(&record[0]));
        table += &record.iter().skip(has_index.into()).collect::<Vec<_>>().join(",");
        table.push('\n');
    }
    let fits = if has_index {
        is_numbering(index.iter().copied()) || is_numbering(index.iter().rev().copied())
    } else {
        index.len() == names.len()
    };
    fits.then_some(table)
}

/// Whether these count up from 0 or from 1.
fn is_numbering(mut numbers: impl Iterator<Item = Option<usize>>) -> bool {
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, next)| number == Some(next))
}
