//! `cargo xtask run`: does the runs of an experiment that are missing, and reports on all.

mod examples;
mod pool;
pub(crate) mod slurm;

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::text::{counted, grouped};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use search_core::Cancel;

use crate::folder::journal::Journal;
use crate::folder::{self, Folder, Machine, spreadsheet};
use crate::ledger::Ledger;
use crate::plan::Plan;
use crate::report::{self, Results};
use crate::{End, Registry, in_checkout, say, warn};
pub(crate) use pool::spread;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  cargo xtask run data/experiments/prefix-cut.ron --jobs 1")]
pub struct Args {
    /// The experiment [default: data/experiments/compare.ron]
    #[arg(value_name = "EXPERIMENT.ron")]
    experiment: Option<PathBuf>,
    /// Where the results go [default: target/experiments/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many threads are at work at once; 1 gives undisturbed timings [default: all cores, or 1
    /// in each task of --slurm]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// List the runs, and do none
    #[arg(long)]
    dry_run: bool,
    /// Do every run again; the folder's results are moved to earlier/N in it
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    cluster: slurm::Args,
}

pub fn run(registry: &Registry, args: &Args) -> Result<End> {
    let plan = Plan::open(registry, args.experiment.as_deref())?;
    if args.dry_run {
        // Nobody may be reading on, which is no fault.
        drop(list(&plan, BufWriter::new(io::stdout().lock())));
        return Ok(End::Done);
    }
    let out =
        args.out.clone().unwrap_or_else(|| in_checkout("target/experiments").join(&plan.name));
    let mut folder = Folder::claim(&out, &plan, args.fresh)?;
    let mut ledger = Ledger::new(&plan);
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

    let cancel = host::interruption();
    if args.cluster.slurm {
        let jobs = args.jobs.unwrap_or(1);
        args.cluster.drive(
            &slurm::Work { experiment: args.experiment.as_deref(), plan: &plan, jobs },
            &mut folder,
            &mut ledger,
            &cancel,
        )?;
    } else if missing > 0 {
        run_here(&plan, args.jobs, &mut folder, &mut ledger, &cancel)?;
    }

    let left = ledger.missing().len();
    let examples = out.join(folder::EXAMPLES);
    if left == 0 && !examples.exists() {
        folder::write_json(&examples, &examples::draw(&plan, &ledger))?;
    }
    let rows: Vec<_> = ledger.rows().values().collect();
    spreadsheet::write(&out.join(folder::TABLE), &rows)?;
    let results = Results::new(&out, &folder.manifest, rows)?;
    Ok(match report::publish(&[results], &out)? {
        End::Done if left > 0 => End::Unfinished(format!(
            "{} left, which the same command will do",
            counted(left, "run")
        )),
        end => end,
    })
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
        warn(format!(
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

fn list(plan: &Plan, mut out: impl Write) -> io::Result<()> {
    for job in plan.jobs() {
        let comparison = &plan.comparisons[job.comparison];
        let (outline, instance) = (&comparison.outline, &comparison.labels[job.instance].name);
        write!(
            out,
            "{}. {} {} {instance:?} by {}",
            job.comparison + 1,
            outline.game,
            outline.question,
            outline.algorithms[job.algorithm]
        )?;
        if outline.threads != [1] {
            write!(out, ", {}", counted(job.threads, "thread"))?;
        }
        if outline.repeats > 1 {
            write!(out, ", repeat {}", job.repeat)?;
        }
        if let Some(shard) = job.shard {
            write!(out, ", shard {shard}/{}", outline.shards)?;
        }
        writeln!(out, " ({})", outline.limits)?;
    }
    writeln!(out, "{} in all", counted(plan.jobs().count(), "run"))?;
    out.flush()
}
