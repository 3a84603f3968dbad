//! Every file that the programs read or write. Errors name the file, and `-` is standard input.

mod words;

use std::path::Path;

use anyhow::Result;
use host::DISK;
pub use host::{Line, name, parse_ron, stem, write};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use words::{describe_skipped, read_dictionary, read_word_list};

/// Reads a whole file of at most 16 MB.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    DISK.read_bytes(path, host::MAX_FILE)
}

/// Reads a text file.
pub fn read_text(path: &Path) -> Result<String> {
    DISK.read_text(path)
}

/// As [`read_text`], for a file of at most `limit` bytes.
pub fn read_long_text(path: &Path, limit: u64) -> Result<String> {
    DISK.decode(DISK.read_bytes(path, limit)?, path, None)
}

/// Reads a RON file.
pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T> {
    DISK.read_ron(path)
}

/// Writes a RON file, whole or not at all, that [`read_ron`] reads.
pub fn write_ron(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, |out| Ok(out.write_all(host::to_ron(value)?.as_bytes())?))
}

/// Drops a byte order mark, and recodes UTF-16.
pub fn decoded(source: impl std::io::Read) -> std::io::Result<impl std::io::Read> {
    Ok(host::recoded(source, None))
}

/// Files of inputs.
#[derive(Debug)]
pub struct Lines;

impl Lines {
    /// Opens the file.
    pub fn open(path: &Path) -> Result<host::Lines<'static>> {
        DISK.lines(path)
    }
}
