//! What one task of the array does, on its node.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use search_core::Cancel;

use super::Dealer;
use crate::End;
use crate::folder::journal::Journal;
use crate::folder::{self, Fingerprint, Machine, Manifest};
use crate::ledger::Ledger;
use crate::plan::Plan;

#[derive(Debug, clap::Args)]
pub struct Args {
    folder: PathBuf,
    tasks: std::num::NonZeroU32,
    jobs: std::num::NonZeroUsize,
    experiment: Option<PathBuf>,
}

pub fn run(registry: &crate::Registry, args: &Args) -> Result<End> {
    let task = std::env::var("SLURM_ARRAY_TASK_ID").ok().and_then(|id| id.parse().ok());
    let task: usize = task.context("this is no task of a job array")?;
    let plan = Plan::open(registry, args.experiment.as_deref())?;
    let (fingerprint, manifest) = (
        Fingerprint::new(&plan)?,
        folder::read_json::<Manifest>(&args.folder.join(folder::MANIFEST))?,
    );
    if let Some(change) = fingerprint.change(&manifest.fingerprint) {
        bail!("{change} since this task was submitted");
    }
    let mut ledger = Ledger::new(&plan);
    folder::read_rows(&args.folder, &fingerprint, &mut ledger)?;
    let (dealer, mut jobs) = (Dealer::new(&plan, args.tasks.get()), ledger.missing());
    jobs.retain(|&job| dealer.task_of(job) == task);

    // Slurm may start a task again, whose first file may end in a torn line.
    let name = format!("{task}-{}", SystemTime::UNIX_EPOCH.elapsed()?.as_nanos());
    let file = |ending| folder::task_file(&args.folder, &fingerprint, &name, ending);
    folder::write_json(&file("json"), &Machine::here(args.jobs.get()))?;
    let journal = Mutex::new(Journal::open(&file("jsonl"))?);
    crate::run::spread(&plan, &jobs, args.jobs.get(), &Cancel::new(), |_, row| {
        journal.lock().unwrap_or_else(PoisonError::into_inner).append(&row)
    })?;
    journal.into_inner().unwrap_or_else(PoisonError::into_inner).close()?;
    Ok(End::Done)
}
