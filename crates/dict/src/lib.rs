#![doc = include_str!("../README.md")]

mod alphabet;
mod bag;
mod builder;
mod compiled;
mod cursor;
mod dictionary;
mod error;
mod graph;
mod list;
mod query;
mod spelling;
mod words;

pub use alphabet::{Letter, LetterFilter};
pub use bag::LetterBag;
pub use builder::Builder;
pub use cursor::Cursor;
pub use dictionary::{Dictionary, WordId};
pub use error::{Error, Reject};
pub use list::{ListNote, ListOptions, ListReport, Skipped, hunspell_encoding};
pub use query::Query;
pub use spelling::{Orthography, fold, is_letter, upper, written};
pub use words::Words;

/// The copyright notices of the embedded English list. A program that embeds it must display them.
#[cfg(feature = "english")]
pub const ENGLISH_NOTICE: &str = include_str!("../english/NOTICE");

/// The most letters in a word.
pub const MAX_WORD_LENGTH: usize = 64;
