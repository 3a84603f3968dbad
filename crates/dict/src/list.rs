//! Reading word lists as people have them.

use std::borrow::Cow;
use std::mem::discriminant;
use std::str::FromStr;

use crate::spelling::strip_accents;
use crate::{Builder, Dictionary, Error, Reject, fold, is_letter};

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
}

/// The entries of a word list that were skipped for one kind of reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// How many there were.
    pub count: usize,
    /// The line of the first, from 1.
    pub line: usize,
    /// The first 64 characters of the first.
    pub text: String,
    /// What is wrong with the first.
    pub reason: Reject,
}

impl ListReport {
    fn skip(&mut self, line: usize, text: &str, reason: Reject) {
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

impl Dictionary {
    /// Reads a list with one word a line, in any order and case.
    ///
    /// A BOM, any line ends, blank lines, `#` comments and quotes around a word are taken in
    /// stride. A number before a word is dropped, as is whatever follows it after a space, tab,
    /// comma, semicolon or `/`. So frequency lists, glossaries, CSV and Hunspell files work. A list
    /// of a single line is split into words. The report counts the entries that are no words.
    ///
    /// # Errors
    /// If no word is left, or there are too many.
    pub fn from_list(text: &str) -> Result<(Self, ListReport), Error> {
        Self::from_list_with(text, ListOptions::new())
    }

    /// As [`from_list`](Self::from_list), with options.
    ///
    /// # Errors
    /// If no word is left, there are too many, or frequencies are asked for and there are none.
    pub fn from_list_with(text: &str, options: ListOptions) -> Result<(Self, ListReport), Error> {
        let shape = Shape::of(text);
        let ranks = options.frequencies.then(|| Ranks::of(text)).transpose()?;
        let (mut builder, mut report, mut kept) = (Builder::new(), ListReport::default(), 0);
        let mut add = |entry: Entry<'_>| {
            let rarity = ranks.as_ref().map_or(0, |ranks| ranks.rarity(entry.number()));
            let added = shape.word(&entry, options);
            match added.and_then(|word| builder.insert_with_rarity(&word, rarity)) {
                Ok(()) => {
                    kept += 1;
                    report.annotated += usize::from(entry.is_annotated());
                }
                Err(reason) => report.skip(entry.line, entry.text, reason),
            }
        };
        for entry in entries(text).skip(shape.has_count.into()) {
            if shape.is_one_line {
                fields(entry.text).for_each(|word| add(Entry::new(entry.line, word)));
            } else {
                add(entry);
            }
        }
        let dictionary = builder.build()?;
        report.duplicates = kept - dictionary.word_count();
        Ok((dictionary, report))
    }
}

/// Reads a list as [`Dictionary::from_list`] does, without the report.
impl FromStr for Dictionary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::from_list(text)?.0)
    }
}

/// A line that is neither blank nor a comment.
struct Entry<'a> {
    line: usize,
    text: &'a str,
    /// The field before the word, which is a number, or else empty.
    before: &'a str,
    word: &'a str,
    after: &'a str,
}

fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..)
        .zip(lines.map(|line| line.trim_matches(is_separator)))
        .filter(|(_, text)| !text.is_empty() && !text.starts_with('#'))
        .map(|(line, text)| Entry::new(line, text))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|field| !field.is_empty())
}

fn number(field: &str) -> Option<f64> {
    field.starts_with(|c: char| c.is_ascii_digit()).then(|| field.parse().ok())?
}

impl<'a> Entry<'a> {
    fn new(line: usize, text: &'a str) -> Self {
        let split = |text: &'a str| text.split_at(text.find(is_separator).unwrap_or(text.len()));
        let (before, (field, after)) = match split(text) {
            (first, rest) if !rest.is_empty() && number(first).is_some() => {
                (first, split(rest.trim_start_matches(is_separator)))
            }
            unnumbered => ("", unnumbered),
        };
        let flags = field.bytes().position(|byte| byte == b'/').unwrap_or(field.len());
        Self { line, text, before, word: &field[..flags], after }
    }

    fn is_annotated(&self) -> bool {
        !self.before.is_empty() || !self.after.is_empty()
    }

    /// The first number after the word, or else the one before it.
    fn number(&self) -> Option<f64> {
        fields(self.after).chain([self.before]).find_map(number)
    }

    /// What follows the word in the same cell of a table, if that begins with a space and a letter.
    fn more_words(&self) -> Option<&'a str> {
        let rest = self.after.strip_prefix(' ').filter(|rest| rest.starts_with(is_letter))?;
        rest.split(['\t', ',', ';', '"', '/']).next()
    }
}

/// What the first entries of a list say about how to read all of them.
struct Shape {
    is_one_line: bool,
    /// Hunspell puts the number of entries first.
    has_count: bool,
    /// The lines of titles, and of the names of columns.
    headings: Vec<usize>,
    has_definitions: bool,
}

impl Shape {
    fn of(text: &str) -> Self {
        let sample: Vec<Entry<'_>> = entries(text).take(1000).collect();
        let (first, rest) = (sample.first(), sample.get(1..).unwrap_or_default());
        // Headings are lines of several words, above bare words or above words with numbers.
        let numbered = sample.iter().filter(|entry| entry.number().is_some()).count();
        let above = match sample.iter().position(|entry| entry.number().is_some()) {
            Some(above) if above <= 5 && numbered > 1 && 2 * numbered > sample.len() - above => {
                above
            }
            _ => usize::from(rest.len() > 1 && !rest.iter().any(Entry::is_annotated)),
        };
        let is_wordy = |entry: &&Entry<'_>| !entry.after.is_empty() && entry.number().is_none();
        let wordy = sample.iter().filter_map(Entry::more_words).count();
        Self {
            is_one_line: rest.is_empty(),
            has_count: first.is_some_and(|first| first.text.parse::<u64>().is_ok()),
            headings: sample[..above].iter().filter(is_wordy).map(|entry| entry.line).collect(),
            has_definitions: 2 * wordy > sample.len(),
        }
    }

    fn word<'a>(&self, entry: &Entry<'a>, options: ListOptions) -> Result<Cow<'a, str>, Reject> {
        let is_pair = || entry.more_words().is_some_and(|more| more.trim().chars().all(is_letter));
        if self.headings.contains(&entry.line) {
            Err(Reject::Heading)
        } else if !self.has_definitions && is_pair() {
            Err(Reject::Phrase)
        } else if !options.names && entry.word.contains(char::is_uppercase) {
            Err(Reject::Capitalised)
        } else if options.accents {
            Ok(entry.word.into())
        } else {
            Ok(strip_accents(&fold(entry.word)).into())
        }
    }
}

/// The frequencies of a list, from the highest down.
struct Ranks(Vec<f64>);

impl Ranks {
    /// Each rarity, with about as many words as the English list has up to it.
    const SCALE: [(u8, usize); 5] =
        [(10, 4_000), (20, 12_000), (35, 40_000), (50, 65_000), (70, 120_000)];
    const RAREST: u8 = 80;

    fn of(text: &str) -> Result<Self, Error> {
        let mut numbers: Vec<f64> = entries(text).filter_map(|entry| entry.number()).collect();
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
