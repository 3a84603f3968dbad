//! `safe` and `lookahead`, against what `one-ply` lists of all sets of tiles.

use std::collections::BTreeSet;

use capitals::search_core::Random;
use capitals::{
    Algorithm, Board, Cancel, Cell, Dictionary, Ending, Game, Generator, Limit, Limits, Move,
    Player, Rules, Solver, Tile, check,
};

fn best(solver: &Solver<'_>, board: &Board, player: Player, limits: &Limits) -> Vec<Move> {
    solver.best(board, player, limits).unwrap().outcome.solved().unwrap()
}

fn all(dictionary: &Dictionary, algorithm: Algorithm, board: &Board, player: Player) -> Vec<Move> {
    let solver = Solver::new(dictionary).with_algorithm(algorithm).with_top(usize::MAX);
    best(&solver, board, player, &Limits::new())
}

fn thinned() -> Dictionary {
    let list = Dictionary::english().words().step_by(23).collect::<Vec<_>>().join("\n");
    Dictionary::from_list(&list).unwrap().0
}

/// Tiles scattered at random, between capitals in two corners.
fn random_board(generator: &mut Generator, random: &mut Random) -> Board {
    let mut board = Board::default();
    for cell in Cell::all() {
        let owner = Player::BOTH[usize::from(cell.column() + random.below(2) > 3)];
        let tiles = [Tile::Blank, Tile::Territory(owner), Tile::Letter(generator.letter())];
        board.set(cell, tiles[random.below(5).div_ceil(2)]);
    }
    board.set(Cell::new(1, 1).unwrap(), Tile::Capital(Player::One));
    board.set(Cell::new(5, 5).unwrap(), Tile::Capital(Player::Two));
    board
}

#[test]
fn safe_lists_each_distinct_result_once_and_its_bound_loses_none() {
    let (dictionary, mut random, mut compared) = (thinned(), Random::new(0, 0), 0);
    let mut generator = Generator::new(&dictionary, 0);
    for round in 0..40 {
        let (board, player) = (random_board(&mut generator, &mut random), Player::BOTH[round % 2]);
        let gained = |mv: &Move| {
            let after = board.play(player, mv, |_| 'a');
            Cell::all().filter(|&cell| after.tile(cell) == Tile::Territory(player)).collect()
        };
        let results: BTreeSet<Vec<Cell>> =
            all(&dictionary, Algorithm::OnePly, &board, player).iter().map(gained).collect();
        let safe = all(&dictionary, Algorithm::Safe, &board, player);
        assert_eq!(safe.iter().map(gained).collect::<BTreeSet<_>>(), results, "{board}");
        assert_eq!(safe.len(), results.len(), "{board}");
        assert!(safe.iter().all(|mv| check(&board, player, &dictionary, mv).is_ok()));

        let solver = Solver::new(&dictionary).with_algorithm(Algorithm::Safe).with_top(5);
        assert_eq!(best(&solver, &board, player, &Limits::new()), safe[..safe.len().min(5)]);
        compared += safe.len();
    }
    assert!(compared > 5000, "{compared}");
}

/// With one letter in the bag there is no chance, so the risk is 0 or 1, and can be worked out.
#[test]
fn the_capital_is_at_risk_exactly_when_some_reply_takes_it() {
    // An alphabet of this size gets no index, and so tests the other source of words.
    let foreign = ('\u{4e00}'..'\u{5e00}').map(|letter| format!("{letter}{letter}{letter}"));
    let short = || thinned().words().filter(|word| word.len() < 7).collect::<Vec<_>>();
    let lists = [short(), short().into_iter().chain(foreign).collect()];
    for list in lists {
        let dictionary = Dictionary::from_list(&list.join("\n")).unwrap().0;
        let (mut generator, mut random) = (Generator::new(&thinned(), 1), Random::new(1, 0));
        let solver =
            Solver::new(&dictionary).with_rules(&Rules::new().with_letters([('e', 1)]).unwrap());
        let mut verdicts = [0; 2];
        for _ in 0..60 {
            let board = random_board(&mut generator, &mut random);
            let moves = all(&dictionary, Algorithm::OnePly, &board, Player::One);
            for mv in moves.iter().filter(|mv| !mv.takes_capital()).step_by(40).take(4) {
                let after = board.play(Player::One, mv, |_| 'e');
                let mut threats = all(&dictionary, Algorithm::OnePly, &after, Player::Two);
                threats.retain(Move::takes_capital);
                let is_at_risk = |solver: &Solver<'_>| {
                    solver.forecast(&board, Player::One, mv, 1).capital_risk() > 0.5
                };
                assert_eq!(is_at_risk(&solver), !threats.is_empty(), "{after}");
                verdicts[usize::from(threats.is_empty())] += 1;

                let takes = |word: &&String| {
                    let letters = |word: &str| {
                        let mut letters: Vec<_> = word.chars().collect();
                        letters.sort_unstable();
                        letters
                    };
                    threats.iter().any(|threat| letters(threat.word()) == letters(word))
                };
                if (1..10).contains(&threats.len()) {
                    assert!(!is_at_risk(&solver.clone().with_excluded(list.iter().filter(takes))));
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count >= 15), "{verdicts:?}");
    }
}

