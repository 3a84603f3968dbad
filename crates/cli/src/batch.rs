//! A file of inputs, one a line: answered on all threads, and printed in order.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use search_core::{Limit, Limits, Meter, Runner, Status};
use serde_json::json;
use workbench::files::{self, Line, Lines};

use crate::draw::{self, Draw};
use crate::exit::{self, Exit};
use crate::session::{Options, Session, write_json};

/// What one line adds to the output.
struct Printed {
    bytes: Vec<u8>,
    exit: Exit,
    error: Option<String>,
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
        let mut lines = Lines::open(path)?;
        let mut worst = None;
        while let Some(batch) = lines.next_batch()? {
            let job = |scratch: &mut S, place: usize, _: &mut Meter| {
                if options.cancel.is_cancelled() {
                    return Err(Limit::Cancelled);
                }
                let mut bytes = Vec::with_capacity(256);
                Ok(match answer(scratch, options, batch[place], &mut bytes) {
                    // That one input of many has no solution is an answer like any other.
                    Ok(Status::Unsolvable) => Printed { bytes, exit: Exit::Answered, error: None },
                    Ok(status) => Printed { bytes, exit: status.into(), error: None },
                    Err(error) => invalid(options, path, batch[place], &error),
                })
            };
            let mut written = Ok(());
            let end = Runner::new(batch.len()).run(
                &mut Meter::new(&options.unlimited()),
                &scratch,
                job,
                |_, printed| {
                    worst = worst.max(Some(printed.exit));
                    written = out.write_all(&printed.bytes);
                    if let Some(error) = printed.error {
                        exit::tell("error", error);
                    }
                    if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            );
            written.and_then(|()| out.flush())?;
            if end.is_err() {
                return Ok(worst.unwrap_or(Exit::Answered).max(Exit::Unfinished));
            }
        }
        if worst.is_none() {
            exit::tell("warning", format_args!("{} has no inputs", files::name(path)));
        }
        Ok(worst.unwrap_or(Exit::Answered))
    }
}

fn invalid(options: &Options, path: &Path, line: Line<'_>, error: &anyhow::Error) -> Printed {
    let error = format!("{}, line {}: {error:#}", files::name(path), line.number);
    let json =
        || format!("{}\n", json!({ "line": line.number, "status": "invalid", "error": error }));
    let bytes = options.common.json.then(json).unwrap_or_default().into_bytes();
    Printed { bytes, exit: Exit::BadInput, error: Some(error) }
}
