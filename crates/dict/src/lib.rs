#![doc = include_str!("../README.md")]

mod alphabet;
mod bag;
mod builder;
mod compiled;
mod cursor;
mod dictionary;
mod error;
mod list;

pub use alphabet::{Letter, LetterFilter, fold, is_letter};
pub use bag::LetterBag;
pub use builder::Builder;
pub use cursor::Cursor;
pub use dictionary::{Dictionary, WordId};
pub use error::{Error, Reject};
pub use list::{ListReport, Skipped};

/// The most letters in a word.
pub const MAX_WORD_LENGTH: usize = 64;
