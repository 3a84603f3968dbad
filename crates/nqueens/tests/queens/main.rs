//! Published counts and comparisons, and each method against the others and against brute force.

mod candidates;
mod counting;
mod economy;
mod listing;
mod problem;
mod reading;
mod solving;

use nqueens::search_core::Random;
use nqueens::{Diagonal, Puzzle, Square};

fn empty(size: usize) -> Puzzle {
    Puzzle::new(size).unwrap()
}

/// A board with a few excluded diagonals and queens, and up to `blocked` of its squares blocked.
fn random_puzzle(size: usize, blocked: f64, seed: u64) -> Puzzle {
    let mut random = Random::new(seed, size as u64);
    let (share, queens) = (blocked * random.fraction(), random.below(3));
    let kinds = [Diagonal::Rising, Diagonal::Falling];
    let diagonals: Vec<_> =
        (0..random.below(3)).map(|n| kinds[n](random.below(2 * size - 1))).collect();
    let squares = (0..size * size).map(|place| Square::new(place / size, place % size));
    let puzzle = empty(size).with_blocked(squares.filter(|_| random.fraction() < share)).unwrap();
    puzzle.with_excluded(diagonals).unwrap().with_random_queens(queens, seed).unwrap()
}

/// Every solution in lexicographic order, found with none of the library's searches.
fn brute_force(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let extend = |boards: Vec<Vec<usize>>, row: usize| {
        let given = puzzle.queens().iter().find(|queen| queen.row == row);
        let mut longer = Vec::new();
        for (board, column) in boards.iter().flat_map(|b| (0..puzzle.size()).map(move |c| (b, c))) {
            let is_safe =
                (0..row).all(|above| ![0, row - above].contains(&board[above].abs_diff(column)));
            let is_allowed = given.is_none_or(|queen| queen.column == column);
            if is_safe && is_allowed && !puzzle.is_blocked(Square::new(row, column)) {
                longer.push([&board[..], &[column]].concat());
            }
        }
        longer
    };
    (0..puzzle.size()).fold(vec![Vec::new()], extend)
}
