//! Plays one seeded game, the longest word against the look-ahead.

use capitals::{Algorithm, Dictionary, Game, Limits, Player, Rules, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let english = Dictionary::english();
    let engine = Solver::new(english).with_top(1);
    let longest = engine.clone().with_algorithm(Algorithm::Longest);
    let mut game = Game::new(english, &Rules::new(), 1);
    while game.ending().is_none() {
        let player = game.to_move();
        let solver = if player == Player::One { &longest } else { &engine };
        let moves = solver.best(game.board(), player, &Limits::new())?.outcome.solved();
        if let Some(mv) = moves.unwrap_or_default().first() {
            game.play(mv)?;
            println!("{}  {player} played {}", game.board(), mv.word());
        } else {
            game.pass()?;
        }
    }
    println!("{:?}", game.ending());
    Ok(())
}
