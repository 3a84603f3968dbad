//! Gomoku in experiments.

use std::num::NonZeroU8;
use std::path::Path;

use anyhow::{Result, ensure};
use dict::Dictionary;
use gomoku::{Algorithm, Position, Rule};
use serde::Deserialize;

use super::{Best, unfinished};
use crate::subject::{Named, Setting, Subject, read_lines, value};

/// The empty board from which positions start.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    pub(super) size: Option<usize>,
    #[serde(default)]
    pub(super) rule: Rule,
}

impl Options {
    pub(super) fn empty(&self) -> Result<Position> {
        Ok(Position::new(self.size.unwrap_or(Position::default().size()), self.rule)?)
    }
}

impl Subject for Best {
    const SIZE: &'static str = "stones";
    const SETTINGS: &'static [Setting<Self>] = &[
        Setting {
            name: "depth",
            algorithms: &[Algorithm::Dp, Algorithm::Tuned],
            apply: |task, text| {
                Ok(Self { depth: Some(value::<NonZeroU8>(text)?.get().into()), ..task })
            },
        },
        Setting {
            name: "level",
            algorithms: &[Algorithm::Tuned],
            apply: |task, text| Ok(Self { solver: task.solver.with_level(value(text)?), ..task }),
        },
    ];

    type Options = Options;

    fn with_dictionary(_: &'static Dictionary) -> Self {
        Self::default()
    }

    fn with_seed(self, seed: u64) -> Self {
        Self { solver: self.solver.with_seed(seed), ..self }
    }

    fn generator(
        &self,
        options: &Options,
        _: &Path,
    ) -> Result<impl Fn(usize, u64) -> Result<Position>> {
        let empty = options.empty()?;
        Ok(move |stones, seed| {
            let position = empty.after_random(stones, seed);
            ensure!(
                position.moves().len() == stones,
                "that many stones do not fit around the centre"
            );
            unfinished(position)
        })
    }

    fn read_file(path: &Path, options: &Options, _: &Path) -> Result<Named<Self>> {
        let empty = options.empty()?;
        read_lines(path, |line| unfinished(empty.after(line)?))
    }

    fn size(position: &Position) -> usize {
        position.moves().len()
    }

    fn identity(position: &Position) -> String {
        format!("{} {} {position}", position.size(), position.rule())
    }
}
