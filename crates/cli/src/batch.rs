//! A file of inputs, one a line: answered on all threads, and printed in order.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use search_core::{Limits, Meter, Runner, Status};
use serde_json::json;
use workbench::files::{self, Line, Lines};

use crate::draw::{self, Draw};
use crate::exit::{self, Exit};
use crate::session::{Options, Session, write_json};

/// Quick lines are bundled into jobs of about this time, so that handing them out costs nothing.
/// Slow lines are a job each, so that they spread evenly and are printed promptly.
const JOB_TIME: Duration = Duration::from_micros(300);
const MAX_LINES_A_JOB: usize = 256;
/// After this many jobs, the time of a line is estimated again.
const JOBS_A_ROUND: usize = 4096;

/// What the lines of one job add to the output.
struct Printed {
    bytes: Vec<u8>,
    exit: Exit,
    errors: Vec<String>,
    /// Whether it got through all its lines before Ctrl-C.
    is_whole: bool,
}

impl Session {
    /// Answers each line of a file as an input of `task`.
    pub(crate) fn answer_each<T: Draw>(
        &mut self,
        path: &Path,
        task: &T,
        algorithm: T::Algorithm,
        limits: &Limits,
        parse: impl Fn(&str) -> Result<T::Instance> + Sync,
    ) -> Result<Exit> {
        self.each_line(
            path,
            || (),
            |(), options, line, out| {
                let instance = parse(line.text)?;
                let finished = options.run(task, &instance, algorithm, limits)?;
                if options.common.json {
                    write_json(out, &finished.record(Some(line.number)))?;
                } else {
                    if let Some(trace) = &finished.trace {
                        writeln!(out, "{}", draw::trace(trace))?;
                    }
                    writeln!(out, "line {}: {}", line.number, draw::summary(task, &finished.run))?;
                }
                Ok(finished.run.status)
            },
        )
    }

    /// Has `answer` write the output of each line, with one `scratch` value for each thread. A line
    /// at which it fails is reported, and the rest still run.
    pub(crate) fn each_line<S: Send>(
        &mut self,
        path: &Path,
        scratch: impl Fn() -> S + Sync,
        answer: impl Fn(&mut S, &Options, Line<'_>, &mut Vec<u8>) -> Result<Status> + Sync,
    ) -> Result<Exit> {
        self.refuse_pictures("a file of inputs")?;
        let Self { options, out } = self;
        let (mut lines, shelf) = (Lines::open(path)?, Shelf(Mutex::default()));
        let (mut worst, mut lines_a_job) = (None, 1);
        while let Some(batch) = lines.next_batch()? {
            let mut left = &batch[..];
            while !left.is_empty() {
                let round;
                (round, left) = left.split_at(left.len().min(JOBS_A_ROUND * lines_a_job));
                let jobs: Vec<_> = round.chunks(lines_a_job).collect();
                let (start, mut written) = (Instant::now(), Ok(()));
                let end = Runner::new(jobs.len()).run(
                    &mut Meter::new(&options.unlimited()),
                    || shelf.borrow(&scratch),
                    |scratch, job, meter| {
                        meter.check()?;
                        let answer = |line: Line<'_>, out: &mut Vec<u8>| {
                            answer(&mut scratch.one[0], options, line, out)
                        };
                        Ok(Printed::of(jobs[job], path, options, answer))
                    },
                    |_, printed| {
                        worst = worst.max(Some(printed.exit));
                        written = out.write_all(&printed.bytes);
                        printed.errors.iter().for_each(|error| exit::tell("error", error));
                        let goes_on = written.is_ok() && printed.is_whole;
                        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                    },
                );
                written.and_then(|()| out.flush())?;
                if end.is_err() || options.cancel.is_cancelled() {
                    return Ok(worst.unwrap_or(Exit::Answered).max(Exit::Unfinished));
                }
                let rounds_a_job = JOB_TIME.div_duration_f64(start.elapsed());
                lines_a_job =
                    ((rounds_a_job * round.len() as f64) as usize).clamp(1, MAX_LINES_A_JOB);
            }
        }
        if worst.is_none() {
            exit::tell("warning", format_args!("{} has no inputs", files::name(path)));
        }
        Ok(worst.unwrap_or(Exit::Answered))
    }
}

impl Printed {
    fn of(
        lines: &[Line<'_>],
        path: &Path,
        options: &Options,
        mut answer: impl FnMut(Line<'_>, &mut Vec<u8>) -> Result<Status>,
    ) -> Self {
        let bytes = Vec::with_capacity(256 * lines.len());
        let mut printed = Self { bytes, exit: Exit::Answered, errors: Vec::new(), is_whole: true };
        for &line in lines {
            let start = printed.bytes.len();
            match answer(line, &mut printed.bytes) {
                // That one input of many has no solution is an answer like any other.
                Ok(Status::Solved | Status::Unsolvable) => {}
                Ok(status) => {
                    printed.exit = printed.exit.max(status.into());
                    if options.cancel.is_cancelled() {
                        return Self { is_whole: false, ..printed };
                    }
                }
                Err(error) => {
                    let error = line.fault(path, &error);
                    printed.bytes.truncate(start);
                    if options.common.json {
                        let json =
                            json!({ "line": line.number, "status": "invalid", "error": error });
                        printed.bytes.extend(format!("{json}\n").bytes());
                    }
                    printed.errors.push(error);
                    printed.exit = Exit::BadInput;
                }
            }
        }
        printed
    }
}

/// Keeps the threads' scratch values from one round to the next.
struct Shelf<S>(Mutex<Vec<S>>);

/// A scratch value that goes back on its shelf when dropped.
struct Borrowed<'a, S> {
    shelf: &'a Shelf<S>,
    one: Vec<S>,
}

impl<S> Shelf<S> {
    fn borrow(&self, make: impl Fn() -> S) -> Borrowed<'_, S> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Borrowed { shelf: self, one: vec![kept.unwrap_or_else(make)] }
    }
}

impl<S> Drop for Borrowed<'_, S> {
    fn drop(&mut self) {
        self.shelf.0.lock().unwrap_or_else(PoisonError::into_inner).append(&mut self.one);
    }
}
