//! Counting and solving, on one thread.

use nqueens::{CountAlgorithm, Counter, Kernel, Limits, Puzzle, Solver};

fn main() {
    divan::main();
}

fn count(counter: &Counter, size: usize) -> Option<u128> {
    let report = counter.count(&Puzzle::new(size).ok()?, &Limits::new().with_threads(1));
    report.ok()?.outcome.solved()
}

#[divan::bench(args = CountAlgorithm::ALL, sample_count = 10)]
fn count_fourteen(algorithm: CountAlgorithm) -> Option<u128> {
    count(&Counter::new().with_algorithm(algorithm), 14)
}

#[divan::bench(args = [16, 17, 18, 19], sample_count = 3)]
fn count_tuned(size: usize) -> Option<u128> {
    count(&Counter::new(), size)
}

#[divan::bench(args = Kernel::ALL.iter().copied().filter(|kernel| kernel.is_available()), sample_count = 3)]
fn count_eighteen(kernel: Kernel) -> Option<u128> {
    count(&Counter::new().with_kernel(kernel), 18)
}

#[divan::bench(args = [1_000_000, 10_000_000], sample_count = 3)]
fn random_solution(size: usize) -> Option<Vec<usize>> {
    let report = Solver::new().with_seed(1).solve(&Puzzle::new(size).ok()?, &Limits::new());
    report.ok()?.outcome.solved()
}
