//! A partly filled board that knows its open squares.

use std::sync::Arc;

use bitvec::vec::BitVec;

use crate::{Puzzle, Square};

/// Queens that do not attack one another. A square is *open* if it is empty, not blocked and not
/// attacked.
#[derive(Clone)]
pub(crate) struct Placement {
    size: usize,
    queens: Vec<Square>,
    /// Which squares are blocked, row by row, if any is.
    blocked: Option<Arc<BitVec>>,
    /// Which lines hold a queen: the rows, the columns, and the diagonals of both kinds.
    taken: BitVec,
    /// The open squares of each row, and then of each column.
    open_in_line: Vec<u32>,
    open: usize,
}

impl Placement {
    /// The board of `puzzle`, without its queens.
    pub(crate) fn bare(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let (mut open_in_line, mut open) = (vec![size as u32; 2 * size], size * size);
        let mut is_blocked = |square: Square| {
            let is_blocked = puzzle.is_blocked(square);
            open -= usize::from(is_blocked);
            open_in_line[square.row] -= u32::from(is_blocked);
            open_in_line[size + square.column] -= u32::from(is_blocked);
            is_blocked
        };
        let squares = (0..size * size).map(|place| Square::new(place / size, place % size));
        let blocked =
            puzzle.has_blocked().then(|| Arc::new(squares.map(&mut is_blocked).collect()));
        let taken = BitVec::repeat(false, 6 * size);
        Self { size, queens: Vec::new(), blocked, taken, open_in_line, open }
    }

    /// The board of `puzzle`, with its queens.
    pub(crate) fn given(puzzle: &Puzzle) -> Self {
        let mut board = Self::bare(puzzle);
        puzzle.queens().iter().for_each(|&queen| board.place(queen));
        board
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The queens, in the order in which they were placed.
    pub(crate) fn queens(&self) -> &[Square] {
        &self.queens
    }

    pub(crate) fn unplaced(&self) -> usize {
        self.size - self.queens.len()
    }

    pub(crate) fn open(&self) -> usize {
        self.open
    }

    pub(crate) fn is_open(&self, square: Square) -> bool {
        let place = square.row * self.size + square.column;
        square.lines(self.size).iter().all(|&line| !self.taken[line])
            && self.blocked.as_ref().is_none_or(|blocked| !blocked[place])
    }

    pub(crate) fn open_squares(&self) -> impl Iterator<Item = Square> {
        let row = |row| (0..self.size).map(move |column| Square::new(row, column));
        self.empty_rows().flat_map(row).filter(|&square| self.is_open(square))
    }

    pub(crate) fn open_in_row(&self, row: usize) -> u32 {
        self.open_in_line[row]
    }

    pub(crate) fn empty_rows(&self) -> impl Iterator<Item = usize> {
        self.taken[..self.size].iter_zeros()
    }

    /// The rows and the columns with no queen, numbered as by [`Square::lines`].
    pub(crate) fn empty_lines(&self) -> impl Iterator<Item = usize> {
        self.taken[..2 * self.size].iter_zeros()
    }

    /// The most open squares of any row or column.
    pub(crate) fn widest_line(&self) -> usize {
        self.open_in_line.iter().max().map_or(0, |&open| open as usize)
    }

    pub(crate) fn is_column_free(&self, column: usize) -> bool {
        !self.taken[self.size + column]
    }

    /// The open squares of the empty row or column that has the fewest.
    pub(crate) fn tightest_line(&self) -> impl Iterator<Item = Square> {
        let line = self.empty_lines().min_by_key(|&line| self.open_in_line[line]);
        let square = move |place| match line? {
            row if row < self.size => Some(Square::new(row, place)),
            column => Some(Square::new(place, column - self.size)),
        };
        (0..self.size).filter_map(square).filter(|&square| self.is_open(square))
    }

    /// The open squares that a queen on the open `square` would close, its own among them.
    pub(crate) fn closed_by(&self, square: Square) -> impl Iterator<Item = Square> + use<'_> {
        let Square { row, column } = square;
        let in_other_rows =
            self.empty_rows().filter(move |&other| other != row).flat_map(move |other| {
                let reach = other.abs_diff(row);
                [column.wrapping_sub(reach), column, column + reach]
                    .map(|column| Square::new(other, column))
            });
        let in_own_row = (0..self.size).map(move |column| Square::new(row, column));
        in_own_row
            .chain(in_other_rows)
            .filter(|&square| square.column < self.size && self.is_open(square))
    }

    /// Puts a queen on the open `square`.
    pub(crate) fn place(&mut self, square: Square) {
        self.count_closed(square, -1);
        self.mark(square, true);
        self.queens.push(square);
    }

    /// Lifts the latest queen.
    pub(crate) fn lift(&mut self) {
        if let Some(square) = self.queens.pop() {
            self.mark(square, false);
            self.count_closed(square, 1);
        }
    }

    /// Lifts all but the first `queens`.
    pub(crate) fn lift_to(&mut self, queens: usize) {
        (queens..self.queens.len()).for_each(|_| self.lift());
    }

    /// The column of the queen in each row, and 0 where there is none.
    pub(crate) fn columns(&self) -> Vec<usize> {
        let mut columns = vec![0; self.size];
        self.queens.iter().for_each(|queen| columns[queen.row] = queen.column);
        columns
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.queens)
            + size_of_val(self.taken.as_raw_slice())
            + size_of_val(&*self.open_in_line)
    }

    fn mark(&mut self, square: Square, is_taken: bool) {
        for line in square.lines(self.size) {
            self.taken.set(line, is_taken);
        }
    }

    fn count_closed(&mut self, square: Square, change: i32) {
        let (mut open_in_line, mut open) = (std::mem::take(&mut self.open_in_line), self.open);
        self.closed_by(square).for_each(|closed| {
            open = open.wrapping_add_signed(change as isize);
            for line in [closed.row, self.size + closed.column] {
                open_in_line[line] = open_in_line[line].wrapping_add_signed(change);
            }
        });
        (self.open_in_line, self.open) = (open_in_line, open);
    }
}
