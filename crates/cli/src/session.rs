//! Running a task as the common options say, and printing what comes of it.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use search_core::{Cancel, Limits, Step, Trace};
use serde::Serialize;
use workbench::comparison::{Comparison, Row};
use workbench::picture::Picture;
use workbench::task::{Run, Task};

use crate::args::Common;
use crate::draw::{self, Draw};
use crate::exit::{self, Exit};
use crate::progress;

/// The time of a search that is meant to use up its budget.
pub(crate) const THINKING_TIME: Option<Duration> = Some(Duration::from_secs(1));
/// The time of each algorithm in a comparison.
const COMPARING_TIME: Option<Duration> = Some(Duration::from_secs(5));
const TRACE_STEPS: u32 = 200;
/// A tree shows few of these steps, but a solution among them is marked.
const TREE_STEPS: u32 = 20_000;

pub(crate) struct Session {
    pub(crate) options: Options,
    pub(crate) out: BufWriter<Box<dyn Write + Send>>,
}

/// The common options, and the handle that Ctrl-C triggers.
pub(crate) struct Options {
    pub(crate) common: Common,
    pub(crate) cancel: Cancel,
}

/// One run, as it is written in JSON.
#[derive(Serialize)]
pub(crate) struct Record<A> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) algorithm: Option<String>,
    #[serde(flatten)]
    pub(crate) run: Run<A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) trace: Option<Vec<Step>>,
}

pub(crate) fn write_json(mut out: impl Write, value: &impl Serialize) -> Result<()> {
    serde_json::to_writer(&mut out, value)?;
    Ok(out.write_all(b"\n")?)
}

/// A finished run, with what was asked.
pub(crate) struct Finished<'a, T: Task> {
    task: &'a T,
    instance: &'a T::Instance,
    algorithm: T::Algorithm,
    pub(crate) run: Run<T::Answer>,
    pub(crate) trace: Option<Trace>,
}

impl<T: Task> Finished<'_, T> {
    pub(crate) fn record(&self, line: Option<usize>) -> impl Serialize {
        Record {
            line,
            algorithm: Some(self.algorithm.to_string()),
            run: self.run.with(self.task.fields(self.instance, &self.run.answer)),
            trace: self.trace.as_ref().map(Trace::steps),
        }
    }
}

impl Options {
    /// The limits of one search. `default_time` holds unless a time or a node limit is given.
    pub(crate) fn limits(&self, default_time: Option<Duration>) -> Limits {
        let Common { time_limit, node_limit, memory_limit, .. } = self.common;
        let mut limits = self.unlimited().with_memory(memory_limit);
        if let Some(nodes) = node_limit {
            limits = limits.with_nodes(nodes);
        }
        match time_limit.or(default_time.filter(|_| node_limit.is_none())) {
            Some(time) => limits.with_time(time),
            None => limits,
        }
    }

    /// Limits with only the threads and Ctrl-C.
    pub(crate) fn unlimited(&self) -> Limits {
        let limits = Limits::new().with_cancel(&self.cancel);
        self.common
            .threads
            .iter()
            .fold(limits, |limits, &threads| limits.with_threads(threads.into()))
    }

    /// The seed given, or a fresh one of 48 bits, which readers of JSON that use floats keep exact.
    pub(crate) fn seed_or_fresh(&self) -> u64 {
        self.common.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16)
    }

    pub(crate) fn wants_trace(&self) -> bool {
        self.common.trace || self.common.trace_limit.is_some()
    }

    /// The algorithm named, or else the default. A trace needs a textbook one, as does the flag
    /// `textbook_flag` if one was given; the first of those is then the default.
    pub(crate) fn algorithm<T: Draw>(
        &self,
        named: Option<T::Algorithm>,
        textbook_flag: Option<&str>,
    ) -> Result<T::Algorithm> {
        let watching_flag =
            self.wants_trace().then_some("--trace").or(self.common.tree.as_ref().map(|_| "--tree"));
        let Some(flag) = textbook_flag.or(watching_flag) else {
            return Ok(named.unwrap_or_default());
        };
        let Some(&first) = T::ALGORITHMS.iter().find(|&&algorithm| T::is_textbook(algorithm))
        else {
            bail!("{flag} needs a textbook algorithm, and `{} {}` has none", T::GAME, T::QUESTION);
        };
        let algorithm = named.unwrap_or(first);
        ensure!(
            T::is_textbook(algorithm),
            "{flag} needs a textbook algorithm such as {first}, not {algorithm}"
        );
        Ok(algorithm)
    }

    pub(crate) fn run<'a, T: Draw>(
        &self,
        task: &'a T,
        instance: &'a T::Instance,
        algorithm: T::Algorithm,
        limits: &Limits,
    ) -> Result<Finished<'a, T>> {
        let steps = if self.wants_trace() {
            Some(self.common.trace_limit.unwrap_or(TRACE_STEPS))
        } else {
            self.common.tree.as_ref().map(|_| TREE_STEPS)
        };
        let mut trace =
            steps.filter(|_| T::is_textbook(algorithm)).map(|steps| Trace::new(steps as usize));
        let run = task.run(instance, algorithm, limits, trace.as_mut())?;
        Ok(Finished { task, instance, algorithm, run, trace })
    }
}

