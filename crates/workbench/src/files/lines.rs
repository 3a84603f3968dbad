//! Streaming a file of inputs, one a line.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{decode, name, open};

/// A file is read this many bytes at a time, which is also the longest line.
const BLOCK: usize = 1 << 20;

/// One input.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its line in the file, from 1.
    pub number: usize,
    /// Its text.
    pub text: &'a str,
}

/// The inputs of a file, a batch at a time. Blank lines and `#` comments are no inputs.
pub struct Lines {
    name: String,
    source: Box<dyn Read>,
    /// Bytes after the last whole line.
    pending: Vec<u8>,
    text: String,
    latest_number: usize,
    ended_in_cr: bool,
}

impl Lines {
    /// Opens the file.
    pub fn open(path: &Path) -> Result<Self> {
        let source = Box::new(decode::reader(open(path)?).with_context(|| name(path))?);
        Ok(Self {
            name: name(path),
            source,
            pending: Vec::new(),
            text: String::new(),
            latest_number: 0,
            ended_in_cr: false,
        })
    }

    /// The inputs that can be had without waiting for more, or `None` at the end of the file.
    pub fn next_batch(&mut self) -> Result<Option<Vec<Line<'_>>>> {
        let whole = self
            .read_whole_lines()
            .with_context(|| format!("{}, line {}", self.name, self.latest_number + 1))?;
        if whole.is_empty() {
            return Ok(None);
        }
        // A CRLF can be split between two reads.
        let skipped = usize::from(self.ended_in_cr && whole[0] == b'\n');
        self.ended_in_cr = whole.ends_with(b"\r");
        let text = decode::text(&whole[skipped..]).with_context(|| self.name.clone())?;
        self.text.clear();
        self.text.push_str(&text);
        if self.text.contains('\r') {
            self.text = self.text.replace("\r\n", "\n").replace('\r', "\n");
        }
        // Spreadsheets put quotes around cells, and no notation has a use for them.
        if self.text.contains('"') {
            self.text = self.text.replace('"', " ");
        }

        let lines = self.text.split_terminator('\n').map(|text| {
            self.latest_number += 1;
            Line { number: self.latest_number, text }
        });
        let is_input = |line: &Line<'_>| {
            line.text.starts_with(|c: char| c.is_ascii_alphanumeric())
                || search_core::notation::tokens(line.text).next().is_some()
        };
        Ok(Some(lines.filter(is_input).collect()))
    }

    fn read_whole_lines(&mut self) -> Result<Vec<u8>> {
        loop {
            let start = self.pending.len();
            ensure!(start <= BLOCK, "the line is longer than 1 MB");
            self.pending.resize(start + BLOCK, 0);
            let read = self.source.read(&mut self.pending[start..]);
            self.pending.truncate(start + *read.as_ref().unwrap_or(&0));
            let end = match read {
                Ok(0) => Some(start),
                Ok(_) => self
                    .pending
                    .iter()
                    .rposition(|byte| b"\r\n".contains(byte))
                    .map(|last| last + 1),
                Err(error) if error.kind() == ErrorKind::Interrupted => None,
                Err(error) => return Err(error.into()),
            };
            if let Some(end) = end {
                return Ok(self.pending.drain(..end).collect());
            }
        }
    }
}

impl std::fmt::Debug for Lines {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lines").field("name", &self.name).finish_non_exhaustive()
    }
}
