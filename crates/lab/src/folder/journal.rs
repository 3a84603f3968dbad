//! Files of rows, one JSON object a line, that grow as runs end.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::text::counted;
use anyhow::{Context, Result, bail};
use search_core::__private::Version;
use serde::Deserialize;

use crate::row::Row;

/// No row comes near this many bytes.
const MAX_LINE: u64 = 20_000_000;

/// A file that is open for more rows.
pub(crate) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// The file must be new, or end with a whole line.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        Ok(Self { file: file.with_context(|| cannot_write(path))?, path: path.into() })
    }

    /// Hands the row to the system in one piece, so that it outlives a killed process.
    pub(crate) fn append(&mut self, row: &Row) -> Result<()> {
        let mut line = serde_json::to_vec(row)?;
        line.push(b'\n');
        self.file.write_all(&line).with_context(|| cannot_write(&self.path))
    }

    pub(crate) fn close(self) -> Result<()> {
        self.file.sync_all().with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Replaces the file, whole or not at all.
pub(crate) fn write<'r>(path: &Path, rows: impl IntoIterator<Item = &'r Row>) -> Result<()> {
    host::write(path, |out| {
        rows.into_iter().try_for_each(|row| Ok(writeln!(out, "{}", serde_json::to_string(row)?)?))
    })
}

/// Hands each row to `take`, which says whether it belongs. A missing file has none. Lines that are
/// torn or do not belong are left out, with a warning.
pub(crate) fn read(path: &Path, mut take: impl FnMut(Row) -> bool) -> Result<()> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        file => file.with_context(|| host::name(path))?,
    };
    let mut reader = BufReader::new(host::recoded(file, None));
    let (mut line, mut first_fault, mut faults) = (Vec::new(), None, 0);
    for number in 1.. {
        let place = || format!("{}, line {number}", path.display());
        line.clear();
        match reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).with_context(place)?
            as u64
        {
            0 => break,
            MAX_LINE => bail!("{}: the line is longer than 20 MB", place()),
            _ if line.trim_ascii().is_empty() => continue,
            _ => {}
        }
        let fault = match serde_json::from_slice(&line).map(&mut take) {
            Ok(true) => continue,
            Ok(false) => "is of another experiment",
            Err(_) => {
                refuse_other_version(&line).with_context(place)?;
                "is torn or damaged"
            }
        };
        faults += 1;
        first_fault.get_or_insert_with(|| format!("{} {fault}", place()));
    }
    if let Some(fault) = first_fault {
        host::warn(format!("{fault}; {} left out", counted(faults, "line")));
    }
    Ok(())
}

/// A row of a later release is not damaged, and must not be dropped as if it were.
fn refuse_other_version(line: &[u8]) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        version: serde_json::Number,
    }
    if let Ok(Versioned { version }) = serde_json::from_slice(line) {
        Version::<1>::deserialize(version)?;
    }
    Ok(())
}
