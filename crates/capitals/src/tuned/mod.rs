//! The tuned paths: the words in some letters, and the best moves one move deep.

pub(crate) mod gains;
pub(crate) mod index;
pub(crate) mod one_ply;
pub(crate) mod safe;
pub(crate) mod stock;
pub(crate) mod weights;
pub(crate) mod words;

use search_core::{Limits, Stats};

/// A list longer than this takes a noticeable time to sort and to turn into moves.
pub(crate) const LONG_LIST: usize = 10_000;

/// `limits` less the `part` of the time that is needed after the search, to finish the answer.
pub(crate) fn keeping_back(limits: &Limits, part: f64) -> Limits {
    let mut kept_back = Stats::default();
    kept_back.seconds = limits.time().map_or(0.0, |time| time.as_secs_f64() * part);
    limits.after(&kept_back)
}

/// The limits of a search that is followed by listing up to `top` moves.
fn before_listing(limits: &Limits, top: usize) -> Limits {
    keeping_back(limits, if top > LONG_LIST { 0.8 } else { 0.04 })
}
