//! The file that describes an experiment.

mod budget;
mod contender;
mod generator;

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Deserialize;
use workbench::dataset::{Instances, Version};
use workbench::games::{capitals, gomoku, mahjong, nqueens, wordament};
use workbench::subject::Subject;

pub(crate) use budget::{Budget, describe_limits};
pub(crate) use contender::{Contender, FigureName};
pub(crate) use generator::Generator;

/// Paths in it are relative to the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Experiment {
    #[expect(dead_code, reason = "reading it is the check")]
    version: Version<1>,
    pub(crate) name: Name,
    pub(crate) title: Option<String>,
    pub(crate) dictionary: Option<PathBuf>,
    #[serde(default)]
    pub(crate) seed: u64,
    #[serde(default)]
    pub(crate) limits: Budget,
    pub(crate) repeats: Option<NonZeroU16>,
    pub(crate) threads: Option<Vec<NonZeroU16>>,
    pub(crate) comparisons: Vec<Question>,
}

#[derive(Deserialize)]
pub(crate) enum Question {
    CapitalsWords(Comparison<capitals::Words<'static>>),
    CapitalsBest(Comparison<capitals::Best<'static>>),
    Wordament(Comparison<wordament::Solve<'static>>),
    Mahjong(Comparison<mahjong::Solve>),
    Gomoku(Comparison<gomoku::Best>),
    NQueensSolve(Comparison<nqueens::Solve>),
    NQueensCount(Comparison<nqueens::Count>),
}

/// Some algorithms, all of them by default, on the instances of up to four sources.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub(crate) struct Comparison<T: Subject> {
    pub(crate) title: Option<String>,
    #[serde(default)]
    pub(crate) instances: Instances<T>,
    pub(crate) dataset: Option<PathBuf>,
    #[serde(default)]
    pub(crate) files: Vec<PathBuf>,
    pub(crate) generate: Option<Generator>,
    pub(crate) options: Option<T::Options>,
    pub(crate) algorithms: Option<Vec<Contender<T>>>,
    pub(crate) baseline: Option<Contender<T>>,
    pub(crate) figures: Option<Vec<FigureName<T>>>,
    #[serde(default)]
    pub(crate) limits: Budget,
    pub(crate) repeats: Option<NonZeroU16>,
    pub(crate) threads: Option<Vec<NonZeroU16>>,
    pub(crate) shards: Option<NonZeroU32>,
}

/// A name that can also be that of a folder.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Name(pub(crate) String);

impl TryFrom<String> for Name {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        let is_odd = |c: char| c.is_control() || ['/', '\\', ':'].contains(&c);
        let is_plain = !name.trim_matches(['.', ' ']).is_empty() && !name.contains(is_odd);
        ensure!(is_plain, "the name is also that of a folder, so {name:?} will not do");
        Ok(Self(name))
    }
}
