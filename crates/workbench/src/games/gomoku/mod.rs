//! Gomoku.

mod best;
pub mod matches;
pub mod picture;
pub mod records;
pub mod review;
mod solve;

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
    fn read(self) -> Result<Vec<(String, Position)>> {
        let empty = Position::new(self.size.unwrap_or(Position::default().size()), self.rule)?;
        let position = empty.after(&self.moves).context("in `moves`")?;
        ensure!(!position.is_over(), "the game is over");
        Ok(vec![(self.name, position)])
    }
}
