//! Seeded boards by each of the three ways. `LUDIC_DICT` names a word list to use instead of the
//! embedded one.

use std::sync::LazyLock;

use divan::Bencher;
use wordament::search_core::Random;
use wordament::{Algorithm, Board, Dice, Dictionary, Generator, Limits, Recipe, Rules, Solver};

fn main() {
    divan::main();
}

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| match std::env::var_os("LUDIC_DICT") {
    Some(path) => std::fs::read_to_string(path).unwrap().parse().unwrap(),
    None => Dictionary::english().clone(),
});

/// The first three are 4×4: uniform letters, real dice, and the best board with two letters
/// changed. `special` has an either/or tile and a suffix. The others have the letters of words.
const SETS: [&str; 6] = ["uniform", "dice", "good", "special", "5x5", "10x10"];

fn set(name: &str, tiles: usize) -> (Solver<'static>, Vec<Board>) {
    let rules = if name == "special" { Rules::wordament() } else { Rules::boggle() };
    let size = name.parse().unwrap_or_default();
    let recipe =
        if name == "dice" { Recipe::new(size).with_dice(Dice::New) } else { Recipe::new(size) };
    let (generator, mut random) =
        (Generator::new(&DICTIONARY, &rules, &recipe).unwrap(), Random::new(1, 0));
    let board = |number| {
        let board = generator.board(1, number, &Limits::new()).outcome.solved().unwrap();
        let mut letters: Vec<String> = match name {
            "uniform" | "good" => "perslatgsineters".chars().map(String::from).collect(),
            "special" => board.cells().map(|cell| board.tile(cell).unwrap().to_string()).collect(),
            _ => return board,
        };
        for change in 0..if name == "uniform" { 16 } else { 2 } {
            let letter = random.choose('a'..='z').unwrap().to_string();
            let (place, tile) = match name {
                "uniform" => (change, letter),
                "good" => (random.below(16), letter),
                _ => (random.below(16), ["a/e:20", "-ing:12"][change].into()),
            };
            letters[place] = tile;
        }
        letters.join(" ").parse().unwrap()
    };
    let boards = (0..(tiles / size.cells()) as u64).map(board).collect();
    (Solver::new(&DICTIONARY).with_rules(&rules), boards)
}

fn words(bencher: Bencher, name: &str, algorithm: Algorithm) {
    let ((solver, boards), limits) = (set(name, 5000), Limits::new().with_threads(1));
    let solver = solver.with_algorithm(algorithm);
    let total = |board| solver.solve(board, &limits).outcome.solved().unwrap().total;
    bencher.counter(boards.len()).bench(|| boards.iter().map(total).sum::<u64>());
}

#[divan::bench(args = SETS, sample_count = 5)]
fn textbook_words(bencher: Bencher, name: &str) {
    words(bencher, name, Algorithm::Backtracking);
}

#[divan::bench(args = SETS, sample_count = 10)]
fn tuned_words(bencher: Bencher, name: &str) {
    words(bencher, name, Algorithm::Tuned);
}

#[divan::bench(args = SETS, sample_count = 10)]
fn tuned_totals(bencher: Bencher, name: &str) {
    let ((solver, boards), limits) = (set(name, 50_000), Limits::new());
    let mut scorer = solver.scorer();
    let mut total = |board| scorer.total(board, &limits).outcome.solved().unwrap();
    bencher.counter(boards.len()).bench_local(|| boards.iter().map(&mut total).sum::<u64>());
}
