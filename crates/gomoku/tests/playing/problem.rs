//! The game as a problem of the core.

use gomoku::search_core::{Evaluate, Search};
use gomoku::{Colour, GomokuProblem, Limits, Position, Rule, Score};

fn after(rule: Rule, moves: &str) -> Position {
    let mut position = Position::new(7, rule).unwrap();
    moves.split(' ').for_each(|point| position.play(point.parse().unwrap()).unwrap());
    position
}

#[test]
fn every_search_finds_the_win_of_an_open_three() {
    let (game, position) = (GomokuProblem::new(), after(Rule::Renju, "c4 a1 d4 g7 e4 a7"));
    let search = || Search::new(&game, position.clone());
    let choice = search().graph().alpha_beta().outcome.solved().unwrap();
    assert_eq!(choice.score, Score::win_in(3));
    let sampled = search().limits(&Limits::new().with_nodes(200_000)).monte_carlo().outcome;
    for line in [
        choice.line,
        sampled.solved().unwrap().line,
        search().proof_number().outcome.solved().unwrap(),
    ] {
        let mut end = position.clone();
        for point in line {
            end.play(point).unwrap();
        }
        assert_eq!(end.winner(), Some(Colour::Black));
    }
    assert!(search().audit(50).unmake().is_ok());
}

#[test]
fn the_evaluation_is_for_the_side_to_move_and_can_be_replaced() {
    let game = GomokuProblem::new();
    assert_eq!(game.evaluate(&after(Rule::default(), "a1")), -3);
    assert!(game.evaluate(&after(Rule::default(), "d4 a1")) > 0);

    let corner = "g7".parse().unwrap();
    let own = game.with_evaluation(|position| -i32::from(position.stone(corner).is_some()));
    let search =
        Search::new(&own, after(Rule::default(), "d4")).limits(&Limits::new().with_depth(1));
    assert_eq!(search.alpha_beta().outcome.best().unwrap().line, [corner]);
}
