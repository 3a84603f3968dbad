//! The arguments that every command takes.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ArgAction, Args};
use wordament::Dictionary;
use workbench::picture::tree::TreeFile;
use workbench::{files, text};

use crate::exit;

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Common {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Use this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Seed the random choices [default: fixed for solving, fresh for generating]
    #[arg(long, global = true, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Stop each search after this long, such as 500ms
    #[arg(long, global = true, value_name = "TIME", value_parser = text::parse_duration)]
    pub(crate) time_limit: Option<Duration>,
    /// Stop each search after this many expanded nodes
    #[arg(long, global = true, value_name = "N")]
    pub(crate) node_limit: Option<u64>,
    /// Stop each search before it holds this much
    #[arg(long, global = true, value_name = "SIZE", default_value = "1GB", value_parser = text::parse_bytes)]
    pub(crate) memory_limit: usize,
    /// Show the step table of a textbook search (the game's first, if none is named)
    #[arg(long, global = true)]
    pub(crate) trace: bool,
    /// Show this many steps [default: 200]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub(crate) trace_limit: Option<u32>,
    /// Draw the tree of a textbook search, as .svg or as .dot for Graphviz
    #[arg(long, global = true, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(TreeFile::new))]
    pub(crate) tree: Option<TreeFile>,
    /// Draw the board with the answer
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) svg: Option<PathBuf>,
    /// The encoding of text files, such as koi8-r [default: the file's own, or else a guess]
    #[arg(long, global = true, value_name = "NAME", value_parser = host::encoding_named)]
    pub(crate) encoding: Option<&'static host::Encoding>,
    /// Log searches on standard error; twice for root branches too
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub(crate) verbose: u8,
}

#[derive(Args)]
pub(crate) struct DictionaryArg {
    /// A word list or a compiled dictionary [default: the embedded English one]
    #[arg(long, value_name = "FILE")]
    dict: Option<PathBuf>,
    /// Show the slurs and obscenities that are hidden by default
    #[arg(long)]
    pub(crate) offensive: bool,
}

impl DictionaryArg {
    pub(crate) fn load(&self) -> Result<Cow<'static, Dictionary>> {
        let (dictionary, warning) = files::read_dictionary(self.dict.as_deref())?;
        if let Some(warning) = warning {
            exit::tell("warning", warning);
        }
        Ok(dictionary)
    }
}

/// The text of an input that is given as one argument or several, or as `-` for standard input.
pub(crate) fn input(words: &[String]) -> Result<String> {
    match words {
        [only] if only == "-" => files::read_text(only.as_ref()),
        _ => Ok(words
            .iter()
            .map(|word| word.trim_start_matches(SHIELD))
            .collect::<Vec<_>>()
            .join(" ")),
    }
}

/// Reads two whole numbers with a comma between them.
pub(crate) fn parse_pair(text: &str) -> Result<(usize, usize)> {
    let pair = text
        .split_once(',')
        .and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)));
    pair.context("write two whole numbers with a comma between them")
}

/// An invisible character, which hides a leading hyphen from the parser of options.
const SHIELD: char = '\u{feff}';

/// A Wordament board may hold a suffix tile such as `-ing` where an argument begins. The only short
/// options are `-v`, `-h` and `-V`, so anything else of that shape is part of the board.
pub(crate) fn shield_suffix_tiles(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut is_wordament = false;
    let shield = |argument: OsString| {
        is_wordament |= argument == "wordament";
        match argument.to_str().and_then(|text| text.strip_prefix('-')) {
            Some(rest)
                if is_wordament
                    && rest.starts_with(char::is_alphabetic)
                    && !matches!(rest.trim_matches('v'), "" | "h" | "V") =>
            {
                format!("{SHIELD}-{rest}").into()
            }
            _ => argument,
        }
    };
    arguments.map(shield).collect()
}
