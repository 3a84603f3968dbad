//! Checking a solution in linear time, with none of the solvers' code.

use bitvec::vec::BitVec;

use crate::{Puzzle, Square};

/// What is wrong with a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// There is not one queen for each row.
    #[error("there are {0} queens, which is not one for each row")]
    Count(usize),
    /// A queen is off the board.
    #[error("the queen at {0} is off the board")]
    OffBoard(Square),
    /// A queen shares a column or a diagonal with one above it.
    #[error("the queen at {0} is attacked from above")]
    Attacked(Square),
    /// The given queen is not in the solution.
    #[error("the given queen at {0} is missing")]
    Missing(Square),
}

/// Checks that `columns`, the column of the queen in each row, solves `puzzle`.
///
/// # Errors
/// The first fault found.
pub fn check(puzzle: &Puzzle, columns: &[usize]) -> Result<(), CheckError> {
    let size = puzzle.size();
    if columns.len() != size {
        return Err(CheckError::Count(columns.len()));
    }
    let mut taken: [BitVec; 3] = std::array::from_fn(|_| BitVec::repeat(false, 2 * size));
    for (row, &column) in columns.iter().enumerate() {
        if column >= size {
            return Err(CheckError::OffBoard(Square::new(row, column)));
        }
        let lines = [column, row + column, size + column - row];
        if taken.iter_mut().zip(lines).any(|(taken, line)| taken.replace(line, true)) {
            return Err(CheckError::Attacked(Square::new(row, column)));
        }
    }
    match puzzle.first() {
        Some(first) if columns[first.row] != first.column => Err(CheckError::Missing(first)),
        _ => Ok(()),
    }
}
