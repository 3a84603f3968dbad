//! The commands `run` and `report`, as each program that has them mounts them.

mod listing;
mod report;
mod run;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use serde::Serialize;

use crate::Summary;
use crate::plan::Plan;
use crate::text::counted;
pub use report::ReportArgs;
pub use run::RunArgs;

/// What the exit codes mean, for a command's help.
pub const EXIT_CODES: &str =
    "Exit codes: 0 done, 1 a check failed or a run panicked, 2 a bad file, 3 runs are left to do.";

/// How the program that has the commands differs from others.
#[derive(Debug)]
pub struct Frontend {
    /// Where folders of results go by default.
    pub results: PathBuf,
    /// The git checkout of its sources, whose commit a manifest records.
    pub checkout: Option<PathBuf>,
    /// Whether it prints JSON.
    pub json: bool,
    /// How many threads are at work at once, unless `--jobs` says.
    pub jobs: Option<u16>,
}

impl Default for Frontend {
    fn default() -> Self {
        let results = Path::new("target").join("experiments");
        Self { results, checkout: None, json: false, jobs: None }
    }
}

/// How a command ends if its input is good. It has said why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// All is done.
    Done,
    /// A check failed.
    Failed,
    /// Runs are left.
    Unfinished,
}

impl End {
    /// Tells of what some checks found wrong, if anything.
    pub fn after(faults: &[String]) -> Self {
        for fault in faults {
            host::tell("error", fault);
        }
        if faults.is_empty() { Self::Done } else { Self::Failed }
    }

    /// Tells of an error, if there is one, and gives the exit code.
    pub fn exit_code(end: Result<Self>) -> ExitCode {
        ExitCode::from(match end {
            Ok(Self::Done) => 0,
            Ok(Self::Failed) => 1,
            Ok(Self::Unfinished) => 3,
            Err(error) => {
                host::tell("error", format_args!("{error:#}"));
                2
            }
        })
    }
}

impl Frontend {
    fn show(&self, summary: &Summary) -> Result<End> {
        #[derive(Serialize)]
        struct Reply<'a> {
            status: End,
            #[serde(flatten)]
            summary: &'a Summary,
        }

        if !self.json {
            print(summary);
        }
        summary.warnings().iter().for_each(host::warn);
        let mut status = End::after(summary.faults());
        if status == End::Done && summary.left > 0 {
            let left = counted(summary.left, "run");
            host::tell("stopped", format_args!("{left} left, which the same command will do"));
            status = End::Unfinished;
        }
        if self.json {
            print(serde_json::to_string(&Reply { status, summary })?);
        }
        Ok(status)
    }
}

/// Compares algorithms. Without a command, it does `run`.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true, after_help = EXIT_CODES)]
struct Standalone {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: RunArgs,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(RunArgs),
    Report(ReportArgs),
}

/// The whole of a user's own program. `plan` gets the experiment file, if one is given.
pub(crate) fn main(plan: impl FnOnce(Option<&Path>) -> Result<Plan>) -> ExitCode {
    let Standalone { command, run, json } = Standalone::parse();
    let frontend = Frontend { checkout: Some(".".into()), json, ..Frontend::default() };
    End::exit_code(match command.unwrap_or(Command::Run(run)) {
        Command::Run(args) => args.run_plan(plan, &frontend),
        Command::Report(args) => args.run(&frontend),
    })
}

/// Prints a result. The work is still worth finishing if nobody reads on.
fn print(text: impl Display) {
    drop(writeln!(io::stdout(), "{text}"));
}

/// Tells how the work is going, on standard error.
pub(crate) fn say(text: impl Display) {
    drop(writeln!(io::stderr(), "{text}"));
}
