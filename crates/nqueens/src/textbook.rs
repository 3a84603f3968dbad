//! The textbook methods: IDA* and least-cost branch and bound, read so as to give the published
//! figures of Penna, Mola and Boru.
//!
//! Both go by one cost: the queens not yet placed plus the open squares. It falls with every queen
//! and bounds nothing, so IDA* never cuts and is one pass of backtracking.

use std::cell::Cell;

use search_core::{Describe, Goal, Heuristic, Limits, Problem, Prune, Search, Trace, Weighted};

use crate::placement::Placement;
use crate::{Attempt, Puzzle, Square};

/// The figures of a textbook search as the published comparison gives them. The two algorithms
/// count differently here; [`Stats`](crate::Stats) counts alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// For IDA*, every queen placed, the given one included. For branch and bound, every square of
    /// the first row, and every unused column of the next row at each expansion.
    pub nodes: u64,
    /// The cost of the last node that IDA* generated, or that branch and bound selected.
    pub heuristic: u64,
}

const COSTS_ARE_SMALL: &str = "costs are at most the number of squares";

/// `depth_limit` counts queens, the given one included.
pub(crate) fn ida_star(
    puzzle: &Puzzle,
    depth_limit: Option<usize>,
    limits: &Limits,
    trace: Option<&mut Trace>,
) -> Attempt {
    let rows = Rows::new(puzzle, Children::SafeSquares);
    let mut start = Placement::new(puzzle.size());
    if let Some(first) = puzzle.first() {
        start.place(first);
    }
    let given = start.queens().len();
    let limits = match depth_limit {
        Some(queens) => limits.clone().with_depth(queens.saturating_sub(given)),
        None => limits.clone(),
    };
    let report =
        Search::new(&rows, start).limits(&limits).observe(trace).ida_star().expect(COSTS_ARE_SMALL);
    let tally = Tally {
        nodes: report.stats.generated + given as u64,
        heuristic: rows.last_generated.get(),
    };
    Attempt { report: report.map(|path| path.state.into_columns()), tally: Some(tally) }
}

pub(crate) fn branch_and_bound(
    puzzle: &Puzzle,
    limits: &Limits,
    trace: Option<&mut Trace>,
) -> Attempt {
    let rows = Rows::new(puzzle, Children::UnusedColumns);
    let search = Search::new(&rows, Placement::new(puzzle.size())).limits(limits).observe(trace);
    let report = search.branch_and_bound().expect(COSTS_ARE_SMALL);
    let heuristic = if report.outcome.is_proven() { 0 } else { rows.last_expanded.get() };
    let tally = Tally { nodes: report.stats.generated, heuristic };
    Attempt { report: report.map(|path| path.state.into_columns()), tally: Some(tally) }
}

/// The problem of filling the given queen's row, and then the others from the top.
struct Rows {
    size: usize,
    first: Option<Square>,
    children: Children,
    last_generated: Cell<u64>,
    last_expanded: Cell<u64>,
}

/// Which squares of the next row count as children.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Children {
    SafeSquares,
    /// Such a child lives if it is safe, and completes the board or leaves an open square.
    UnusedColumns,
}

impl Rows {
    fn new(puzzle: &Puzzle, children: Children) -> Self {
        let (last_generated, last_expanded) = Default::default();
        Self { size: puzzle.size(), first: puzzle.first(), children, last_generated, last_expanded }
    }

    fn next_row(&self, placed: usize) -> usize {
        match self.first {
            Some(first) if placed == 0 => first.row,
            Some(first) if placed <= first.row => placed - 1,
            _ => placed,
        }
    }
}

fn cost(board: &Placement) -> u64 {
    (board.unplaced() + board.open()) as u64
}

impl Problem for Rows {
    type State = Placement;
    type Move = Square;
    type Undo = ();
    type Moves = Vec<Square>;

    fn moves(&self, board: &Placement) -> Vec<Square> {
        self.last_expanded.set(cost(board));
        let row = self.next_row(board.queens().len());
        let columns = (0..self.size).filter(|&column| board.is_column_free(column));
        let squares = columns.map(|column| Square::new(row, column));
        squares
            .filter(|&square| self.children == Children::UnusedColumns || board.is_open(square))
            .collect()
    }

    fn prune(&self, board: &Placement, &square: &Square) -> Option<Prune> {
        let lives = match (self.children, self.first) {
            (Children::SafeSquares, _) => true,
            (Children::UnusedColumns, Some(first)) if board.queens().is_empty() => square == first,
            (Children::UnusedColumns, _) => {
                board.is_open(square)
                    && (board.unplaced() == 1 || board.closed_by(square).count() < board.open())
            }
        };
        (!lives).then_some(Prune::Cut)
    }

    fn make(&self, board: &mut Placement, &square: &Square) {
        board.place(square);
    }

    fn unmake(&self, board: &mut Placement, (): ()) {
        board.lift();
    }

    fn heap_bytes(&self, board: &Placement) -> usize {
        board.heap_bytes()
    }
}

impl Goal for Rows {
    fn is_goal(&self, board: &Placement) -> bool {
        board.unplaced() == 0
    }
}

/// Every full board is as good as any other, so moves are free and the estimate is all the cost.
impl Weighted for Rows {
    type Cost = u64;

    fn cost(&self, _: &Placement, _: &Square) -> u64 {
        0
    }
}

impl Heuristic for Rows {
    fn estimate(&self, board: &Placement) -> u64 {
        self.last_generated.set(cost(board));
        cost(board)
    }
}

impl Describe for Rows {
    /// The columns of the queens, in the order in which they were placed.
    fn describe(&self, board: &Placement) -> String {
        board.queens().iter().map(|queen| queen.column.to_string()).collect::<Vec<_>>().join("-")
    }

    fn describe_move(&self, _: &Placement, square: &Square) -> String {
        square.column.to_string()
    }
}
