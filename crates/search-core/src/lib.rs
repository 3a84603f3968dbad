#![doc = include_str!("../README.md")]

mod algorithms;
mod closures;
mod cost;
mod game;
mod limits;
mod meter;
mod names;
pub mod notation;
mod observer;
mod outcome;
mod problem;
mod random;
mod runner;
mod search;
mod trace;

pub use algorithms::{Choice, StageRow, Staged};
pub use closures::{FnProblem, from_fn};
pub use cost::{Cost, CostError};
pub use game::{Ending, Evaluate, Score, Side, TwoPlayer};
pub use limits::{Cancel, Limit, Limits};
pub use meter::{Meter, Stats};
pub use names::UnknownName;
pub use observer::{Event, Observer, Order};
pub use outcome::{Outcome, Report, Solution, Status};
pub use problem::{Goal, Heuristic, Keyed, Problem, Prune, Weighted};
pub use random::Random;
pub use runner::Runner;
pub use search::{Graph, Mode, Search, Tree};
pub use trace::{Describe, Step, Trace};

/// What the macros of this crate expand to. Not part of the public interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::names::find_name;
    #[cfg(feature = "serde")]
    pub use {crate::notation::deserialize_text, serde};
}
