//! Finding the words of twelve letters, and the best moves of a board of twenty. `LUDIC_DICT` names
//! a word list to use instead of the embedded one.

use std::sync::LazyLock;

use capitals::{Algorithm, Board, Dictionary, Limits, Player, Solver, WordAlgorithm, WordFinder};
use divan::Bencher;

fn main() {
    divan::main();
}

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| match std::env::var_os("LUDIC_DICT") {
    Some(path) => Dictionary::from_list(&std::fs::read_to_string(path).unwrap()).unwrap().0,
    None => Dictionary::english().clone(),
});

#[divan::bench(args = WordAlgorithm::ALL)]
fn words(bencher: Bencher, algorithm: WordAlgorithm) {
    let finder = WordFinder::new(&DICTIONARY).with_algorithm(algorithm);
    let letters = "coatrqivnbyo".parse().unwrap();
    bencher.bench(|| finder.find(&letters, &Limits::new()));
}

#[divan::bench(args = Algorithm::ALL)]
fn best(bencher: Bencher, algorithm: Algorithm) {
    let solver = Solver::new(&DICTIONARY).with_algorithm(algorithm);
    let board: Board = "c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222".parse().unwrap();
    bencher.bench(|| solver.best(&board, Player::Two, &Limits::new()));
}
