//! What a search may spend.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Cost, Progress};

/// The budget of one search. By default only memory is limited, to 1 GB.
///
/// ```
/// use search_core::Limits;
///
/// let limits = Limits::new().with_nodes(1_000_000).with_depth(40);
/// assert_eq!(limits.nodes(), Some(1_000_000));
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    nodes: Option<u64>,
    time: Option<Duration>,
    depth: Option<usize>,
    cost: Option<f64>,
    memory: usize,
    threads: Option<usize>,
    cancel: Option<Cancel>,
    pub(crate) progress: Option<Progress>,
}

impl Limits {
    /// No limit but 1 GB of memory.
    pub const fn new() -> Self {
        Self {
            nodes: None,
            time: None,
            depth: None,
            cost: None,
            memory: 1_000_000_000,
            threads: None,
            cancel: None,
            progress: None,
        }
    }

    /// Stops after this many expanded nodes. So that the result can be repeated, such a search
    /// runs on one thread. A kernel that works in batches may overshoot by one batch.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops after this much time, counted from the start of each search.
    #[cfg(feature = "clock")]
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Looks at no state more than this many moves from the start.
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Looks at no path that costs more than this, as an `f64`. It binds the searches that add up
    /// costs, and no others.
    #[must_use]
    pub fn with_cost(self, cost: impl Cost) -> Self {
        Self { cost: Some(cost.to_f64()), ..self }
    }

    /// Stops before the search's own queues, stacks and tables, with its trace if it has one,
    /// outgrow this many bytes.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Uses at most this many threads of the current rayon pool, and at least one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Stops when `cancel` is triggered.
    #[must_use]
    pub fn with_cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Reports to `progress` as the search goes.
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: Some(progress.clone()), ..self }
    }

    /// The node limit, if any.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The time limit, if any.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The depth limit, if any.
    pub fn depth(&self) -> Option<usize> {
        self.depth
    }

    /// The cost limit, if any.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// The memory limit in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The most threads to use, if limited.
    pub fn threads(&self) -> Option<usize> {
        self.threads
    }

    /// Whether the cancel handle, if there is one, has been triggered.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The limits for a first phase that may use `1 / divisor` of the nodes and of the time.
    ///
    /// # Panics
    /// If `divisor` is zero.
    #[must_use]
    pub fn share(&self, divisor: u32) -> Self {
        Self {
            nodes: self.nodes.map(|nodes| nodes / u64::from(divisor)),
            time: self.time.map(|time| time / divisor),
            ..self.clone()
        }
    }

    /// What is left of these limits after a phase that spent `stats`.
    #[must_use]
    pub fn after(&self, stats: &crate::Stats) -> Self {
        let spent = Duration::try_from_secs_f64(stats.seconds).unwrap_or(Duration::MAX);
        Self {
            nodes: self.nodes.map(|nodes| nodes.saturating_sub(stats.expanded)),
            time: self.time.map(|time| time.saturating_sub(spent)),
            ..self.clone()
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

/// A handle that stops searches from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this handle, within about a thousand nodes.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The limit at which a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::with_nodes`].
    Nodes,
    /// The time limit.
    Time,
    /// [`Limits::with_depth`].
    Depth,
    /// [`Limits::with_memory`].
    Memory,
    /// [`Limits::with_cancel`], or a callback that asked for no more answers.
    Cancelled,
    /// [`Limits::with_cost`].
    Cost,
    /// The problem [has failed](crate::Problem::has_failed).
    Failed,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Nodes => "node limit",
            Self::Time => "time limit",
            Self::Depth => "depth limit",
            Self::Memory => "memory limit",
            Self::Cancelled => "cancelled",
            Self::Cost => "cost limit",
            Self::Failed => "the problem failed",
        })
    }
}
