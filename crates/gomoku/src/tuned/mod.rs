//! The kernels: the engine, the prover, and the board on which both work, which knows at every
//! empty point what a stone of either colour would make there.

mod board;
pub(crate) mod built_in;
mod cells;
pub(crate) mod engine;
mod evaluation;
pub(crate) mod network;
mod patterns;
pub(crate) mod prover;
mod shapes;
mod tactics;
mod totals;
pub(crate) mod weights;

pub(crate) use board::{Board, TURN_KEY, slot_of, stone_key};
pub(crate) use cells::{Cell, Cells};
pub use evaluation::Evaluation;
pub(crate) use patterns::{Threat, combinations};
pub(crate) use shapes::Shape;
pub(crate) use weights::Weights;
