//! The file that describes an experiment.

mod budget;
mod contender;
mod dataset;
mod generator;
mod written;

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use search_core::__private::Version;
use serde::Deserialize;

pub(crate) use budget::{Budget, DEFAULT_TIME, describe_limits};
pub use dataset::read_dataset;
pub(crate) use written::Common;
pub use written::{Draft, Written};

/// An experiment with comparisons of the type `C`. Paths in it are relative to the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Experiment")]
pub(crate) struct ExperimentFile<C> {
    version: Version<1>,
    pub(crate) name: Name,
    pub(crate) title: Option<String>,
    #[serde(alias = "dictionary")]
    pub(crate) resource: Option<PathBuf>,
    #[serde(default)]
    pub(crate) seed: u64,
    #[serde(default)]
    pub(crate) limits: Budget,
    pub(crate) repeats: Option<NonZeroU16>,
    pub(crate) threads: Option<Vec<NonZeroU16>>,
    pub(crate) comparisons: Vec<C>,
}

impl<C: Into<Draft>> ExperimentFile<C> {
    pub(crate) fn erased(self) -> ExperimentFile<Draft> {
        let Self { version, name, title, resource, seed, limits, repeats, threads, .. } = self;
        let comparisons = self.comparisons.into_iter().map(C::into).collect();
        ExperimentFile {
            version,
            name,
            title,
            resource,
            seed,
            limits,
            repeats,
            threads,
            comparisons,
        }
    }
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
