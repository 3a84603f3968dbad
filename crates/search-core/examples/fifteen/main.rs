//! Solves a fifteen-puzzle optimally with the generic IDA*.
//!
//! `cargo run --release --example fifteen -- 14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15`
//!
//! With `--patterns` it builds pattern databases, which takes some seconds and leaves about a
//! thousandth of the nodes, and then solves each line of its standard input.

mod patterns;
mod puzzle;

use std::cell::LazyCell;
use std::io::{self, Write};

use patterns::{Patterns, SIX_SIX_THREE};
use puzzle::{Fifteen, Tiles};
use search_core::{Goal, Heuristic, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (arguments, mut out) = (std::env::args().skip(1).collect::<Vec<_>>(), io::stdout());
    let mut print = |solved: Option<(u32, u64)>| -> Result<(), Box<dyn std::error::Error>> {
        let (length, generated) = solved.ok_or("the search ended without a solution")?;
        Ok(writeln!(out, r#"{{"length":{length},"generated":{generated}}}"#)?)
    };
    if arguments != ["--patterns"] {
        let usage =
            |cause| format!("{cause}. Usage: fifteen T0 … T15, or fifteen --patterns < PUZZLES");
        return print(solve(&Fifteen, parse(&arguments.join(" ")).map_err(usage)?));
    }
    let patterns = LazyCell::new(|| Patterns::new(SIX_SIX_THREE));
    for (number, line) in (1..).zip(io::stdin().lines()) {
        let line = line.map_err(|cause| format!("line {number}: {cause}"))?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            let tiles = parse(line).map_err(|cause| format!("line {number}: {cause}"))?;
            print(solve(&*patterns, patterns.position(tiles)))?;
        }
    }
    Ok(())
}

fn parse(text: &str) -> Result<Tiles, &'static str> {
    let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let numbers: Result<Vec<u8>, _> = words.map(str::parse).collect();
    let squares = numbers.ok().and_then(|numbers| numbers.try_into().ok());
    let squares = squares.ok_or("a puzzle is 16 numbers, row by row, with 0 for the blank")?;
    Tiles::new(squares).ok_or("these tiles cannot be slid into the order 0 … 15")
}

/// The optimal length, and the nodes as Korf counts them: all children, and the root once.
fn solve<P: Goal + Heuristic<Cost = u32>>(rules: &P, start: P::State) -> Option<(u32, u64)> {
    let report = Search::new(rules, start).ida_star().ok()?;
    Some((report.outcome.solved()?.cost, report.stats.generated + 1))
}

#[test]
fn gives_the_length_and_node_count_of_korfs_twelfth_puzzle() {
    let tiles = Tiles::new([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]).unwrap();
    assert_eq!(solve(&Fifteen, tiles), Some((45, 546_344)));
}

#[test]
fn refuses_two_tiles_swapped() {
    assert!(Tiles::new([0, 2, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]).is_none());
}

#[test]
fn small_patterns_give_the_same_lengths_in_fewer_nodes() {
    use search_core::{Problem, Random};

    let patterns = Patterns::new([&[1, 4, 5], &[2, 3, 6, 7], &[8, 9, 12, 13], &[10, 11, 14, 15]]);
    let (mut random, mut nodes) = (Random::new(1, 0), [0, 0]);
    for _ in 0..30 {
        let mut tiles = Tiles::new(std::array::from_fn(|square| square as u8)).unwrap();
        for _ in 0..36 {
            let square = random.choose(Fifteen.moves(&tiles)).unwrap();
            Fifteen.make(&mut tiles, &square);
        }
        tiles.previous = puzzle::NOWHERE;
        let (plain, quick) =
            (solve(&Fifteen, tiles).unwrap(), solve(&patterns, patterns.position(tiles)).unwrap());
        assert_eq!(quick.0, plain.0);
        nodes = [nodes[0] + plain.1, nodes[1] + quick.1];
    }
    assert!(3 * nodes[1] < nodes[0], "{nodes:?}");
}
