//! `ludic dict`.

use std::cmp::Reverse;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Subcommand};
use search_core::Status;
use serde_json::json;
use wordament::dict::{self, Dictionary, ListOptions, Query, Reject};
use workbench::files;
use workbench::text::{counted, grouped};

use crate::args::{self, DictionaryArg};
use crate::exit::{self, Exit};
use crate::session::{Session, write_json};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Compile a word list, so that it loads at once
    #[command(after_help = r"Example:
  printf 'cat\ncafé\ndog\n' > words.txt
  ludic dict build words.txt -o words.ludict")]
    Build(Build),
    /// Say whether words are in the dictionary, and how common they are
    #[command(after_help = "Example: ludic dict check zebra zyzzyva")]
    Check {
        /// The words, or - for those on standard input
        #[arg(required = true, value_name = "WORD")]
        words: Vec<String>,
        #[command(flatten)]
        dictionary: DictionaryArg,
    },
    /// List the words that some letters spell
    #[command(after_help = "Example: ludic dict anagram 'retain?'")]
    Anagram {
        /// The letters, with ? for a blank
        #[arg(required = true)]
        letters: Vec<String>,
        /// Also list words that use only some of the letters, longest first
        #[arg(long)]
        partial: bool,
        #[command(flatten)]
        filter: Filter,
    },
    /// List the words that fit a pattern
    #[command(after_help = "Example: ludic dict match 'l?d*c'")]
    Match {
        /// Letters, with ? for any one letter and * for any run of them
        pattern: String,
        #[command(flatten)]
        filter: Filter,
    },
}

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub(crate) struct Build {
    /// A word a line
    list: PathBuf,
    /// The compiled dictionary to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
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

#[derive(Args)]
pub(crate) struct Filter {
    /// Only words of at least this many letters
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_length: usize,
    /// Only everyday words
    #[arg(long)]
    common: bool,
    #[command(flatten)]
    dictionary: DictionaryArg,
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        let explain = |reject: Reject| anyhow!("the query {reject}");
        match self {
            Self::Build(build) => build.run(session),
            Self::Check { words, dictionary } => {
                check(session, &args::input(&words)?, &*dictionary.load()?)
            }
            Self::Anagram { letters, partial, filter } => {
                let query = if partial { Query::from_letters } else { Query::anagram };
                let mut words = filter.search(query(&args::input(&letters)?).map_err(explain)?)?;
                words.sort_by_cached_key(|(word, _)| Reverse(word.chars().count()));
                filter.list(session, &words)
            }
            Self::Match { pattern, filter } => {
                filter.list(session, &filter.search(Query::pattern(&pattern).map_err(explain)?)?)
            }
        }
    }
}

/// Fails if `dictionary` cannot tell common words from others.
pub(super) fn require_rarities(dictionary: &Dictionary) -> Result<()> {
    ensure!(
        dictionary.has_rarities(),
        "the dictionary does not say which words are common: compile it with `ludic dict build` and --frequencies or --english-rarities"
    );
    Ok(())
}

impl Build {
    fn run(&self, session: &mut Session) -> Result<Exit> {
        let Self { list, output, .. } = self;
        let places = list.canonicalize().ok().zip(output.canonicalize().ok());
        ensure!(places.is_none_or(|(from, to)| from != to), "-o would overwrite the list itself");
        let options = ListOptions::new()
            .with_names(!self.drop_names)
            .with_accents(!self.fold_accents)
            .with_frequencies(self.frequencies);
        let (mut dictionary, report) = files::read_word_list(list, options)?;
        if self.english_rarities {
            dictionary = dictionary.with_rarities_of(Dictionary::english());
        }
        let (words, bytes) = (dictionary.word_count(), dictionary.to_bytes());
        files::write(output, |out| Ok(out.write_all(&bytes)?))?;

        let (out, alphabet) = (&mut session.out, String::from_iter(dictionary.alphabet()));
        if session.options.common.json {
            let reasons = report.reasons.iter().map(|why| {
                let reason = why.reason.to_string();
                json!({ "count": why.count, "line": why.line, "text": why.text, "reason": reason })
            });
            let counts = json!({
                "words": words, "bytes": bytes.len(), "skipped": report.skipped,
                "reasons": reasons.collect::<Vec<_>>(), "duplicates": report.duplicates,
                "annotated": report.annotated, "alphabet": alphabet,
            });
            write_json(out, &counts)?;
            return Ok(Exit::Answered);
        }
        let letters = counted(dictionary.alphabet().len(), "letter");
        let (words, bytes) = (counted(words, "word"), counted(bytes.len(), "byte"));
        writeln!(out, "{}: {words}, an alphabet of {letters}, {bytes}", output.display())?;
        let (duplicates, annotated) = (grouped(report.duplicates), grouped(report.annotated));
        writeln!(out, "{duplicates} repeated, {annotated} with more than a word on the line")?;
        writeln!(out, "{} skipped", counted(report.skipped, "line"))?;
        for why in &report.reasons {
            writeln!(out, "  {}", files::describe_skipped(why))?;
        }
        Ok(Exit::Answered)
    }
}

