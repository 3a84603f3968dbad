//! Kinds of argument that several games take.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, TypedValueParser};
use serde::{Deserialize, Serialize};

/// A file that a command writes. The command line finds every argument of this type, and refuses
/// one that cannot be written, is named twice or is also an input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Output(PathBuf);

/// As an [`Output`], for a file that the command may first read to go on with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveFile(PathBuf);

macro_rules! wrap_path {
    ($($name:ident),*) => {$(
        impl From<OsString> for $name {
            fn from(path: OsString) -> Self {
                Self(path.into())
            }
        }

        impl Deref for $name {
            type Target = Path;

            fn deref(&self) -> &Path {
                &self.0
            }
        }
    )*};
}
wrap_path!(Output, SaveFile);

/// Parses one of these values by the library's own `FromStr`, and lists their names in the help.
#[derive(Clone)]
pub(crate) struct OneOf<T: 'static>(pub(crate) &'static [T]);

impl<T> TypedValueParser for OneOf<T>
where
    T: Clone + Send + Sync + Display + FromStr<Err = search_core::UnknownName>,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        (|text: &str| text.parse()).parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|value| PossibleValue::new(value.to_string()))))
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
pub(super) const SHIELD: char = '\u{feff}';

/// A Wordament board may hold a suffix tile such as `-ing` where an argument begins. The only short
/// options are `-v`, `-h` and `-V`, so anything else of that shape is part of the board.
pub fn shield_suffix_tiles(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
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
