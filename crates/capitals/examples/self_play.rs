//! Plays one seeded game, the longest word against the most razed.

use capitals::{Algorithm, Dictionary, Generator, Limits, Player, Solver};

fn main() {
    let english = Dictionary::english();
    let mut generator = Generator::new(english, 1);
    let (mut board, mut player) = (generator.opening(), Player::One);
    for _ in 0..100 {
        let algorithm = if player == Player::One { Algorithm::Longest } else { Algorithm::OnePly };
        let solver = Solver::new(english).with_algorithm(algorithm).with_top(1);
        let moves = match solver.best(&board, player, &Limits::new()) {
            Ok(report) => report.outcome.best().unwrap_or_default(),
            Err(over) => return println!("{over}"),
        };
        if let Some(mv) = moves.first() {
            board = board.play(player, mv, |_| generator.letter());
            println!("{board}  {player} played {}", mv.word);
        }
        if moves.first().is_none_or(|mv| !mv.takes_capital) {
            player = player.opponent();
        }
    }
}
