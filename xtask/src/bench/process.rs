//! Running a program to its end, and what that cost.

use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait4::Wait4;

/// A program that has ended well.
pub(super) struct Finished {
    /// Seconds of processor time, the system's for it included.
    pub(super) cpu: f64,
    /// Seconds by the clock.
    pub(super) wall: f64,
    output: File,
}

/// Output goes to a file, as a reader of a pipe would compete for the processor.
pub(super) fn finish(command: &mut Command) -> Result<Finished> {
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let name = command.get_program().to_string_lossy().into_owned();
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let start = Instant::now();
    let ended = command.spawn().with_context(|| format!("cannot start {name}"))?.wait4()?;
    let (wall, usage) = (start.elapsed().as_secs_f64(), ended.rusage);
    ensure!(
        ended.status.success(),
        "{name} ended with {}: {}",
        ended.status,
        read(&errors)?.trim()
    );
    Ok(Finished { cpu: (usage.utime + usage.stime).as_secs_f64(), wall, output })
}

fn read(mut file: &File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Finished {
    /// What it printed.
    pub(super) fn text(&self) -> Result<String> {
        read(&self.output)
    }

    /// Its last line, as JSON.
    pub(super) fn json(&self) -> Result<Value> {
        self.text()?
            .lines()
            .next_back()
            .unwrap_or_default()
            .parse()
            .context("its output is not JSON")
    }
}
