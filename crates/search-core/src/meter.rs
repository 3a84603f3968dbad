//! Counting the work of a search, and holding it to its limits.

use std::time::Duration;
#[cfg(not(feature = "clock"))]
pub use std::time::Instant;

// This is the standard library's type everywhere but in a browser, where that one panics.
#[cfg(feature = "clock")]
pub use web_time::Instant;

use crate::{Cancel, Limit, Limits, Outcome, Report, Stats};

/// Keeps the [`Stats`] of a running search and checks its [`Limits`].
///
/// The algorithms of this crate have one each. Use one in a search loop of your own to give it the
/// same limits and the same [`Report`].
#[derive(Debug)]
pub struct Meter {
    stats: Stats,
    limits: Limits,
    /// The count of expanded nodes at which the limits are next looked at.
    next_poll: u64,
    /// Nodes between polls. It grows while nodes are quick, so slow nodes still stop on time.
    stride: u64,
    last_poll: Duration,
    /// The expanded nodes of which the [`Progress`](crate::Progress) knows.
    published: u64,
    /// The bytes last reserved.
    reserved: usize,
    /// The bytes that the observer holds.
    observed: usize,
    /// The bytes of the move lists along the current path.
    listed: usize,
    has_listed: bool,
    /// Set by the runner when the result of this meter's job is no longer wanted.
    abandon: Option<Cancel>,
    clock: Clock,
}

const MAX_STRIDE: u64 = 1024;
const POLL_INTERVAL: Duration = Duration::from_millis(1);

impl Meter {
    /// Starts the clock.
    #[inline]
    pub fn new(limits: &Limits) -> Self {
        Self {
            stats: Stats { iterations: 1, ..Stats::default() },
            limits: limits.clone(),
            next_poll: 0,
            stride: 1,
            last_poll: Duration::ZERO,
            published: 0,
            reserved: 0,
            observed: 0,
            has_listed: false,
            listed: 0,
            abandon: None,
            clock: Clock::start(),
        }
    }

