//! Queens on a board, and counts.

use nqueens::{Puzzle, Square};
use workbench::games::nqueens::{Count, Solution, Solve};
use workbench::task::Run;
use workbench::text::counted;

use super::{BOLD, DIM, Draw, MARK, grid, paint, wrap};

/// A larger board is given only as its columns.
const MAX_DRAWN: usize = 40;

fn board(puzzle: &Puzzle, queens: &[usize]) -> String {
    let size = puzzle.size();
    if size > MAX_DRAWN || size == 0 {
        return format!("A board of {size}×{size}");
    }
    let draw = move |square: Square| match (
        puzzle.first() == Some(square),
        queens.get(square.row) == Some(&square.column),
    ) {
        (true, _) => paint(MARK, " Q"),
        (_, true) => paint(BOLD, " Q"),
        _ => paint(DIM, " ."),
    };
    grid((0..size).map(|row| (0..size).map(move |column| draw(Square::new(row, column)))))
}

impl Draw for Solve {
    fn instance(&self, puzzle: &Puzzle) -> String {
        board(puzzle, &[])
    }

    fn answer(&self, puzzle: &Puzzle, run: &Run<Solution>) -> String {
        let Solution { queens, tally } = &run.answer;
        let verdict = match queens {
            Some(queens) => {
                format!("columns: {}", wrap("         ", queens.iter().map(usize::to_string)))
            }
            None if run.is_finished() => "There is no solution.".into(),
            None => "No solution was found so far.".into(),
        };
        let tally = tally.map(|tally| {
            format!(
                "\n{} as published, heuristic {}",
                counted(tally.nodes, "node"),
                tally.heuristic
            )
        });
        format!(
            "{}\n\n{verdict}{}",
            board(puzzle, queens.as_deref().unwrap_or_default()),
            tally.unwrap_or_default()
        )
    }
}

impl Draw for Count {
    fn instance(&self, size: &usize) -> String {
        counted(size, "queen")
    }

    fn answer(&self, size: &usize, run: &Run<u128>) -> String {
        let bound = if run.is_finished() { "" } else { "at least " };
        format!("{}: {bound}{}", self.instance(size), paint(BOLD, counted(run.answer, "solution")))
    }
}
