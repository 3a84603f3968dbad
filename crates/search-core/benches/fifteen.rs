//! What the generic IDA* costs over a loop written by hand for the fifteen-puzzle.

#[path = "../examples/fifteen/puzzle.rs"]
mod puzzle;

use puzzle::{Fifteen, NOWHERE, Squares, Tiles, distance};
use search_core::Search;

fn main() {
    assert_eq!(generic(), hand_written(), "the two searches must do the same work");
    divan::main();
}

/// Korf's second puzzle: 55 moves, 15 million nodes.
fn start() -> Tiles {
    let squares = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];
    Tiles::new(divan::black_box(squares)).expect("the puzzle is solvable")
}

#[divan::bench(sample_count = 15)]
fn generic() -> u64 {
    Search::new(&Fifteen, start()).ida_star().expect("the costs are valid").stats.generated
}

#[divan::bench(sample_count = 15)]
fn hand_written() -> u64 {
    let Tiles { squares, blank, distance, .. } = start();
    let mut search = HandWritten { squares, generated: 0 };
    // Each move changes the distance by one, so the bound grows by two.
    let mut slack = 0;
    while !search.descend(blank, NOWHERE, distance, distance + slack) {
        slack += 2;
    }
    search.generated
}

struct HandWritten {
    squares: [u8; 16],
    generated: u64,
}

impl HandWritten {
    fn descend(&mut self, blank: u8, previous: u8, left: u8, budget: u8) -> bool {
        for square in Squares::around(blank, previous) {
            self.generated += 1;
            let tile = self.squares[usize::from(square & 15)];
            let left = left + distance(tile, blank) - distance(tile, square);
            if left < budget {
                self.squares[usize::from(blank & 15)] = tile;
                if left == 0 || self.descend(square, blank, left, budget - 1) {
                    return true;
                }
                self.squares[usize::from(square & 15)] = tile;
            }
        }
        false
    }
}
