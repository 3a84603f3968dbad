//! The disk, the standard streams and signals. A process has one of each.

mod disk;
mod logging;
mod output;
mod outputs;
mod signals;

use std::fmt::Display;
use std::io::{self, Write};

pub use disk::{DISK, Disk, set_encoding};
pub use logging::start_logging;
pub use output::write;
pub use outputs::{Role, claim_outputs, ensure_not_output, is_standard_output};
pub use signals::{catch_signals, interruption};

/// Writes a line on standard error. If that is closed, there is nowhere to say so.
pub fn tell(kind: &str, message: impl Display) {
    drop(writeln!(io::stderr(), "{kind}: {message}"));
}

/// Tells of something that was dropped or guessed.
pub fn warn(message: impl Display) {
    tell("warning", message);
}
