//! Gomoku.

mod best;
pub mod matches;
pub mod picture;
pub mod protocol;
pub mod records;
pub mod review;
mod solve;
mod subject;

use anyhow::{Context, Result, ensure};
use gomoku::{Position, Rule};
use serde::Deserialize;

pub use best::{Answer, Best};
pub use solve::Solve;

/// An entry of a dataset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    name: String,
    moves: String,
    size: Option<usize>,
    #[serde(default)]
    rule: Rule,
}

impl Entry {
    fn read(self) -> Result<(String, Position)> {
        let empty = subject::Options { size: self.size, rule: self.rule }.empty()?;
        Ok((self.name, unfinished(empty.after(&self.moves).context("in `moves`")?)?))
    }
}

fn unfinished(position: Position) -> Result<Position> {
    ensure!(!position.is_over(), "the game is over");
    Ok(position)
}
