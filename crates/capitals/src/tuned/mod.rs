//! The tuned paths: the words in some letters, and the best moves over all sets of tiles.

pub(crate) mod one_ply;
pub(crate) mod words;
