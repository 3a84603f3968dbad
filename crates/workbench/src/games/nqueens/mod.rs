//! N-Queens.

mod count;
mod picture;
mod solve;
mod subject;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use nqueens::{Candidate, Puzzle, Square, csplib};
use serde::Deserialize;
use serde_json::value::RawValue;

pub use count::{Census, Count, SizeEntry, Total};
pub use picture::{Mark, marks, picture};
pub use solve::{PuzzleEntry, Solution, Solve};

use crate::files;

/// The most bytes in the text of a solution, which is over 25 million queens.
const MAX_SOLUTION: u64 = 250_000_000;

/// More numbers than a solution of that many bytes can have, since its columns all differ.
const MAX_COLUMNS: usize = 30_000_000;
const MAX_DEPTH: i64 = 64;

/// What is put on a board. Squares are row and column from 0, but `first` is column and row from 1.
#[derive(Debug, Default)]
pub struct Setup {
    /// The first queen of the textbook methods.
    pub first: Option<(usize, usize)>,
    /// Further queens.
    pub place: Vec<(usize, usize)>,
    /// Squares on which no queen may stand.
    pub block: Vec<(usize, usize)>,
    /// A number of queens on random open squares, and their seed.
    pub random: Option<(usize, u64)>,
}

impl Setup {
    /// `board` with all this added.
    pub fn on(&self, board: &Puzzle) -> Result<Puzzle> {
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

/// Reads one of the [`csplib`] parameter files. Of its excluded `diagonals`, that many are taken.
pub fn read_puzzle(path: &Path, diagonals: Option<usize>) -> Result<Puzzle> {
    let text = files::read_text(path)?;
    let puzzle = match diagonals {
        Some(count) => csplib::parse_first_diagonals(&text, count),
        None => csplib::parse(&text),
    };
    puzzle.with_context(|| files::name(path))
}

/// Reads a file that holds a solution.
pub fn read_candidate(path: &Path, from_one: bool) -> Result<Candidate> {
    parse_candidate(&files::read_long_text(path, MAX_SOLUTION)?, from_one)
        .with_context(|| files::name(path))
}

/// Reads a solution: a [`Candidate`], or a JSON object that has one as `queens`.
pub fn parse_candidate(text: &str, from_one: bool) -> Result<Candidate> {
    #[derive(Deserialize)]
    struct Answer<'a> {
        #[serde(borrow)]
        queens: Option<&'a RawValue>,
    }
    let parse = if from_one { Candidate::parse_from_one } else { Candidate::parse };
    let is_start = |pair: &&[u8]| !pair[0].is_ascii_digit() && pair[1].is_ascii_digit();
    let is_too_long = || text.as_bytes().windows(2).filter(is_start).nth(MAX_COLUMNS).is_some();
    ensure!(text.len() < MAX_COLUMNS || !is_too_long(), "there are more than 30 million columns");
    // Sets and arrays of other languages begin with a brace too, but have no key.
    if text.trim_start().starts_with('{') && text.contains(':') {
        let mut depths = text.bytes().scan(0, |depth, byte| {
            *depth +=
                i64::from(matches!(byte, b'[' | b'{')) - i64::from(matches!(byte, b']' | b'}'));
            Some(*depth)
        });
        ensure!(
            depths.all(|depth| depth <= MAX_DEPTH),
            "the JSON nests more than {MAX_DEPTH} deep"
        );
        let answer: Answer<'_> =
            serde_json::from_str(text).context("this is not one JSON answer")?;
        let queens = answer.queens.context("the answer has no `queens`")?.get();
        ensure!(queens.starts_with('['), "`queens` is not a list");
        return parse(queens).context("in `queens`");
    }
    let candidate = parse(text)?;
    ensure!(candidate.size() > 0 || text.contains("[]"), "there are no columns");
    Ok(candidate)
}
