//! The memory of a count, and its choice of method.

use std::ops::ControlFlow;

use nqueens::{Checkpoint, CountAlgorithm, Counter, Limit, Limits, Puzzle, Shard, Solver, Square};

use crate::{empty, random_puzzle};

fn count(counter: &Counter, puzzle: &Puzzle, limits: &Limits) -> Option<u128> {
    counter.count(puzzle, limits).unwrap().outcome.solved()
}

fn backtracking(puzzle: &Puzzle) -> Option<u128> {
    count(&Counter::new().with_algorithm(CountAlgorithm::Backtracking), puzzle, &Limits::new())
}

fn by_shards(puzzle: &Puzzle, limits: &Limits) -> Option<u128> {
    let shard = |index| Counter::new().with_shard(Shard::new(index, 2).unwrap());
    (0..2).map(|index| count(&shard(index), puzzle, limits)).sum()
}

/// A board whose first `rows` have one open square each. The other rows are open.
fn pinned(size: usize, rows: usize) -> Puzzle {
    let report = Solver::new().with_seed(1).solve(&empty(size), &Limits::new()).unwrap();
    let solution = report.outcome.solved().unwrap();
    let squares = (0..rows * size).map(|place| Square::new(place / size, place % size));
    empty(size)
        .with_blocked(squares.filter(|square| solution[square.row] != square.column))
        .unwrap()
}

#[test]
fn any_memory_that_one_worker_fits_in_gives_the_count() {
    let mut finished = 0;
    for memory in (1..=12).map(|step| step * 40_000) {
        let limits = Limits::new().with_memory(memory);
        let alone = count(&Counter::new(), &empty(14), &limits.clone().with_threads(1));
        let report = Counter::new().count(&empty(14), &limits).unwrap();
        assert!(report.stats.peak_memory <= memory);
        assert!(alone.is_none_or(|count| count == 365_596));
        assert_eq!(report.outcome.solved(), alone, "{memory}");
        finished += usize::from(alone.is_some());
    }
    assert!((6..12).contains(&finished), "{finished}");
}

#[test]
fn a_part_that_is_too_large_is_not_built() {
    let report = Counter::new().count(&empty(25), &Limits::new().with_memory(3_000_000)).unwrap();
    assert_eq!(report.outcome.limit(), Some(Limit::Memory));
    assert!((1_500_000..=3_000_000).contains(&report.stats.peak_memory), "{:?}", report.stats);
}

#[test]
fn rows_that_blocks_pin_down_cost_few_nodes() {
    let few = Limits::new().with_nodes(500_000);
    for puzzle in [pinned(20, 9), pinned(21, 10)] {
        let expected = backtracking(&puzzle);
        assert!(expected > Some(0));
        assert_eq!(
            [count(&Counter::new(), &puzzle, &few), by_shards(&puzzle, &few)],
            [expected; 2]
        );
    }
    let dead_column = empty(32).with_blocked((0..32).map(|row| Square::new(row, 7))).unwrap();
    assert_eq!(count(&Counter::new(), &dead_column, &few), Some(0));
    assert_eq!(by_shards(&dead_column, &few), Some(0));
}

/// The shards of these boards are counted by halves, however few squares propagation leaves.
#[test]
fn halves_of_propagated_boards_agree_with_backtracking() {
    for size in 6..=13 {
        let random = (0..10).map(|seed| random_puzzle(size, 0.3, seed));
        for puzzle in (0..=size / 2).map(|rows| pinned(size, rows)).chain(random) {
            assert_eq!(by_shards(&puzzle, &Limits::new()), backtracking(&puzzle), "{puzzle:?}");
        }
    }
}

#[test]
#[cfg(feature = "serde")]
fn a_checkpoint_goes_on_by_its_own_method_where_another_would_be_chosen() {
    let frozen: Checkpoint = ron::from_str(include_str!("../frozen/pinned-v1.ron")).unwrap();
    let pinned = (1..15).map(|column| Square::new(0, column));
    let puzzle =
        empty(15).with_blocked(pinned.chain((0..13).map(|column| Square::new(7, column)))).unwrap();
    let go_on = |_: &Checkpoint| ControlFlow::Continue(());
    let report = Counter::new().resume(&puzzle, &Limits::new(), Some(&frozen), go_on).unwrap();
    assert!(0 < frozen.done() && frozen.done() < frozen.branches());
    assert_eq!(report.outcome.solved(), backtracking(&puzzle));
}
