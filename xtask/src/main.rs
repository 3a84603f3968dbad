//! `cargo xtask`: experiments, benchmarks and upkeep.

mod bench;
mod english;
mod gomoku;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use lab::__private::{ReportArgs, RunArgs, TaskArgs, report, run, task};
use lab::End;
use workbench::experiments::registry;

/// Experiments, benchmarks and upkeep for Ludic.
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    after_help = "Exit codes: 0 done, 1 a check failed or a run panicked, 2 a bad file, 3 runs are left to do."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log searches on standard error; twice for root branches too
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    /// Run an experiment, or what is missing of it, and write its results and report.html
    Run(RunArgs),
    /// Write the report of a folder of results again, or compare several folders
    Report(ReportArgs),
    /// Measure the headline figures again, beside any peers
    Bench(bench::Args),
    /// Compile the embedded English dictionary from SCOWL
    English(english::Args),
    /// Fit the weights of the Gomoku engine to its own games
    Gomoku(gomoku::Args),
    /// One task of `run --slurm`
    #[command(hide = true)]
    Task(TaskArgs),
}

fn main() -> ExitCode {
    let Cli { command, verbose } = Cli::parse();
    workbench::logging::start(verbose);
    let end = match command {
        Command::Run(args) => run(&registry(), &args),
        Command::Report(args) => report(&args),
        Command::Bench(args) => bench::run(&args),
        Command::English(args) => english::run(&args).map(End::from),
        Command::Gomoku(args) => gomoku::run(args).map(End::from),
        Command::Task(args) => task(&registry(), &args),
    };
    let (kind, messages, code) = match end {
        Ok(End::Done) => return ExitCode::SUCCESS,
        Ok(End::Failed(faults)) => ("error", faults, 1),
        Err(error) => ("error", vec![format!("{error:#}")], 2),
        Ok(End::Unfinished(rest)) => ("stopped", vec![rest], 3),
    };
    for message in messages {
        say(format_args!("{kind}: {message}"));
    }
    ExitCode::from(code)
}

/// What a command's checks found wrong.
type Faults = Vec<String>;

/// Prints a result. The work is still worth finishing if nobody reads on.
fn print(text: impl Display) {
    drop(writeln!(io::stdout(), "{text}"));
}

/// Tells how the work is going, on standard error.
fn say(text: impl Display) {
    drop(writeln!(io::stderr(), "{text}"));
}

fn warn(text: impl Display) {
    say(format_args!("warning: {text}"));
}

/// The path of a file of the checkout, relative to the current folder if it lies within that.
fn in_checkout(path: impl AsRef<Path>) -> PathBuf {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    let whole = manifest.parent().unwrap_or(manifest).join(path);
    let relative = std::env::current_dir()
        .ok()
        .and_then(|here| Some(whole.strip_prefix(here).ok()?.to_owned()));
    relative.unwrap_or(whole)
}
