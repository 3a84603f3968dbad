//! Each player on one middle game. The engine expands 100,000 nodes.

use gomoku::{Algorithm, Limits, Position, Solver};

fn main() {
    divan::main();
}

#[divan::bench(args = Algorithm::ALL, sample_count = 10)]
fn best(algorithm: Algorithm) -> u64 {
    let position: Position = "h8i9i7g9h9h7g8j8".parse().unwrap();
    Solver::new()
        .with_algorithm(algorithm)
        .best(&position, &Limits::new().with_nodes(100_000))
        .unwrap()
        .stats
        .generated
}
