//! `cargo xtask`: experiments and upkeep.

mod english;
mod experiment;
mod gomoku;
mod run;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Experiments and upkeep for Ludic.
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    after_help = "Exit codes: 0 done, 1 a check failed, 2 a bad file."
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
    /// Run an experiment, print its comparisons, and write results.jsonl and results.csv
    Run(run::Args),
    /// Compile the embedded English dictionary from SCOWL
    English(english::Args),
    /// Fit the weights of the Gomoku engine to its own games
    Gomoku(gomoku::Args),
}

fn main() -> ExitCode {
    let Cli { command, verbose } = Cli::parse();
    workbench::logging::start(verbose);
    let (messages, code) = match match command {
        Command::Run(args) => run::run(&args),
        Command::English(args) => english::run(&args),
        Command::Gomoku(args) => gomoku::run(args),
    } {
        Ok(faults) if faults.is_empty() => return ExitCode::SUCCESS,
        Ok(faults) => (faults, 1),
        Err(error) => (vec![format!("{error:#}")], 2),
    };
    for message in messages {
        drop(writeln!(io::stderr(), "error: {message}"));
    }
    ExitCode::from(code)
}

/// What a command's checks found wrong.
type Faults = Vec<String>;

/// The path of a file of the checkout, relative to the current folder if it lies within that.
fn in_checkout(path: impl AsRef<Path>) -> std::path::PathBuf {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    let whole = manifest.parent().unwrap_or(manifest).join(path);
    let relative = std::env::current_dir()
        .ok()
        .and_then(|here| Some(whole.strip_prefix(here).ok()?.to_owned()));
    relative.unwrap_or(whole)
}
