#![doc = include_str!("../README.md")]

mod board;
mod check;
mod generate;
mod notation;
mod rules;
mod solver;
mod textbook;
mod tuned;
mod words;

pub use board::{Board, Cell, Direction, Tile};
pub use check::{CheckError, check};
pub use dict::{self, Dictionary};
pub use generate::Generator;
pub use notation::{ParseError, ParseErrorKind};
pub use rules::Rules;
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Report, Stats, Status, Step, Trace, UnknownName,
};
pub use solver::{Algorithm, Scorer, Solver};
pub use textbook::Backtracking;
pub use words::{Word, Words};
