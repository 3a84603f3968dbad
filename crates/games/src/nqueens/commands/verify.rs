//! `ludic nqueens verify`.

use std::fmt;

use anyhow::Result;
use clap::Args;
use lab::text::counted;
use nqueens::Puzzle;
use serde::{Deserialize, Serialize};

use super::givens::Givens;
use crate::command::{Context, Exit, Reply};
use crate::nqueens::picture::picture;
use crate::nqueens::{parse_candidate, read_candidate};
use crate::picture::Picture;

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Verify {
    /// The column of the queen in each row, from 0; `-` reads standard input, which may also
    /// hold a matrix of 0 and 1, pairs of row and column, or a drawn board
    #[arg(value_name = "COLUMN", required = true)]
    columns: Vec<String>,
    /// The columns count from 1
    #[arg(long)]
    from_one: bool,
    #[command(flatten)]
    #[serde(flatten)]
    givens: Givens,
}

#[derive(Serialize)]
pub(super) struct Verdict {
    valid: bool,
    size: usize,
    fault: Option<String>,
    #[serde(skip)]
    puzzle: Puzzle,
    #[serde(skip)]
    columns: Vec<usize>,
}

impl Verify {
    pub(super) fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let candidate = match &self.columns[..] {
            [only] if only == "-" => read_candidate(context.files(), only.as_ref(), self.from_one)?,
            words => parse_candidate(&words.join(" "), self.from_one)?,
        };
        let puzzle = self.givens.puzzle(candidate.size(), context)?;
        candidate.warnings().iter().for_each(|warning| context.warn(warning));
        let fault = candidate.check(&puzzle).err().map(|fault| fault.to_string());
        let columns = candidate.columns().unwrap_or_default().into();
        Ok(Verdict { valid: fault.is_none(), size: puzzle.size(), fault, puzzle, columns })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(fault) = &self.fault else {
            return write!(f, "This is a solution for {}.", counted(self.size, "queen"));
        };
        write!(f, "This is no solution: {fault} (row and column count from 0).")?;
        if self.columns.iter().max() == Some(&self.size) && !self.columns.contains(&0) {
            write!(f, "\nIf these columns count from 1, add --from-one.")?;
        }
        Ok(())
    }
}

impl Reply for Verdict {
    fn picture(&self) -> Option<Picture> {
        picture(&self.puzzle, &self.columns)
    }

    fn exit(&self) -> Exit {
        if self.valid { Exit::Answered } else { Exit::ThereIsNone }
    }
}
