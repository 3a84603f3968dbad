//! What the lines above the numbers of a file say: which column is which, and the layout's name.

use search_core::notation::tokens;

use super::Format;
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
    places: [usize; 3],
    /// How many columns there are, with those that are no coordinates.
    pub(super) count: usize,
}

impl Columns {
    pub(super) fn of(format: Format) -> Self {
        Self { places: if format == Format::Xyz { [0, 1, 2] } else { [1, 0, 2] }, count: 3 }
    }

    /// Those of the last header above the numbers.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        let mut columns =
            preamble(text).filter(|line| name(line).is_none()).filter_map(Self::named_by).last()?;
        // Words that stand over no numbers are remarks, as in `x y z in half tiles`.
        let first = lines(text).find(|line| is_data(line));
        if first.is_none_or(|line| tokens(line).count() != columns.count) {
            columns = Self { places: columns.order(), count: 3 };
        }
        Some(columns)
    }

    fn named_by(line: &str) -> Option<Self> {
        let line = line.trim_start_matches([' ', '#']).to_lowercase();
        // A table's first column, which numbers its rows, may have no name.
        let unnamed = usize::from(line.starts_with([',', ';']));
        let words: Vec<_> = tokens(&line)
            .map(|token| token.text.trim_matches(|c: char| !c.is_alphanumeric()))
            .collect();
        let [x, y, z] = AXES.map(|names| words.iter().position(|word| names.contains(word)));
        Some(Self {
            places: [x?, y?, z?].map(|place| place + unnamed),
            count: words.len() + unnamed,
        })
    }

    /// The columns that are coordinates, from the left.
    pub(super) fn places(self) -> [usize; 3] {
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

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split(['\n', '\r'])
}

fn is_data(line: &str) -> bool {
    tokens(line).filter(is_numeric).nth(2).is_some()
}
