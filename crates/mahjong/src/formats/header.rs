//! What the lines above the numbers of a file say: which column is which, and the layout's name.

use search_core::notation::tokens;

use super::Format;
use super::table::{Table, records};
use super::triples::is_numeric;

/// A comment that begins with this holds the layout's name.
pub(super) const NAME: &str = "name:";

/// The names of x, y and z.
const AXES: [&[&str]; 3] =
    [&["x", "col", "column"], &["y", "row"], &["z", "lev", "level", "layer"]];

/// Where the coordinates stand in a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    /// Of x, y and z.
    pub(super) places: [usize; 3],
    /// How many columns there are, with those that are no coordinates.
    pub(super) count: usize,
    /// Where the lines are CSV.
    pub(super) table: Option<Table>,
}

impl Columns {
    pub(super) fn of(format: Format) -> Self {
        let places = if format == Format::Xyz { [0, 1, 2] } else { [1, 0, 2] };
        Self { places, count: 3, table: None }
    }

    /// Those of the last header above the numbers.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        let first = lines(text).find(|line| is_data(line));
        let headers = preamble(text).filter(|line| name(line).is_none());
        let named = |line| Self::of_table(text, line, first?);
        let mut columns =
            headers.filter_map(|line| named(line).or_else(|| Self::named_by(line))).last()?;
        // Words that stand over no numbers are remarks, as in `x y z in half tiles`.
        if columns.table.is_none() && first.is_none_or(|line| tokens(line).count() != columns.count)
        {
            columns = Self { places: columns.order(), count: 3, table: None };
        }
        Some(columns)
    }

    /// Those of a `header` in `text` that has as many cells of CSV as the `first` row has.
    fn of_table(text: &str, header: &str, first: &str) -> Option<Self> {
        let delimiter = *b"\t;,".iter().find(|&&mark| header.contains(char::from(mark)))?;
        let names = records(&header.to_lowercase(), delimiter).next()?;
        let cells = records(first, delimiter).next()?;
        // A name may be a word of its cell, as in `pos_x` or `X (half tiles)`.
        let has_word = |cell: &str, name: &str| {
            cell.split(|c: char| !c.is_alphanumeric()).any(|word| word == name)
        };
        let [x, y, z] = AXES.map(|axis| {
            let whole =
                axis.iter().find_map(|&name| names.iter().position(|cell| cell.trim() == name));
            whole.or_else(|| {
                axis.iter().find_map(|name| names.iter().position(|cell| has_word(cell, name)))
            })
        });
        let places @ [x, y, z] = [x?, y?, z?];
        let is_comment = header.trim_start().starts_with('#');
        if is_comment || names.len() != cells.len() || x == y || y == z || x == z {
            return None;
        }
        let filled = names.iter().zip(&cells).filter(|&pair| pair != ("", ""));
        let length = text.len() - (header.as_ptr().addr() - text.as_ptr().addr()) - header.len();
        let table = Some(Table { delimiter, width: names.len(), length });
        Some(Self { places, count: filled.count(), table })
    }

    fn named_by(line: &str) -> Option<Self> {
        let line = line.trim_start_matches([' ', '#']).to_lowercase();
        // A table's first column, which numbers its rows, may have no name.
        let unnamed = usize::from(line.starts_with([',', ';']));
        let words: Vec<_> = tokens(&line)
            .map(|token| token.text.trim_matches(|c: char| !c.is_alphanumeric()))
            .collect();
        let [x, y, z] = AXES
            .map(|names| names.iter().find_map(|name| words.iter().position(|word| word == name)));
        Some(Self {
            places: [x?, y?, z?].map(|place| place + unnamed),
            count: words.len() + unnamed,
            table: None,
        })
    }

    /// The columns that are coordinates, from the left.
    pub(super) fn in_order(self) -> [usize; 3] {
        let mut places = self.places;
        places.sort_unstable();
        places
    }

    /// Which of those is x, which y and which z.
    pub(super) fn order(self) -> [usize; 3] {
        self.places.map(|place| self.places.iter().filter(|&&other| other < place).count())
    }
}

pub(super) fn name_in(text: &str) -> Option<&str> {
    preamble(text).find_map(name)
}

pub(super) fn mentions_xmahjongg(text: &str) -> bool {
    preamble(text).any(|line| line.to_lowercase().contains("xmahjongg"))
}

fn name(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(NAME)
}

/// The lines above the first position.
fn preamble(text: &str) -> impl Iterator<Item = &str> {
    lines(text).take_while(|line| !is_data(line))
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split(['\n', '\r'])
}

pub(super) fn is_data(line: &str) -> bool {
    tokens(line).filter(is_numeric).nth(2).is_some()
}
