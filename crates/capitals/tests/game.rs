//! Whole games: turns, settings, endings and stored forms.

use std::collections::BTreeSet;

use capitals::{
    Algorithm, Board, Cell, Dictionary, Ending, Game, Generator, Limits, Move, MoveError,
    NewCapital, Player, Record, Rules, Solver, Stuck, Tile,
};

const BEFORE: &str = "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222";
const AFTER: &str = "c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222";

fn cells(text: &str) -> Vec<Cell> {
    text.split(' ').map(|cell| cell.parse().unwrap()).collect()
}

fn game(board: &str, rules: &Rules, seed: u64) -> Game<'static> {
    let record = Record::new(board.parse().unwrap(), Player::Two).with_rules(rules).with_seed(seed);
    Game::resume(Dictionary::english(), record)
}

fn tapping(game: &Game<'_>, text: &str) -> Move {
    Move::new(game.board(), game.to_move(), &cells(text)).unwrap()
}

#[test]
fn a_real_game_is_followed_through_the_extra_turn_to_the_new_capital() {
    let mut game = game(BEFORE, &Rules::new(), 0);
    let alibied = tapping(&game, "1,4 1,2 2,3 5,1 3,5 4,1 0,1");
    let short = game.follow(Some(&alibied), Some(&"coe".parse().unwrap()), None).unwrap_err();
    assert!(
        short
            .to_string()
            .starts_with("the move needs 11 fresh letters, not 3, for the cells 0,0 0,4 1,1")
    );
    let early = game.follow(Some(&alibied), None, Cell::new(1, 0));
    assert_eq!(early, Err(MoveError::NewCapital(cells("1,0")[0])));

    game.follow(Some(&alibied), Some(&"coellauclnt".parse().unwrap()), None).unwrap();
    assert_eq!((game.board().to_string().as_str(), game.to_move()), (AFTER, Player::Two));

    game.follow(Some(&tapping(&game, "0,3 0,4 0,5")), None, Cell::new(3, 0)).unwrap();
    assert_eq!((game.board().capital(Player::One), game.to_move()), (Cell::new(3, 0), Player::One));
    assert!(game.undo().is_some() && game.undo().is_some() && game.undo().is_none());
    assert_eq!((game.board().to_string().as_str(), game.to_move()), (BEFORE, Player::Two));
}

#[test]
fn the_new_capital_is_any_tile_or_the_farthest() {
    let named = |new_capital| -> BTreeSet<Cell> {
        let rules = Rules::new().with_new_capital(new_capital);
        let game = game("111... ....... ...... ....... ...... .....R. ......", &rules, 0);
        let record = |seed| game.record().clone().with_seed(seed);
        let rules = rules.with_letters([('a', 1)]).unwrap();
        let game = |seed| Game::resume(Dictionary::english(), record(seed).with_rules(&rules));
        (0..40).filter_map(|seed| game(seed).preview(None).0.capital(Player::One)).collect()
    };
    assert_eq!(Vec::from_iter(named(NewCapital::Random)), cells("0,0 0,1 0,2"));
    assert_eq!(Vec::from_iter(named(NewCapital::Farthest)), cells("0,0"));
}

#[test]
fn a_refused_move_names_its_fault_and_changes_nothing() {
    let board: Board = BEFORE.parse().unwrap();
    let spelled = |word, text| Move::spelling(&board, Player::Two, word, &cells(text));
    assert_eq!(spelled("BIN", "6,0 6,1 5,1").unwrap().cells(), cells("5,1 6,1 6,0"));
    let error = |word, text| spelled(word, text).unwrap_err().to_string();
    assert_eq!(error("bin", "5,1 6,1 6,0 0,3"), "`bin` does not use the 't' at cell 0,3");
    assert_eq!(error("bin", "5,1 6,1"), "`bin` lacks a tile for 'n'");
    assert_eq!(error("bin", "5,1 6,1 6,1"), "cell 6,1 is used twice");
    assert_eq!(error("bin", "5,1 6,1 6,2"), "cell 6,2 shows no letter, so no word can use it");

    let mut game = game(BEFORE, &Rules::new().with_repeats(false), 0);
    let (nbi, bin) = (tapping(&game, "6,0 5,1 6,1"), tapping(&game, "5,1 6,1 6,0"));
    assert_eq!(game.play(&nbi), Err(MoveError::NotAWord("nbi".into())));
    assert!(matches!(game.play(&tapping(&game, "6,1 6,0")), Err(MoveError::TooShort { .. })));
    assert!(game.history().is_empty());
    game.play(&bin).unwrap();
    let again = game.record().clone().with_position(board.clone(), Player::Two);
    let refused = Game::resume(Dictionary::english(), again).play(&bin);
    assert_eq!(refused, Err(MoveError::Repeated("bin".into())));
}

