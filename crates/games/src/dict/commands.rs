//! `ludic dict`.

use std::cmp::Reverse;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow};
use clap::{Args, Subcommand};
use dict::{Dictionary, ListOptions, Query, Reject, WordId};
use lab::measures;
use lab::text::{counted, grouped};
use search_core::Status;
use serde::{Deserialize, Serialize};

use super::{DictionaryArg, describe_skipped, read_word_list, require_rarities};
use crate::command::{Context, Exit, Output, Parts, Reply};

/// Word lists: compile one, look words up, find anagrams
#[derive(Debug, Subcommand, Serialize, Deserialize)]
#[command(after_help = "Example: ludic dict anagram 'retain?'")]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Compile a word list, so that it loads at once
    #[command(after_help = r"Example:
  printf 'cat\ncafé\ndog\n' > words.txt
  ludic dict build words.txt -o words.ludict")]
    Build(Build),
    /// Say whether words are in the dictionary, and how common they are
    #[command(after_help = "Example: ludic dict check zebra zyzzyva")]
    Check(Check),
    /// List the words that some letters spell
    #[command(after_help = "Example: ludic dict anagram 'retain?'")]
    Anagram(Anagram),
    /// List the words that fit a pattern
    #[command(after_help = "Example: ludic dict match 'l?d*c'")]
    Match(Match),
}

impl Request {
    pub(crate) fn run(self, context: &Context<'_>) -> Result<Exit> {
        let explain = |reject: Reject| anyhow!("the query {reject}");
        match self {
            Self::Build(request) => context.send(&request.run(context)?),
            Self::Check(request) => request.run(context),
            Self::Anagram(Anagram { letters, partial, filter }) => {
                let query = if partial { Query::from_letters } else { Query::anagram };
                let mut words =
                    filter.search(query(&context.input(&letters)?).map_err(explain)?, context)?;
                words.sort_by_cached_key(|(word, _)| Reverse(word.chars().count()));
                filter.list(&words, context)
            }
            Self::Match(Match { pattern, filter }) => filter.list(
                &filter.search(Query::pattern(&pattern).map_err(explain)?, context)?,
                context,
            ),
        }
    }
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Build {
    /// A word a line
    list: PathBuf,
    /// The compiled dictionary to write
    #[arg(short, long, value_name = "FILE")]
    output: Output,
    /// Skip entries with a capital, which in English are names
    #[arg(long)]
    drop_names: bool,
    /// Read é as e, ł as l, œ as oe and ß as ss
    #[arg(long)]
    fold_accents: bool,
    /// Tell common words by the frequency beside each word
    #[arg(long)]
    frequencies: bool,
    /// Tell common words as the embedded English dictionary does
    #[arg(long, conflicts_with = "frequencies")]
    english_rarities: bool,
}

impl Build {
    fn run(&self, context: &Context<'_>) -> Result<impl Reply + use<>> {
        let options = ListOptions::new()
            .with_names(!self.drop_names)
            .with_accents(!self.fold_accents)
            .with_frequencies(self.frequencies);
        let (mut dictionary, report) = read_word_list(context.files(), &self.list, options)?;
        if self.english_rarities {
            dictionary = dictionary.with_rarities_of(Dictionary::english());
        }
        let (words, bytes) = (dictionary.word_count(), dictionary.to_bytes());
        context.write(&self.output, &bytes)?;

        let reasons = report.reasons.iter().map(|why| {
            measures! { "count": why.count, "line": why.line, "text": why.text, "reason": why.reason.to_string() }
        });
        let fields = measures! {
            "words": words,
            "bytes": bytes.len(),
            "skipped": report.skipped,
            "reasons": reasons.collect::<Vec<_>>(),
            "duplicates": report.duplicates,
            "annotated": report.annotated,
            "alphabet": String::from_iter(dictionary.alphabet()),
        };
        let letters = counted(dictionary.alphabet().len(), "letter");
        let (words, bytes) = (counted(words, "word"), counted(bytes.len(), "byte"));
        let (duplicates, annotated) = (grouped(report.duplicates), grouped(report.annotated));
        let mut lines = vec![
            format!("{}: {words}, an alphabet of {letters}, {bytes}", self.output.display()),
            format!("{duplicates} repeated, {annotated} with more than a word on the line"),
            format!("{} skipped", counted(report.skipped, "line")),
        ];
        lines.extend(report.reasons.iter().map(|why| format!("  {}", describe_skipped(why))));
        Ok(Parts::new(fields, lines.join("\n")))
    }
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Check {
    /// The words, or - for those on standard input
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    dictionary: DictionaryArg,
}

impl Check {
    fn run(&self, context: &Context<'_>) -> Result<Exit> {
        let (text, dictionary) = (context.input(&self.words)?, self.dictionary.load(context)?);
        let mut worst = None;
        for token in search_core::notation::tokens(&text) {
            let folded = dict::fold(token.text.trim_matches('"'));
            let id = dictionary.find(&folded);
            worst = worst.max(Some(context.send(&Checked {
                word: &dict::written(&folded),
                found: id.is_some(),
                number: id.map(WordId::index),
                rarity: id.and_then(|id| dictionary.rarity(id)),
                common: id.filter(|_| dictionary.has_rarities()).map(|id| dictionary.is_common(id)),
                offensive: id.is_some_and(|id| dictionary.is_offensive(id)),
            })?));
        }
        worst.context("there is no word to check")
    }
}

#[derive(Serialize)]
struct Checked<'a> {
    word: &'a str,
    found: bool,
    number: Option<usize>,
    rarity: Option<u8>,
    common: Option<bool>,
    offensive: bool,
}

impl fmt::Display for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.word.replace(char::is_control, "\u{fffd}"))?;
        match (self.rarity, self.common) {
            _ if !self.found => f.write_str("no"),
            _ if self.offensive => f.write_str("yes, offensive"),
            (Some(rarity), Some(true)) => write!(f, "yes, common (rarity {rarity})"),
            (Some(rarity), _) => write!(f, "yes, uncommon (rarity {rarity})"),
            _ => f.write_str("yes"),
        }
    }
}

