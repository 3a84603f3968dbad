//! Boards, their cells and their tiles.

use std::fmt;

use crate::Size;

/// A rectangle of tiles, with holes where there is none. Get one by parsing its notation.
///
/// ```
/// use wordament::Board;
///
/// let compact: Board = "pyeo/sapa/hytr/coeh".parse()?;
/// assert_eq!(compact, "PYEO SAPA HYTR COEH".parse()?);
///
/// let special: Board = "re- qu a/b:20, . e -ing".parse()?;
/// assert_eq!(special.size().to_string(), "2x3");
/// # Ok::<(), wordament::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) columns: usize,
    /// Row by row.
    pub(crate) tiles: Vec<Option<Tile>>,
}

impl Board {
    /// The most cells on a board.
    pub const MAX_CELLS: usize = 128;

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        Size { rows: self.tiles.len() / self.columns, columns: self.columns }
    }

    /// Every cell, row by row, holes included.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        (0..self.tiles.len()).map(|index| self.cell(index))
    }

    /// The tile at `cell`, or `None` for a hole or a cell off the board.
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles[self.index(cell)?].as_ref()
    }

    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.size().rows && cell.column < self.columns)
            .then(|| cell.row * self.columns + cell.column)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    /// The index of the next cell in `direction`, if that is on the board.
    pub(crate) fn neighbour(&self, index: usize, direction: Direction) -> Option<usize> {
        let (cell, (down, right)) = (self.cell(index), direction.offset());
        self.index(Cell::new(
            cell.row.checked_add_signed(down)?,
            cell.column.checked_add_signed(right)?,
        ))
    }
}

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row.
    pub row: usize,
    /// The column.
    pub column: usize,
}

impl Cell {
    /// The cell in `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

search_core::named_enum! {
    /// A step from a tile to a neighbour.
    pub enum Direction as "direction" {
        /// To the row above.
        Up = "up",
        /// Up and to the right.
        UpRight = "up-right",
        /// To the next column.
        Right = "right",
        /// Down and to the right.
        DownRight = "down-right",
        /// To the row below.
        Down = "down",
        /// Down and to the left.
        DownLeft = "down-left",
        /// To the column before.
        Left = "left",
        /// Up and to the left.
        UpLeft = "up-left",
    }
}

impl Direction {
    fn offset(self) -> (isize, isize) {
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)][self as usize]
    }
}

/// A tile: a letter, several letters, a choice of two, a prefix or a suffix. It reads and
/// displays as its notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Letter(char),
    Special(Box<Special>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Special {
    /// What it can spell: one run of letters, or a choice of several.
    pub(crate) faces: Vec<String>,
    pub(crate) place: Place,
    pub(crate) value: Option<u16>,
}

/// Where in a word a tile may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Anywhere,
    First,
    Last,
}

/// One thing that a tile can spell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face<'t> {
    pub(crate) first: char,
    pub(crate) rest: &'t str,
}

impl Face<'_> {
    pub(crate) fn letters(self) -> impl Iterator<Item = char> {
        std::iter::once(self.first).chain(self.rest.chars())
    }

    pub(crate) fn is_digram(self) -> bool {
        self.rest.chars().count() == 1
    }
}

impl Special {
    /// Its notation, without a value.
    pub(crate) fn label(&self) -> String {
        let dash = |place| if self.place == place { "-" } else { "" };
        [dash(Place::Last), &self.faces.join("/"), dash(Place::First)].concat()
    }
}

impl Tile {
    #[inline]
    pub(crate) fn plain(letter: char) -> Self {
        Self(Kind::Letter(letter))
    }

    pub(crate) fn qu() -> Self {
        let special = Special { faces: vec!["qu".into()], place: Place::Anywhere, value: None };
        Self(Kind::Special(Box::new(special)))
    }

    /// Its faces as they are written, before the rules make a `q` into `qu`.
    #[inline]
    pub(crate) fn faces(&self) -> impl Iterator<Item = Face<'_>> {
        let written = match &self.0 {
            Kind::Letter(_) => &[][..],
            Kind::Special(special) => &special.faces,
        };
        let split = written.iter().filter_map(|face| {
            let mut letters = face.chars();
            Some(Face { first: letters.next()?, rest: letters.as_str() })
        });
        self.letter().map(|first| Face { first, rest: "" }).into_iter().chain(split)
    }

    pub(crate) fn place(&self) -> Place {
        match &self.0 {
            Kind::Letter(_) => Place::Anywhere,
            Kind::Special(special) => special.place,
        }
    }

    /// The letter, if this is a plain tile of one letter.
    #[inline]
    pub(crate) fn letter(&self) -> Option<char> {
        match self.0 {
            Kind::Letter(letter) => Some(letter),
            Kind::Special(_) => None,
        }
    }
}
