#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error here is a message for the user")]
#![allow(missing_docs, reason = "all that is public is hidden")]

mod digest;
mod experiment;
mod figure;
mod folder;
#[doc(hidden)]
pub mod intervals;
mod job;
mod ledger;
mod outline;
mod plan;
mod report;
mod row;
mod run;
#[doc(hidden)]
pub mod text;
mod trial;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What Ludic's own programs use, with no promise of compatibility.
#[doc(hidden)]
pub mod __private {
    pub use crate::folder::Machine;
    pub use crate::report::statistics::{median, significant};
    pub use crate::report::{Args as ReportArgs, run as report};
    pub use crate::run::slurm::task::{Args as TaskArgs, run as task};
    pub use crate::run::{Args as RunArgs, run};
}

/// How a command ends if its input is good.
#[doc(hidden)]
#[derive(Debug)]
pub enum End {
    Done,
    /// With what its checks found wrong.
    Failed(Vec<String>),
    /// With what is left to do.
    Unfinished(String),
}

impl From<Vec<String>> for End {
    fn from(faults: Vec<String>) -> Self {
        if faults.is_empty() { Self::Done } else { Self::Failed(faults) }
    }
}

/// Prints a result. The work is still worth finishing if nobody reads on.
fn print(text: impl Display) {
    drop(writeln!(io::stdout(), "{text}"));
}

/// Tells how the work is going, on standard error.
fn say(text: impl Display) {
    drop(writeln!(io::stderr(), "{text}"));
}

fn warn(text: impl Display) {
    say(format_args!("warning: {text}"));
}

/// The path of a file of the checkout, relative to the current folder if it lies within that.
fn in_checkout(path: impl AsRef<Path>) -> PathBuf {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    let whole = manifest.ancestors().nth(2).unwrap_or(manifest).join(path);
    let relative = std::env::current_dir()
        .ok()
        .and_then(|here| Some(whole.strip_prefix(here).ok()?.to_owned()));
    relative.unwrap_or(whole)
}
