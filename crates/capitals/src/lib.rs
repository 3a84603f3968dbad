#![doc = include_str!("../README.md")]

mod board;
mod cell;
mod check;
mod error;
mod finder;
mod forecast;
mod game;
mod generate;
mod letters;
mod lookahead;
mod moves;
mod notation;
mod ranking;
mod record;
mod rules;
mod shape;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod textbook;
mod tuned;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod tuning;
mod vocabulary;

pub use board::{Board, Player, Tile};
pub use cell::Cell;
pub use check::{CheckError, check, check_word};
pub use dict::{self, Dictionary};
pub use error::{GameOver, MoveError, RulesError};
pub use finder::{WordAlgorithm, WordFinder};
pub use forecast::Forecast;
pub use game::{Ending, Game};
pub use generate::Generator;
pub use letters::Letters;
pub use moves::Move;
pub use notation::{ParseError, ParseErrorKind};
pub use ranking::Ranking;
pub use record::{Record, Turn};
pub use rules::{NewCapital, Rules, Stuck};
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Progress, Report, Stats, Status, Step, Trace, UnknownName,
};
pub use solver::{Algorithm, Solver};
pub use textbook::problem::{CapitalsMove, CapitalsProblem, CapitalsState};
