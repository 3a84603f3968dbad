#![doc = include_str!("../README.md")]

mod built_in;
mod check;
mod deal;
mod exact;
mod formats;
mod generate;
mod hint;
mod knot;
mod layout;
mod notation;
mod playout;
mod shape;
mod solver;
mod tally;
mod textbook;
mod view;
mod wiring;

pub use check::{CheckError, check, check_knot};
pub use deal::{Deal, DealError, Face, Pair, Play};
pub use formats::{Format, WriteError};
pub use generate::{Dealer, Dealt, Difficulty};
pub use hint::{Chance, Hint};
pub use knot::{Block, Knot};
pub use layout::{Cover, Layout, LayoutError, Position};
pub use notation::{ParseError, ParseErrorKind, parse_moves};
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Report, Stats, Status, Step, Trace, UnknownName,
};
pub use solver::{Algorithm, Solver};
pub use tally::Tally;
pub use view::{Tile, View};
