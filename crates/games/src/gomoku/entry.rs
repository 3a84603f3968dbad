//! The positions of experiments.

use anyhow::{Context, Result, ensure};
use gomoku::{Position, Rule};
use serde::Deserialize;

/// An entry of a dataset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    name: String,
    moves: String,
    size: Option<usize>,
    #[serde(default)]
    rule: Rule,
}

impl Entry {
    pub(super) fn read(self) -> Result<(String, Position)> {
        let empty = Options { size: self.size, rule: self.rule }.empty()?;
        Ok((self.name, unfinished(empty.after(&self.moves).context("in `moves`")?)?))
    }
}

pub(super) fn unfinished(position: Position) -> Result<Position> {
    ensure!(!position.is_over(), "the game is over");
    Ok(position)
}

/// The empty board from which positions start.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    size: Option<usize>,
    #[serde(default)]
    rule: Rule,
}

impl Options {
    pub(super) fn empty(&self) -> Result<Position> {
        Ok(Position::new(self.size.unwrap_or(Position::default().size()), self.rule)?)
    }
}

pub(super) fn identity(position: &Position) -> String {
    format!("{} {} {position}", position.size(), position.rule())
}
