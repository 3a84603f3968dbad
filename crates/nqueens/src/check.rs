//! Checking a solution in linear time, with none of the solvers' code.

use bitvec::vec::BitVec;

use crate::{Puzzle, Square};

/// What is wrong with a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// There is not one queen for each row.
    #[error("the board has {rows} rows, and the solution {queens}")]
    Count {
        /// The queens of the solution.
        queens: usize,
        /// The rows of the board.
        rows: usize,
    },
    /// A queen is off the board.
    #[error("the queen at {0} is off the board")]
    OffBoard(Square),
    /// Two queens share a column or a diagonal.
    #[error("the queens at {0} and {1} attack each other")]
    Attack(Square, Square),
    /// A queen is on a blocked square.
    #[error("the queen at {0} is on a blocked square")]
    Blocked(Square),
    /// A given queen is not in the solution.
    #[error("the given queen at {0} is missing")]
    Missing(Square),
    /// A row of a [`Candidate`](crate::Candidate) has no queen.
    #[error("row {0} has no queen")]
    EmptyRow(usize),
}

/// Checks that `columns`, the column of the queen in each row, solves `puzzle`.
///
/// # Errors
/// The first fault found.
pub fn check(puzzle: &Puzzle, columns: &[usize]) -> Result<(), CheckError> {
    let size = puzzle.size();
    if columns.len() != size {
        return Err(CheckError::Count { queens: columns.len(), rows: size });
    }
    let queens = || columns.iter().enumerate().map(|(row, &column)| Square::new(row, column));
    let mut taken: [BitVec; 3] = std::array::from_fn(|_| BitVec::repeat(false, 2 * size));
    for queen @ Square { row, column } in queens() {
        if column >= size {
            return Err(CheckError::OffBoard(queen));
        }
        if puzzle.is_blocked(queen) {
            return Err(CheckError::Blocked(queen));
        }
        let lines = [column, row + column, size + column - row];
        if taken.iter_mut().zip(lines).any(|(taken, line)| taken.replace(line, true)) {
            let attacker = queens().find(|other| other.attacks(queen));
            return Err(CheckError::Attack(attacker.unwrap_or(queen), queen));
        }
    }
    let missing = puzzle.queens().iter().find(|given| columns[given.row] != given.column);
    missing.map_or(Ok(()), |&given| Err(CheckError::Missing(given)))
}
