//! How far a running search has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Counters to poll from another thread while a search runs, on however many threads. Clones share
/// them.
///
/// ```
/// use search_core::{Limits, Progress, Search, from_fn};
///
/// let progress = Progress::new();
/// let limits = Limits::new().with_progress(&progress);
/// let steps = from_fn(|&n: &u32| [n + 1], |&n| n == 5000);
/// Search::new(&steps, 0).limits(&limits).depth_first();
/// assert_eq!(progress.expanded(), 5000);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    expanded: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// Counters at zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// The nodes expanded so far. Each thread reports about every thousand.
    pub fn expanded(&self) -> u64 {
        self.0.expanded.load(Ordering::Relaxed)
    }

    /// The units of work done, of [`total`](Self::total).
    pub fn done(&self) -> u64 {
        self.0.done.load(Ordering::Relaxed)
    }

    /// The units of work in all, from a search that knows them beforehand.
    pub fn total(&self) -> Option<u64> {
        Some(self.0.total.load(Ordering::Relaxed)).filter(|&total| total > 0)
    }

    pub(crate) fn expand(&self, nodes: u64) {
        self.0.expanded.fetch_add(nodes, Ordering::Relaxed);
    }

    pub(crate) fn plan(&self, total: u64) {
        self.0.done.store(0, Ordering::Relaxed);
        self.0.total.store(total, Ordering::Relaxed);
    }

    pub(crate) fn advance(&self, units: u64) {
        self.0.done.fetch_add(units, Ordering::Relaxed);
    }
}
