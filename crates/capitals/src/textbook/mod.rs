//! The textbook methods, on the core's searches: every word in some letters, and two simple ways
//! to choose a word and place it.

pub(crate) mod choose;
pub(crate) mod spell;
