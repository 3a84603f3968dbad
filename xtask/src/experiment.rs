//! The file that describes an experiment.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use search_core::Limits;
use serde::Deserialize;
use workbench::dataset::Version;
use workbench::games::{capitals, gomoku, mahjong, nqueens, wordament};
use workbench::task::Task;
use workbench::text;

/// Paths in it are relative to the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Experiment {
    #[expect(dead_code, reason = "reading it is the check")]
    version: Version<1>,
    pub(crate) name: Name,
    pub(crate) dictionary: Option<PathBuf>,
    #[serde(default)]
    pub(crate) limits: Budget,
    pub(crate) repeats: Option<std::num::NonZeroU16>,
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

/// Some algorithms, all of them by default, on one dataset.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub(crate) struct Comparison<T: Task> {
    pub(crate) dataset: PathBuf,
    pub(crate) algorithms: Option<Vec<T::Algorithm>>,
    #[serde(default)]
    pub(crate) limits: Budget,
}

/// The limits of each run.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Budget {
    time: Option<Time>,
    nodes: Option<u64>,
    memory: Option<Bytes>,
}

/// The time of a run that has no limit of time or nodes, as some searches never end by themselves.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

impl Budget {
    /// These limits, with those that are missing taken from `outer`. A run has one thread.
    pub(crate) fn within(self, outer: Self) -> Limits {
        let nodes = self.nodes.or(outer.nodes);
        let time =
            self.time.or(outer.time).map(|time| time.0).or(nodes.is_none().then_some(DEFAULT_TIME));
        let limits = Limits::new().with_threads(1);
        let limits = nodes.into_iter().fold(limits, Limits::with_nodes);
        let limits = time.into_iter().fold(limits, Limits::with_time);
        self.memory
            .or(outer.memory)
            .into_iter()
            .fold(limits, |limits, memory| limits.with_memory(memory.0))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Time(Duration);

impl TryFrom<String> for Time {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        text::parse_duration(&text).map(Self)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Bytes(usize);

impl TryFrom<String> for Bytes {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        text::parse_bytes(&text).map(Self)
    }
}

/// A name that can also be that of a folder.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Name(pub(crate) String);

impl TryFrom<String> for Name {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        let is_plain =
            !name.trim_matches(['.', ' ']).is_empty() && !name.contains(['/', '\\', ':']);
        anyhow::ensure!(is_plain, "the name is also that of a folder, so `{name}` will not do");
        Ok(Self(name))
    }
}
