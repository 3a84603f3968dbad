//! N-Queens in experiments.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use dict::Dictionary;
use nqueens::{Algorithm, CountAlgorithm, Puzzle, Shard, Solver};
use search_core::Limits;
use serde::Deserialize;

use super::{Census, Count, Setup, Solve, Total, picture, read_puzzle};
use crate::files;
use crate::picture::Picture;
use crate::subject::{Named, Setting, Subject, value};

/// What is put on boards.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// Queens on random open squares of a generated board.
    #[serde(default)]
    random_queens: usize,
    /// How many of the excluded diagonals of a file are taken.
    diagonals: Option<usize>,
}

impl Options {
    fn puzzle(&self, size: usize, seed: u64) -> Result<Puzzle> {
        Setup { random: Some((self.random_queens, seed)), ..Setup::default() }
            .on(&Puzzle::new(size)?)
    }
}

fn identity(puzzle: &Puzzle) -> String {
    let (blocked, excluded): (Vec<_>, Vec<_>) =
        (puzzle.blocked().collect(), puzzle.excluded().collect());
    serde_json::json!([puzzle.size(), puzzle.queens(), blocked, excluded]).to_string()
}

impl Subject for Solve {
    const SIZE: &'static str = "queens";
    const SETTINGS: &'static [Setting<Self>] = &[
        Setting {
            name: "heuristic",
            algorithms: &[Algorithm::IdaStar, Algorithm::BranchAndBound],
            apply: |task, text| Ok(Self { solver: task.solver.with_heuristic(value(text)?) }),
        },
        Setting {
            name: "depth-limit",
            algorithms: &[Algorithm::IdaStar],
            apply: |task, text| {
                Ok(Self {
                    solver: task.solver.with_depth_limit(value::<NonZeroUsize>(text)?.get()),
                })
            },
        },
    ];
    const COSTS: &'static [&'static str] = &["nodes"];

    type Options = Options;

    fn with_dictionary(_: &'static Dictionary) -> Self {
        Self::default()
    }

    fn with_seed(self, seed: u64) -> Self {
        Self { solver: self.solver.with_seed(seed) }
    }

    fn generator(
        &self,
        options: &Options,
        _: &Path,
    ) -> Result<impl Fn(usize, u64) -> Result<Puzzle>> {
        Ok(|size, seed| options.puzzle(size, seed))
    }

    fn read_file(path: &Path, options: &Options, _: &Path) -> Result<Named<Self>> {
        Ok(vec![(files::stem(path), read_puzzle(path, options.diagonals)?)])
    }

    fn size(puzzle: &Puzzle) -> usize {
        puzzle.size()
    }

    fn identity(puzzle: &Puzzle) -> String {
        identity(puzzle)
    }
}

impl Subject for Count {
    const SIZE: &'static str = "queens";
    const SETTINGS: &'static [Setting<Self>] = &[Setting {
        name: "kernel",
        algorithms: &[CountAlgorithm::Tuned],
        apply: |_, text| Ok(Self { kernel: Some(value(text)?) }),
    }];
    const SHARDING: &'static [CountAlgorithm] = &[CountAlgorithm::Tuned];

    type Options = Options;

    fn with_dictionary(_: &'static Dictionary) -> Self {
        Self::default()
    }

    fn generator(
        &self,
        options: &Options,
        _: &Path,
    ) -> Result<impl Fn(usize, u64) -> Result<Census>> {
        Ok(|size, seed| Census::checked(options.puzzle(size, seed)?, false))
    }

    fn read_file(path: &Path, options: &Options, _: &Path) -> Result<Named<Self>> {
        let census = Census::checked(read_puzzle(path, options.diagonals)?, false);
        Ok(vec![(files::stem(path), census.with_context(|| files::name(path))?)])
    }

    fn size(census: &Census) -> usize {
        census.puzzle.size()
    }

    fn identity(census: &Census) -> String {
        format!("{} {}", identity(&census.puzzle), census.unique)
    }

    fn shard(census: &Census, shard: Shard) -> Option<Census> {
        Some(Census { shard, ..census.clone() })
    }

    /// One of the solutions that were counted.
    fn illustration(&self, Census { puzzle, .. }: &Census, _: &Total) -> Option<Picture> {
        let report = Solver::new().solve(puzzle, &Limits::new().with_nodes(1_000_000)).ok()?;
        picture(puzzle, &report.outcome.solved().unwrap_or_default())
    }
}
