//! Points of a 32×32 grid, which holds the largest board with a wall five deep all round.

use std::ops::{BitAnd, BitOr};

use super::shapes::REACH;
use crate::Point;

pub(super) const SIDE: usize = 32;

/// The distance between neighbours along each of the four lines.
pub(super) const STEPS: [usize; 4] = [1, SIDE, SIDE + 1, SIDE - 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) const COUNT: usize = SIDE * SIDE;
    /// A corner of the wall, which stands for no move.
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// The remainder spares every look-up its bounds check.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline]
    pub(super) const fn column(self) -> usize {
        self.index() % SIDE
    }

    #[inline]
    pub(super) const fn row(self) -> usize {
        self.index() / SIDE
    }

    /// The cell at `place` of this one's window on a line. It is itself at place [`REACH`].
    #[inline]
    pub(super) const fn in_window(self, line: usize, place: usize) -> Self {
        Self::new((self.index() + place * STEPS[line]).wrapping_sub(REACH * STEPS[line]))
    }

    /// Which row, column or diagonal of its kind the cell is on, and where along it.
    #[inline]
    pub(super) const fn on_line(self, line: usize) -> (usize, usize) {
        let (column, row) = (self.column(), self.row());
        match line {
            0 => (row, column),
            1 => (column, row),
            2 => (SIDE + column - row, row),
            _ => (column + row, row),
        }
    }

    /// Whether both cells could be part of one five.
    #[inline]
    pub(crate) fn is_in_line_with(self, other: Self) -> bool {
        let (across, up) =
            (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        across.max(up) <= 4 && (across == 0 || up == 0 || across == up)
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::new((point.row() + REACH) * SIDE + point.column() + REACH)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::at(cell.column() - REACH, cell.row() - REACH)
    }
}

/// A set of cells, with a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells(pub(super) [u32; SIDE]);

impl Cells {
    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.row()] |= 1 << cell.column();
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0[cell.row()] &= !(1 << cell.column());
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row()] >> cell.column() & 1 == 1
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Cell> {
        // Two rows make a word of consecutive cells.
        let pair =
            move |pair: usize| u64::from(self.0[2 * pair]) | u64::from(self.0[2 * pair + 1]) << 32;
        let mut pairs = (0..SIDE / 2).fold(0_u32, |set, at| set | u32::from(pair(at) != 0) << at);
        let (mut bits, mut first) = (0_u64, 0);
        std::iter::from_fn(move || {
            if bits == 0 {
                let at = (pairs != 0).then(|| pairs.trailing_zeros() as usize % (SIDE / 2))?;
                (bits, first, pairs) = (pair(at), 2 * SIDE * at, pairs & (pairs - 1));
            }
            let cell = Cell::new(first + bits.trailing_zeros() as usize);
            bits &= bits - 1;
            Some(cell)
        })
    }
}

impl FromIterator<Cell> for Cells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }
}
