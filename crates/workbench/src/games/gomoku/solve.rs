//! Whether the side to move has a forced win.

use anyhow::{Result, ensure};
use gomoku::{Forcing, Position, Proof, Prover};
use search_core::{Limits, Trace};
use serde::Serialize;

use super::{Entry, picture};
use crate::picture::Picture;
use crate::task::{Measures, Run, Task, measures};

/// A forced win.
#[derive(Debug, Default)]
pub struct Solve {
    /// Whether to find every first move that wins.
    pub all: bool,
}

impl Solve {
    /// The shortest line among `proofs`.
    pub fn line(proofs: &[Proof]) -> &[gomoku::Point] {
        proofs.iter().map(Proof::line).min_by_key(|line| line.len()).unwrap_or_default()
    }
}

impl Task for Solve {
    const GAME: &'static str = "gomoku";
    const QUESTION: &'static str = "solve";
    const ALGORITHMS: &'static [Forcing] = Forcing::ALL;

    type Algorithm = Forcing;
    type Instance = Position;
    type Entry = Entry;
    type Answer = Vec<Proof>;

    fn read(entry: Entry) -> Result<(String, Position)> {
        entry.read()
    }

    fn run(
        &self,
        position: &Position,
        forcing: Forcing,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Vec<Proof>>> {
        ensure!(trace.is_none(), "{forcing} is no textbook search, and has no trace");
        let prover = Prover::new().with_forcing(forcing);
        let report = if self.all {
            prover.prove_all(position, limits)?
        } else {
            prover.prove(position, limits)?.map(|proof| vec![proof])
        };
        Ok(Run::new(report, Option::unwrap_or_default))
    }

    fn check(&self, position: &Position, proofs: &Vec<Proof>) -> Result<()> {
        Ok(proofs.iter().try_for_each(|proof| gomoku::check_proof(position, proof))?)
    }

    fn fields(&self, _: &Position, proofs: &Vec<Proof>) -> impl Serialize {
        let mut fields = measures! { "line": Self::line(proofs) };
        if self.all {
            let first_moves: Vec<_> = proofs.iter().map(|proof| proof.line()[0]).collect();
            fields.extend(measures! { "first_moves": first_moves });
        }
        fields
    }

    fn measures(&self, _: &Position, proofs: &Vec<Proof>) -> Measures {
        measures! { "plies": Self::line(proofs).len() }
    }

    fn picture(&self, position: &Position, proofs: &Vec<Proof>) -> Option<Picture> {
        Some(picture::draw(position, Self::line(proofs)))
    }
}
