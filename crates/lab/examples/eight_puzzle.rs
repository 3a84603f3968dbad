//! A* against IDA*, each with two heuristics, on 100 eight-puzzles. Run it with `--help` for options.

use std::process::ExitCode;

use lab::Study;
use search_core::{Limits, Random, Search, from_fn};

/// The tiles row by row, with 0 for the gap.
type Board = [u8; 9];

const GOAL: Board = [0, 1, 2, 3, 4, 5, 6, 7, 8];

fn distance(a: usize, b: usize) -> u64 {
    ((a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)) as u64
}

fn slides(&board: &Board) -> impl Iterator<Item = Board> + use<> {
    let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
    (0..9).filter(move |&cell| distance(cell, gap) == 1).map(move |cell| {
        let mut next = board;
        next.swap(cell, gap);
        next
    })
}

fn misplaced(board: &Board) -> u64 {
    (0..9).filter(|&cell| board[cell] != 0 && board[cell] != GOAL[cell]).count() as u64
}

fn manhattan(board: &Board) -> u64 {
    (0..9).filter(|&cell| board[cell] != 0).map(|cell| distance(cell, board[cell].into())).sum()
}

/// The end of a random walk from the goal that never steps straight back.
fn scramble(steps: u64, seed: u64) -> Board {
    let (mut random, mut before, mut board) = (Random::new(seed, 0), GOAL, GOAL);
    for _ in 0..steps {
        let next = random.choose(slides(&board).filter(|&next| next != before));
        (before, board) = (board, next.expect("a gap has two neighbours"));
    }
    board
}

fn check(start: &Board, path: &[Board]) -> Result<(), &'static str> {
    let slide = |board, &next| slides(&board).find(|&legal| legal == next).ok_or("not a slide");
    let end = path.iter().try_fold(*start, slide)?;
    if end == GOAL { Ok(()) } else { Err("the path misses the goal") }
}

fn main() -> ExitCode {
    let boards = (0..100).map(|seed| (format!("board {seed}"), scramble(6 + seed / 5, seed)));
    let mut study = Study::new("eight-puzzle", boards, |start, path: &Vec<_>| check(start, path))
        .with_title("The eight-puzzle: A* against IDA*")
        .with_size("moves by Manhattan distance", |board| manhattan(board) as usize)
        .with_exact_measure("length", |_, path| path.len())
        .with_limits(Limits::new().with_nodes(100_000));
    for (name, estimate) in
        [("misplaced", misplaced as fn(&Board) -> u64), ("manhattan", manhattan)]
    {
        let puzzle = move || from_fn(slides, |&board| board == GOAL).with_estimate(estimate);
        study = study
            .with_algorithm(format!("a-star:{name}"), move |&start, limits| {
                let report = Search::new(&puzzle(), start).graph().limits(limits).a_star();
                report.expect("every slide costs 1").map(|path| path.moves)
            })
            .with_algorithm(format!("ida-star:{name}"), move |&start, limits| {
                let report = Search::new(&puzzle(), start).acyclic().limits(limits).ida_star();
                report.expect("every slide costs 1").map(|path| path.moves)
            });
    }
    study.main()
}
