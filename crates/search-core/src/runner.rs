//! Numbered jobs, run on rayon and reduced in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Cancel, Limit, Meter};

/// Runs the root branches of a search, or any numbered jobs, on the current rayon pool.
///
/// Results are handed over in the order of their numbers, so whatever is built from them is the
/// same on any number of threads. Without the `parallel` feature the jobs run one after another.
///
/// ```
/// use std::ops::ControlFlow;
/// use search_core::{Limits, Meter, Runner};
///
/// let mut squares = Vec::new();
/// let end = Runner::new(4).run(
///     &mut Meter::new(&Limits::new()),
///     || (),
///     |(), job, _meter| Ok(job * job),
///     |_job, square| ControlFlow::Continue(squares.push(square)),
/// );
/// assert_eq!((end, squares), (Ok(()), vec![0, 1, 4, 9]));
/// ```
#[derive(Clone, Debug)]
pub struct Runner {
    jobs: usize,
    /// Results are handed over in order, so the jobs that are done are the first ones.
    done: usize,
}

/// Jobs start in waves of this many a thread, which bounds the results that wait for their turn.
const WAVE: usize = 2048;

impl Runner {
    /// A runner of the jobs `0..jobs`. Its memory does not grow with their number.
    pub fn new(jobs: usize) -> Self {
        Self { jobs, done: 0 }
    }

    /// How many jobs have had their result handed over.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Runs the jobs that are not yet done, so that a stopped run can be taken up again.
    ///
    /// Each thread gets a scratch value from `scratch`, and a meter that shares the limits of
    /// `meter` and is added to it at the end. `reduce` gets each result in order; if it breaks,
    /// the jobs still running are abandoned.
    ///
    /// # Errors
    /// The limit at which the earliest stopped job stopped. No job is started after one stops, and
    /// later results are dropped.
    pub fn run<S: Send, T: Send>(
        &mut self,
        meter: &mut Meter,
        scratch: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, usize, &mut Meter) -> Result<T, Limit> + Sync,
        reduce: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) -> Result<(), Limit> {
        let threads = threads(meter).min(self.jobs).max(1);
        let abandon = Cancel::new();
        let mut workers: Vec<_> = (0..threads)
            .map(|_| Worker { scratch: None, meter: meter.fork(threads, &abandon) })
            .collect();
        let turnstile =
            Mutex::new(Turnstile { reduce, next: self.done, waiting: BTreeMap::new(), end: None });
        let parent_span = tracing::Span::current();

        while self.done < self.jobs && !abandon.is_cancelled() {
            let (first, wave) = (self.done, (self.jobs - self.done).min(WAVE * threads));
            let started = AtomicUsize::new(0);
            each(&mut workers, |worker| {
                while !abandon.is_cancelled() {
                    let turn = started.fetch_add(1, Ordering::Relaxed);
                    if turn >= wave {
                        break;
                    }
                    let number = first + turn;
                    let _span =
                        tracing::trace_span!(parent: &parent_span, "branch", number).entered();
                    let scratch = worker.scratch.get_or_insert_with(&scratch);
                    let result = job(scratch, number, &mut worker.meter);
                    if result.is_err() {
                        started.store(wave, Ordering::Relaxed);
                    }
                    if lock(&turnstile).admit(number, result).is_break() {
                        abandon.cancel();
                    }
                }
            });
            self.done = lock(&turnstile).next;
        }
        meter.join(workers.iter().map(|worker| &worker.meter));
        lock(&turnstile).end.unwrap_or(Ok(()))
    }
}

/// What one thread keeps from job to job, on cache lines of its own.
#[repr(align(128))]
struct Worker<S> {
    scratch: Option<S>,
    meter: Meter,
}

/// Lets results through to `reduce` in order.
struct Turnstile<T, R> {
    reduce: R,
    next: usize,
    waiting: BTreeMap<usize, Result<T, Limit>>,
    /// Set once the run is to end early.
    end: Option<Result<(), Limit>>,
}

impl<T, R: FnMut(usize, T) -> ControlFlow<()>> Turnstile<T, R> {
    fn admit(&mut self, number: usize, result: Result<T, Limit>) -> ControlFlow<()> {
        let mut ready =
            if number == self.next { Some(result) } else { self.waiting.insert(number, result) };
        while let Some(result) = ready.filter(|_| self.end.is_none()) {
            match result {
                Ok(value) => {
                    self.next += 1;
                    self.end = (self.reduce)(self.next - 1, value).is_break().then_some(Ok(()));
                }
                Err(limit) => self.end = Some(Err(limit)),
            }
            ready = self.waiting.remove(&self.next);
        }
        if self.end.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// A job that panics takes the whole run with it, so a poisoned lock hides nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads a run under `meter` has.
pub(crate) fn threads(meter: &Meter) -> usize {
    match (meter.limits().nodes(), meter.limits().threads()) {
        #[cfg(feature = "parallel")]
        (None, most) if most != Some(1) => {
            rayon::current_num_threads().min(most.unwrap_or(usize::MAX))
        }
        _ => 1,
    }
}

/// Calls `work` on every worker, side by side if there are several.
fn each<W: Send>(workers: &mut [W], work: impl Fn(&mut W) + Sync) {
    #[cfg(feature = "parallel")]
    if workers.len() > 1 {
        return rayon::scope(|scope| {
            for worker in workers {
                scope.spawn(|_| work(worker));
            }
        });
    }
    workers.iter_mut().for_each(work);
}
