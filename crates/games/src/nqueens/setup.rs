//! What is put on a board, by a command or by an experiment.

use anyhow::{Result, anyhow, ensure};
use lab::{Measures, measures};
use nqueens::{Puzzle, Square};
use serde::Deserialize;

/// What is put on a board. Squares are row and column from 0, but `first` is column and row from 1.
#[derive(Debug, Default)]
pub(super) struct Setup {
    /// The first queen of the textbook methods.
    pub(super) first: Option<(usize, usize)>,
    /// Further queens.
    pub(super) place: Vec<(usize, usize)>,
    /// Squares on which no queen may stand.
    pub(super) block: Vec<(usize, usize)>,
    /// A number of queens on random open squares, and their seed.
    pub(super) random: Option<(usize, u64)>,
}

impl Setup {
    /// `board` with all this added.
    pub(super) fn on(&self, board: &Puzzle) -> Result<Puzzle> {
        let size = board.size();
        let squares = |pairs: &[(usize, usize)]| -> Vec<_> {
            pairs.iter().map(|&(row, column)| Square::new(row, column)).collect()
        };
        let mut queens = Vec::new();
        if let Some((x, y)) = self.first {
            ensure!(
                x.min(y) >= 1 && x.max(y) <= size,
                "the first queen at {x},{y} is off the {size}×{size} board (column and row count from 1)"
            );
            queens.push(Square::new(y - 1, x - 1));
        }
        queens.extend([board.queens(), &squares(&self.place)].concat());
        let puzzle = Puzzle::new(size)?
            .with_blocked(board.blocked().chain(squares(&self.block)))
            .and_then(|puzzle| puzzle.with_excluded(board.excluded()))
            .and_then(|puzzle| puzzle.with_queens(queens))
            .map_err(|error| anyhow!("{error} (row and column count from 0)"))?;
        let Some((count, seed)) = self.random else { return Ok(puzzle) };
        let given = puzzle.queens().len();
        let puzzle = puzzle.with_random_queens(count, seed)?;
        let placed = puzzle.queens().len() - given;
        ensure!(placed == count, "no open square was left after {placed} of {count} random queens");
        Ok(puzzle)
    }
}

/// What is put on the boards of an experiment.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    /// Queens on random open squares of a generated board.
    #[serde(default)]
    random_queens: usize,
    /// How many of the excluded diagonals of a file are taken.
    pub(super) diagonals: Option<usize>,
}

impl Options {
    pub(super) fn puzzle(&self, size: usize, seed: u64) -> Result<Puzzle> {
        Setup { random: Some((self.random_queens, seed)), ..Setup::default() }
            .on(&Puzzle::new(size)?)
    }
}

pub(super) fn identity(puzzle: &Puzzle) -> String {
    let (blocked, excluded): (Vec<_>, Vec<_>) =
        (puzzle.blocked().collect(), puzzle.excluded().collect());
    serde_json::json!([puzzle.size(), puzzle.queens(), blocked, excluded]).to_string()
}

/// A board for an outside program. It has `excluded` diagonals only if a file gave some.
pub(super) fn export(puzzle: &Puzzle) -> Measures {
    let mut fields = measures! {
        "size": puzzle.size(),
        "place": pairs(puzzle.queens().iter().copied()),
        "block": pairs(puzzle.blocked()),
    };
    let excluded = excluded(puzzle);
    fields.extend((!excluded.is_empty()).then(|| ("excluded".into(), excluded.into())));
    fields
}

pub(super) fn pairs(squares: impl Iterator<Item = Square>) -> Vec<[usize; 2]> {
    squares.map(|square| [square.row, square.column]).collect()
}

pub(super) fn excluded(puzzle: &Puzzle) -> Vec<String> {
    puzzle.excluded().map(|diagonal| diagonal.to_string()).collect()
}
