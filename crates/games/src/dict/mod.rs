//! Word lists, which the two word games share.

mod commands;
mod reading;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use dict::Dictionary;
use serde::{Deserialize, Serialize};

pub use self::commands::Request;
pub use self::reading::{describe_skipped, read_dictionary, read_word_list};
use crate::command::Context;

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct DictionaryArg {
    /// A word list or a compiled dictionary [default: the embedded English one]
    #[arg(long, value_name = "FILE")]
    dict: Option<PathBuf>,
    /// Show the slurs and obscenities that are hidden by default
    #[arg(long)]
    pub(crate) offensive: bool,
}

impl DictionaryArg {
    /// The dictionary is kept until the program ends, since sessions and their searches hold it.
    pub(crate) fn load(&self, context: &Context<'_>) -> Result<&'static Dictionary> {
        let Some(path) = &self.dict else { return Ok(Dictionary::english()) };
        Ok(Box::leak(Box::new(read_dictionary(context.files(), path)?)))
    }
}

pub(crate) fn require_rarities(dictionary: &Dictionary) -> Result<()> {
    ensure!(
        dictionary.has_rarities(),
        "the dictionary does not say which words are common: compile it with `ludic dict build` and --frequencies or --english-rarities"
    );
    Ok(())
}
