//! A comparison without its instances: all that a report needs besides the rows.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub(crate) title: String,
    pub(crate) game: String,
    pub(crate) question: String,
    pub(crate) instances: usize,
    pub(crate) size_unit: String,
    pub(crate) generator_seed: Option<u64>,
    pub(crate) algorithms: Vec<String>,
    pub(crate) baseline: Option<String>,
    pub(crate) threads: Vec<u16>,
    pub(crate) repeats: u16,
    pub(crate) shards: u32,
    pub(crate) limits: String,
    /// The first decides between algorithms whose answers are as good.
    pub(crate) figures: Vec<String>,
    pub(crate) merit: Option<Merit>,
    /// The measures on which all algorithms that finish must agree.
    pub(crate) exact: Vec<String>,
}

/// The stored form of [`workbench::task::Merit`].
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Merit {
    pub(crate) rank: String,
    pub(crate) shown: String,
}

impl Outline {
    /// A report sets every entrant against every other, for each figure.
    pub(crate) fn ensure_comparable(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.algorithms.len() * self.threads.len() <= 64 && self.figures.len() <= 64,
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
