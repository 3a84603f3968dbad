//! The limits of a run, as an experiment writes them.

use std::time::Duration;

use crate::text;
use anyhow::Result;
use search_core::Limits;
use serde::Deserialize;

/// The limits of each run.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Budget {
    time: Option<Time>,
    nodes: Option<u64>,
    memory: Option<Bytes>,
}

/// The time of a run that has no limit of time or nodes, as some searches never end by themselves.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(5);

impl Budget {
    /// These limits, with those that are missing taken from `outer`.
    pub(crate) fn within(self, outer: Self) -> Limits {
        let nodes = self.nodes.or(outer.nodes);
        let time =
            self.time.or(outer.time).map(|time| time.0).or(nodes.is_none().then_some(DEFAULT_TIME));
        let limits = Limits::new();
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

/// Limits in words, such as `10 s, 500 MB`.
pub(crate) fn describe_limits(limits: &Limits) -> String {
    let time = limits.time().map(|time| text::seconds(time.as_secs_f64()));
    let nodes = limits.nodes().map(|nodes| text::counted(nodes, "node"));
    let parts = time.into_iter().chain(nodes).chain([text::bytes(limits.memory() as f64)]);
    parts.collect::<Vec<_>>().join(", ")
}
