//! `--slurm`: an experiment as a job array.
//!
//! Each task writes a file of its own, as appends from two nodes would interleave. What is done is
//! judged by those files alone, since many sites have no accounting.

mod queue;
pub(crate) mod task;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::text::counted;
use anyhow::{Context, Result};
use search_core::Cancel;

use crate::command::say;
use crate::digest::digest;
use crate::folder::{self, Folder};
use crate::job::Job;
use crate::ledger::Ledger;
use crate::plan::Plan;
use queue::Queue;

/// Submitting ends after this many rounds in a row that bring no row.
const IDLE_ROUNDS: usize = 3;

/// Paths reach a task as its arguments, so nothing is ever quoted for a shell. The first is the
/// working folder, which matters only to a study that reads files, and which a node need not see.
const SCRIPT: &str = "#!/bin/sh\ncd \"$1\" 2>/dev/null\nshift\nexec \"$@\"\n";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Slurm")]
#[group(skip)]
pub(crate) struct Args {
    /// Run as a Slurm job array. The folder and the experiment must be on a shared file system
    #[arg(long)]
    pub(crate) slurm: bool,
    /// The most tasks in the array
    #[arg(long, value_name = "N", default_value_t = 16, requires = "slurm", value_parser = clap::value_parser!(u32).range(1..))]
    tasks: u32,
    /// The partition
    #[arg(long, value_name = "NAME", requires = "slurm")]
    partition: Option<String>,
    /// The time limit of a task, as sbatch writes it
    #[arg(long, value_name = "TIME", requires = "slurm")]
    time: Option<String>,
    /// Further options of sbatch
    #[arg(last = true, value_name = "SBATCH OPTION", requires = "slurm")]
    options: Vec<OsString>,
}

/// Deals jobs to tasks. The algorithms of an instance stay together, so that their times are of one
/// machine; the shards of a count do not.
struct Dealer {
    /// For each comparison, how many shares come before it, and how many an instance has.
    comparisons: Vec<(usize, usize)>,
    tasks: usize,
}

impl Dealer {
    fn new(plan: &Plan, tasks: u32) -> Self {
        let comparisons = plan.comparisons.iter().scan(0, |before, comparison| {
            let shards = comparison.outline.shards as usize;
            Some((
                std::mem::replace(before, *before + comparison.outline.instances * shards),
                shards,
            ))
        });
        Self { comparisons: comparisons.collect(), tasks: tasks as usize }
    }

    fn task_of(&self, job: Job) -> usize {
        let (before, shards) = self.comparisons[job.comparison];
        (before + job.instance * shards + job.shard.unwrap_or(0) as usize) % self.tasks
    }
}

impl Args {
    /// Submits the tasks that have runs to do, again and again, until none has or `cancel` is set.
    /// Each has `jobs` threads at work.
    pub(super) fn drive(
        &self,
        plan: &Plan,
        jobs: u16,
        folder: &mut Folder,
        ledger: &mut Ledger<'_>,
        cancel: &Cancel,
    ) -> Result<()> {
        folder.outputs.reserve(&[folder::SLURM])?;
        let root = fs::canonicalize(&folder.path).with_context(|| host::name(&folder.path))?;
        let fingerprint = folder.manifest.fingerprint.clone();
        // By this name a later call finds the tasks that this one leaves behind.
        let mark = digest([root.as_os_str().as_encoded_bytes(), fingerprint.short().as_bytes()]);
        let mut queue = Queue::new(format!("ludic-{mark}"), root.join(folder::SLURM));
        let dealer = Dealer::new(plan, self.tasks);
        let (mut before, mut idle_rounds) = (None, 0);
        loop {
            let is_empty = queue.wait(cancel)?;
            folder.merge(ledger)?;
            if !is_empty {
                say(format!(
                    "The tasks go on. `scancel {}` ends them.",
                    queue.selection().join(" ")
                ));
                return Ok(());
            }
            for file in folder::task_files(&root, &fingerprint, "jsonl")? {
                fs::remove_file(&file).with_context(|| host::name(&file))?;
            }
            let missing = ledger.missing();
            idle_rounds = if before == Some(missing.len()) { idle_rounds + 1 } else { 0 };
            if idle_rounds == IDLE_ROUNDS {
                let logs = folder.path.join(folder::SLURM);
                host::warn(format!(
                    "{IDLE_ROUNDS} submissions in a row did no run; their logs are in {}",
                    logs.display()
                ));
            }
            if missing.is_empty() || idle_rounds == IDLE_ROUNDS || cancel.is_cancelled() {
                return Ok(());
            }
            let tasks: BTreeSet<_> = missing.iter().map(|&job| dealer.task_of(job)).collect();
            let id = queue.submit(
                &tasks,
                &self.sbatch_options(plan, jobs),
                &self.command(plan, jobs, &root)?,
            )?;
            let again = if before.replace(missing.len()).is_some() { " again" } else { "" };
            say(format!(
                "Submitted {}{again}, with {}, as job {id}.",
                counted(tasks.len(), "task"),
                counted(missing.len(), "run")
            ));
        }
    }

    /// The user's own come last, and so prevail.
    fn sbatch_options(&self, plan: &Plan, jobs: u16) -> Vec<OsString> {
        let cores = format!("--cpus-per-task={}", jobs.max(plan.most_threads()));
        let partition = self.partition.iter().map(|name| format!("--partition={name}"));
        let time = self.time.iter().map(|time| format!("--time={time}"));
        let own = [cores].into_iter().chain(partition).chain(time);
        own.map(OsString::from).chain(self.options.iter().cloned()).collect()
    }

    /// The script and its arguments. Tasks run a copy of the program, which no build replaces.
    fn command(&self, plan: &Plan, jobs: u16, root: &Path) -> Result<Vec<OsString>> {
        let [script, program] =
            ["task.sh", "program"].map(|name| root.join(folder::SLURM).join(name));
        host::write(&script, |out| Ok(out.write_all(SCRIPT.as_bytes())?))?;
        let mut own = folder::open_program()?;
        host::write(&program, |out| Ok(std::io::copy(&mut own, out).map(drop)?))?;
        fs::set_permissions(&program, own.metadata()?.permissions())
            .with_context(|| host::name(&program))?;
        let mut words = Vec::from([script, std::env::current_dir()?, program, "run".into()]);
        words.extend(plan.file.iter().map(path::absolute).collect::<Result<Vec<_>, _>>()?);
        words.extend(["--out".into(), root.into()]);
        let encoding = host::DISK.encoding().map(host::Encoding::name);
        let options = [format!("--task-of={}", self.tasks), format!("--jobs={jobs}")]
            .into_iter()
            .chain(encoding.map(|name| format!("--task-encoding={name}")));
        Ok(words.into_iter().map(PathBuf::into_os_string).chain(options.map(Into::into)).collect())
    }
}
