#![doc = include_str!("../README.md")]

mod board;
mod cell;
mod check;
mod error;
mod finder;
mod game;
mod generate;
mod letters;
mod lookahead;
mod moves;
mod notation;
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
pub use check::{CheckError, check_move, check_word};
pub use dict::{self, Dictionary};
pub use error::{GameOver, MoveError, RulesError};
pub use finder::{WordAlgorithm, WordFinder};
pub use game::{Ending, Game};
pub use generate::Generator;
pub use letters::Letters;
pub use moves::{Forecast, Move, Ranking};
pub use notation::{ParseError, ParseErrorKind};
pub use record::{Record, Turn};
pub use rules::{NewCapital, Rules, Stuck};
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Report, Stats, Status, Step, Trace, UnknownName,
};
pub use solver::{Algorithm, Solver};
