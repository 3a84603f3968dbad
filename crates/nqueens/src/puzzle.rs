//! What is asked: a board, and perhaps a first queen.

use std::fmt;

use search_core::Random;

/// A square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// A board to fill with queens, no two of which share a row, a column or a diagonal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    size: usize,
    first: Option<Square>,
}

/// Why a question cannot be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is too large for what is asked of it.
    #[error("a board of {size} is too large for this: the limit is {limit}")]
    TooLarge {
        /// The size asked for.
        size: usize,
        /// The largest size allowed.
        limit: usize,
    },
    /// The first queen is not on the board.
    #[error("the first queen is off the {0}×{0} board")]
    OffBoard(usize),
}

impl Error {
    pub(crate) fn check_size(size: usize, limit: usize) -> Result<(), Self> {
        if size > limit { Err(Self::TooLarge { size, limit }) } else { Ok(()) }
    }
}

impl Puzzle {
    /// The largest board. Only an empty one this large can be solved; see
    /// [`Solver::MAX_SEARCH_SIZE`](crate::Solver::MAX_SEARCH_SIZE).
    pub const MAX_SIZE: usize = 100_000_000;

    /// An empty board of `size` rows and columns.
    ///
    /// # Errors
    /// If it is larger than [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(size: usize) -> Result<Self, Error> {
        Error::check_size(size, Self::MAX_SIZE).map(|()| Self { size, first: None })
    }

    /// The same board with its first queen given.
    ///
    /// # Errors
    /// If the square is off the board.
    pub fn with_first(self, first: Square) -> Result<Self, Error> {
        if first.row.max(first.column) < self.size {
            Ok(Self { first: Some(first), ..self })
        } else {
            Err(Error::OffBoard(self.size))
        }
    }

    /// The same board with a first queen on a square that depends only on `seed`.
    #[must_use]
    pub fn with_random_first(self, seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let first = Square::new(random.below(self.size), random.below(self.size));
        Self { first: (self.size > 0).then_some(first), ..self }
    }

    /// The number of rows, of columns and of queens.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The first queen, if it is given.
    pub fn first(&self) -> Option<Square> {
        self.first
    }
}
