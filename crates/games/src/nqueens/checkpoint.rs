//! The checkpoint file of a long count.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use nqueens::{Checkpoint, Counter, Error, Puzzle};
use search_core::{Limits, Report};
use web_time::Instant;

use crate::command::Host;

/// The pause between two writings of a checkpoint is a tenth of the time so far, within these.
const PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(10)];

/// Counts from the checkpoint at `path`, which is returned too, and keeps the file up to date.
pub(super) fn count(
    counter: &Counter,
    puzzle: &Puzzle,
    limits: &Limits,
    host: &dyn Host,
    path: &Path,
) -> Result<(Report<u128>, Option<Checkpoint>)> {
    ensure!(path != "-", "a checkpoint must be a file");
    let refusal = || format!("{} was left as it is", path.display());
    let files = host.files_to_resume();
    let from: Option<Checkpoint> = match files.length(path) {
        None if files.exists(path) => bail!("{} is not a file", path.display()),
        None | Some(0) => None,
        Some(_) => Some(
            files.read_ron(path).context("the checkpoint cannot be read, and was left as it is")?,
        ),
    };
    let write = |checkpoint: &Checkpoint| host.write(path, host::to_ron(checkpoint)?.as_bytes());

    let start = Instant::now();
    let (mut due, mut latest, mut written) = (start, None, Ok(()));
    let report = counter.resume(puzzle, limits, from.as_ref(), |checkpoint| {
        latest = Some(checkpoint.clone());
        if Instant::now() >= due {
            written = write(checkpoint);
            due = Instant::now() + (start.elapsed() / 10).clamp(PAUSES[0], PAUSES[1]);
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let report = match report {
        Err(Error::Checkpoint(error)) => return Err(error).with_context(refusal),
        other => other?,
    };
    written?;
    latest.iter().try_for_each(write)?;
    // A count that is stopped before it looks at the checkpoint cannot vouch for it.
    Ok((report, from.filter(|_| latest.is_some())))
}
