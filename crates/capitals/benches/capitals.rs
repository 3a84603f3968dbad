//! Finding the words of twelve letters, the best moves of a board, and looking ahead.
//! `LUDIC_DICT` names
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

/// With ENABLE2K, player 2 has 2,985 words on 46,370 sets of tiles.
const TWENTY_LETTERS: &str = "c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222";

#[divan::bench(args = [Algorithm::Longest, Algorithm::FrontierFirst, Algorithm::OnePly, Algorithm::Safe])]
fn best_ten(bencher: Bencher, algorithm: Algorithm) {
    let solver = Solver::new(&DICTIONARY).with_algorithm(algorithm);
    let board: Board = TWENTY_LETTERS.parse().unwrap();
    bencher.bench(|| solver.best(&board, Player::Two, &Limits::new()));
}

#[divan::bench]
fn every_set_ranked(bencher: Bencher) {
    let solver = Solver::new(&DICTIONARY).with_algorithm(Algorithm::OnePly).with_top(usize::MAX);
    let board: Board = TWENTY_LETTERS.parse().unwrap();
    bencher.bench(|| solver.best(&board, Player::Two, &Limits::new()));
}

/// Each deal lists the opponent's words, and finds and judges the best replies.
#[divan::bench(sample_count = 20)]
fn a_hundred_deals(bencher: Bencher) {
    let solver = Solver::new(&DICTIONARY).with_algorithm(Algorithm::Safe);
    let board: Board = "111le. 1B1en.. 111ibb e1r1ls2 irty22 ntp22R2 ..dn22".parse().unwrap();
    let moves = solver.best(&board, Player::Two, &Limits::new()).unwrap().outcome.solved().unwrap();
    let forecast = |deals| solver.forecast(&board, Player::Two, &moves[0], deals);
    // The first builds the index.
    forecast(1);
    bencher.bench(|| forecast(100));
}
