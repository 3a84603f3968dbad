//! Every file that the programs read or write. Errors name the file, and `-` is standard input.

mod decode;
mod lines;
mod output;
mod stored;
mod words;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use decode::reader as decoded;
pub use lines::{Line, Lines};
pub use output::write;
pub use stored::{parse_ron, read_ron, write_ron};
pub use words::{describe_skipped, read_dictionary, read_word_list};

/// The most bytes in a file that is read whole, but for word lists.
const MAX_FILE: u64 = 16_000_000;

/// The name of a file without its folder and its ending.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// How a file is called in messages.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// Reads a whole file of at most 16 MB.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, MAX_FILE)
}

/// Reads a text file: UTF-8 or UTF-16, or else Windows-1252.
pub fn read_text(path: &Path) -> Result<String> {
    read_long_text(path, MAX_FILE)
}

/// As [`read_text`], for a file of at most `limit` bytes.
pub fn read_long_text(path: &Path, limit: u64) -> Result<String> {
    decode::recoded(read_at_most(path, limit)?).and_then(decode::text).with_context(|| name(path))
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| name(path))?))
}

fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    // The length of a pipe is known only by reading it.
    let known = path.metadata().ok().filter(|_| path != "-").map_or(0, |file| file.len());
    let mut bytes = Vec::new();
    if known <= limit {
        open(path)?.take(limit + 1).read_to_end(&mut bytes).with_context(|| name(path))?;
    }
    let is_within = known.max(bytes.len() as u64) <= limit;
    ensure!(is_within, "{}: the file is larger than {} MB", name(path), limit / 1_000_000);
    Ok(bytes)
}
