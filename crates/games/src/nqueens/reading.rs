//! Files of boards and of solutions.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use host::Files;
use nqueens::{Candidate, Puzzle, csplib};
use serde::Deserialize;
use serde_json::value::RawValue;

/// The most bytes in the text of a solution, which is over 25 million queens.
const MAX_SOLUTION: u64 = 250_000_000;

/// More numbers than a solution of that many bytes can have, since its columns all differ.
const MAX_COLUMNS: usize = 30_000_000;
const MAX_DEPTH: i64 = 64;

/// Reads one of the [`csplib`] parameter files. Of its excluded `diagonals`, that many are taken.
pub fn read_puzzle(files: &dyn Files, path: &Path, diagonals: Option<usize>) -> Result<Puzzle> {
    let text = files.read_text(path)?;
    let puzzle = match diagonals {
        Some(count) => csplib::parse_first_diagonals(&text, count),
        None => csplib::parse(&text),
    };
    puzzle.with_context(|| host::name(path))
}

/// Reads a file that holds a solution.
pub fn read_candidate(files: &dyn Files, path: &Path, from_one: bool) -> Result<Candidate> {
    parse_candidate(&files.decode(files.read_bytes(path, MAX_SOLUTION)?, path, None)?, from_one)
        .with_context(|| host::name(path))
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
