//! One solution, by each algorithm.

use nqueens::search_core::Random;
use nqueens::{
    Algorithm, Attempt, CheckError, Error, Heuristic, Limit, Limits, Puzzle, Solver, Square,
    Status, check,
};

use crate::{brute_force, empty, random_puzzle};

const TEXTBOOK: [Algorithm; 2] = [Algorithm::IdaStar, Algorithm::BranchAndBound];

/// The puzzle whose first queen is in column `x` and row `y`, both from 1.
fn puzzle(size: usize, x: usize, y: usize) -> Puzzle {
    empty(size).with_queens([Square::new(y - 1, x - 1)]).unwrap()
}

fn solve_by(solver: &Solver, puzzle: &Puzzle) -> Attempt {
    let attempt = solver.solve_tallied(puzzle, &Limits::new(), None).unwrap();
    if let Some(columns) = attempt.report.outcome.as_ref().solved() {
        assert_eq!(check(puzzle, columns), Ok(()), "{solver:?} on {puzzle:?}");
    }
    attempt
}

fn solve(algorithm: Algorithm, puzzle: &Puzzle) -> Attempt {
    solve_by(&Solver::new().with_algorithm(algorithm), puzzle)
}

fn status(solver: &Solver, puzzle: &Puzzle) -> Status {
    solve_by(solver, puzzle).report.outcome.status()
}

#[test]
fn the_published_table_for_four_queens() {
    let table = [
        (2, [(4, 0), (10, 0)], Status::Solved),
        (3, [(4, 0), (10, 0)], Status::Solved),
        (1, [(4, 1), (11, 4)], Status::Unsolvable),
    ];
    for (x, figures, status) in table {
        for (algorithm, expected) in TEXTBOOK.into_iter().zip(figures) {
            let attempt = solve(algorithm, &puzzle(4, x, 1));
            let tally = attempt.tally.unwrap();
            assert_eq!(
                ((tally.nodes, tally.heuristic), attempt.report.outcome.status()),
                (expected, status)
            );
        }
    }
}

#[test]
fn the_nineteen_boards_give_the_published_eighteen_solutions_and_about_the_saving() {
    let large = (0..16).map(|square| puzzle(8, 1 + square % 4, 1 + square / 4));
    let puzzles: Vec<_> = (1..=3).map(|x| puzzle(4, x, 1)).chain(large).collect();
    let [ida_star, branch_and_bound] = TEXTBOOK.map(|algorithm| {
        let attempts: Vec<_> = puzzles.iter().map(|puzzle| solve(algorithm, puzzle)).collect();
        assert_eq!(
            attempts.iter().filter(|attempt| attempt.report.outcome.is_proven()).count(),
            18
        );
        attempts.iter().map(|attempt| attempt.tally.unwrap().nodes).sum::<u64>() as f64
    });
    assert_eq!((100.0 * (1.0 - ida_star / branch_and_bound)).round() as u32, 58);
}

#[test]
fn every_algorithm_and_heuristic_agrees_with_brute_force() {
    let random = (1..=9).flat_map(|size| (0..20).map(move |seed| random_puzzle(size, 0.4, seed)));
    let firsts = (0..36).map(|square| puzzle(6, 1 + square % 6, 1 + square / 6));
    for puzzle in random.chain(firsts).chain((0..7).map(empty)) {
        let expected =
            if brute_force(&puzzle).is_empty() { Status::Unsolvable } else { Status::Solved };
        for &algorithm in Algorithm::ALL {
            let may_give_up = matches!(algorithm, Algorithm::Construct | Algorithm::LocalSearch);
            for &heuristic in &Heuristic::ALL[..if algorithm.is_textbook() { 3 } else { 1 }] {
                let solver = Solver::new().with_algorithm(algorithm).with_heuristic(heuristic);
                let status = status(&solver, &puzzle);
                assert!(
                    status == expected || (may_give_up && status == Status::GaveUp),
                    "{solver:?} {puzzle:?}"
                );
            }
        }
    }
}

#[test]
fn the_other_heuristics_choose_as_they_say() {
    let attempt = |heuristic| {
        solve_by(
            &Solver::new().with_algorithm(Algorithm::IdaStar).with_heuristic(heuristic),
            &empty(14),
        )
    };
    let nodes = |heuristic| attempt(heuristic).tally.unwrap().nodes;
    assert!(10 * nodes(Heuristic::FewestOpen) < nodes(Heuristic::Published));
    // The first row has two mirrored squares, and the right one attacks a square that is blocked anyway.
    let solver =
        Solver::new().with_algorithm(Algorithm::IdaStar).with_heuristic(Heuristic::MostOpen);
    let row = (0..5).filter(|column| ![1, 3].contains(column)).map(|column| Square::new(0, column));
    let puzzle = empty(5).with_blocked(row.chain([Square::new(4, 3)])).unwrap();
    let columns =
        solve_by(&solver.clone().with_heuristic(Heuristic::Published), &puzzle).report.outcome;
    assert_eq!(columns.solved().unwrap()[0], 1);
    assert_eq!(solve_by(&solver, &puzzle).report.outcome.solved().unwrap()[0], 3);
}

