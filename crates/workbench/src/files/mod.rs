//! Every file that the programs read or write. Errors name the file, and `-` is standard input.

mod decode;
mod lines;
mod words;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use lines::{Line, Lines};
pub use words::{describe_skipped, read_dictionary, read_word_list};

/// The most bytes in a file that is read whole, but for word lists.
const MAX_FILE: u64 = 16_000_000;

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
    decode::whole(&read_at_most(path, limit)?).with_context(|| name(path))
}

/// Reads a RON file. `Some(…)` may be left out, as may the inner brackets of `Variant((…))`.
pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse_ron(path, &read_text(path)?)
}

/// As [`read_ron`], for text that has been read from `path` already.
pub fn parse_ron<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    ron_options().from_str(text).map_err(|error| {
        let ron::error::Position { line, col } = error.span.start;
        let hint = match &error.code {
            ron::Error::NoSuchEnumVariant { expected, found, .. }
            | ron::Error::NoSuchStructField { expected, found, .. } => {
                search_core::__private::suggestion(found, expected)
            }
            _ => String::new(),
        };
        anyhow!("{}: line {line}, column {col}: {}{hint}", name(path), error.code)
    })
}

/// Writes a RON file, whole or not at all, that [`read_ron`] reads.
pub fn write_ron(path: &Path, value: &impl Serialize) -> Result<()> {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    write(path, |out| Ok(writeln!(out, "{}", ron_options().to_string_pretty(value, style)?)?))
}

/// Writes a file whole or not at all, making its folder if need be.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // `File::create_new` gives the usual permissions, where a temporary file would be private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let mut writer = BufWriter::new(file.as_file_mut());
        fill(&mut writer)?;
        writer.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
        file.persist(path).map(drop).map_err(|failed| failed.error.into())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| name(path))?))
}

fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(limit + 1).read_to_end(&mut bytes).with_context(|| name(path))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{}: the file is larger than {} MB",
        name(path),
        limit / 1_000_000
    );
    Ok(bytes)
}