    /// The limits that this meter checks.
    #[inline]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The work counted so far. The time is filled in by [`finish`](Self::finish).
    #[inline]
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Counts a node that is about to be expanded.
    ///
    /// # Errors
    /// The limit that forbids it. The node is then not counted.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Limit> {
        self.expand_many(1)
    }

    /// Counts a batch of nodes that is about to be expanded.
    ///
    /// # Errors
    /// The limit that earlier work has already reached.
    #[inline]
    pub fn expand_many(&mut self, nodes: u64) -> Result<(), Limit> {
        if self.stats.expanded >= self.next_poll {
            self.poll()?;
        }
        self.stats.expanded += nodes;
        Ok(())
    }

    /// Counts generated children.
    #[inline]
    pub fn generate(&mut self, nodes: u64) {
        self.stats.generated += nodes;
    }

    /// Counts children, already counted as generated, that were discarded.
    #[inline]
    pub fn prune(&mut self, nodes: u64) {
        self.stats.pruned += nodes;
    }

    /// Notes the depth of a node that is kept, and the size of the frontier.
    #[inline]
    pub fn reach(&mut self, depth: usize, frontier: usize) {
        self.stats.max_depth = self.stats.max_depth.max(depth);
        self.stats.peak_frontier = self.stats.peak_frontier.max(frontier);
    }

    /// Counts a pass over the tree after the first.
    #[inline]
    pub fn restart(&mut self) {
        self.stats.iterations += 1;
    }

    /// Tells the [`Progress`](crate::Progress), if there is one, that `total` units of work lie
    /// ahead and that none is done.
    pub fn plan(&self, total: u64) {
        self.limits.progress.iter().for_each(|progress| progress.plan(total));
    }

    /// Tells the [`Progress`](crate::Progress), if there is one, that `units` more are done.
    #[inline]
    pub fn advance(&self, units: u64) {
        self.limits.progress.iter().for_each(|progress| progress.advance(units));
    }

    /// Looks at the limits now, between pieces of work that are not nodes.
    ///
    /// # Errors
    /// The limit that has been reached.
    pub fn check(&mut self) -> Result<(), Limit> {
        self.poll()
    }

    /// Notes that the search's structures are to take `bytes` in all.
    ///
    /// # Errors
    /// [`Limit::Memory`] if that is more than allowed.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        let held = bytes.saturating_add(self.observed + self.listed);
        if held > self.limits.memory() {
            return Err(Limit::Memory);
        }
        self.reserved = bytes;
        self.stats.peak_memory = self.stats.peak_memory.max(held);
        Ok(())
    }

    /// Notes that the observer holds `bytes`. If that is too much, the next expansion fails.
    #[inline]
    pub(crate) fn observe(&mut self, bytes: usize) {
        self.observed = bytes;
        if self.reserve(self.reserved).is_err() {
            self.next_poll = 0;
        }
    }

    /// Notes that the move lists along the current path take `bytes`.
    #[inline]
    pub(crate) fn hold_lists(&mut self, bytes: usize) -> Result<(), Limit> {
        (self.listed, self.has_listed) = (bytes, self.has_listed || bytes > 0);
        self.reserve(self.reserved)
    }

    /// Notes that they are back at `bytes`.
    #[inline]
    pub(crate) fn release_lists(&mut self, bytes: usize) {
        self.listed = bytes;
    }

    /// The bytes of the move lists along the current path.
    #[inline]
    pub(crate) fn listed(&self) -> usize {
        self.listed
    }

    /// The most that a table may take which could fill any memory. If there are move lists or a
    /// trace, they keep room to grow.
    #[inline]
    pub(crate) fn room(&self) -> usize {
        let memory = self.limits.memory();
        let spare = if self.has_listed || self.observed > 0 { memory / 8 } else { 0 };
        (memory - spare).saturating_sub(self.observed + self.listed)
    }

    /// Stops the clock and joins the statistics to `outcome`.
    #[inline]
    pub fn finish<T>(self, outcome: Outcome<T>) -> Report<T> {
        let stats = self.stop();
        tracing::debug!(status = %outcome.status(), stats.expanded, stats.generated, "finished");
        Report::new(outcome, stats)
    }

    #[inline]
    pub(crate) fn stop(mut self) -> Stats {
        self.publish();
        Stats { seconds: self.clock.elapsed().as_secs_f64(), ..self.stats }
    }

    /// A meter for the same search and its memory, with all of its nodes and time again.
    pub(crate) fn renewed(&self) -> Self {
        Self { reserved: self.reserved, observed: self.observed, ..Self::new(&self.limits) }
    }

    /// A meter for one of `workers` threads: the same deadline, and a share of what is left.
    pub(crate) fn fork(&self, workers: usize, abandon: &Cancel) -> Self {
        let memory = self.limits.memory().saturating_sub(self.reserved) / workers;
        let counted = Stats { seconds: 0.0, ..self.stats };
        Self {
            stats: Stats::default(),
            limits: self.limits.after(&counted).with_memory(memory),
            next_poll: 0,
            published: 0,
            reserved: 0,
            listed: 0,
            abandon: Some(abandon.clone()),
            ..*self
        }
    }

    /// A copy for a callee that needs to own its meter, and that hands it back when it is done.
    pub(crate) fn lend(&self) -> Self {
        Self { limits: self.limits.clone(), abandon: self.abandon.clone(), ..*self }
    }

    /// Adds the work of forked meters, whose memory was held beside this one's.
    pub(crate) fn join<'w>(&mut self, workers: impl Iterator<Item = &'w Self>) {
        let mut held = self.reserved;
        for worker in workers {
            self.stats.absorb(&worker.stats);
            self.published += worker.published;
            held += worker.stats.peak_memory;
        }
        self.stats.peak_memory = self.stats.peak_memory.max(held);
    }

    #[inline]
    fn publish(&mut self) {
        if let Some(progress) = &self.limits.progress {
            progress.expand(self.stats.expanded - self.published);
            self.published = self.stats.expanded;
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Limit> {
        self.publish();
        if self.limits.is_cancelled() || self.abandon.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        let node_limit = self.limits.nodes().unwrap_or(u64::MAX);
        if self.stats.expanded >= node_limit {
            return Err(Limit::Nodes);
        }
        self.reserve(self.reserved)?;
        let mut quick = true;
        if let Some(time) = self.limits.time() {
            let now = self.clock.elapsed();
            if now >= time {
                return Err(Limit::Time);
            }
            quick = now.saturating_sub(self.last_poll) < POLL_INTERVAL;
            self.last_poll = now;
        }
        self.stride = if quick { self.stride * 2 } else { self.stride / 2 }.clamp(1, MAX_STRIDE);
        self.next_poll = node_limit.min(self.stats.expanded + self.stride);
        Ok(())
    }
}

/// A stopwatch that stands still without the `clock` feature.
#[derive(Clone, Copy, Debug)]
struct Clock(Option<Instant>);

impl Clock {
    #[inline]
    fn start() -> Self {
        Self(cfg!(feature = "clock").then(Instant::now))
    }

    #[inline]
    fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}
