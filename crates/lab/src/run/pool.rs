//! Spreading runs over the cores of this machine.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use search_core::Cancel;

use crate::job::Job;
use crate::plan::Plan;
use crate::row::Row;

/// As much as the main thread has, on which the `ludic` command runs its searches.
const STACK: usize = 8 << 20;

/// Does the jobs with about `cores` threads at work, and hands each row to `keep` as it is made.
/// Runs that `cancel` cuts short have no row.
pub(crate) fn spread(
    plan: &Plan,
    jobs: &[Job],
    cores: usize,
    cancel: &Cancel,
    keep: impl Fn(Job, Row) -> Result<()> + Sync,
) -> Result<()> {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build();
    let thread_counts: BTreeSet<_> = jobs.iter().map(|job| job.threads).collect();
    for threads in thread_counts {
        let jobs: Vec<_> = jobs.iter().copied().filter(|job| job.threads == threads).collect();
        let (threads, next) = (usize::from(threads), AtomicUsize::new(0));
        let take_turns = || {
            while let Some(&job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
                let row = plan.comparisons[job.comparison].run(job, plan.seed, cancel);
                if cancel.is_cancelled() {
                    break;
                }
                keep(job, row).inspect_err(|_| cancel.cancel())?;
            }
            Ok(())
        };
        // A run of several threads has a pool to itself for its root branches. In a shared one, a
        // thread that waits for a branch would start another run inside the first one's time.
        let work = |_: rayon::BroadcastContext<'_>| match threads {
            1 => take_turns(),
            _ => pool(threads)?.install(take_turns),
        };
        let ends = pool((cores / threads).clamp(1, jobs.len()))?.broadcast(work);
        ends.into_iter().collect::<Result<()>>()?;
    }
    Ok(())
}
