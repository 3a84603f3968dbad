//! The tuned paths: [`walk`] finds words with their paths on any board, and [`sweep`] totals small
//! plain boards several times faster, on a [`trie`] that is worth building for a batch.

pub(crate) mod sweep;
pub(crate) mod trie;
pub(crate) mod walk;

use crate::{Board, Direction};

/// The cells around `index`, as a mask.
fn neighbours(board: &Board, index: usize) -> u128 {
    let cells = Direction::ALL.iter().filter_map(|&direction| board.neighbour(index, direction));
    cells.fold(0, |mask, cell| mask | 1 << cell)
}
