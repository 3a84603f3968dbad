//! Counts, their shards and their checkpoints.

use std::ops::ControlFlow;

use nqueens::search_core::Random;
use nqueens::{
    Checkpoint, CheckpointError, CountAlgorithm, Counter, Error, Kernel, Limit, Limits, Progress,
    Puzzle, Shard, Solver, Square,
};

use crate::{brute_force, empty, random_puzzle};

/// OEIS A000170, from 0.
const ALL: [u128; 17] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512];
/// OEIS A002562, after the one class of the board of 0.
const UNIQUE: [u128; 17] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053, 1_846_955];

fn count(counter: &Counter, puzzle: &Puzzle) -> u128 {
    counter.count(puzzle, &Limits::new()).unwrap().outcome.solved().unwrap()
}

fn backtracking() -> Counter {
    Counter::new().with_algorithm(CountAlgorithm::Backtracking)
}

fn kernels() -> impl Iterator<Item = Counter> {
    let available = Kernel::ALL.iter().filter(|kernel| kernel.is_available());
    available.map(|&kernel| Counter::new().with_kernel(kernel))
}

/// The checkpoint at which a count is told to stop, after it has shown `more` others.
fn interrupt(
    counter: &Counter,
    puzzle: &Puzzle,
    from: Option<&Checkpoint>,
    more: usize,
) -> Checkpoint {
    let mut shown = Vec::new();
    let save = |checkpoint: &Checkpoint| {
        shown.push(checkpoint.clone());
        if shown.len() > more { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let outcome = counter.resume(puzzle, &Limits::new(), from, save).unwrap().outcome;
    assert_eq!(outcome.limit(), (shown.len() > more).then_some(Limit::Cancelled));
    assert_eq!(outcome.best(), shown.last().map(Checkpoint::count));
    shown.pop().unwrap()
}

#[test]
fn every_kernel_gives_the_published_counts_up_to_sixteen() {
    for (size, counts) in ALL.into_iter().zip(UNIQUE).enumerate() {
        for counter in kernels() {
            let unique = counter.clone().with_unique(true);
            assert_eq!(
                (count(&counter, &empty(size)), count(&unique, &empty(size))),
                counts,
                "{size}"
            );
        }
    }
}

#[test]
fn backtracking_gives_them_too() {
    for (size, counts) in ALL.into_iter().zip(UNIQUE).enumerate().take(12) {
        let unique = backtracking().with_unique(true);
        assert_eq!((count(&backtracking(), &empty(size)), count(&unique, &empty(size))), counts);
    }
}

#[test]
fn sizes_zero_and_one_have_a_solution_and_two_and_three_have_none() {
    assert_eq!([0, 1, 2, 3].map(|size| count(&Counter::new(), &empty(size))), [1, 1, 0, 0]);
}

#[test]
fn the_middle_column_of_five_queens_is_not_doubled() {
    assert_eq!(count(&Counter::new(), &empty(5)), 10);
}

#[test]
fn eight_queens_have_twelve_classes_which_is_not_an_eighth_of_the_total() {
    assert_eq!(count(&Counter::new().with_unique(true), &empty(8)), 12);
}

/// The whole count takes seconds, so this goes on from a checkpoint near its end.
#[test]
#[cfg(feature = "serde")]
fn nineteen_queens_outgrow_thirty_two_bits() {
    let frozen: Checkpoint = ron::from_str(include_str!("../frozen/checkpoint-v1.ron")).unwrap();
    assert!(frozen.done() < frozen.branches());
    let go_on = |_: &Checkpoint| ControlFlow::Continue(());
    let report = Counter::new().resume(&empty(19), &Limits::new(), Some(&frozen), go_on).unwrap();
    assert_eq!(report.outcome.solved(), Some(4_968_057_848));
}

/// Checkpoints that were saved by the first release must still lead to the right totals.
#[test]
#[cfg(feature = "serde")]
fn frozen_checkpoints_of_each_scheme_resume() {
    let frozen: Vec<Checkpoint> = ron::from_str(include_str!("../frozen/schemes-v1.ron")).unwrap();
    let with = |size, queens: &[(usize, usize)]| {
        empty(size)
            .with_queens(queens.iter().map(|&(row, column)| Square::new(row, column)))
            .unwrap()
    };
    let cases = [
        (empty(14), true),
        (with(13, &[(0, 0)]), false),
        (with(18, &[(3, 4), (8, 7), (10, 12), (12, 9)]), false),
    ];
    assert_eq!(frozen.len(), cases.len());
    for (from, (puzzle, unique)) in frozen.iter().zip(cases) {
        assert!(0 < from.done() && from.done() < from.branches());
        let end = interrupt(&Counter::new().with_unique(unique), &puzzle, Some(from), usize::MAX);
        assert_eq!(end.count(), count(&backtracking().with_unique(unique), &puzzle));
    }
}

#[test]
fn restricted_boards_agree_with_brute_force_on_every_kernel() {
    let mut solvable = 0;
    for (size, seed) in (1..=10).flat_map(|size| (0..12).map(move |seed| (size, seed))) {
        let puzzle = random_puzzle(size, 0.4, seed);
        let expected = brute_force(&puzzle).len() as u128;
        for counter in kernels().chain([backtracking()]) {
            assert_eq!(count(&counter, &puzzle), expected, "{counter:?} {puzzle:?}");
        }
        solvable += usize::from(expected > 0);
    }
    assert!(solvable > 30, "{solvable}");
}

#[test]
fn the_queens_of_any_one_row_share_out_the_solutions() {
    for (size, row) in [(12, 0), (13, 6), (13, 9), (14, 7)] {
        let with_queen = |column| empty(size).with_queens([Square::new(row, column)]).unwrap();
        let sum: u128 = (0..size).map(|column| count(&Counter::new(), &with_queen(column))).sum();
        assert_eq!(sum, ALL[size]);
    }
}

/// One row is left open in full, so that its squares need each width of word, and then none fits.
#[test]
fn lines_of_every_width_are_counted_alike() {
    for size in [14, 24, 40, 66] {
        let solution = Solver::new().solve(&empty(size), &Limits::new()).unwrap().outcome;
        let (solution, mut random) = (solution.solved().unwrap(), Random::new(1, 0));
        let squares = (size..size * size).map(|place| Square::new(place / size, place % size));
        let is_blocked = |s: &Square| solution[s.row] != s.column && random.below(size) >= 3;
        let puzzle = empty(size).with_blocked(squares.filter(is_blocked)).unwrap();
        let narrow = |column| puzzle.clone().with_queens([Square::new(0, column)]).unwrap();
        let expected: u128 = (0..size).map(|column| count(&Counter::new(), &narrow(column))).sum();
        assert!(expected > 0 && kernels().all(|counter| count(&counter, &puzzle) == expected));
    }
}

#[test]
fn a_board_of_hundreds_is_counted_when_most_queens_are_given() {
    let report = Solver::new().with_seed(5).solve(&empty(300), &Limits::new()).unwrap();
    let solution = report.outcome.solved().unwrap();
    let queens = solution.iter().enumerate().map(|(row, &column)| Square::new(row, column));
    let puzzle = empty(300).with_queens(queens.filter(|queen| queen.row % 12 != 0)).unwrap();
    let mut listed = 0;
    let check = |columns: &[usize]| {
        listed += u128::from(nqueens::check(&puzzle, columns).is_ok());
        ControlFlow::Continue(())
    };
    let report = nqueens::Lister::new().list(&puzzle, &Limits::new(), check).unwrap();
    assert!(report.outcome.is_proven() && listed > 0);
    assert_eq!(count(&Counter::new(), &puzzle), listed);
}

#[test]
fn shards_add_up_for_any_number_of_them() {
    let sum = |counter: &Counter, puzzle: &Puzzle, shards| -> u128 {
        let shard = |index| counter.clone().with_shard(Shard::new(index, shards).unwrap());
        (0..shards).map(|index| count(&shard(index), puzzle)).sum()
    };
    for (size, shards) in (0..=13).flat_map(|size| [2, 3, 7, 16, 50].map(|shards| (size, shards))) {
        assert_eq!(sum(&Counter::new(), &empty(size), shards), ALL[size]);
        assert_eq!(sum(&Counter::new().with_unique(true), &empty(size), shards), UNIQUE[size]);
    }
    for seed in 0..8 {
        let puzzle = random_puzzle(11, 0.4, seed);
        assert_eq!(sum(&Counter::new(), &puzzle, 5), count(&backtracking(), &puzzle));
    }
    let last = Counter::new().with_shard(Shard::new(u32::MAX - 1, u32::MAX).unwrap());
    assert_eq!(count(&last, &empty(12)), 0);
}

#[test]
fn sixteen_shards_build_about_as_many_halves_each() {
    for (size, unique) in [(15, false), (16, false), (16, true)] {
        let work = |index| {
            let counter =
                Counter::new().with_unique(unique).with_shard(Shard::new(index, 16).unwrap());
            counter.count(&empty(size), &Limits::new()).unwrap().stats.expanded
        };
        let work: Vec<_> = (0..16).map(work).collect();
        assert!(16 * work.iter().max().unwrap() < work.iter().sum::<u64>() * 3 / 2, "{work:?}");
    }
}

#[test]
fn a_count_that_is_interrupted_again_and_again_ends_right() {
    let mut random = Random::new(3, 0);
    let unique = Counter::new().with_unique(true);
    let tight = empty(16).with_random_queens(4, 1).unwrap();
    for (counter, puzzle) in [(&unique, empty(13)), (&unique, empty(14)), (&Counter::new(), tight)]
    {
        let (mut state, mut runs) = (interrupt(counter, &puzzle, None, 0), 0);
        while state.done() < state.branches() {
            // Halves show a checkpoint for every 32 branches, and the other method for each.
            let stride = state.branches() as usize / if puzzle.is_empty() { 200 } else { 8 };
            (state, runs) =
                (interrupt(counter, &puzzle, Some(&state), random.below(stride + 1)), runs + 1);
        }
        assert!(runs > 3 && state.count() == count(counter, &puzzle), "{runs} {state:?}");
    }
}

#[test]
fn a_checkpoint_of_another_count_is_refused() {
    let from = interrupt(&Counter::new(), &empty(12), None, 1);
    let refusal = |counter: Counter, puzzle: Puzzle| {
        counter.resume(&puzzle, &Limits::new(), Some(&from), |_| unreachable!()).unwrap_err()
    };
    let shard = Shard::new(0, 2).unwrap();
    let cases = [
        (Counter::new(), empty(13), CheckpointError::Size { found: 12, wanted: 13 }),
        (
            Counter::new().with_shard(shard),
            empty(12),
            CheckpointError::Shard { found: Shard::WHOLE, wanted: shard },
        ),
        (Counter::new().with_unique(true), empty(12), CheckpointError::Unique { found: false }),
        (Counter::new(), empty(12).with_random_queens(1, 0).unwrap(), CheckpointError::Board),
    ];
    for (counter, puzzle, error) in cases {
        assert_eq!(refusal(counter, puzzle), Error::Checkpoint(error));
    }
}

#[test]
fn progress_reaches_its_total() {
    let progress = Progress::new();
    let limits = Limits::new().with_progress(&progress);
    assert!(Counter::new().count(&empty(13), &limits).unwrap().outcome.is_proven());
    assert_eq!(progress.total(), Some(progress.done()));
}

#[test]
fn a_count_that_is_cut_short_says_so() {
    let stopped_at =
        |size, limits| Counter::new().count(&empty(size), &limits).unwrap().outcome.limit();
    for size in [14, 15, 21, 26, 31, 32] {
        assert_eq!(stopped_at(size, Limits::new().with_nodes(1000)), Some(Limit::Nodes));
    }
    assert_eq!(stopped_at(18, Limits::new().with_memory(100_000)), Some(Limit::Memory));
    assert_eq!(stopped_at(15, Limits::new().with_memory(400_000).with_threads(1)), None);
    let too_large = Counter::new().count(&empty(33), &Limits::new());
    assert_eq!(too_large, Err(Error::TooLarge { size: 33, limit: 32 }));
}
