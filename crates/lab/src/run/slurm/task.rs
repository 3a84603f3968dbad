//! What one task of the array does, on its node.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::Dealer;
use crate::folder::journal::Journal;
use crate::folder::{self, Fingerprint, Machine, Manifest};
use crate::ledger::Ledger;
use crate::plan::Plan;

/// Does this task's share of what the folder `out` lacks, with so many threads at work.
pub(crate) fn run(plan: &Plan, out: &Path, tasks: u32, cores: usize) -> Result<()> {
    let task = std::env::var("SLURM_ARRAY_TASK_ID").ok().and_then(|id| id.parse().ok());
    let task: usize = task.context("this is no task of a job array")?;
    let (fingerprint, manifest) =
        (Fingerprint::new(plan)?, folder::read_json::<Manifest>(&out.join(folder::MANIFEST))?);
    if let Some(change) = fingerprint.change(&manifest.fingerprint) {
        bail!("{change} since this task was submitted");
    }
    let mut ledger = Ledger::new(plan);
    folder::read_rows(out, &fingerprint, &mut ledger)?;
    let (dealer, mut jobs) = (Dealer::new(plan, tasks), ledger.missing());
    jobs.retain(|&job| dealer.task_of(job) == task);

    // Slurm may start a task again, whose first file may end in a torn line.
    let name = format!("{task}-{}", SystemTime::UNIX_EPOCH.elapsed()?.as_nanos());
    let file = |ending| folder::task_file(out, &fingerprint, &name, ending);
    folder::write_json(&file("json"), &Machine::here(cores))?;
    let journal = Mutex::new(Journal::open(&file("jsonl"))?);
    crate::run::spread(plan, &jobs, cores, &host::interruption(), |_, row| {
        journal.lock().unwrap_or_else(PoisonError::into_inner).append(&row)
    })?;
    journal.into_inner().unwrap_or_else(PoisonError::into_inner).close()
}
