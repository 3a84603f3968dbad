//! Counting on one thread: the two methods at N = 14, and the tuned one beyond.

use nqueens::{CountAlgorithm, Counter, Limits};

fn main() {
    divan::main();
}

fn count(algorithm: CountAlgorithm, size: usize) -> Option<u128> {
    Counter::new()
        .with_algorithm(algorithm)
        .count(size, &Limits::new().with_threads(1))
        .ok()?
        .outcome
        .solved()
}

#[divan::bench(args = CountAlgorithm::ALL, sample_count = 10)]
fn fourteen(algorithm: CountAlgorithm) -> Option<u128> {
    count(algorithm, 14)
}

#[divan::bench(args = [16, 17, 18], sample_count = 3)]
fn tuned(size: usize) -> Option<u128> {
    count(CountAlgorithm::Tuned, size)
}
