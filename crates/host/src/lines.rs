//! Streaming a file of inputs, one a line.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{Encoding, Files, decode, name};

/// The longest line. A file is read this many bytes at a time, so only a block's first can be longer.
const BLOCK: usize = 1_000_000;

/// One input.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its line in the file, from 1.
    pub number: usize,
    /// Its text.
    pub text: &'a str,
}

impl Line<'_> {
    /// The message for an `error` in this line of the file at `path`.
    pub fn fault(&self, path: &Path, error: &anyhow::Error) -> String {
        let is_wordy = self.text.trim_start().chars().take(3).all(char::is_alphabetic);
        let hint =
            if self.number == 1 && is_wordy { " (if it is a title, begin it with #)" } else { "" };
        format!("{}, line {}: {error:#}{hint}", name(path), self.number)
    }
}

/// The inputs of a file, a batch at a time. Blank lines and `#` comments are no inputs.
pub struct Lines<'f> {
    files: &'f dyn Files,
    path: PathBuf,
    /// The encoding that was guessed from the first lines that were not UTF-8.
    guess: Option<&'static Encoding>,
    source: Box<dyn Read>,
    block: Vec<u8>,
    /// Bytes after the last whole line.
    pending: Vec<u8>,
    text: String,
    latest_number: usize,
    ended_in_cr: bool,
}

impl<'f> Lines<'f> {
    pub(crate) fn open(files: &'f dyn Files, path: &Path) -> Result<Self> {
        // Lines can be split only once UTF-16 is recoded.
        let source =
            decode::recoded(files.open(path).with_context(|| name(path))?, files.encoding());
        Ok(Self {
            files,
            path: path.into(),
            guess: None,
            source: Box::new(source),
            block: vec![0; BLOCK],
            pending: Vec::new(),
            text: String::new(),
            latest_number: 0,
            ended_in_cr: false,
        })
    }

    /// The inputs that can be had without waiting for more, or `None` at the end of the file.
    pub fn next_batch(&mut self) -> Result<Option<Vec<Line<'_>>>> {
        let mut whole = self
            .read_whole_lines()
            .with_context(|| format!("{}, line {}", name(&self.path), self.latest_number + 1))?;
        if whole.is_empty() {
            return Ok(None);
        }
        // A CRLF can be split between two reads.
        let is_split = self.ended_in_cr && whole[0] == b'\n';
        self.ended_in_cr = whole.ends_with(b"\r");
        whole.drain(..usize::from(is_split));
        let (text, guess) = decode::text(whole, self.guess).with_context(|| name(&self.path))?;
        guess.inspect(|guess| self.files.warn_of_guess(&self.path, guess));
        (self.text, self.guess) = (text, self.guess.or(guess));
        // Spreadsheets put quotes around cells, and no notation but JSON has a use for them.
        if self.text.contains('"') {
            let unquoted = |line: &str| {
                if line.trim_start().starts_with(['{', '[']) {
                    line.into()
                } else {
                    line.replace('"', " ")
                }
            };
            self.text = self.text.split_inclusive('\n').map(unquoted).collect();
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
        let is_end = |byte: &u8| b"\r\n".contains(byte);
        loop {
            let fresh = match self.source.read(&mut self.block) {
                Ok(0) => return Ok(std::mem::take(&mut self.pending)),
                Ok(length) => &self.block[..length],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            let length = self.pending.len() + fresh.iter().position(is_end).unwrap_or(fresh.len());
            ensure!(length <= BLOCK, "the line is longer than 1 MB");
            match fresh.iter().rposition(is_end) {
                Some(last) => {
                    self.pending.extend_from_slice(&fresh[..=last]);
                    return Ok(std::mem::replace(&mut self.pending, fresh[last + 1..].to_vec()));
                }
                None => self.pending.extend_from_slice(fresh),
            }
        }
    }
}

impl std::fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lines").field("path", &self.path).finish_non_exhaustive()
    }
}
