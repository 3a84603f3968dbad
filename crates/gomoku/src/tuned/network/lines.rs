//! The numbers of a board's rows, columns and diagonals.
//!
//! Parallel neighbours have consecutive numbers, and an unused number parts each direction from the
//! next.

use crate::Point;

/// More than any board has.
pub(crate) const MAX_LINES: usize = 128;
/// Stands for every diagonal that is too short for a five. Its sum is never read.
pub(crate) const SHORT: u8 = 0;

/// The diagonals of one direction that are long enough.
const fn diagonals(size: usize) -> usize {
    2 * size - 9
}

/// One more than the highest number.
pub(crate) const fn count(size: usize) -> usize {
    2 * (size + diagonals(size)) + 4
}

/// The four lines through a point, in the order of its windows.
pub(crate) fn through(point: Point, size: usize) -> [u8; 4] {
    let (column, row, diagonals) = (point.column(), point.row(), diagonals(size));
    let diagonal = |first: usize, place: usize| {
        let place = place.checked_sub(4).filter(|&place| place < diagonals);
        place.map_or(SHORT, |place| (first + place) as u8)
    };
    [
        (1 + row) as u8,
        (2 + size + column) as u8,
        diagonal(3 + 2 * size, size - 1 + column - row),
        diagonal(4 + 2 * size + diagonals, column + row),
    ]
}
