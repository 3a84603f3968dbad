//! Plays the engine, as white, against the dynamic-programming player.

use gomoku::{Algorithm, Colour, Limits, Position, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut position = Position::default();
    while !position.is_over() {
        let algorithm =
            if position.to_move() == Colour::Black { Algorithm::Dp } else { Algorithm::Tuned };
        let report = Solver::new()
            .with_algorithm(algorithm)
            .best(&position, &Limits::new().with_nodes(20_000))?;
        position.play(report.outcome.best().ok_or("no move")?.point)?;
    }
    println!(
        "{position}: {}",
        position.winner().map_or("drawn".into(), |winner| format!("{winner} wins"))
    );
    Ok(())
}
