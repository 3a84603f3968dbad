//! Lists of solutions.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use nqueens::{Limits, Lister, Puzzle, check};

use crate::{brute_force, empty, random_puzzle};

fn list(unique: bool, puzzle: &Puzzle, most: usize) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    let keep = |columns: &[usize]| {
        all.push(columns.to_vec());
        if all.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let report = Lister::new().with_unique(unique).list(puzzle, &Limits::new(), keep).unwrap();
    assert_eq!(report.outcome.is_proven(), all.len() < most);
    assert_eq!(report.outcome.best(), Some(all.len() as u64));
    all
}

/// The least image, by turning and mirroring.
fn least_image(columns: &[usize]) -> Vec<usize> {
    let turn = |board: &Vec<usize>| {
        let row_of = |column| board.iter().position(|&other| other == column).unwrap();
        Some((0..board.len()).rev().map(row_of).collect())
    };
    let turns = std::iter::successors(Some(columns.to_vec()), turn).take(4);
    turns.flat_map(|board| [board.iter().rev().copied().collect(), board]).min().unwrap()
}

#[test]
fn empty_boards_are_listed_in_order_and_by_class() {
    for size in 0..=9 {
        let all = brute_force(&empty(size));
        assert_eq!(list(false, &empty(size), usize::MAX), all);
        let classes: BTreeSet<_> = all.iter().map(|columns| least_image(columns)).collect();
        assert_eq!(list(true, &empty(size), usize::MAX), Vec::from_iter(classes));
    }
}

#[test]
fn restricted_boards_are_listed_in_full() {
    for (size, seed) in (1..=10).flat_map(|size| (0..10).map(move |seed| (size, seed))) {
        let puzzle = random_puzzle(size, 0.3, seed);
        let mut all = list(false, &puzzle, usize::MAX);
        all.sort();
        assert_eq!(all, brute_force(&puzzle));
    }
}

#[test]
fn large_boards_give_their_first_solutions_at_once() {
    for (size, unique) in [(33, true), (60, false), (150, true), (300, false)] {
        let some: BTreeSet<_> = list(unique, &empty(size), 10).into_iter().collect();
        assert_eq!(some.len(), 10);
        for columns in some {
            assert_eq!(check(&empty(size), &columns), Ok(()));
            assert!(!unique || columns == least_image(&columns));
        }
    }
}
