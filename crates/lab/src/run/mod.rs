//! Doing the runs of an experiment that are missing, and reporting on all.

mod examples;
mod pool;
pub(crate) mod slurm;

use std::num::NonZero;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use search_core::Cancel;

use crate::Summary;
use crate::command::say;
use crate::folder::journal::Journal;
use crate::folder::{self, Folder, Machine, Manifest, spreadsheet};
use crate::ledger::Ledger;
use crate::plan::Plan;
use crate::report::Results;
use crate::text::{counted, grouped};
use pool::spread;

/// Where and how an experiment is to be run.
pub(crate) struct Order<'a> {
    pub(crate) out: &'a Path,
    /// The threads at work at once.
    pub(crate) jobs: Option<u16>,
    /// Whether the folder's results are set aside even if they are of this experiment.
    pub(crate) fresh: bool,
    /// Where the program's sources are.
    pub(crate) checkout: Option<&'a Path>,
    pub(crate) cluster: Option<&'a slurm::Args>,
}

impl<'a> Order<'a> {
    /// On all cores of this machine.
    pub(crate) fn plain(out: &'a Path) -> Self {
        Self { out, jobs: None, fresh: false, checkout: Some(Path::new(".")), cluster: None }
    }
}

pub(crate) fn run(plan: &Plan, order: &Order<'_>, cancel: &Cancel) -> Result<Summary> {
    let &Order { out, jobs, fresh, checkout, cluster } = order;
    let mut folder = Folder::claim(out, plan, Manifest::new(plan, checkout)?, fresh)?;
    let mut ledger = Ledger::new(plan);
    folder.merge(&mut ledger)?;
    let (all, missing) = (plan.jobs().count(), ledger.missing().len());
    if missing < all {
        say(format!(
            "{} of {} done before; {} to do.",
            grouped(all - missing),
            counted(all, "run"),
            grouped(missing)
        ));
    }

    if let Some(cluster) = cluster {
        cluster.drive(plan, jobs.unwrap_or(1), &mut folder, &mut ledger, cancel)?;
    } else if missing > 0 {
        run_here(plan, jobs, &mut folder, &mut ledger, cancel)?;
    }

    let left = ledger.missing().len();
    let examples = out.join(folder::EXAMPLES);
    if left == 0 && !examples.exists() {
        folder::write_json(&examples, &examples::draw(plan, &ledger))?;
    }
    let rows: Vec<_> = ledger.rows().values().collect();
    spreadsheet::write(&out.join(folder::TABLE), &rows)?;
    let results = Results::new(out, &folder.manifest, rows)?;
    let mut summary = Summary::publish(&[results], out, &mut folder.outputs)?;
    summary.left = left;
    Ok(summary)
}

fn run_here(
    plan: &Plan,
    jobs: Option<u16>,
    folder: &mut Folder,
    ledger: &mut Ledger<'_>,
    cancel: &Cancel,
) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    if usize::from(plan.most_threads()) > cores {
        host::warn(format!(
            "some runs have {} threads, but there are {}",
            plan.most_threads(),
            counted(cores, "core")
        ));
    }
    let (jobs, missing) = (jobs.map_or(cores, usize::from), ledger.missing());
    folder.note(Machine::here(jobs))?;
    let bar = progress_bar(missing.len());
    let books = Mutex::new((Journal::open(&folder.path.join(folder::ROWS))?, &mut *ledger));
    let end = spread(plan, &missing, jobs, cancel, |job, row| {
        let (journal, ledger) = &mut *books.lock().unwrap_or_else(PoisonError::into_inner);
        journal.append(&row)?;
        ledger.enter(job, row);
        bar.inc(1);
        Ok(())
    });
    bar.finish_and_clear();
    end?;
    let (journal, ledger) = books.into_inner().unwrap_or_else(PoisonError::into_inner);
    journal.close()?;
    folder.save(ledger)
}

/// A bar on standard error, which shows only on a terminal.
fn progress_bar(runs: usize) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} runs, {elapsed} gone, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(runs as u64).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
