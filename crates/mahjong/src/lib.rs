#![doc = include_str!("../README.md")]

mod check;
mod deal;
mod exact;
mod generate;
mod layout;
mod notation;
mod solver;
mod textbook;

pub use check::{CheckError, check};
pub use deal::{Deal, Face, Pair, Play};
pub use layout::{Cover, Layout, LayoutError, Position};
pub use notation::{Format, ParseError, ParseErrorKind};
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Report, Stats, Status, Step, Trace, UnknownName,
};
pub use solver::{Algorithm, Solver};
