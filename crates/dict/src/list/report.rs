//! What reading a word list left out, and what it guessed.

use std::fmt;
use std::mem::discriminant;

use crate::Reject;

/// What reading a word list left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListReport {
    /// How many entries were skipped.
    pub skipped: usize,
    /// Why: each kind of reason once, in the order of their first lines.
    pub reasons: Vec<Skipped>,
    /// How many entries repeated a word, perhaps in another case.
    pub duplicates: usize,
    /// How many lines had more than their word: a frequency or a definition, say.
    pub annotated: usize,
    /// What else was left out or guessed, which the list's owner should be told.
    pub notes: Vec<ListNote>,
}

/// The entries of a word list that were skipped for one kind of reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// How many there were.
    pub count: usize,
    /// The line of the first, from 1. In JSON it is the number of the entry.
    pub line: usize,
    /// The first 64 characters of the first.
    pub text: String,
    /// What is wrong with the first.
    pub reason: Reject,
}

impl ListReport {
    pub(super) fn skip(&mut self, line: usize, text: &str, reason: Reject) {
        self.skipped += 1;
        let is_alike = |seen: &&mut Skipped| discriminant(&seen.reason) == discriminant(&reason);
        if let Some(seen) = self.reasons.iter_mut().find(is_alike) {
            seen.count += 1;
        } else {
            let text = text.chars().take(64).collect();
            self.reasons.push(Skipped { count: 1, line, text, reason });
        }
    }
}

/// Something that the reader of a word list left out or guessed. It displays as a sentence that
/// names the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListNote {
    /// Words have Hunspell's affix flags, which are not applied.
    Affixes,
    /// Lines have further words after their first. This is the first such line.
    FirstOfLine(usize),
    /// A table has several columns of text and none is named as the words. This one, from 1, was
    /// taken.
    Column(usize),
    /// Lines hold several words between commas or the like, and all were taken.
    EveryCell,
    /// A quoted cell that begins on this line runs over several.
    LongCell(usize),
    /// The words are this part of a JSON document, and the rest was left out.
    JsonPart(String),
}

impl fmt::Display for ListNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Affixes => f.write_str(
                "Hunspell's affixes are not applied, so inflected forms are missing: \
                 expand the list first, as with `unmunch`",
            ),
            Self::FirstOfLine(line) => write!(
                f,
                "only the first word of each line was taken, though line {line} has more: \
                 if those are words too, put one on each line"
            ),
            Self::Column(column) => write!(
                f,
                "only {} of each line was taken: if the words are in another column, \
                 name it `word` in a first line",
                if *column == 1 { "the first cell".into() } else { format!("cell {column}") }
            ),
            Self::EveryCell => f.write_str(
                "every cell was taken as a word: if only one column holds words, \
                 name it `word` in a first line",
            ),
            Self::LongCell(line) => write!(
                f,
                "a quoted cell runs on from line {line} over the next: \
                 if those lines hold words, close its quote"
            ),
            Self::JsonPart(part) => write!(
                f,
                "the words were taken from {part} of the JSON: \
                 if they are elsewhere, give them as a plain array"
            ),
        }
    }
}