fn check(session: &mut Session, text: &str, dictionary: &Dictionary) -> Result<Exit> {
    let mut worst = None;
    for token in search_core::notation::tokens(text) {
        let folded = dict::fold(token.text.trim_matches('"'));
        let (word, id) = (dict::written(&folded), dictionary.find(&folded));
        let offensive = id.is_some_and(|id| dictionary.is_offensive(id));
        let rarity = id.and_then(|id| dictionary.rarity(id));
        let common = id.filter(|_| dictionary.has_rarities()).map(|id| dictionary.is_common(id));
        if session.options.common.json {
            let fields = json!({
                "word": word, "found": id.is_some(), "number": id.map(dict::WordId::index),
                "rarity": rarity, "common": common, "offensive": offensive,
            });
            write_json(&mut session.out, &fields)?;
        } else {
            let verdict = match (id, rarity, common) {
                (None, ..) => "no".into(),
                _ if offensive => "yes, offensive".into(),
                (_, Some(rarity), Some(true)) => format!("yes, common (rarity {rarity})"),
                (_, Some(rarity), _) => format!("yes, uncommon (rarity {rarity})"),
                _ => "yes".into(),
            };
            writeln!(session.out, "{}: {verdict}", word.replace(char::is_control, "\u{fffd}"))?;
        }
        worst = worst.max(Some(if id.is_some() { Exit::Answered } else { Exit::ThereIsNone }));
    }
    worst.context("there is no word to check")
}

impl Filter {
    /// The words that fit, each with whether it is offensive.
    fn search(&self, query: Query) -> Result<Vec<(String, bool)>> {
        let dictionary = self.dictionary.load()?;
        if self.common {
            require_rarities(&dictionary)?;
        }
        let mut words = Vec::new();
        dictionary.search_with(&query.with_min_length(self.min_length), |word| {
            let id = dictionary.find(word).filter(|&id| !self.common || dictionary.is_common(id));
            words.extend(id.map(|id| (dict::written(word).into(), dictionary.is_offensive(id))));
        });
        Ok(words)
    }

    fn list(&self, session: &mut Session, found: &[(String, bool)]) -> Result<Exit> {
        #[derive(serde::Serialize)]
        struct Listed<'a> {
            status: Status,
            words: Vec<&'a str>,
            offensive: Vec<&'a str>,
        }

        if session.options.common.json {
            let words = found.iter().map(|(word, _)| word.as_str()).collect();
            let marked = found.iter().filter(|&&(_, is_offensive)| is_offensive);
            let offensive = marked.map(|(word, _)| word.as_str()).collect();
            write_json(&mut session.out, &Listed { status: Status::Solved, words, offensive })?;
            return Ok(Exit::Answered);
        }
        let mut hidden = 0;
        for (word, is_offensive) in found {
            if *is_offensive && !self.dictionary.offensive {
                hidden += 1;
            } else {
                writeln!(session.out, "{word}")?;
            }
        }
        if found.is_empty() {
            exit::tell("note", "no word fits");
        } else if hidden > 0 {
            let hidden = counted(hidden, "offensive word");
            exit::tell("note", format_args!("{hidden} hidden without --offensive"));
        }
        Ok(Exit::Answered)
    }
}
