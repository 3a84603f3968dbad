//! The commands `run` and `report`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
pub(crate) fn print(text: impl Display) {
    drop(writeln!(io::stdout(), "{text}"));
}

/// Tells how the work is going, on standard error.
pub(crate) fn say(text: impl Display) {
    drop(writeln!(io::stderr(), "{text}"));
}

pub(crate) fn warn(text: impl Display) {
    say(format_args!("warning: {text}"));
}

/// The path of a file of the checkout, relative to the current folder if it lies within that.
pub(crate) fn in_checkout(path: impl AsRef<Path>) -> PathBuf {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    let whole = manifest.ancestors().nth(2).unwrap_or(manifest).join(path);
    let relative = std::env::current_dir()
        .ok()
        .and_then(|here| Some(whole.strip_prefix(here).ok()?.to_owned()));
    relative.unwrap_or(whole)
}
