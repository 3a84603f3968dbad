#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error here is a message for the user")]

mod decode;
mod files;
mod lines;
mod memory;
mod stored;
#[cfg(feature = "system")]
mod system;

pub use decode::{Encoding, encoding_named, recoded};
pub use files::{Files, MAX_FILE, name, stem};
pub use lines::{Line, Lines};
pub use memory::Memory;
pub use stored::{parse_ron, to_ron};
#[cfg(feature = "system")]
pub use system::*;
