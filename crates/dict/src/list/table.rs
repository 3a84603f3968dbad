//! Lists whose lines are cells between commas, semicolons, tabs or bars.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use csv::{ReaderBuilder, StringRecord};

use super::{Entry, ListNote, SAMPLE, Sink, is_word, names_frequency, number, rank_as_words};
use crate::is_letter;

/// The names of the columns are in one of this many first rows.
const MAX_HEADINGS: usize = 6;

pub(super) struct Table<'a> {
    text: &'a str,
    first_line: usize,
    delimiter: u8,
}

struct Row {
    line: usize,
    cells: StringRecord,
}

/// Which cells are the words.
struct Layout {
    /// How many rows are titles and the names of columns.
    headings: usize,
    /// `None` for every cell, in a list that is merely wrapped into lines.
    words: Option<usize>,
    frequencies: Option<usize>,
    note: Option<ListNote>,
}

impl<'a> Table<'a> {
    /// The table that `text` is, if most of its first `lines` have one delimiter between cells.
    pub(super) fn find(text: &'a str, first_line: usize, lines: &[&str]) -> Option<Self> {
        let share = |delimiter: char| {
            let splits = |line: &&&str| line.trim_start().contains(delimiter);
            lines.iter().filter(splits).count()
        };
        // Of equals the last is taken, and a comma is the likeliest to stand within a cell.
        let delimiter = [',', '|', ';', '\t'].into_iter().max_by_key(|&c| share(c))?;
        let table = Self { text, first_line, delimiter: delimiter as u8 };
        if 2 * share(delimiter) < lines.len() {
            return None;
        }
        // The commas in the definitions of a glossary make no table: no cell there is just a word.
        let rows: Vec<Row> = table.rows().take(SAMPLE).collect();
        let begins_with_word = |row: &&Row| {
            row.cells
                .iter()
                .find(|cell| is_text(cell))
                .is_some_and(|cell| !cell.trim().contains(' '))
        };
        let is_named = rows.iter().take(MAX_HEADINGS).any(|row| row.named_column().is_some());
        let is_table = is_named || 2 * rows.iter().filter(begins_with_word).count() >= rows.len();
        is_table.then_some(table)
    }

    pub(super) fn read(&self, sink: Sink<'_>) -> Vec<ListNote> {
        let layout = Layout::of(&self.rows().take(SAMPLE).collect::<Vec<_>>());
        let mut long_cell = None;
        for (index, row) in self.rows().enumerate() {
            if long_cell.is_none() && row.cells.as_slice().contains(['\n', '\r']) {
                long_cell = Some(ListNote::LongCell(row.line));
            }
            let whole =
                || row.filled().collect::<Vec<_>>().join(&char::from(self.delimiter).to_string());
            match layout.words {
                _ if index < layout.headings => sink(Entry::heading(row.line, &whole())),
                None => row.filled().for_each(|cell| sink(Entry::whole(row.line, cell))),
                // A line that was added with another delimiter still begins with its word.
                Some(0) if row.cells.len() == 1 => {
                    let word = row.cell(0).split([',', ';', '\t']).next().unwrap_or_default();
                    sink(Entry::whole(row.line, word));
                }
                Some(column) if row.cell(column).is_empty() => {
                    sink(Entry { text: &whole(), ..Entry::whole(row.line, "") });
                }
                Some(column) => sink(Entry {
                    number: layout.frequencies.and_then(|column| number(row.cell(column))),
                    is_annotated: row.filled().count() > 1,
                    ..Entry::whole(row.line, row.cell(column))
                }),
            }
        }
        layout.note.into_iter().chain(long_cell).collect()
    }

    /// The rows that are neither blank nor comments.
    fn rows(&self) -> impl Iterator<Item = Row> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter);
        // The parser counts only LF as the end of a line, and begins a record at the blank lines
        // before it.
        let (bytes, mut counted, mut line) = (self.text.as_bytes(), 0, self.first_line);
        let records = builder.from_reader(bytes).into_records().map_while(Result::ok);
        let rows = records.map(move |cells| {
            let start = cells.position().map_or(counted, |position| position.byte() as usize);
            while counted < start || matches!(bytes.get(counted), Some(b'\n' | b'\r')) {
                let rest = &bytes[counted..];
                line +=
                    usize::from(matches!(rest, [b'\n' | b'\r', ..]) && !rest.starts_with(b"\r\n"));
                counted += 1;
            }
            Row { line, cells }
        });
        rows.filter(|row| row.filled().next().is_some() && !row.is_comment())
    }
}

