//! Completing a board by always filling the row or column with the fewest open squares.
//!
//! Such a search usually needs hardly any backtracking, but now and then gets lost. So it is run
//! again in another order, with twice the nodes, until one run ends by itself.

use std::cell::RefCell;

use search_core::{Goal, Limit, Limits, Problem, Random, Report, Search, Stats};

use crate::Square;
use crate::placement::Placement;

pub(crate) fn complete(size: usize, first: Square, limits: &Limits) -> Report<Vec<usize>> {
    let mut start = Placement::new(size);
    start.place(first);
    let problem = TightestLine(RefCell::new(Random::new(0, 0)));
    let (mut stats, mut nodes) = (Stats::default(), 2 * size as u64);
    loop {
        let left = limits.after(&stats);
        let is_last = left.nodes().is_some_and(|left| left <= nodes);
        let run = if is_last { left } else { left.with_nodes(nodes) };
        let report = Search::new(&problem, start.clone()).limits(&run).depth_first();
        stats.absorb(&report.stats);
        if is_last || report.outcome.limit() != Some(Limit::Nodes) {
            return Report::new(
                report.outcome.any_is_best().map(|path| path.state.into_columns()),
                stats,
            );
        }
        nodes = nodes.saturating_mul(2);
    }
}

struct TightestLine(RefCell<Random>);

impl Problem for TightestLine {
    type State = Placement;
    type Move = Square;
    type Undo = ();
    type Moves = Vec<Square>;

    fn moves(&self, board: &Placement) -> Vec<Square> {
        let mut squares: Vec<Square> = board.tightest_line().collect();
        self.0.borrow_mut().shuffle(&mut squares);
        squares
    }

    fn make(&self, board: &mut Placement, &square: &Square) {
        board.place(square);
    }

    fn unmake(&self, board: &mut Placement, (): ()) {
        board.lift();
    }
}

impl Goal for TightestLine {
    fn is_goal(&self, board: &Placement) -> bool {
        board.unplaced() == 0
    }
}
