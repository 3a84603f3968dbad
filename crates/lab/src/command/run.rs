//! The command `run`.

use std::io::{self, BufWriter};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{End, Frontend, listing, print};
use crate::folder::Outputs;
use crate::plan::Plan;
use crate::run::{self, Order, slurm};
use crate::text::counted;
use crate::{Registry, measures};

/// Run an experiment, or what is missing of it, and write its results and report.html
#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// The experiment, which can run any program that it names [default: the built-in one]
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
    /// Write each comparison's instances as DIR/1.jsonl, DIR/2.jsonl and so on, and run nothing
    #[arg(long, value_name = "DIR", conflicts_with = "dry_run")]
    export: Option<PathBuf>,
    /// Do every run again; the folder's results are moved to earlier/N in it
    #[arg(long)]
    fresh: bool,
    /// Be one of so many tasks of a job array
    #[arg(long, hide = true, requires = "out")]
    task_of: Option<NonZeroU32>,
    /// The encoding that the command which submitted the task was given
    #[arg(long, hide = true, value_parser = host::encoding_named)]
    task_encoding: Option<&'static host::Encoding>,
    #[command(flatten)]
    cluster: slurm::Args,
}

impl RunArgs {
    /// Does what the arguments say.
    pub fn run(&self, registry: &Registry, frontend: &Frontend) -> Result<End> {
        self.run_plan(|path| Plan::open(registry, path), frontend)
    }

    pub(super) fn run_plan(
        &self,
        plan: impl FnOnce(Option<&Path>) -> Result<Plan>,
        frontend: &Frontend,
    ) -> Result<End> {
        self.task_encoding.into_iter().for_each(host::set_encoding);
        let plan = plan(self.experiment.as_deref())?;
        let out = self.out.clone().unwrap_or_else(|| frontend.results.join(&plan.name));
        let jobs = self.jobs.or(frontend.jobs);
        if self.dry_run {
            // Nobody may be reading on, which is no fault.
            drop(listing::write(&plan, frontend.json, BufWriter::new(io::stdout().lock())));
        } else if let Some(folder) = &self.export {
            export(&plan, folder, frontend.json)?;
        } else if let Some(tasks) = self.task_of {
            slurm::task::run(&plan, &out, tasks.get(), jobs.unwrap_or(1).into())?;
        } else {
            let order = Order {
                out: &out,
                jobs,
                fresh: self.fresh,
                checkout: frontend.checkout.as_deref(),
                cluster: self.cluster.slurm.then_some(&self.cluster),
            };
            return frontend.show(&run::run(&plan, &order, &host::interruption())?);
        }
        Ok(End::Done)
    }
}

fn export(plan: &Plan, folder: &Path, json: bool) -> Result<()> {
    let numbered = || (1..).zip(&plan.comparisons);
    let files = numbered()
        .map(|(number, comparison)| Ok((format!("{number}.jsonl"), comparison.export(plan.seed)?)));
    let files = files.collect::<Result<Vec<_>>>()?;
    Outputs::open(folder)?.write(&files)?;
    for ((number, comparison), (name, _)) in numbered().zip(&files) {
        let (file, outline) = (folder.join(name).display().to_string(), &comparison.outline);
        if json {
            let fields =
                measures! { "comparison": number, "file": file, "instances": outline.instances };
            print(serde_json::Value::Object(fields));
        } else {
            let instances = counted(outline.instances, "instance");
            print(format_args!("{file}: {instances} of {}", outline.title));
        }
    }
    Ok(())
}