#[test]
fn the_construction_and_local_search_fill_every_board_that_has_a_solution() {
    for size in (0..200).chain([100_001]) {
        let is_solvable = size != 2 && size != 3;
        for algorithm in [Algorithm::Construct, Algorithm::LocalSearch, Algorithm::Tuned] {
            let solver = Solver::new().with_algorithm(algorithm).with_seed(size as u64);
            assert_eq!(status(&solver, &empty(size)) == Status::Solved, is_solvable, "{size}");
        }
    }
}

#[test]
fn local_search_that_ends_on_an_attacked_board_says_that_it_failed() {
    for puzzle in [empty(2), empty(3), puzzle(4, 1, 1), puzzle(6, 1, 1)] {
        let outcome = solve(Algorithm::LocalSearch, &puzzle).report.outcome;
        assert_eq!((outcome.status(), outcome.best()), (Status::GaveUp, Some(vec![])));
    }
}

#[test]
fn seeds_reach_every_solution() {
    let solution =
        |seed| solve_by(&Solver::new().with_seed(seed), &empty(7)).report.outcome.solved();
    let found: std::collections::BTreeSet<_> = (0..1000).filter_map(solution).collect();
    assert!(found.into_iter().eq(brute_force(&empty(7))));
}

#[test]
fn boards_of_hundreds_are_completed_however_much_of_a_solution_is_given() {
    for (size, seed) in [(100, 1), (200, 2), (400, 3), (5000, 4)] {
        let solution = solve_by(&Solver::new().with_seed(seed), &empty(size)).report.outcome;
        let (solution, mut random) = (solution.solved().unwrap(), Random::new(seed, 1));
        for share in [0.01, 0.3, 0.6, 0.8, 0.9] {
            let queens = solution.iter().enumerate().map(|(row, &column)| Square::new(row, column));
            let puzzle = empty(size).with_queens(queens.filter(|_| random.fraction() < share));
            assert_eq!(status(&Solver::new(), &puzzle.unwrap()), Status::Solved, "{size} {share}");
        }
    }
}

#[test]
fn a_wide_board_with_a_blocked_column_is_proven_unsolvable() {
    let puzzle = empty(200).with_blocked((0..200).map(|row| Square::new(row, 77))).unwrap();
    assert_eq!(status(&Solver::new(), &puzzle), Status::Unsolvable);
}

#[test]
fn a_limit_never_passes_for_no_solution() {
    for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::Construct)
    {
        let report = Solver::new()
            .with_algorithm(algorithm)
            .solve(&puzzle(30, 1, 1), &Limits::new().with_nodes(5));
        assert_eq!(report.unwrap().outcome.limit(), Some(Limit::Nodes));
    }
}

#[test]
fn given_queens_that_cannot_be_are_named() {
    let [a, b, c] = [(1, 2), (2, 0), (4, 5)].map(|(row, column)| Square::new(row, column));
    assert_eq!(empty(8).with_queens([a, b, c]), Err(Error::Attack(a, c)));
    assert_eq!(empty(8).with_queens([a, b, a]).unwrap().queens(), [a, b]);
    assert_eq!(empty(5).with_queens([c]), Err(Error::OffBoard { square: c, size: 5 }));
    assert_eq!(empty(8).with_queens([a]).unwrap().with_blocked([a]), Err(Error::Blocked(a)));
}

#[test]
fn the_depth_limit_counts_the_given_queen() {
    let limited = |queens| {
        let solver = Solver::new().with_algorithm(Algorithm::IdaStar).with_depth_limit(queens);
        solver.solve(&puzzle(4, 2, 1), &Limits::new()).unwrap().outcome
    };
    assert_eq!(limited(3).limit(), Some(Limit::Depth));
    assert_eq!(limited(4).solved(), Some(vec![1, 3, 0, 2]));
}

#[test]
fn the_checker_finds_each_kind_of_fault() {
    let attack = |a: (usize, usize), b: (usize, usize)| {
        CheckError::Attack(Square::new(a.0, a.1), Square::new(b.0, b.1))
    };
    let faults = [
        (&[1, 3, 0][..], CheckError::Count { queens: 3, rows: 4 }),
        (&[1, 4, 0, 2], CheckError::OffBoard(Square::new(1, 4))),
        (&[1, 3, 1, 2], attack((0, 1), (2, 1))),
        (&[1, 3, 2, 0], attack((1, 3), (2, 2))),
        (&[1, 2, 0, 3], attack((0, 1), (1, 2))),
        (&[2, 0, 3, 1], CheckError::Missing(Square::new(0, 1))),
    ];
    let blocked = empty(4).with_blocked([Square::new(3, 2)]).unwrap();
    assert_eq!(check(&blocked, &[1, 3, 0, 2]), Err(CheckError::Blocked(Square::new(3, 2))));
    for (columns, fault) in faults {
        assert_eq!(check(&puzzle(4, 2, 1), columns), Err(fault));
    }
}
