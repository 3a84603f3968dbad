//! Running a process within limits of time, memory and output, and what it cost.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use search_core::{Limit, Limits};
use wait4::Wait4;

use super::tree::Tree;

const MAX_OUTPUT: usize = 16_000_000;
/// So much is kept of the end of standard error.
const KEPT_ERRORS: usize = 4096;
/// The pause between two looks at a process is a tenth of its age, within these.
const PAUSES: [Duration; 2] = [Duration::from_millis(1), Duration::from_millis(25)];
/// How long a pipe is still read once the process has ended. One that escaped may hold it open.
const DRAINING: Duration = Duration::from_secs(2);

/// A process that has ended, and its children with it.
pub(super) struct Finished {
    pub(super) exit: ExitStatus,
    /// Why it was ended, if it did not end by itself within the limits.
    pub(super) cutoff: Option<Cutoff>,
    pub(super) output: Vec<u8>,
    /// The end of its standard error.
    pub(super) errors: Vec<u8>,
    pub(super) cpu_time: Duration,
    /// In bytes. It is unknown for a small process that ended before it was looked at.
    pub(super) peak_memory: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cutoff {
    Limit(Limit),
    /// It printed too much.
    Flood,
}

pub(super) fn run(command: &mut Command, input: String, limits: &Limits) -> io::Result<Finished> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, mut tree) = Tree::spawn(command)?;
    let start = Instant::now();
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");
    // A program need not read its input.
    thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
    let output = Capture::new(stdout.take(MAX_OUTPUT as u64 + 1), usize::MAX)?;
    let errors = Capture::new(stderr, KEPT_ERRORS)?;
    let (sender, ended) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(child.wait4())))?;

    let is_too_large = |bytes: u64| bytes > limits.memory() as u64;
    let mut cutoff = None;
    let end = loop {
        let age = start.elapsed();
        match ended.recv_timeout((age / 10).clamp(PAUSES[0], PAUSES[1])) {
            Ok(end) => break end?,
            Err(RecvTimeoutError::Timeout) => tree.sample(),
            Err(lost) => return Err(io::Error::other(lost)),
        }
        let causes = [
            (limits.is_cancelled(), Cutoff::Limit(Limit::Cancelled)),
            (output.len() > MAX_OUTPUT, Cutoff::Flood),
            (is_too_large(tree.sampled_peak()), Cutoff::Limit(Limit::Memory)),
            (limits.time().is_some_and(|time| age > time), Cutoff::Limit(Limit::Time)),
        ];
        cutoff = cutoff.or(causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause)));
        if cutoff.is_some() {
            tree.kill();
        }
    };
    tree.kill();

    let (output, errors) = (output.finish(), errors.finish());
    let peak_memory = tree.peak(end.rusage.maxrss);
    let cutoff = cutoff
        .or((output.len() > MAX_OUTPUT).then_some(Cutoff::Flood))
        .or(peak_memory.is_some_and(is_too_large).then_some(Cutoff::Limit(Limit::Memory)));
    let cpu_time = end.rusage.utime + end.rusage.stime + tree.cpu_time_of_killed();
    Ok(Finished { exit: end.status, cutoff, output, errors, cpu_time, peak_memory })
}

/// What comes out of a pipe, which a thread of its own reads so that the writer never waits.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<()>,
}

/// Keeps the last bytes that are written to it.
struct Tail(Arc<Mutex<Vec<u8>>>, usize);

impl Capture {
    fn new(mut pipe: impl Read + Send + 'static, kept: usize) -> io::Result<Self> {
        let (bytes, (sender, closed)) = (Arc::default(), mpsc::channel());
        let mut tail = Tail(Arc::clone(&bytes), kept);
        thread::Builder::new().spawn(move || {
            drop(io::copy(&mut pipe, &mut tail));
            sender.send(())
        })?;
        Ok(Self { bytes, closed })
    }

    fn len(&self) -> usize {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    fn finish(self) -> Vec<u8> {
        self.closed.recv_timeout(DRAINING).unwrap_or_default();
        std::mem::take(&mut self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Tail {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let mut bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        bytes.extend_from_slice(more);
        let surplus = bytes.len().saturating_sub(self.1);
        bytes.drain(..surplus);
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
