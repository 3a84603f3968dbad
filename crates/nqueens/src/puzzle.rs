//! What is asked: a board, perhaps with placed queens and blocked squares.

use std::collections::{BTreeSet, HashMap};

use search_core::Random;

use crate::{Diagonal, Error, Square};

/// A board to fill with queens, no two of which share a row, a column or a diagonal.
///
/// Its given queens are always on open squares, and never attack one another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked"))]
pub struct Puzzle {
    size: usize,
    queens: Vec<Square>,
    blocked: BTreeSet<Square>,
    excluded: BTreeSet<Diagonal>,
}

impl Puzzle {
    /// The largest board. No search is complete on one this large; see
    /// [`Solver::MAX_SEARCH_SIZE`](crate::Solver::MAX_SEARCH_SIZE).
    pub const MAX_SIZE: usize = 100_000_000;

    /// An empty board of `size` rows and columns.
    ///
    /// # Errors
    /// If it is larger than [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(size: usize) -> Result<Self, Error> {
        Error::check_size(size, Self::MAX_SIZE)?;
        Ok(Self { size, queens: Vec::new(), blocked: BTreeSet::new(), excluded: BTreeSet::new() })
    }

    /// The same board with more queens given. The very first is the *first queen* of the textbook
    /// methods. A queen that is there already is passed over.
    ///
    /// # Errors
    /// If one is off the board, on a blocked square, or attacked by another.
    pub fn with_queens(mut self, queens: impl IntoIterator<Item = Square>) -> Result<Self, Error> {
        let mut holders = HashMap::new();
        for queen in std::mem::take(&mut self.queens).into_iter().chain(queens) {
            self.check_square(queen)?;
            let lines = queen.lines(self.size);
            match lines.iter().find_map(|line| holders.get(line)) {
                Some(&other) if other == queen => continue,
                Some(&other) => return Err(Error::Attack(other, queen)),
                None => holders.extend(lines.map(|line| (line, queen))),
            }
            self.queens.push(queen);
        }
        self.with_no_queen_blocked()
    }

    /// The same board with more squares on which no queen may stand. They stop no attack.
    ///
    /// # Errors
    /// If one is off the board, or has a queen.
    pub fn with_blocked(
        mut self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, Error> {
        let squares = squares.into_iter().map(|square| self.check_square(square).map(|()| square));
        let mut squares: BTreeSet<_> = squares.collect::<Result<_, _>>()?;
        self.blocked.append(&mut squares);
        self.with_no_queen_blocked()
    }

    /// The same board with all squares of these diagonals blocked.
    ///
    /// # Errors
    /// If one is off the board, or has a queen.
    pub fn with_excluded(
        mut self,
        diagonals: impl IntoIterator<Item = Diagonal>,
    ) -> Result<Self, Error> {
        for diagonal @ (Diagonal::Rising(number) | Diagonal::Falling(number)) in diagonals {
            if number >= (2 * self.size).saturating_sub(1) {
                return Err(Error::NoDiagonal { diagonal, size: self.size });
            }
            self.excluded.insert(diagonal);
        }
        self.with_no_queen_blocked()
    }

    /// The same board with up to `count` more queens, each on a random open square, which depend
    /// only on `seed`. There are fewer if no open square is left. The board may have no solution.
    ///
    /// # Errors
    /// If the board is larger than [`Solver::MAX_SEARCH_SIZE`](crate::Solver::MAX_SEARCH_SIZE).
    pub fn with_random_queens(self, count: usize, seed: u64) -> Result<Self, Error> {
        Error::check_size(self.size, crate::Solver::MAX_SEARCH_SIZE)?;
        let mut board = crate::placement::Placement::given(&self);
        let mut squares: Vec<_> = board.open_squares().collect();
        Random::new(seed, 0).shuffle(&mut squares);
        for square in squares {
            if board.queens().len() - self.queens.len() < count && board.is_open(square) {
                board.place(square);
            }
        }
        Ok(Self { queens: board.queens().to_vec(), ..self })
    }

    /// The number of rows, of columns and of queens.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The given queens, in the order in which they were given.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The squares that were blocked one by one, in order.
    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        self.blocked.iter().copied()
    }

    /// The excluded diagonals, in order.
    pub fn excluded(&self) -> impl Iterator<Item = Diagonal> {
        self.excluded.iter().copied()
    }

    /// Whether it has no queen and no blocked square.
    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && !self.has_blocked()
    }

    /// Whether `square` is blocked, by itself or with a diagonal, or is off the board.
    pub fn is_blocked(&self, square: Square) -> bool {
        let is_excluded = |diagonal| self.excluded.contains(diagonal);
        square.row.max(square.column) >= self.size
            || self.blocked.contains(&square)
            || Diagonal::through(square, self.size).iter().any(is_excluded)
    }

    /// Whether a given queen attacks `square`.
    pub fn is_attacked(&self, square: Square) -> bool {
        self.queens.iter().any(|queen| queen.attacks(square))
    }

    pub(crate) fn has_blocked(&self) -> bool {
        !(self.blocked.is_empty() && self.excluded.is_empty())
    }

    /// For each row of a board of at most 64, the columns on which its queen may be.
    pub(crate) fn open_columns(&self) -> Vec<u64> {
        let is_open = |square| !self.is_blocked(square) && !self.is_attacked(square);
        let columns = |row| (0..self.size).filter(move |&c| is_open(Square::new(row, c)));
        (0..self.size).map(|row| columns(row).map(|column| 1 << column).sum()).collect()
    }

    fn check_square(&self, square: Square) -> Result<(), Error> {
        let is_on_board = square.row.max(square.column) < self.size;
        if is_on_board { Ok(()) } else { Err(Error::OffBoard { square, size: self.size }) }
    }

    fn with_no_queen_blocked(self) -> Result<Self, Error> {
        match self.queens.iter().find(|&&queen| self.is_blocked(queen)) {
            Some(&queen) => Err(Error::Blocked(queen)),
            None => Ok(self),
        }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct Unchecked {
    size: usize,
    #[serde(default)]
    queens: Vec<Square>,
    #[serde(default)]
    blocked: Vec<Square>,
    #[serde(default)]
    excluded: Vec<Diagonal>,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Puzzle {
    type Error = Error;

    fn try_from(Unchecked { size, queens, blocked, excluded }: Unchecked) -> Result<Self, Error> {
        Self::new(size)?.with_blocked(blocked)?.with_excluded(excluded)?.with_queens(queens)
    }
}
