//! The game as a problem of the core.

use capitals::search_core::{Chance, Problem, Random, Search, TwoPlayer};
use capitals::{CapitalsMove, CapitalsProblem, Dictionary, Game, Limits, Rules, Solver, Stuck};

/// The real game's luck for a move is known, so the problem can be dealt the same letters.
#[test]
fn the_problem_follows_the_rules_of_a_real_game() {
    for (seed, stuck) in (0..6).zip([Stuck::Pass, Stuck::Redeal].into_iter().cycle()) {
        let rules = Rules::new().with_repeats(false).with_stuck(stuck).with_max_moves(24).unwrap();
        let mut game = Game::new(Dictionary::english(), &rules, seed);
        let problem = CapitalsProblem::new(&Solver::new(Dictionary::english()).with_rules(&rules))
            .with_width(3);
        let (mut state, mut random) =
            (problem.start(game.board(), game.to_move()), Random::new(seed, 0));
        while game.ending().is_none() {
            assert_eq!(
                (state.board(), state.to_move(), problem.ending(&state)),
                (game.board(), game.to_move(), None)
            );
            let mv = random.choose(problem.moves(&state)).unwrap();
            match &mv {
                CapitalsMove::Play(mv) => game.play(mv).unwrap(),
                _ => game.pass().unwrap(),
            }
            problem.make(&mut state, &mv);
            assert!(problem.draw(&state, &mut random).is_some());
            let luck = Random::new(seed, game.history().len() as u64).next_u64();
            problem.make(&mut state, &CapitalsMove::Deal(luck));
        }
        assert!(problem.ending(&state).is_some(), "seed {seed}");
    }
}

#[test]
fn the_searches_go_by_an_evaluation_of_ones_own_and_prove_nothing_past_a_deal() {
    let game = Game::new(Dictionary::english(), &Rules::new(), 3);
    let problem = CapitalsProblem::new(&Solver::new(Dictionary::english()))
        .with_evaluation(|board, mover| -(board.tiles(mover.opponent()) as i32));
    let start = problem.start(game.board(), game.to_move());
    let gained = |mv: &CapitalsMove| if let CapitalsMove::Play(mv) = mv { mv.gained() } else { 0 };
    let most = problem.moves(&start).iter().map(gained).max().unwrap();

    let search = || Search::new(&problem, start.clone());
    let one_move = || search().limits(&Limits::new().with_depth(1));
    for outcome in [one_move().expectimax(2).outcome, search().alpha_beta().outcome] {
        assert!(!outcome.is_proven() && most > 0);
        assert_eq!(gained(&outcome.best().unwrap().line[0]), most);
    }
    let sampled =
        search().limits(&Limits::new().with_nodes(60).with_depth(6)).monte_carlo().outcome;
    assert!(sampled.limit().is_some() && sampled.best().unwrap().playouts > 1);
    assert!(search().audit(10).chance().is_ok());
}
