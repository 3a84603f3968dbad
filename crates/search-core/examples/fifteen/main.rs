//! Solves a fifteen-puzzle optimally with the generic IDA*.
//!
//! `cargo run --release --example fifteen -- 14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15`

mod puzzle;

use puzzle::{Fifteen, Tiles};
use search_core::Search;

fn main() -> Result<(), &'static str> {
    let numbers: Result<Vec<u8>, _> = std::env::args().skip(1).map(|tile| tile.parse()).collect();
    let squares = numbers.ok().and_then(|numbers| numbers.try_into().ok());
    let squares = squares.ok_or("usage: fifteen T0 … T15, row by row, with 0 for the blank")?;
    let tiles = Tiles::new(squares).ok_or("these tiles cannot be slid into the order 0 … 15")?;
    let (length, generated) = solve(tiles).ok_or("the search ended without a solution")?;
    println!(r#"{{"length":{length},"generated":{generated}}}"#);
    Ok(())
}

/// The optimal length, and the nodes as Korf counts them: all children, and the root once.
fn solve(tiles: Tiles) -> Option<(u32, u64)> {
    let report = Search::new(&Fifteen, tiles).ida_star().ok()?;
    Some((report.outcome.solved()?.cost, report.stats.generated + 1))
}

#[test]
fn gives_the_length_and_node_count_of_korfs_twelfth_puzzle() {
    let tiles = Tiles::new([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]).unwrap();
    assert_eq!(solve(tiles), Some((45, 546_344)));
}

#[test]
fn refuses_two_tiles_swapped() {
    assert!(Tiles::new([0, 2, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]).is_none());
}
