//! Quick games without undoing, for the Monte Carlo policy and for measuring difficulty.

mod crowd;
pub(crate) mod monte_carlo;
mod random;

pub(crate) use crowd::{Crowd, Score};
pub(crate) use random::RandomPlay;
