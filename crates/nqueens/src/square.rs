//! Squares and diagonals.

use std::fmt;

/// A square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    /// The row.
    pub row: usize,
    /// The column.
    pub column: usize,
}

impl Square {
    /// The square in `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Whether it is another square in the same row, column or diagonal.
    pub const fn attacks(self, other: Self) -> bool {
        let (rows, columns) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        (rows == 0) != (columns == 0) || (rows == columns && rows > 0)
    }

    /// Its rising and its falling diagonal, among all of a board's, which are numbered below `4 * size`.
    #[inline]
    pub(crate) const fn diagonals(self, size: usize) -> [usize; 2] {
        [self.row + self.column, 3 * size + self.row - self.column]
    }

    /// Its row, its column and its diagonals, among all lines, which are numbered below `6 * size`.
    #[inline]
    pub(crate) const fn lines(self, size: usize) -> [usize; 4] {
        let [rising, falling] = self.diagonals(size);
        [self.row, size + self.column, 2 * size + rising, 2 * size + falling]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// A diagonal. Those of either kind are numbered from 0 to `2 * size - 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Diagonal {
    /// The squares whose `row + column` is this number.
    Rising(usize),
    /// The squares whose `row + size - 1 - column` is this number.
    Falling(usize),
}

impl Diagonal {
    pub(crate) const fn through(Square { row, column }: Square, size: usize) -> [Self; 2] {
        [Self::Rising(row + column), Self::Falling(row + size - 1 - column)]
    }
}

impl fmt::Display for Diagonal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rising(number) => write!(f, "rising {number}"),
            Self::Falling(number) => write!(f, "falling {number}"),
        }
    }
}
