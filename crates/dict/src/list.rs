//! Reading word lists as people have them.

use crate::{Builder, Dictionary, Error, Reject};

/// What reading a word list left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListReport {
    /// How many entries were skipped because they are not words.
    pub skipped: usize,
    /// The first of them.
    pub first_skipped: Option<Skipped>,
    /// How many lines went on after their word, with a frequency or a definition, say.
    pub annotated: usize,
}

/// An entry of a word list that is not a word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its line, from 1.
    pub line: usize,
    /// Its first 64 characters.
    pub text: String,
    /// What is wrong with it.
    pub reason: Reject,
}

impl Dictionary {
    /// Reads a list with one word a line, in any order and case.
    ///
    /// A BOM, any line ends, blank lines, `#` comments and quotes around a word are taken in
    /// stride. Whatever follows a word after a space, tab, comma, semicolon or `/` is dropped, so
    /// frequency lists, CSV and Hunspell files work. A list of a single line is split into words.
    ///
    /// # Errors
    /// If no word is left, or there are too many.
    pub fn from_list(text: &str) -> Result<(Self, ListReport), Error> {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let entries = (1..)
            .zip(lines.map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let words_a_line = if entries.clone().nth(1).is_none() { usize::MAX } else { 1 };

        let (mut builder, mut report) = (Builder::new(), ListReport::default());
        for (line, entry) in entries {
            let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
            let mut fields = entry.split(is_separator).filter(|field| !field.is_empty());
            for field in fields.by_ref().take(words_a_line) {
                let word = field.split('/').next().unwrap_or(field).trim_matches('"');
                if let Err(reason) = builder.insert(word) {
                    report.skipped += 1;
                    let text = field.chars().take(64).collect();
                    report.first_skipped.get_or_insert(Skipped { line, text, reason });
                }
            }
            report.annotated += usize::from(fields.next().is_some());
        }
        Ok((builder.build()?, report))
    }
}
