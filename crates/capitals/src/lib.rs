#![doc = include_str!("../README.md")]

mod board;
mod cell;
mod check;
mod generate;
mod letters;
mod moves;
mod notation;
mod solver;
mod textbook;
mod tuned;

pub use board::{Board, Player, Tile};
pub use cell::Cell;
pub use check::{CheckError, check_move, check_word};
pub use dict::{self, Dictionary};
pub use generate::Generator;
pub use letters::Letters;
pub use moves::{Move, Ranking};
pub use notation::{ParseError, ParseErrorKind};
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Report, Stats, Status, Step, Trace, UnknownName,
};
pub use solver::{Algorithm, GameOver, Solver, WordAlgorithm, WordFinder};
