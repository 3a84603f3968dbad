//! A partly filled board that knows its open squares.

use bitvec::vec::BitVec;

use crate::Square;

/// Queens that do not attack one another. A square is *open* if it is empty and not attacked.
#[derive(Clone)]
pub(crate) struct Placement {
    size: usize,
    queens: Vec<Square>,
    /// Which lines hold a queen: the rows, the columns, and the diagonals of both kinds.
    taken: BitVec,
    /// The open squares of each row, and then of each column.
    open_in_line: Vec<u32>,
    open: usize,
}

impl Placement {
    pub(crate) fn new(size: usize) -> Self {
        let (taken, open_in_line) = (BitVec::repeat(false, 6 * size), vec![size as u32; 2 * size]);
        Self { size, queens: Vec::new(), taken, open_in_line, open: size * size }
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
        self.lines(square).iter().all(|&line| !self.taken[line])
    }

    pub(crate) fn is_column_free(&self, column: usize) -> bool {
        !self.taken[self.size + column]
    }

    /// The open squares of the empty row or column that has the fewest.
    pub(crate) fn tightest_line(&self) -> impl Iterator<Item = Square> {
        let line =
            self.taken[..2 * self.size].iter_zeros().min_by_key(|&line| self.open_in_line[line]);
        let square = move |place| match line? {
            row if row < self.size => Some(Square::new(row, place)),
            column => Some(Square::new(place, column - self.size)),
        };
        (0..self.size).filter_map(square).filter(|&square| self.is_open(square))
    }

    /// The open squares that a queen on the open `square` would close, its own among them.
    pub(crate) fn closed_by(&self, square: Square) -> impl Iterator<Item = Square> + use<'_> {
        let Square { row, column } = square;
        let in_other_rows = self.taken[..self.size]
            .iter_zeros()
            .filter(move |&other| other != row)
            .flat_map(move |other| {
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

    /// The column of the queen in each row that has one.
    pub(crate) fn into_columns(mut self) -> Vec<usize> {
        self.queens.sort_unstable();
        self.queens.iter().map(|queen| queen.column).collect()
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.queens)
            + size_of_val(self.taken.as_raw_slice())
            + size_of_val(&*self.open_in_line)
    }

    fn lines(&self, Square { row, column }: Square) -> [usize; 4] {
        [row, self.size + column, 2 * self.size + row + column, 5 * self.size + column - row]
    }

    fn mark(&mut self, square: Square, is_taken: bool) {
        for line in self.lines(square) {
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
