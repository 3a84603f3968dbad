//! Prints the ten best words of a board.
//!
//! `cargo run --example best_words -- pyeo/sapa/hytr/coeh`

use wordament::{Board, Dictionary, Limits, ParseError, Solver};

fn main() -> Result<(), ParseError> {
    let board: Board =
        std::env::args().nth(1).as_deref().unwrap_or("pyeo/sapa/hytr/coeh").parse()?;
    let report = Solver::new(Dictionary::english()).solve(&board, &Limits::new());
    for word in report.outcome.best().unwrap_or_default().words.iter().take(10) {
        println!("{:4} {}", word.score, word.word);
    }
    Ok(())
}
