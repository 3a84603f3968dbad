#![doc = include_str!("../README.md")]

mod check;
mod engine;
mod generate;
mod level;
mod notation;
mod point;
mod position;
mod proof;
mod prover;
mod record;
mod renju;
mod rule;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod textbook;
#[doc(hidden)]
pub mod training;
mod tuned;

pub use check::{CheckError, check, check_proof};
pub use engine::{Analysis, Engine, Line, win_chance};
pub use level::{Level, LevelError};
pub use notation::{ParseError, ParseErrorKind};
pub use point::{Colour, Point};
pub use position::{MoveError, Position, SizeError};
pub use proof::Proof;
pub use prover::{Forcing, Prover};
pub use record::{Collection, Ending, Format, Record, Warning, WarningKind, WriteError};
pub use renju::Foul;
pub use rule::Rule;
pub use search_core::{
    self, Cancel, Limit, Limits, Outcome, Progress, Report, Score, Stats, Status, Step, Trace,
    UnknownName,
};
pub use solver::{Algorithm, Choice, GameOver, Solver};
pub use textbook::{GomokuProblem, Plan, StageRow};