impl Row {
    /// A quote after a space is not one to the parser.
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim().trim_matches('"')
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// A `#` by itself may name a column of row numbers.
    fn is_comment(&self) -> bool {
        self.cell(0).starts_with('#') && (self.cell(0) != "#" || self.named_column().is_none())
    }

    fn has_number(&self) -> bool {
        self.filled().any(|cell| number(cell).is_some())
    }

    /// The column of the words, if this row names the columns.
    fn named_column(&self) -> Option<usize> {
        let ranks =
            (0..self.cells.len()).filter_map(|at| Some((rank_as_words(self.cell(at))?, at)));
        ranks.min().map(|(_, at)| at).filter(|_| self.filled().count() > 1 && !self.has_number())
    }
}

fn is_text(cell: &str) -> bool {
    cell.contains(is_letter) && number(cell.trim()).is_none()
}

impl Layout {
    fn of(rows: &[Row]) -> Self {
        let is_title = |row: &&Row| row.filled().count() == 1;
        let titles = rows.iter().take(MAX_HEADINGS).take_while(is_title).count();
        let named = rows.get(titles).and_then(Row::named_column);
        let headings = if named.is_some() { titles + 1 } else { unnamed_headings(rows) };
        let body = &rows[headings..];
        if named.is_none() && is_wrapped(body) {
            return Self {
                headings,
                words: None,
                frequencies: None,
                note: Some(ListNote::EveryCell),
            };
        }

        let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(SAMPLE);
        let count = |column: usize, fits: fn(&str) -> bool| {
            body.iter().filter(|row| fits(row.cell(column))).count()
        };
        let texts: Vec<usize> = (0..width).filter(|&column| count(column, is_text) > 0).collect();
        // A column of labels, such as parts of speech, repeats itself.
        let variety = |column: usize| {
            let words = body.iter().map(|row| row.cell(column)).filter(|cell| is_word(cell));
            words.collect::<BTreeSet<_>>().len()
        };
        let most = texts.iter().map(|&column| variety(column)).max().unwrap_or(0);
        let guess = texts.iter().copied().find(|&column| 4 * variety(column) >= 3 * most);
        let words = named.or(guess).unwrap_or(0);

        let names = &rows[headings.saturating_sub(1)..headings];
        let numbers = (0..width).filter(|&column| count(column, |cell| number(cell).is_some()) > 0);
        let frequencies = numbers.min_by_key(|&column| {
            (Reverse(names.iter().any(|row| names_frequency(row.cell(column)))), column < words)
        });
        let note = (named.is_none() && texts.len() > 1).then_some(ListNote::Column(words + 1));
        Self { headings, words: Some(words), frequencies, note }
    }
}

/// The rows without a number above rows that mostly have one, or else the titles of several words.
fn unnamed_headings(rows: &[Row]) -> usize {
    let numbered = rows.iter().filter(|row| row.has_number()).count();
    match rows.iter().take(MAX_HEADINGS).position(Row::has_number) {
        Some(above) if numbered > 1 && 2 * numbered > rows.len() - above => {
            let is_bare = |row: &Row| row.filled().count() == 1 && row.filled().all(is_word);
            rows[..above].iter().rposition(|row| !is_bare(row)).map_or(0, |last| last + 1)
        }
        _ => {
            let is_title = |row: &&Row| row.filled().count() == 1 && row.cell(0).contains(' ');
            rows.iter().take(MAX_HEADINGS).take_while(is_title).count()
        }
    }
}

/// Whether the rows are one run of words, broken into lines: nearly all cells are different words,
/// and lines end in the delimiter, differ in length, or are in alphabetical order throughout.
fn is_wrapped(rows: &[Row]) -> bool {
    let cells: Vec<&str> = rows.iter().flat_map(Row::filled).collect();
    let words: BTreeSet<&str> = cells.iter().copied().filter(|cell| is_word(cell)).collect();
    let Some((first, others)) = rows.split_first() else { return false };
    let is_open = first.cell(first.cells.len() - 1).is_empty();
    let is_ragged = others.iter().any(|row| row.cells.len() != first.cells.len());
    10 * words.len() >= 9 * cells.len()
        && first.filled().count() > 1
        && (is_open || is_ragged || (first.cells.len() > 2 && cells.is_sorted()))
}
