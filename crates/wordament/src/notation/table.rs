//! Boards in CSV, a tile a cell.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::rows::{Reading, Rows, read_tile};
use super::{BoardNote, Spell};
use crate::Tile;

/// Room for the largest board, among many empty cells.
const MAX_BYTES: usize = 1 << 20;

/// `None` unless the text is several rows of equally many cells, each of them a tile or empty.
pub(super) fn read(text: &str, spell: Spell<'_>) -> Option<Reading> {
    if text.len() > MAX_BYTES || !text.trim().contains(['\n', '\r']) {
        return None;
    }
    b",;\t".iter().find_map(|&delimiter| read_with(text, delimiter, spell))
}

fn read_with(text: &str, delimiter: u8, spell: Spell<'_>) -> Option<Reading> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
    let records = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    let is_data = |row: &StringRecord| !row.as_slice().is_empty() && !row[0].starts_with('#');
    let rows: Vec<_> = records.filter(is_data).collect();

    // A title is alone in its row, and has a word that is too long for a tile.
    let is_long = |word: &str| word.matches(char::is_alphabetic).count() > 4;
    let is_title = |row: &StringRecord| row.as_slice() == &row[0] && row[0].split(' ').any(is_long);
    let has_title = is_title(rows.first()?);
    let rows = &rows[usize::from(has_title)..];
    let width = rows.first()?.len();
    if rows.len() < 2 || width < 2 || rows.iter().any(|row| row.len() != width) {
        return None;
    }
    let is_used = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
    let columns: Vec<usize> = (0..width).filter(is_used).collect();
    let mut has_gap = columns.windows(2).any(|pair| pair[1] > pair[0] + 1);
    let (mut board, mut has_letter) = (Rows::default(), false);
    for row in rows {
        board.start_row(0);
        for cell in columns.iter().map(|&column| &row[column]) {
            let tile = if cell.is_empty() { None } else { read_tile(cell, 0, spell).ok()? };
            has_gap |= cell.is_empty();
            has_letter |= tile.as_ref().and_then(Tile::letter).is_some();
            board.push(0, tile).ok()?;
        }
    }
    // Cells that are all runs of letters may be rows, and one column may be a square.
    if !has_letter || columns.len() < 2 {
        return None;
    }
    let notes = [has_title.then_some(BoardNote::Title), has_gap.then_some(BoardNote::EmptyCells)];
    Some((board.finish(true).ok()?, notes.into_iter().flatten().collect()))
}
