#![doc = include_str!("../README.md")]

mod check;
mod complete;
mod construct;
mod count;
mod halves;
mod placement;
mod puzzle;
mod solver;
mod textbook;

pub use check::{CheckError, check};
pub use count::{CountAlgorithm, Counter};
pub use puzzle::{Error, Puzzle, Square};
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Report, Stats, Status, Step, Trace, UnknownName,
};
pub use solver::{Algorithm, Attempt, Solver};
pub use textbook::Tally;