#[test]
fn being_stuck_and_the_cap_on_moves_go_by_the_settings() {
    let board = "qqq... .B..... ...... ....... ...... .....R. ......";
    let rules = Rules::new().with_letters([('q', 0), ('z', 1)]).unwrap();
    for (stuck, next) in [(Stuck::Pass, Player::One), (Stuck::Redeal, Player::Two)] {
        let mut game = game(board, &rules.clone().with_stuck(stuck).with_max_moves(3).unwrap(), 0);
        game.pass().unwrap();
        assert_eq!((game.board().letters().to_string().as_str(), game.to_move()), ("zzz", next));
        assert_eq!([(); 3].map(|()| game.pass()), [Ok(()), Ok(()), Err(MoveError::GameOver)]);
        assert_eq!(game.ending(), Some(Ending::Drawn));
    }
    assert_eq!(
        game(board, &rules.clone().with_stuck(Stuck::Draw), 0).ending(),
        Some(Ending::Drawn)
    );
    assert_eq!(Generator::new(Dictionary::english(), 0).with_rules(&rules).letter(), 'z');
}

#[test]
fn seeded_games_keep_the_rules_and_survive_being_stored() {
    let (english, rules) = (Dictionary::english(), Rules::new().with_repeats(false));
    let (first, mut extra_turns) = (Game::new(english, &rules, 0), 0);
    for seed in 0..20 {
        let mut game = first.restarted(seed);
        while game.ending().is_none() {
            let (before, player) = (game.board().clone(), game.to_move());
            let solver = Solver::new(english).with_algorithm(Algorithm::OnePly).with_top(1);
            let report =
                solver.with_excluded(game.spent_words()).best(&before, player, &Limits::new());
            let Some(mv) = report.unwrap().outcome.solved().unwrap().pop() else {
                game.pass().unwrap();
                continue;
            };
            let (fresh, foreseen) = (game.fresh_cells(Some(&mv)), game.preview(Some(&mv)));
            game.play(&mv).unwrap();
            let (after, enemy) = (game.board(), player.opponent());
            assert_eq!((after.clone(), game.to_move()), foreseen);
            assert_eq!(after.tiles(player), before.tiles(player) + mv.gained());
            assert_eq!(after.tiles(enemy), before.tiles(enemy) - mv.razed());
            assert_eq!(game.to_move() == player, mv.takes_capital());
            assert_eq!(after.capital(enemy).is_none(), mv.takes_capital() || mv.wins());
            for cell in
                Cell::all().filter(|cell| !fresh.contains(cell) && !mv.cells().contains(cell))
            {
                let is_crowned = after.tile(cell) == Tile::Capital(enemy);
                assert!(is_crowned || after.tile(cell) == before.tile(cell));
            }
            extra_turns += usize::from(mv.takes_capital());
        }
        let stored = ron::to_string(game.record()).unwrap();
        assert_eq!(&ron::from_str::<Record>(&stored).unwrap(), game.record());
    }
    assert!(extra_turns >= 20, "{extra_turns}");
}

#[test]
fn the_frozen_files_are_read_and_faults_in_them_are_named() {
    let (rules, record) = (include_str!("frozen/rules-v1.ron"), include_str!("frozen/game-v1.ron"));
    let expected = (Rules::new().with_min_length(4).unwrap().with_repeats(false))
        .with_new_capital(NewCapital::Farthest)
        .with_stuck(Stuck::Redeal)
        .with_max_moves(50)
        .and_then(|rules| rules.with_letters([('a', 8), ('e', 12), ('t', 9)]));
    assert_eq!(ron::from_str(rules).ok(), expected.ok());
    assert_eq!(ron::from_str("(version: 1)"), Ok(Rules::new()));
    let game = Game::resume(Dictionary::english(), ron::from_str(record).unwrap());
    assert_eq!((game.board().to_string().as_str(), game.record().seed()), (AFTER, 7));
    assert_eq!(game.spent_words().collect::<Vec<_>>(), ["alibied"]);

    let faults = [
        ("version: 1", "version: 2", "this is format version 2, but this release reads version 1"),
        ("min_length: 4", "min_length: 0", "the shortest word must have 1 to 43 letters"),
        ("'T'", "'E'", "the letter 'e' is given twice"),
        ("'T'", "'2'", "'2' is not a letter"),
        ("farthest", "nearest", "the known ones are random, farthest"),
        ("repeats", "repeat", "repeat"),
    ];
    for (sound, damaged, message) in faults {
        let error = ron::from_str::<Rules>(&rules.replace(sound, damaged)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let faults = [
        ("version: 1", "version: 2", "format version 2"),
        ("(0, 1)", "(0, 3)", "`alibied` does not use the 't' at cell 0,3"),
        ("(0, 1)", "(0, 6)", "there is no cell 0,6"),
        ("player: 2", "player: 3", "the player is 1 or 2, not 3"),
    ];
    for (sound, damaged, message) in faults {
        let error =
            ron::from_str::<Record>(&record.replace(sound, damaged)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
