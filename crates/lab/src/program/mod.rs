//! Outside programs as algorithms. A run is one process, which reads a line of JSON and prints one.

mod process;
mod tree;

use std::fmt;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use search_core::{Limit, Limits, Stats, Status};
use serde::Deserialize;
use serde_json::Value;

use crate::experiment::DEFAULT_TIME;
use crate::row::{Ending, Row};
use crate::{Measures, figure, measures};
use process::{Cutoff, Finished};

/// The most characters of a program's own words in a row's error.
const QUOTED: usize = 300;

/// A program, as an experiment names it.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Program {
    pub(crate) name: String,
    command: Vec<String>,
    /// Its working folder.
    #[serde(skip)]
    folder: PathBuf,
}

/// The fields of a program's line that mean the same for every question.
#[derive(Deserialize)]
struct Reply {
    status: Status,
    proven: Option<bool>,
    limit: Option<Limit>,
    stats: Option<Stats>,
}

impl Program {
    /// The program of an experiment in `folder`.
    pub(crate) fn within(self, folder: &Path) -> Result<Self> {
        ensure!(!self.name.trim().is_empty(), "a program needs a name");
        ensure!(!self.command.is_empty(), "the `command` of {} is empty", self.name);
        Ok(Self { folder: path::absolute(folder.join("."))?, ..self })
    }

    /// The files that its command names, such as its script. Its rows are as old as they are.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.command.iter().map(|word| self.folder.join(word)).filter(|path| path.is_file())
    }

    /// Runs it on `input`, and fills in all of the row but the measures. Gives the status and the
    /// fields of its answer, if it came to one within the limits.
    pub(crate) fn run(
        &self,
        input: String,
        limits: &Limits,
        row: &mut Row,
    ) -> Option<(Status, Value)> {
        row.unmeasured = figure::besides_time();
        self.answer(input, limits, row).unwrap_or_else(|fault| {
            row.fail(Ending::Panicked, format!("{fault:#}"));
            None
        })
    }

    fn answer(
        &self,
        input: String,
        limits: &Limits,
        row: &mut Row,
    ) -> Result<Option<(Status, Value)>> {
        let finished = process::run(&mut self.command(), input, limits)
            .with_context(|| format!("cannot run `{}`", self.command[0]))?;
        row.stats.seconds = finished.cpu_time.as_secs_f64();
        if let Some(bytes) = finished.peak_memory {
            row.stats.peak_memory = usize::try_from(bytes).unwrap_or(usize::MAX);
            row.unmeasured.retain(|name| name != "peak_memory");
        }
        if let Some(Cutoff::Limit(limit)) = finished.cutoff {
            (row.status, row.limit) = (Ending::Stopped, Some(limit));
            return Ok(None);
        }

        let (Reply { status, proven, limit, stats }, fields) = reply(&finished)?;
        if let Some(mut stats) = stats {
            (stats.seconds, stats.peak_memory) = (row.stats.seconds, row.stats.peak_memory);
            row.stats = stats;
            row.unmeasured.retain(|name| name == "peak_memory" || fields["stats"][name].is_null());
        }
        if limits.nodes().is_some_and(|nodes| row.stats.expanded > nodes) {
            (row.status, row.limit) = (Ending::Stopped, Some(Limit::Nodes));
            return Ok(None);
        }
        row.status = status.into();
        row.proven = (status == Status::Solved).then_some(proven == Some(true));
        row.limit = limit.filter(|_| status == Status::Stopped);
        Ok(Some((status, fields)))
    }

    fn command(&self) -> Command {
        // Systems differ on the folder from which a relative path starts.
        let name = Path::new(&self.command[0]);
        let is_path = name.components().count() > 1;
        let mut command = Command::new(if is_path { self.folder.join(name) } else { name.into() });
        command.args(&self.command[1..]).current_dir(&self.folder);
        command
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is the command {:?}", self.name, self.command)
    }
}

/// A program cannot be held to a number of nodes, so it always has a time limit.
pub(crate) fn timed(limits: &Limits) -> Limits {
    limits.clone().with_time(limits.time().unwrap_or(DEFAULT_TIME))
}

/// The line that a program reads, with its end.
pub(crate) fn input(name: &str, fields: Measures, seed: u64, limits: &Limits) -> String {
    let limits = measures! {
        "time": limits.time().map(|time| time.as_secs_f64()),
        "nodes": limits.nodes(),
        "memory": limits.memory(),
        "threads": limits.threads(),
    };
    let mut line = measures! { "name": name };
    line.extend(fields);
    line.extend(measures! { "seed": seed, "limits": limits });
    format!("{}\n", Value::Object(line))
}

/// Reads the last line that looks like a JSON object, so that a program may print other things too.
fn reply(finished: &Finished) -> Result<(Reply, Value)> {
    let Finished { exit, output, errors, cutoff, .. } = finished;
    ensure!(*cutoff != Some(Cutoff::Flood), "it printed more than 16 MB");
    let (output, errors) = (String::from_utf8_lossy(output), String::from_utf8_lossy(errors));
    let read = || {
        let mut lines = output.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let line = lines.rfind(|line| line.starts_with('{'));
        let line = line.with_context(|| format!("it printed no answer{}", last_words(&output)))?;
        ensure!(line != "{", "its answer must be on one line");
        let parse = || {
            let fields: Value = line.parse()?;
            anyhow::Ok((Reply::deserialize(&fields)?, fields))
        };
        parse().map_err(|error| anyhow::anyhow!("its answer cannot be read{}", quote(&error)))
    };
    let reply = read();
    // These are the exit codes of `ludic` itself.
    let is_expected = matches!(
        (exit.code(), reply.as_ref().map(|(reply, _)| reply.status)),
        (Some(0), _)
            | (Some(1), Ok(Status::Unsolvable))
            | (Some(3), Ok(Status::Stopped | Status::GaveUp))
    );
    ensure!(is_expected, "it ended with {exit}{}", last_words(&errors));
    reply
}

fn last_words(text: &str) -> String {
    text.lines().rfind(|line| !line.trim().is_empty()).map(|line| quote(&line)).unwrap_or_default()
}

/// The start of a text after a colon, with nothing in it that a terminal would obey.
fn quote(text: &impl ToString) -> String {
    let text = text.to_string();
    let start = text.trim().chars().filter(|c| !c.is_control()).take(QUOTED);
    format!(": {}", start.collect::<String>())
}
