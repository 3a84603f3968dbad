//! The unit of work of an experiment.

/// The most runs, shards counted singly. Their rows are all held in memory.
pub(crate) const MAX_RUNS: usize = 2_000_000;
pub(crate) const TOO_MANY_RUNS: &str = "an experiment has at most two million runs";

/// One run, or one shard of a run. The places count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Job {
    pub(crate) comparison: usize,
    pub(crate) instance: usize,
    // Repeats come before algorithms, so that a slow spell of the machine falls on all alike.
    pub(crate) repeat: u16,
    pub(crate) algorithm: usize,
    pub(crate) threads: u16,
    pub(crate) shard: Option<u32>,
}