impl Reply for Checked<'_> {
    fn exit(&self) -> Exit {
        if self.found { Exit::Answered } else { Exit::ThereIsNone }
    }
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Anagram {
    /// The letters, with ? for a blank
    #[arg(required = true)]
    letters: Vec<String>,
    /// Also list words that use only some of the letters, longest first
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    #[serde(flatten)]
    filter: Filter,
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Match {
    /// Letters, with ? for any one letter and * for any run of them
    pattern: String,
    #[command(flatten)]
    #[serde(flatten)]
    filter: Filter,
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
struct Filter {
    /// Only words of at least this many letters [default: 1]
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// Only everyday words
    #[arg(long)]
    common: bool,
    #[command(flatten)]
    #[serde(flatten)]
    dictionary: DictionaryArg,
}

impl Filter {
    /// The words that fit, each with whether it is offensive.
    fn search(&self, query: Query, context: &Context<'_>) -> Result<Vec<(String, bool)>> {
        let dictionary = self.dictionary.load(context)?;
        if self.common {
            require_rarities(dictionary)?;
        }
        let mut words = Vec::new();
        dictionary.search_with(&query.with_min_length(self.min_length.unwrap_or(1)), |word| {
            let id = dictionary.find(word).filter(|&id| !self.common || dictionary.is_common(id));
            words.extend(id.map(|id| (dict::written(word).into(), dictionary.is_offensive(id))));
        });
        Ok(words)
    }

    fn list(&self, found: &[(String, bool)], context: &Context<'_>) -> Result<Exit> {
        #[derive(Serialize)]
        struct Listed<'a> {
            status: Status,
            words: Vec<&'a str>,
            offensive: Vec<&'a str>,
        }

        let those = |keeps: fn(bool) -> bool| {
            found
                .iter()
                .filter(|(_, is_offensive)| keeps(*is_offensive))
                .map(|(word, _)| word.as_str())
                .collect()
        };
        let listed =
            Listed { status: Status::Solved, words: those(|_| true), offensive: those(|is| is) };
        let shown: Vec<_> =
            if self.dictionary.offensive { those(|_| true) } else { those(|is| !is) };
        context.send_json(&listed)?;
        if !shown.is_empty() {
            context.send_text(shown.join("\n"))?;
        }
        match found.len() - shown.len() {
            _ if context.options.json => {}
            _ if found.is_empty() => context.tell("note", "no word fits"),
            0 => {}
            hidden => {
                let hidden = counted(hidden, "offensive word");
                context.tell("note", format_args!("{hidden} hidden without --offensive"));
            }
        }
        Ok(Exit::Answered)
    }
}
