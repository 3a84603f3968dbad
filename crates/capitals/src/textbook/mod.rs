//! The textbook methods, on the core's searches: every word in some letters, and two simple ways
//! to choose a word and place it. Also the game itself as a problem.

pub(crate) mod choose;
pub(crate) mod problem;
pub(crate) mod spell;
