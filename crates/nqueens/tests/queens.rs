//! Published counts and comparisons, and each solver against the others and the checker.

use nqueens::{
    Algorithm, Attempt, CheckError, Counter, Error, Limit, Limits, Outcome, Puzzle, Solver, Square,
    Status, check,
};

/// The puzzle whose first queen is in column `x` and row `y`, both from 1.
fn puzzle(size: usize, x: usize, y: usize) -> Puzzle {
    Puzzle::new(size).unwrap().with_first(Square::new(y - 1, x - 1)).unwrap()
}

fn solve(algorithm: Algorithm, puzzle: &Puzzle) -> Attempt {
    let attempt = Solver::new().with_algorithm(algorithm).solve(puzzle, &Limits::new()).unwrap();
    if let Some(columns) = attempt.report.outcome.as_ref().solved() {
        assert_eq!(check(puzzle, columns), Ok(()), "{algorithm} on {puzzle:?}");
    }
    attempt
}

#[test]
fn counts_match_oeis_a000170_up_to_sixteen() {
    let counts = [
        1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184,
        14_772_512,
    ];
    for (size, count) in counts.into_iter().enumerate() {
        for threads in [1, 2] {
            let report = Counter::new().count(size, &Limits::new().with_threads(threads)).unwrap();
            assert_eq!(report.outcome, Outcome::proven(count), "{size}");
        }
    }
}

#[test]
fn a_count_that_is_cut_short_says_so() {
    for size in [14, 15, 25] {
        let report = Counter::new().count(size, &Limits::new().with_nodes(1000)).unwrap();
        assert_eq!(report.outcome.limit(), Some(Limit::Nodes));
    }
    let report = Counter::new().count(18, &Limits::new().with_memory(1_000_000)).unwrap();
    assert_eq!(report.outcome.limit(), Some(Limit::Memory));
    assert_eq!(
        Counter::new().count(33, &Limits::new()),
        Err(Error::TooLarge { size: 33, limit: 32 })
    );
}

#[test]
fn the_published_table_for_four_queens() {
    let table = [
        (2, [(4, 0), (10, 0)], Status::Solved),
        (3, [(4, 0), (10, 0)], Status::Solved),
        (1, [(4, 1), (11, 4)], Status::Unsolvable),
    ];
    for (x, figures, status) in table {
        for (algorithm, expected) in
            [Algorithm::IdaStar, Algorithm::BranchAndBound].into_iter().zip(figures)
        {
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
fn all_algorithms_agree_on_which_first_queens_can_be_completed() {
    let mut unsolvable = [0; 9];
    for (size, unsolvable) in unsolvable.iter_mut().enumerate() {
        for (x, y) in (1..=size).flat_map(|x| (1..=size).map(move |y| (x, y))) {
            let statuses: Vec<_> = Algorithm::ALL
                .iter()
                .map(|&way| solve(way, &puzzle(size, x, y)).report.outcome.status())
                .collect();
            assert!(statuses.iter().all(|&status| status == statuses[0]), "{size}: {x},{y}");
            *unsolvable += usize::from(statuses[0] == Status::Unsolvable);
        }
    }
    assert_eq!(unsolvable, [0, 0, 4, 9, 8, 0, 12, 0, 0]);
}

#[test]
fn the_tuned_solver_fills_large_boards() {
    for size in (0..200).chain([100_001]) {
        let status = solve(Algorithm::Tuned, &Puzzle::new(size).unwrap()).report.outcome.status();
        assert_eq!(status == Status::Solved, size != 2 && size != 3);
    }
    for size in (10..300).step_by(17) {
        assert!(
            solve(Algorithm::Tuned, &Puzzle::new(size).unwrap().with_random_first(1))
                .report
                .outcome
                .is_proven()
        );
    }
}

#[test]
fn the_depth_limit_counts_the_given_queen() {
    let limited = |queens| {
        let solver = Solver::new().with_algorithm(Algorithm::IdaStar).with_depth_limit(queens);
        solver.solve(&puzzle(4, 2, 1), &Limits::new()).unwrap().report.outcome
    };
    assert_eq!(limited(3).limit(), Some(Limit::Depth));
    assert_eq!(limited(4).solved(), Some(vec![1, 3, 0, 2]));
}

#[test]
fn the_checker_finds_each_kind_of_fault() {
    let faults = [
        (&[1, 3, 0][..], CheckError::Count(3)),
        (&[1, 4, 0, 2], CheckError::OffBoard(Square::new(1, 4))),
        (&[1, 3, 1, 2], CheckError::Attacked(Square::new(2, 1))),
        (&[1, 3, 2, 0], CheckError::Attacked(Square::new(2, 2))),
        (&[1, 2, 0, 3], CheckError::Attacked(Square::new(1, 2))),
        (&[2, 0, 3, 1], CheckError::Missing(Square::new(0, 1))),
    ];
    for (columns, fault) in faults {
        assert_eq!(check(&puzzle(4, 2, 1), columns), Err(fault));
    }
}
