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
pub use list::{ListOptions, ListReport, Skipped};
pub use query::Query;
pub use spelling::{fold, is_letter, upper};
pub use words::Words;

/// The most letters in a word.
pub const MAX_WORD_LENGTH: usize = 64;
