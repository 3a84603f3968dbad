#![doc = include_str!("../README.md")]

mod check;
mod generate;
mod notation;
mod position;
mod solver;
mod textbook;
mod tuned;

pub use check::{CheckError, check};
pub use notation::{ParseError, ParseErrorKind};
pub use position::{BadSize, Colour, IllegalMove, Point, Position, Rule};
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Report, Score, Stats, Status, Step, Trace, UnknownName,
};
pub use solver::{Algorithm, Choice, GameOver, Solver};
pub use textbook::{Plan, StageRow};
