//! `ludic run` and `ludic report`, which are the lab's.

use anyhow::Result;
use lab::command::{End, Frontend, ReportArgs, RunArgs};
use workbench::experiments::registry;

use crate::args::Common;
use crate::exit::Exit;

pub(super) const RUN_HELP: &str = "\
Without a file it compares the algorithms of all five games. Limits and seeds are set in the file.

Exit codes: 0 done, 1 a check failed or a run panicked, 2 a bad file, 3 runs are left to do.

Example: ludic run --dry-run";

pub(super) const REPORT_HELP: &str = "Example: ludic run --out compare && ludic report compare";

pub(super) fn run(args: &RunArgs, common: &Common) -> Result<Exit> {
    args.run(&registry(), &frontend(common)).map(exit)
}

pub(super) fn report(args: &ReportArgs, common: &Common) -> Result<Exit> {
    args.run(&frontend(common)).map(exit)
}

fn frontend(common: &Common) -> Frontend {
    let is_limited = common.time_limit.is_some()
        || common.node_limit.is_some()
        || common.memory_limit != search_core::Limits::new().memory();
    if is_limited || common.seed.is_some() {
        host::warn("limits and seeds on the command line are ignored: set them in the experiment");
    }
    Frontend { json: common.json, jobs: common.threads, ..Frontend::default() }
}

fn exit(end: End) -> Exit {
    match end {
        End::Done => Exit::Answered,
        End::Failed => Exit::ThereIsNone,
        End::Unfinished => Exit::Unfinished,
    }
}
