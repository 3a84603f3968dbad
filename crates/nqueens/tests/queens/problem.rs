//! The puzzle as a problem of the core.

use nqueens::search_core::Search;
use nqueens::{Puzzle, QueensProblem, Solver, Square, check};

#[test]
fn the_core_counts_the_published_numbers_of_solutions() {
    for (size, solutions) in [(1, 1), (3, 0), (6, 4), (8, 92)] {
        let problem = QueensProblem::new(&Puzzle::new(size).unwrap()).unwrap();
        assert_eq!(
            Search::new(&problem, problem.start()).count().outcome.solved(),
            Some(solutions)
        );
    }
    assert!(QueensProblem::new(&Puzzle::new(Solver::MAX_SEARCH_SIZE + 1).unwrap()).is_err());
}

#[test]
fn an_estimate_of_ones_own_saves_nodes_and_keeps_to_the_puzzle() {
    let puzzle = Puzzle::new(10).unwrap().with_queens([Square::new(7, 2)]).unwrap();
    let puzzle = puzzle.with_blocked([Square::new(0, 0), Square::new(1, 3)]).unwrap();
    let plain = QueensProblem::new(&puzzle).unwrap();
    let own = plain.clone().with_estimate(|board| {
        board.open_in_empty_rows().map(|open| if open == 0 { 100 } else { 1 }).sum()
    });
    let reports =
        [Search::new(&plain, plain.start()).ida_star(), Search::new(&own, own.start()).ida_star()];
    let [slow, quick] = reports.map(|report| {
        let report = report.unwrap();
        check(&puzzle, &report.outcome.solved().unwrap().state.columns().unwrap()).unwrap();
        report.stats.expanded
    });
    assert!(quick < slow, "{quick} of {slow}");
    assert_eq!(Search::new(&own, own.start()).graph().audit(30).report().faults().count(), 0);
}
