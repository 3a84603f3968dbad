//! IDA* on the fifteen-puzzle.

#[path = "../../examples/fifteen/puzzle.rs"]
mod puzzle;

use std::hint::black_box;
use std::time::Duration;

use puzzle::{Fifteen, NOWHERE, Squares, Tiles, distance};
use search_core::{Cancel, Describe, Limits, Problem, Search, Trace};

use crate::contest;

/// Korf's second puzzle: 55 moves, 15 million nodes.
fn start() -> Tiles {
    let squares = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];
    Tiles::new(black_box(squares)).expect("the puzzle is solvable")
}

pub(crate) fn run() {
    let entrants: [crate::Entrant<'_>; 3] =
        [("hand-written", &hand_written), ("search-core", &generic), ("pathfinding", &pathfinding)];
    contest("IDA* on a fifteen-puzzle", 9, &entrants);
    contest(
        "Unused limits and observers",
        41,
        &[("none", &generic), ("every limit, and an idle observer", &burdened)],
    );
}

fn generic() -> u64 {
    Search::new(&Fifteen, start()).ida_star().unwrap().outcome.solved().unwrap().cost.into()
}

fn burdened() -> u64 {
    let limits = Limits::new()
        .with_nodes(1 << 60)
        .with_time(Duration::from_secs(999))
        .with_depth(999)
        .with_cancel(&Cancel::new());
    let search = Search::new(&Fifteen, start()).limits(&limits).observe(black_box(None::<Trace>));
    search.ida_star().unwrap().outcome.solved().unwrap().cost.into()
}

impl Describe for Fifteen {
    fn describe(&self, tiles: &Tiles) -> String {
        format!("{:016x}", tiles.squares)
    }

    fn describe_move(&self, _: &Tiles, square: &u8) -> String {
        square.to_string()
    }
}

/// It has the same moves and the same incremental distance, and allocates nothing of its own.
fn pathfinding() -> u64 {
    #[derive(Clone)]
    struct Node(Tiles);
    impl PartialEq for Node {
        fn eq(&self, other: &Self) -> bool {
            self.0.squares == other.0.squares
        }
    }
    impl Eq for Node {}
    impl std::hash::Hash for Node {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            hasher.write_u64(self.0.squares);
        }
    }
    let successors = |&Node(tiles): &Node| {
        Fifteen.moves(&tiles).map(move |square| {
            let mut next = tiles;
            Fifteen.make(&mut next, &square);
            (Node(next), 1)
        })
    };
    let estimate = |node: &Node| u64::from(node.0.distance);
    pathfinding::prelude::idastar(&Node(start()), successors, estimate, |node| node.0.distance == 0)
        .unwrap()
        .1
}

fn hand_written() -> u64 {
    let Tiles { squares, blank, distance, .. } = start();
    let mut search = HandWritten {
        squares: std::array::from_fn(|square| (squares >> (4 * square) & 15) as u8),
        generated: 0,
    };
    // Each move changes the distance by one, so the bound grows by two.
    let mut bound = distance;
    while !search.descend(blank, NOWHERE, distance, bound) {
        bound += 2;
    }
    assert_eq!(search.generated + 1, 15_300_442, "this is Korf's count");
    bound.into()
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
