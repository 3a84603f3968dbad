//! `manifest.json`: what a folder's rows are of, and where they were made.

use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result};
use search_core::__private::Version;
use serde::{Deserialize, Serialize};

use crate::comparison::Comparison;
use crate::digest::digest;
use crate::outline::Outline;
use crate::plan::Plan;
use crate::program::Program;
use crate::row::Row;

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    version: Version<1>,
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) commit: String,
    pub(crate) started: String,
    /// The seed of each run's first repeat.
    pub(crate) seed: u64,
    /// Every machine that made rows.
    pub(crate) machines: Vec<Machine>,
    pub(crate) comparisons: Vec<Outline>,
}

/// Digests of all that decides the rows.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    experiment: String,
    instances: String,
    pub(crate) program: String,
}

/// A machine on which runs are done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The model of its processor.
    pub processor: String,
    /// Its operating system and architecture.
    pub system: String,
    /// How many threads were at work on it at once.
    pub(crate) jobs: usize,
    pub(crate) optimised: bool,
}

impl Manifest {
    /// `checkout` is where the program's sources are, if that is known.
    pub(crate) fn new(plan: &Plan, checkout: Option<&Path>) -> Result<Self> {
        let release = || format!("unknown, with ludic-lab {}", env!("CARGO_PKG_VERSION"));
        Ok(Self {
            version: Version,
            name: plan.name.clone(),
            title: plan.title.clone(),
            fingerprint: Fingerprint::new(plan)?,
            commit: checkout.and_then(commit).unwrap_or_else(release),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            seed: plan.seed,
            machines: Vec::new(),
            comparisons: plan
                .comparisons
                .iter()
                .map(|comparison| comparison.outline.clone())
                .collect(),
        })
    }

    /// Whether a row could be one of its comparisons'.
    pub(crate) fn lists(&self, row: &Row) -> bool {
        self.comparisons.get(row.comparison.wrapping_sub(1)).is_some_and(|outline| {
            outline.game == row.game
                && outline.algorithms.contains(&row.algorithm)
                && outline.threads.contains(&row.threads)
        })
    }
}

impl Fingerprint {
    pub(crate) fn new(plan: &Plan) -> Result<Self> {
        let labels = plan.comparisons.iter().flat_map(|comparison| &comparison.labels);
        let mut program = Vec::new();
        open_program()?.read_to_end(&mut program).context("cannot read this program's own file")?;
        let mut programs = vec![program];
        for file in plan.comparisons.iter().flat_map(Comparison::programs).flat_map(Program::files)
        {
            programs.push(std::fs::read(&file).with_context(|| host::name(&file))?);
        }
        let outlines: Vec<_> = plan.comparisons.iter().map(|one| &one.outline).collect();
        let outlined = serde_json::to_string(&(plan.seed, outlines))?;
        Ok(Self {
            experiment: digest([plan.text.as_ref().unwrap_or(&outlined).as_bytes()]),
            instances: digest(
                labels.flat_map(|label| [label.name.as_bytes(), label.digest.as_bytes()]),
            ),
            program: digest(programs.iter().map(Vec::as_slice)),
        })
    }

    /// What has changed since `old`, if anything.
    pub(crate) fn change(&self, old: &Self) -> Option<&'static str> {
        [
            (self.experiment != old.experiment, "the experiment has changed"),
            (self.instances != old.instances, "a dataset or the dictionary has changed"),
            (self.program != old.program, "the program has changed"),
        ]
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
    }

    /// One digest of the three.
    pub(crate) fn short(&self) -> String {
        digest([&self.experiment, &self.instances, &self.program].map(String::as_bytes))
    }
}

/// The file of the running program. On Linux it is that even if a build has since replaced it.
pub(crate) fn open_program() -> Result<std::fs::File> {
    let file = std::fs::File::open("/proc/self/exe")
        .or_else(|_| std::fs::File::open(std::env::current_exe()?));
    file.context("cannot open this program's own file")
}

impl Machine {
    /// This one, with so many threads at work.
    pub fn here(jobs: usize) -> Self {
        let system = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
        let processor = processor().unwrap_or_else(|| "unknown".into());
        Self { processor, system, jobs, optimised: !cfg!(debug_assertions) }
    }
}

fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The checkout's commit, with `-dirty` if files differ from it.
fn commit(checkout: &Path) -> Option<String> {
    let arguments = ["describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"];
    output(Command::new("git").args(arguments).current_dir(checkout))
}

fn processor() -> Option<String> {
    let linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        let line = info.lines().find(|line| line.starts_with("model name"))?;
        Some(line.split_once(':')?.1.trim().to_owned())
    };
    let mac = || output(Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]));
    linux().or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok()).or_else(mac)
}
