//! What a command answers.

use std::fmt::Display;
use std::io::{self, Write};

use search_core::Status;
use serde::Serialize;

use crate::picture::Picture;

/// An answer, in JSON by `Serialize` and for people by `Display`, with no line end after either.
pub trait Reply: Serialize + Display {
    /// What `--svg` draws.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// How the command ends, if this is its last reply.
    fn exit(&self) -> Exit {
        Exit::Answered
    }
}

/// How a command ends. For a file of inputs, the greatest of its lines' exits counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// It has the answer.
    Answered,
    /// It has proved that there is none.
    ThereIsNone,
    /// It was stopped, or gave up.
    Unfinished,
    /// It refused its input.
    BadInput,
}

impl Exit {
    /// The exit code of the process.
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::ThereIsNone => 1,
            Self::BadInput => 2,
            Self::Unfinished => 3,
        }
    }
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

/// The JSON that stands for a reply where the input was bad.
#[derive(Debug, Serialize)]
#[serde(tag = "status", rename = "invalid")]
pub struct Refusal<'a> {
    /// The place and the cause.
    pub error: &'a str,
}

impl Refusal<'_> {
    /// Prints it, where there is no [`Context`](super::Context) to do so.
    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        super::context::render(out, true, self, &"")
    }
}

/// A reply that is put together from its fields, its text and perhaps its picture.
pub(crate) struct Parts<J, T, P = fn() -> Option<Picture>> {
    fields: J,
    text: T,
    picture: P,
    exit: Exit,
}

impl<J: Serialize, T: Display> Parts<J, T> {
    pub(crate) fn new(fields: J, text: T) -> Self {
        Self { fields, text, picture: || None, exit: Exit::Answered }
    }

    /// `picture` is called only if it is to be written.
    pub(crate) fn with_picture<P: Fn() -> Option<Picture>>(self, picture: P) -> Parts<J, T, P> {
        Parts { fields: self.fields, text: self.text, picture, exit: self.exit }
    }

    pub(crate) fn with_exit(self, exit: impl Into<Exit>) -> Self {
        Self { exit: exit.into(), ..self }
    }
}

impl<J: Serialize, T, P> Serialize for Parts<J, T, P> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields.serialize(serializer)
    }
}

impl<J, T: Display, P> Display for Parts<J, T, P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text.fmt(f)
    }
}

impl<J: Serialize, T: Display, P: Fn() -> Option<Picture>> Reply for Parts<J, T, P> {
    fn picture(&self) -> Option<Picture> {
        (self.picture)()
    }

    fn exit(&self) -> Exit {
        self.exit
    }
}
