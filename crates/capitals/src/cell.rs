//! The hexagonal cells, and sets of them in one word.

use std::fmt;

/// One of the 45 cells: seven columns of 6, 7, 6, 7, 6, 7 and 6 flat-topped hexagons. The short
/// columns sit half a cell lower. Cells sort by column, then row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

/// A cell's bit is `column * STRIDE + row`, so a step in any direction is a shift.
const STRIDE: usize = 8;
/// The length of a table by cell index.
pub(crate) const SLOTS: usize = Cell::COLUMNS * STRIDE;
const SHORT_COLUMNS: u64 = 0x003f_003f_003f_003f;
const LONG_COLUMNS: u64 = 0x0000_7f00_7f00_7f00;
pub(crate) const ALL_CELLS: u64 = SHORT_COLUMNS | LONG_COLUMNS;

impl Cell {
    /// The number of columns.
    pub const COLUMNS: usize = 7;

    /// The number of cells.
    pub const COUNT: usize = 45;

    /// The cell in `column` and `row`, both from 0, if there is one.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < Self::COLUMNS && row < Self::rows_in(column) {
            Some(Self((column * STRIDE + row) as u8))
        } else {
            None
        }
    }

    /// Every cell, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        cells(ALL_CELLS)
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.index() / STRIDE
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.index() % STRIDE
    }

    /// The cells that touch this one, in order.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        cells(around(self.bit()))
    }

    pub(crate) const fn rows_in(column: usize) -> usize {
        6 + column % 2
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column(), self.row())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({self})")
    }
}

/// The cells of a set, in order.
#[inline]
pub(crate) fn cells(mut set: u64) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| Cell(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        cell
    })
}

pub(crate) fn set_of(cells: impl IntoIterator<Item = Cell>) -> u64 {
    cells.into_iter().fold(0, |set, cell| set | cell.bit())
}

/// The cells that touch a cell of `set`.
#[inline]
pub(crate) fn around(set: u64) -> u64 {
    let sideways = set | (set & SHORT_COLUMNS) << 1 | (set & LONG_COLUMNS) >> 1;
    (set << 1 | set >> 1 | sideways << STRIDE | sideways >> STRIDE) & ALL_CELLS
}

/// The cells of `seeds`, and those of `within` that they lead to.
#[inline]
pub(crate) fn flood(seeds: u64, within: u64) -> u64 {
    let mut reached = seeds;
    loop {
        let wider = reached | around(reached) & within;
        if wider == reached {
            return reached;
        }
        reached = wider;
    }
}

/// The lowest bit of `set`, or none.
#[inline]
pub(crate) fn lowest(set: u64) -> u64 {
    set & set.wrapping_neg()
}