#[test]
fn the_sampled_risk_agrees_with_dealing_and_listing_every_reply() {
    let english = Dictionary::english();
    let (solver, mut generator) = (Solver::new(english), Generator::new(english, 3));
    let risk = |board: &Board, mv: &Move, deals| {
        solver.forecast(board, Player::One, mv, deals).capital_risk()
    };
    let (mut random, safe) = (Random::new(2, 0), solver.clone().with_algorithm(Algorithm::Safe));
    let (board, mv) = std::iter::repeat_with(|| random_board(&mut generator, &mut random))
        .filter_map(|board| {
            Some((board.clone(), best(&safe, &board, Player::One, &Limits::new()).pop()?))
        })
        .take(200)
        .find(|(board, mv)| !mv.takes_capital() && (0.3..0.7).contains(&risk(board, mv, 20)))
        .unwrap();
    let risk = risk(&board, &mv, 2000);
    let lost = (0..200).filter(|_| {
        let after = board.play(Player::One, &mv, |_| generator.letter());
        all(english, Algorithm::Safe, &after, Player::Two).iter().any(Move::takes_capital)
    });
    let share = lost.count() as f64 / 200.0;
    assert!((share - risk).abs() < 0.1, "{share} against {risk}");
}

#[test]
fn the_look_ahead_is_the_same_on_any_number_of_threads_and_takes_a_win_at_once() {
    let (english, limits) = (Dictionary::english(), Limits::new());
    let solver = Solver::new(english);
    let board: Board = "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222".parse().unwrap();
    let moves = best(&solver, &board, Player::Two, &limits);
    assert_eq!(moves, best(&solver, &board, Player::Two, &limits.clone().with_threads(1)));
    // Only the extra turn, which is likely to finish the game, makes this so sure.
    assert!(moves[0].takes_capital() && moves[0].forecast().unwrap().win_chance() > 0.95);
    assert!(moves.iter().all(|mv| check(&board, Player::Two, english, mv).is_ok()));

    let extra_turn = "c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222".parse().unwrap();
    let outcome = solver.best(&extra_turn, Player::Two, &limits).unwrap().outcome;
    assert!(outcome.is_proven() && outcome.solved().unwrap().iter().all(Move::wins));

    let cancel = Cancel::new();
    cancel.cancel();
    let report = solver.best(&board, Player::Two, &limits.with_cancel(&cancel)).unwrap();
    assert_eq!(report.outcome.limit(), Some(Limit::Cancelled));
}

#[test]
fn a_board_of_43_letters_gets_an_answer_within_a_small_budget() {
    let english = Dictionary::english();
    let board: Board = "etaoin sBrdlce tamieo nrsuget apiohs enlbyRa itrecd".parse().unwrap();
    let limits = Limits::new().with_nodes(100_000).with_memory(50_000_000);
    for &algorithm in Algorithm::ALL {
        let report = Solver::new(english)
            .with_algorithm(algorithm)
            .best(&board, Player::One, &limits)
            .unwrap();
        assert!(report.stats.expanded < 110_000, "{algorithm}: {:?}", report.stats);
        check(&board, Player::One, english, &report.outcome.solved().unwrap()[0]).unwrap();
    }
}

#[test]
fn the_look_ahead_beats_ranking_by_razed_even_on_a_tiny_budget() {
    let english = Dictionary::english();
    let (engine, first) = (Solver::new(english).with_top(1), Game::new(english, &Rules::new(), 0));
    let greedy = engine.clone().with_algorithm(Algorithm::OnePly);
    let wins = (0..20).filter(|&number| {
        let (mut game, side) = (first.restarted(number as u64 / 2), Player::BOTH[number % 2]);
        while game.ending().is_none() {
            let solver = if game.to_move() == side { &engine } else { &greedy };
            match best(solver, game.board(), game.to_move(), &Limits::new().with_nodes(20_000))
                .first()
            {
                Some(mv) => game.play(mv).unwrap(),
                None => game.pass().unwrap(),
            }
        }
        game.ending() == Some(Ending::Won(side))
    });
    assert!(wins.count() >= 17);
}
