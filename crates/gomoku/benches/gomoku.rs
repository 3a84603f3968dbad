//! Each player on one middle game, where the engine searches a million nodes, and the prover on a win.

use gomoku::{Algorithm, Limits, Position, Prover, Solver};

fn main() {
    divan::main();
}

#[divan::bench(args = Algorithm::ALL, sample_count = 5)]
fn best(algorithm: Algorithm) -> u64 {
    let position: Position = "h8i9i7g9h9h7g8j8".parse().unwrap();
    let limits = Limits::new().with_nodes(1_000_000);
    Solver::new().with_algorithm(algorithm).best(&position, &limits).unwrap().stats.generated
}

/// A position from an engine match, with a win by threats of over twenty plies.
#[divan::bench(sample_count = 5)]
fn prove() -> usize {
    let position: Position =
        "n9g10l13m12i10j11k10j10j9k8h9g9h7i8g8h8i7j7i6f9k9j8l8l9k11j12k13k12l12g12i12"
            .parse()
            .unwrap();
    Prover::new().prove(&position, &Limits::new()).unwrap().outcome.solved().unwrap().size()
}
