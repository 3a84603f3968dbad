//! Queens on a board, and counts.

use anstyle::Style;
use lab::Run;
use lab::text::{counted, grouped};
use nqueens::{Puzzle, Shard, Status};

use super::count::{Census, Total};
use super::picture::{Mark, marks};
use super::solve::Solution;
use crate::text::{BOLD, DIM, MARK, RED, grid, paint, wrap};

/// A larger board is given only as its columns.
const MAX_DRAWN: usize = 60;

/// The board with `queens`, which is a solution or empty.
pub(super) fn board(puzzle: &Puzzle, queens: &[usize]) -> String {
    let size = puzzle.size();
    if size > MAX_DRAWN || size == 0 {
        return format!("A board of {0}×{0}", grouped(size));
    }
    let draw = |mark| match mark {
        Mark::Given => paint(MARK, " Q"),
        Mark::Queen => paint(BOLD, " Q"),
        Mark::Blocked => paint(DIM, " #"),
        Mark::Attacked => paint(RED.dimmed(), " x"),
        Mark::Empty => paint(if queens.is_empty() { Style::new() } else { DIM }, " ."),
    };
    grid(marks(puzzle, queens).into_iter().map(|row| row.into_iter().map(draw)))
}

pub(super) fn solution(puzzle: &Puzzle, run: &Run<Solution>) -> String {
    let Solution { queens, tally } = &run.answer;
    let verdict = match (queens, run.status) {
        (Some(queens), _) => {
            format!("columns: {}", wrap("         ", queens.iter().map(usize::to_string)))
        }
        (None, Status::Unsolvable) => "There is no solution.".into(),
        (None, Status::GaveUp) => "This method found no solution, which proves nothing.".into(),
        (None, _) => "No solution was found so far.".into(),
    };
    let tally = tally.map(|tally| {
        format!("\n{} as published, heuristic {}", counted(tally.nodes, "node"), tally.heuristic)
    });
    let board = board(puzzle, queens.as_deref().unwrap_or_default());
    format!("{board}\n\n{verdict}{}", tally.unwrap_or_default())
}

pub(super) fn census(Census { puzzle, shard, .. }: &Census) -> String {
    let board = if puzzle.is_empty() { String::new() } else { board(puzzle, &[]) + "\n\n" };
    let shard = if *shard == Shard::WHOLE { String::new() } else { format!(", shard {shard}") };
    format!("{board}{}{shard}", counted(puzzle.size(), "queen"))
}

pub(super) fn total(census: &Census, run: &Run<Total>) -> String {
    let bound = if run.is_finished() { "" } else { "at least " };
    let count = paint(BOLD, counted(run.answer.count, "solution"));
    let symmetry = if census.unique { " up to rotation and reflection" } else { "" };
    let resumed = run.answer.resumed.as_ref().map(|from| {
        let (done, branches) = (grouped(from.done()), grouped(from.branches()));
        format!("\nThe checkpoint had {done} of {branches} branches done.")
    });
    format!("{}: {bound}{count}{symmetry}{}", self::census(census), resumed.unwrap_or_default())
}
