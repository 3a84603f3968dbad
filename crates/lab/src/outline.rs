//! A comparison without its instances: all that a report needs besides the rows.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;

use anyhow::{Result, bail, ensure};
use search_core::Limits;
use serde::{Deserialize, Serialize};

use crate::experiment::describe_limits;
use crate::{Question, figure};

/// The most algorithms times thread counts in a comparison, and the most figures.
pub(crate) const MAX_ENTRANTS: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub(crate) title: String,
    pub(crate) game: String,
    pub(crate) question: String,
    pub(crate) instances: usize,
    pub(crate) size_unit: String,
    pub(crate) generator_seed: Option<u64>,
    pub(crate) algorithms: Vec<String>,
    /// Those of the algorithms that are outside programs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) programs: Vec<String>,
    pub(crate) baseline: Option<String>,
    pub(crate) threads: Vec<u16>,
    pub(crate) repeats: u16,
    pub(crate) shards: u32,
    /// In words, which are rounded.
    pub(crate) limits: String,
    /// In seconds.
    pub(crate) time_limit: Option<f64>,
    pub(crate) node_limit: Option<u64>,
    /// The first decides between algorithms whose answers are as good.
    pub(crate) figures: Vec<String>,
    pub(crate) merit: Option<Merit>,
    /// The measures on which all algorithms that finish must agree.
    pub(crate) exact: Vec<String>,
}

/// The stored form of [`crate::Merit`].
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Merit {
    pub(crate) rank: String,
    pub(crate) shown: String,
}

impl Outline {
    /// What a question decides, and the defaults of the rest. It has no algorithms or instances.
    pub(crate) fn of<Q: Question>() -> Self {
        Self {
            title: format!("{} {}", Q::GAME, Q::QUESTION),
            game: Q::GAME.into(),
            question: Q::QUESTION.into(),
            size_unit: Q::SIZE.into(),
            threads: vec![1],
            repeats: 1,
            shards: 1,
            figures: figure::USUAL.iter().chain(Q::COSTS).map(|&name| name.into()).collect(),
            merit: Q::MERIT
                .map(|merit| Merit { rank: merit.rank.into(), shown: merit.shown.into() }),
            exact: Q::EXACT.iter().map(|&name| name.into()).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn with_limits(self, limits: &Limits) -> Self {
        let time_limit = limits.time().map(|time| time.as_secs_f64());
        Self { limits: describe_limits(limits), time_limit, node_limit: limits.nodes(), ..self }
    }

    /// Checks all but the instances, which may take long to make.
    pub(crate) fn ensure_runnable(&self) -> Result<()> {
        ensure_distinct("algorithm", &self.algorithms)?;
        if let Some(name) = self.baseline.as_ref().filter(|name| !self.algorithms.contains(name)) {
            bail!(
                "the baseline {name} is not among the algorithms: {}",
                self.algorithms.join(", ")
            );
        }
        ensure_distinct("figure", &self.figures)?;
        ensure!(self.repeats > 0, "each run is done at least once");
        ensure_distinct("thread count", &self.threads)?;
        ensure!(
            self.threads.iter().all(|count| (1..=1024).contains(count)),
            "a run has from 1 to 1,024 threads"
        );
        ensure!(
            self.node_limit.is_none() || self.threads == [1],
            "under a node limit a search has one thread, so `threads` needs a time limit instead"
        );
        self.ensure_comparable()
    }

    /// A report sets every entrant against every other, for each figure.
    pub(crate) fn ensure_comparable(&self) -> Result<()> {
        ensure!(
            self.figures.len().max(self.algorithms.len() * self.threads.len()) <= MAX_ENTRANTS,
            "a comparison has at most 64 algorithms times thread counts, and 64 figures"
        );
        Ok(())
    }

    /// How many rows it has when it is done.
    pub(crate) fn runs(&self) -> usize {
        let factors = [self.algorithms.len(), self.threads.len(), self.repeats.into()];
        factors.into_iter().fold(self.instances, usize::saturating_mul)
    }

    /// The runs, with each shard counted as one.
    pub(crate) fn jobs(&self) -> usize {
        self.runs().saturating_mul(self.shards as usize)
    }
}

pub(crate) fn ensure_distinct<T: Eq + Hash + Display>(what: &str, items: &[T]) -> Result<()> {
    ensure!(!items.is_empty(), "no {what} is listed");
    let mut seen = HashSet::new();
    let twice = items.iter().find(|item| !seen.insert(*item));
    twice.map_or(Ok(()), |item| bail!("the {what} `{item}` is listed twice"))
}