impl Session {
    pub(crate) fn start(common: Common) -> Result<Self> {
        host::start_logging(common.verbose);
        common.encoding.into_iter().for_each(host::set_encoding);
        if let Some(threads @ 2..) = common.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        let cancel = host::interruption();
        let out: Box<dyn Write + Send> =
            if common.json { Box::new(io::stdout()) } else { Box::new(anstream::stdout()) };
        Ok(Self {
            options: Options { common, cancel },
            out: BufWriter::with_capacity(1 << 16, out),
        })
    }

    /// Answers one input by one algorithm.
    pub(crate) fn answer<T: Draw>(
        &mut self,
        task: &T,
        instance: &T::Instance,
        algorithm: T::Algorithm,
        default_time: Option<Duration>,
    ) -> Result<Exit> {
        let mut finished = progress::with_bar(&self.options.limits(default_time), |limits| {
            self.options.run(task, instance, algorithm, limits)
        })?;
        if let Some((file, trace)) = self.options.common.tree.take().zip(finished.trace.as_ref()) {
            file.save(&format!("{} {}, {algorithm}", T::GAME, T::QUESTION), trace)?;
        }
        finished.trace.take_if(|_| !self.options.wants_trace());
        if self.options.common.json {
            write_json(&mut self.out, &finished.record(None))?;
        } else {
            if let Some(trace) = &finished.trace {
                writeln!(self.out, "{}\n", draw::trace(trace))?;
            }
            writeln!(self.out, "{}\n", task.answer(instance, &finished.run).trim_end())?;
            writeln!(self.out, "{}", draw::footer(algorithm, &finished.run))?;
        }
        self.save_picture(|| task.picture(instance, &finished.run.answer))?;
        Ok(finished.run.status.into())
    }

    /// Writes the file of `--svg`, if one was asked for and `draw` has a picture.
    pub(crate) fn save_picture(&mut self, draw: impl FnOnce() -> Option<Picture>) -> Result<()> {
        let Some(path) = &self.options.common.svg else { return Ok(()) };
        let Some(picture) = draw() else { return Ok(()) };
        picture.save(path)?;
        self.options.common.svg = None;
        Ok(())
    }

    /// Fails if a picture was asked of a command that makes several searches.
    pub(crate) fn refuse_pictures(&self, command: &str) -> Result<()> {
        self.unwritten_pictures()
            .try_for_each(|flag| bail!("{flag} draws one search, so it does not go with {command}"))
    }

    pub(crate) fn warn_of_unwritten_pictures(&self) {
        for flag in self.unwritten_pictures() {
            exit::tell("warning", format_args!("{flag} was not written: there is nothing to draw"));
        }
    }

    fn unwritten_pictures(&self) -> impl Iterator<Item = &'static str> {
        let Common { tree, svg, .. } = &self.options.common;
        tree.iter().map(|_| "--tree").chain(svg.iter().map(|_| "--svg"))
    }

    /// Runs every algorithm on one input, one after another so that their times are undisturbed.
    pub(crate) fn compare<T: Draw>(&mut self, task: &T, instance: &T::Instance) -> Result<Exit> {
        self.refuse_pictures("`compare`")?;
        let limits = self.options.limits(COMPARING_TIME);
        let runs = T::ALGORITHMS
            .iter()
            .map(|&algorithm| self.options.run(task, instance, algorithm, &limits));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        if self.options.common.json {
            runs.iter()
                .try_for_each(|finished| write_json(&mut self.out, &finished.record(None)))?;
            return Ok(Exit::Answered);
        }
        writeln!(self.out, "{}\n", task.instance(instance).trim_end())?;
        for Finished { algorithm, trace, .. } in &runs {
            if let Some(trace) = trace {
                writeln!(self.out, "{algorithm}\n{}\n", draw::trace(trace))?;
            }
        }
        let rows: Vec<_> = runs
            .iter()
            .map(|finished| Row::new(task, instance, finished.algorithm, &finished.run))
            .collect();
        write!(self.out, "{}", Comparison::new(&rows, T::MERIT))?;
        Ok(Exit::Answered)
    }
}
