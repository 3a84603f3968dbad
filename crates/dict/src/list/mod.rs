//! Reading word lists as people have them.

mod json;
mod lines;
mod report;
mod table;

use std::borrow::Cow;
use std::str::FromStr;

pub use lines::hunspell_encoding;
pub use report::{ListNote, ListReport, Skipped};

use crate::spelling::strip_accents;
use crate::{Builder, Dictionary, Error, Reject, fold};

/// How to read a word list. By default every word is kept, with its accents.
///
/// ```
/// use dict::{Dictionary, ListOptions};
///
/// let options = ListOptions::new().with_names(false).with_accents(false);
/// let (dictionary, report) = Dictionary::from_list_with("café\nParis\n", options)?;
/// assert!(dictionary.words().eq(["cafe"]));
/// assert_eq!(report.skipped, 1);
/// # Ok::<(), dict::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListOptions {
    names: bool,
    accents: bool,
    frequencies: bool,
}

impl ListOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { names: true, accents: true, frequencies: false }
    }

    /// Whether to keep entries that hold a capital. In an English list those are proper names and
    /// abbreviations, but in a German one they are all the nouns.
    #[must_use]
    pub const fn with_names(self, names: bool) -> Self {
        Self { names, ..self }
    }

    /// Whether to keep accents. If not, `é` is read as `e`, `ł` as `l`, `œ` as `oe` and `ß` as `ss`.
    #[must_use]
    pub const fn with_accents(self, accents: bool) -> Self {
        Self { accents, ..self }
    }

    /// Whether the number beside each word says how often it is used. The words then get a
    /// [rarity](Dictionary::rarity) by their rank, on the scale of the English list: the 40,000
    /// most frequent are common.
    #[must_use]
    pub const fn with_frequencies(self, frequencies: bool) -> Self {
        Self { frequencies, ..self }
    }
}

impl Default for ListOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl Dictionary {
    /// Reads a list of words in any order and case: one a line, a table (CSV or the like), JSON, or
    /// the stems of a Hunspell `.dic` file.
    ///
    /// A BOM, any line ends, blank lines, `#` comments, a title and quotes around a word are taken
    /// in stride. A number before a word is dropped, as is a definition after it. A list of a
    /// single line is split into words. The report counts the entries that are no words, and notes
    /// what was guessed.
    ///
    /// # Errors
    /// If no word is left, there are too many, or the list is broken JSON.
    pub fn from_list(text: &str) -> Result<(Self, ListReport), Error> {
        Self::from_list_with(text, ListOptions::new())
    }

    /// As [`from_list`](Self::from_list), with options.
    ///
    /// # Errors
    /// As for `from_list`, and if frequencies are asked for and there are none.
    pub fn from_list_with(text: &str, options: ListOptions) -> Result<(Self, ListReport), Error> {
        let ranks = options.frequencies.then(|| Ranks::of(text)).transpose()?;
        let (mut builder, mut report, mut kept) = (Builder::new(), ListReport::default(), 0);
        let notes = read(text, &mut |entry| {
            let rarity = ranks.as_ref().map_or(0, |ranks| ranks.rarity(entry.number));
            let word = entry.word.and_then(|word| options.spell(word));
            match word.and_then(|word| builder.insert_with_rarity(&word, rarity)) {
                Ok(()) => {
                    kept += 1;
                    report.annotated += usize::from(entry.is_annotated);
                }
                Err(reason) => report.skip(entry.line, entry.text, reason),
            }
        })?;
        let dictionary = builder.build()?;
        report.duplicates = kept - dictionary.word_count();
        Ok((dictionary, ListReport { notes, ..report }))
    }
}

/// Reads a list as [`Dictionary::from_list`] does, without the report.
impl FromStr for Dictionary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::from_list(text)?.0)
    }
}

impl ListOptions {
    fn spell(self, word: &str) -> Result<Cow<'_, str>, Reject> {
        if !self.names && word.contains(char::is_uppercase) {
            Err(Reject::Capitalised)
        } else if self.accents {
            Ok(word.into())
        } else {
            Ok(strip_accents(&fold(word)).into())
        }
    }
}

/// How many entries at the head of a list decide how all of it is read.
const SAMPLE: usize = 1000;

/// What a list offers as one word, in whatever format.
#[derive(Clone, Copy)]
struct Entry<'a> {
    line: usize,
    /// What to quote if it is skipped.
    text: &'a str,
    word: Result<&'a str, Reject>,
    /// The number beside the word.
    number: Option<f64>,
    is_annotated: bool,
}

impl<'a> Entry<'a> {
    /// A cell or a string that should be one word and no more.
    fn whole(line: usize, text: &'a str) -> Self {
        let text = text.trim();
        let is_phrase = text.split_once(' ').is_some_and(|(a, b)| is_word(a) && is_word(b));
        let word = if is_phrase { Err(Reject::Phrase) } else { Ok(text) };
        Self { line, text, word, number: None, is_annotated: false }
    }

    fn heading(line: usize, text: &'a str) -> Self {
        Self { line, text, word: Err(Reject::Heading), number: None, is_annotated: false }
    }
}

type Sink<'s> = &'s mut dyn FnMut(Entry<'_>);

/// Hands each entry of `text` to `sink`.
fn read(text: &str, sink: Sink<'_>) -> Result<Vec<ListNote>, Error> {
    let text = text.trim_start_matches('\u{feff}');
    match json::find(text) {
        Some(document) => json::read(document, sink),
        None => Ok(lines::read(text, sink)),
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(crate::is_letter)
}

fn number(field: &str) -> Option<f64> {
    field.starts_with(|c: char| c.is_ascii_digit()).then(|| field.parse().ok())?
}

/// How surely a column or a field of this name holds the words: the lower, the surer.
fn rank_as_words(name: &str) -> Option<usize> {
    const NAMES: [&str; 17] = [
        "word",
        "words",
        "headword",
        "wort",
        "mot",
        "palabra",
        "parola",
        "palavra",
        "woord",
        "słowo",
        "слово",
        "spelling",
        "lemma",
        "term",
        "token",
        "entry",
        "text",
    ];
    let name = fold(name.trim());
    NAMES.iter().position(|&known| known == name)
}

fn names_frequency(name: &str) -> bool {
    let name = fold(name);
    ["freq", "count", "occurrences"].iter().any(|known| name.trim().starts_with(known))
}

/// The frequencies of a list, from the highest down.
struct Ranks(Vec<f64>);

impl Ranks {
    /// Each rarity, with about as many words as the English list has up to it.
    const SCALE: [(u8, usize); 5] =
        [(10, 4_000), (20, 12_000), (35, 40_000), (50, 65_000), (70, 120_000)];
    const RAREST: u8 = 80;

    fn of(text: &str) -> Result<Self, Error> {
        let mut numbers = Vec::new();
        read(text, &mut |entry| numbers.extend(entry.number))?;
        numbers.sort_unstable_by(|a, b| b.total_cmp(a));
        if numbers.is_empty() { Err(Error::NoFrequencies) } else { Ok(Self(numbers)) }
    }

    /// Words of equal frequency share the last of their ranks, so a long tail of ones stays rare.
    fn rarity(&self, frequency: Option<f64>) -> u8 {
        frequency.map_or(0, |frequency| {
            let rank = self.0.partition_point(|&other| other >= frequency);
            let level = Self::SCALE.iter().find(|&&(_, words)| rank <= words);
            level.map_or(Self::RAREST, |&(rarity, _)| rarity)
        })
    }
}
