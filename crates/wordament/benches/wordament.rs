//! The three ways through 1,000 seeded 4×4 Boggle boards. `LUDIC_DICT` names a word list to use
//! instead of the embedded one.

use std::sync::LazyLock;

use divan::Bencher;
use wordament::{Algorithm, Board, Dictionary, Generator, Limits, Rules, Solver};

fn main() {
    divan::main();
}

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| match std::env::var_os("LUDIC_DICT") {
    Some(path) => Dictionary::from_list(&std::fs::read_to_string(path).unwrap()).unwrap().0,
    None => Dictionary::english().clone(),
});

fn boards() -> Vec<Board> {
    let mut generator = Generator::new(&DICTIONARY, 1);
    (0..1000).filter_map(|_| generator.board(4, 4)).collect()
}

#[divan::bench(args = Algorithm::ALL, sample_count = 10)]
fn words(bencher: Bencher, algorithm: Algorithm) {
    let (solver, boards) =
        (Solver::new(&DICTIONARY, Rules::boggle()).with_algorithm(algorithm), boards());
    bencher.counter(boards.len()).bench(|| {
        boards.iter().map(|board| solver.solve(board, &Limits::new()).stats.expanded).sum::<u64>()
    });
}

#[divan::bench]
fn totals(bencher: Bencher) {
    let (solver, boards) = (Solver::new(&DICTIONARY, Rules::boggle()), boards());
    let mut scorer = solver.scorer();
    bencher.counter(boards.len()).bench_local(|| {
        boards
            .iter()
            .filter_map(|board| scorer.total(board, &Limits::new()).outcome.solved())
            .sum::<u64>()
    });
}
