//! Counting on one thread and on two: the solutions for 14 queens, stated by closures.

use search_core::{Limits, Search, from_fn};

use crate::contest;

const COLUMNS: u32 = (1 << 14) - 1;

pub(crate) fn run() {
    // A state is the attacks on the next row: from above, and along both diagonals.
    let next_row = |&(down, left, right): &(u32, u32, u32)| {
        let mut safe = COLUMNS & !(down | left | right);
        std::iter::from_fn(move || {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            (queen != 0).then_some((down | queen, (left | queen) >> 1, (right | queen) << 1))
        })
    };
    let queens = from_fn(next_row, |&(down, ..)| down == COLUMNS);
    let search = || Search::new(&queens, (0, 0, 0));
    let on = |threads| {
        search()
            .limits(&Limits::new().with_threads(threads))
            .parallel()
            .count()
            .outcome
            .solved()
            .unwrap()
    };
    contest(
        "Counting on threads",
        15,
        &[
            ("two threads", &|| on(2)),
            ("one thread", &|| on(1)),
            ("sequential", &|| search().count().outcome.solved().unwrap()),
        ],
    );
}
