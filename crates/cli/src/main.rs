//! The `ludic` command.

mod args;
mod batch;
mod commands;
mod draw;
mod exit;
mod play;
mod progress;
mod session;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use args::Common;
use commands::Command;
use exit::Exit;
use session::Session;

/// Solves five games by their textbook methods and by their fast ones.
#[derive(Parser)]
#[command(name = "ludic", version, term_width = 0, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

const AFTER_HELP: &str = "\
Exit codes: 0 answered, 1 proven that there is none, 2 bad input, 3 stopped or gave up.

Examples:
  ludic wordament solve pyeo/sapa/hytr/coeh
  ludic nqueens compare 4 --first 2,1 --trace
  ludic gomoku play";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = args::shield_suffix_tiles(std::env::args_os());
    let wants_json = arguments.iter().any(|argument| argument == "--json");
    let message = match Cli::try_parse_from(arguments).map(run) {
        Ok(Ok(exit)) => return exit.into(),
        Ok(Err(error)) if exit::is_closed_pipe(&error) => return Exit::Answered.into(),
        Ok(Err(error)) => {
            exit::tell("error", format_args!("{error:#}"));
            format!("{error:#}")
        }
        Err(usage) if wants_json && usage.use_stderr() => {
            drop(usage.print());
            usage
                .to_string()
                .trim_start_matches("error: ")
                .split("\n\n")
                .next()
                .unwrap_or_default()
                .to_owned()
        }
        Err(usage) => usage.exit(),
    };
    if wants_json {
        drop(writeln!(
            io::stdout(),
            "{}",
            serde_json::json!({ "status": "invalid", "error": message })
        ));
    }
    Exit::BadInput.into()
}

fn run(cli: Cli) -> anyhow::Result<Exit> {
    let mut session = Session::start(cli.common)?;
    let exit = cli.command.run(&mut session);
    session.out.flush()?;
    exit.inspect(|_| session.warn_of_unwritten_pictures())
}
