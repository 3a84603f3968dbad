//! `ludic run` and `ludic report`, which are the lab's.

use anyhow::Result;
use games::command::{Exit, Options};
use games::registry;
use lab::command::{End, Frontend, ReportArgs, RunArgs};

pub(crate) const RUN_HELP: &str = "\
Without a file it compares the algorithms of all five games. Limits and seeds are set in the file.

Exit codes: 0 done, 1 a check failed or a run panicked, 2 a bad file, 3 runs are left to do.

Example: ludic run --dry-run";

pub(crate) const REPORT_HELP: &str = "Example: ludic run --out compare && ludic report compare";

pub(crate) fn run(args: &RunArgs, options: &Options) -> Result<Exit> {
    args.run(&registry(), &frontend(options)).map(exit)
}

pub(crate) fn report(args: &ReportArgs, options: &Options) -> Result<Exit> {
    args.run(&frontend(options)).map(exit)
}

fn frontend(options: &Options) -> Frontend {
    let is_limited = options.time_limit.is_some()
        || options.node_limit.is_some()
        || options.memory_limit.is_some();
    if is_limited || options.seed.is_some() {
        host::warn("limits and seeds on the command line are ignored: set them in the experiment");
    }
    Frontend { json: options.json, jobs: options.threads, ..Frontend::default() }
}

fn exit(end: End) -> Exit {
    match end {
        End::Done => Exit::Answered,
        End::Failed => Exit::ThereIsNone,
        End::Unfinished => Exit::Unfinished,
    }
}
