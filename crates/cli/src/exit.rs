//! Exit codes, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use search_core::Status;

/// For a file of inputs, the greatest of its lines' exits counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Answered,
    ThereIsNone,
    Unfinished,
    BadInput,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Answered,
            Status::Unsolvable => Self::ThereIsNone,
            Status::Stopped | Status::GaveUp => Self::Unfinished,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Answered => 0,
            Exit::ThereIsNone => 1,
            Exit::BadInput => 2,
            Exit::Unfinished => 3,
        })
    }
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let from_json =
        error.downcast_ref::<serde_json::Error>().and_then(serde_json::Error::io_error_kind);
    error.downcast_ref::<io::Error>().map(io::Error::kind).or(from_json)
        == Some(io::ErrorKind::BrokenPipe)
}

/// Writes a line on standard error. If that is closed, there is nowhere to say so.
pub(crate) fn tell(kind: &str, message: impl Display) {
    drop(writeln!(io::stderr(), "{kind}: {message}"));
}
