//! Chance, quiescence, rankings, repetition, lasting tables and the null move, against brute force.

use search_core::{
    Cancel, Ending, Evaluate, Fault, GameTree, Keyed, Limit, Limits, Problem, Random, Score,
    Search, Side, Status, Trace, Transpositions, TwoPlayer,
};

use crate::board_game::{BoardGame, end, roll, turn};
use crate::on_each_pool;

const FIRST_WINS: Ending = Ending::Won(Side::First);
const SECOND_WINS: Ending = Ending::Won(Side::Second);

#[test]
fn every_option_gives_the_value_of_brute_force_at_a_fixed_depth() {
    for (seed, depth) in (0..600).zip((1..6).cycle()) {
        let game =
            BoardGame { has_noise: seed % 2 == 0, ..BoardGame::random(seed, seed as usize % 3, 0) };
        let search = || Search::new(&game, 0).limits(&Limits::new().with_depth(depth.into()));
        let mut trace = Trace::new(1000);
        let mut reports = vec![
            search().minimax(),
            search().expectimax(1),
            search().alpha_beta(),
            search().aspiration(1).alpha_beta(),
            search().aspiration(40).observe(&mut trace).alpha_beta(),
        ];
        let mut rankings =
            vec![search().rank_moves().minimax(), search().rank_moves().alpha_beta()];
        on_each_pool(|| {
            reports.push(search().parallel().alpha_beta());
            rankings.push(search().rank_moves().parallel().alpha_beta());
        });
        assert_eq!(trace.steps()[0].expanded, "0");
        for report in reports.iter().chain(&rankings) {
            let choice = report.outcome.as_ref().best().unwrap();
            assert_eq!(choice.score, game.value(&[0], 0, depth), "seed {seed}");
            assert_eq!(choice.line.is_empty(), game.is_chance(&0), "seed {seed}");
            // The line is legal, and a proof never rests on a mean.
            let last = choice.line.iter().fold(0, |mut at, mv| (game.make(&mut at, mv), at).1);
            assert!(!report.outcome.is_proven() || game.ending(&last).is_some(), "seed {seed}");
        }
        for report in rankings.into_iter().filter(|_| !game.is_chance(&0)) {
            let ranking = report.outcome.best().unwrap().ranking;
            let mut exact: Vec<_> = game
                .moves(&0)
                .into_iter()
                .map(|mv| (game.value_of_move(&[0], mv, 0, depth - 1), mv))
                .collect();
            exact.sort_by_key(|&(score, _)| -score);
            assert_eq!(
                ranking.iter().map(|mv| (mv.score, mv.line[0])).collect::<Vec<_>>(),
                exact,
                "seed {seed}"
            );
        }
    }
}

fn coin_toss() -> BoardGame {
    BoardGame::of(&[turn(Side::First, &[1]), roll(&[2, 3]), end(FIRST_WINS), end(SECOND_WINS)])
}

#[test]
fn no_search_proves_a_coin_toss() {
    for (hides_rolls, start) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
        let game = BoardGame { hides_rolls, ..coin_toss() };
        let search = || Search::new(&game, start);
        let choices = [
            search().minimax(),
            search().expectimax(9),
            search().alpha_beta(),
            search().graph().alpha_beta(),
            search().parallel().alpha_beta(),
        ];
        for outcome in choices.map(|report| report.outcome) {
            assert!(
                !outcome.is_proven() && outcome.solved().unwrap().score.plies_to_win().is_none()
            );
        }
        assert_eq!(search().proof_number().outcome.status(), Status::GaveUp);
        let sampled = search().monte_carlo().outcome;
        assert!(!sampled.is_proven());
        assert_eq!(sampled.status(), if hides_rolls { Status::GaveUp } else { Status::Solved });
    }
    // A win that needs no luck is still a proof.
    let game = BoardGame::of(&[
        turn(Side::First, &[1, 2]),
        roll(&[2, 3]),
        end(FIRST_WINS),
        end(SECOND_WINS),
    ]);
    assert!(Search::new(&game, 0).proof_number().outcome.is_proven());
}

#[test]
fn the_audit_finds_chance_that_does_not_tell() {
    for hides_rolls in [false, true] {
        let untold = BoardGame { hides_chance: true, hides_rolls, ..coin_toss() };
        assert!(matches!(
            Search::new(&untold, 0).audit(50).chance(),
            Err(Fault::UntoldChance { state: 1, .. })
        ));
    }
    let report = Search::new(&coin_toss(), 0).graph().audit(50).game_report();
    assert!(
        report.checks.iter().all(|check| check.fault.is_none() && check.covered > 0),
        "{report}"
    );
}

#[test]
fn expectimax_from_a_roll_that_is_only_drawn_gives_the_mean() {
    for hides_chance in [false, true] {
        let positions = [roll(&[1, 1, 1, 2]), end(FIRST_WINS), end(Ending::Drawn)];
        let game = BoardGame { hides_rolls: true, hides_chance, ..BoardGame::of(&positions) };
        let outcome = Search::new(&game, 0).expectimax(4000).outcome;
        assert!(!outcome.is_proven());
        let share = f64::from(outcome.solved().unwrap().score.value()) / 999e6;
        assert!((share - 0.75).abs() < 0.03, "{share}");
    }
}

/// Each game is played on by random moves, so that the history grows while the table lasts.
#[test]
fn repetitions_are_draws_with_a_fresh_table_and_a_lasting_one() {
    let mut draws = 0;
    for seed in 0..1500 {
        let (game, mut random) =
            (BoardGame::random(seed, 0, seed as usize % 4), Random::new(seed, 1));
        let (mut table, mut played) = (Transpositions::new(), vec![0]);
        while let [ref earlier @ .., at] = played[..]
            && game.ending(&at).is_none()
            && earlier.len() < 6
        {
            let search = || Search::new(&game, at).graph().draw_by_repetition(earlier.to_vec());
            let exact = game.value(&played, 0, 100);
            for report in [
                search().alpha_beta(),
                search().alpha_beta_with(&mut table),
                search().parallel().alpha_beta(),
            ] {
                assert!(report.outcome.is_proven(), "seed {seed}, {played:?}");
                let choice = report.outcome.solved().unwrap();
                let values = [choice.score, game.value_of_move(&played, choice.line[0], 0, 100)];
                assert_eq!(values, [exact; 2], "seed {seed}, {played:?}");
            }
            draws += usize::from(exact == Score::DRAW);
            played.extend(random.choose(game.moves(&at)));
        }
    }
    assert!(draws > 500, "{draws}");
}

#[test]
fn a_game_that_fails_and_cancels_spoils_no_lasting_table_or_tree() {
    for (seed, broken) in (0..1500).zip((1..12).cycle()) {
        let (mut table, mut tree, cancel) = (Transpositions::new(), GameTree::new(), Cancel::new());
        let game = BoardGame::random(seed, 0, 0);
        let failing =
            BoardGame { outage: Some((broken, cancel.clone())), ..BoardGame::of(&game.positions) };
        let search = Search::new(&failing, 0).limits(&Limits::new().with_cancel(&cancel));
        let stopped = search.graph().alpha_beta_with(&mut table).outcome;
        assert_eq!(stopped.is_proven(), !cancel.is_cancelled(), "seed {seed}");

        let cancel = Cancel::new();
        let failing = BoardGame { outage: Some((broken, cancel.clone())), ..failing };
        let search = Search::new(&failing, 0).limits(&Limits::new().with_cancel(&cancel));
        let stopped = search.monte_carlo_with(&mut tree).outcome;
        assert_eq!(stopped.is_proven(), !cancel.is_cancelled(), "seed {seed}");

        let exact = game.value(&[0], 0, 100);
        let choice = Search::new(&game, 0).graph().alpha_beta_with(&mut table).outcome;
        assert_eq!(choice.solved().unwrap().score, exact, "seed {seed}");
        let sampled = Search::new(&game, 0).monte_carlo_with(&mut tree).outcome;
        let share = f64::from(exact.value().signum() + 1) / 2.0;
        assert!((sampled.solved().unwrap().value - share).abs() < 1e-9, "seed {seed}");
    }
}

/// The sides take turns to claim one of twelve numbers, and a move is always worth making.
struct Claiming {
    passes: bool,
}

/// The numbers left, the mover's lead, and whose move it is.
type Claims = (u16, i32, Side);

impl Problem for Claiming {
    type State = Claims;
    type Move = Option<u8>;
    type Undo = Claims;
    type Moves = Vec<Option<u8>>;

    fn moves(&self, &(left, ..): &Claims) -> Vec<Option<u8>> {
        (0..12).filter(|number| left >> number & 1 == 1).map(Some).collect()
    }

    fn make(&self, claims: &mut Claims, mv: &Option<u8>) -> Claims {
        let (bit, worth) = mv.map_or((0, 0), |number| (1 << number, i32::from(number * 7 % 12)));
        std::mem::replace(claims, (claims.0 ^ bit, -claims.1 - worth, claims.2.opponent()))
    }

    fn unmake(&self, claims: &mut Claims, before: Claims) {
        *claims = before;
    }
}

impl TwoPlayer for Claiming {
    fn to_move(&self, claims: &Claims) -> Side {
        claims.2
    }

    fn ending(&self, _: &Claims) -> Option<Ending> {
        None
    }
}

impl Evaluate for Claiming {
    fn evaluate(&self, claims: &Claims) -> i32 {
        claims.1
    }

    fn null_move(&self, _: &Claims) -> Option<Option<u8>> {
        self.passes.then_some(None)
    }
}

impl Keyed for Claiming {
    type Key = Claims;

    fn key(&self, &claims: &Claims) -> Claims {
        claims
    }
}

const UNCLAIMED: Claims = (0xfff, 0, Side::First);

#[test]
fn a_null_move_saves_nodes_where_moving_is_no_burden_and_forfeits_the_proof() {
    let search = |passes, start, depth| {
        Search::new(&Claiming { passes }, start)
            .limits(&Limits::new().with_depth(depth))
            .alpha_beta()
    };
    let [plain, passing] = [false, true].map(|passes| search(passes, UNCLAIMED, 7));
    assert!(passing.stats.expanded < plain.stats.expanded, "{:?} {:?}", passing.stats, plain.stats);
    assert_eq!(passing.outcome.best().unwrap().score, plain.outcome.best().unwrap().score);

    let [plain, passing] =
        [false, true].map(|passes| search(passes, (0x3f, 0, Side::First), 50).outcome);
    assert!(plain.is_proven() && !passing.is_proven());
}

#[test]
fn a_lasting_table_saves_nodes_and_keeps_to_each_memory_limit() {
    let (game, mut table) = (Claiming { passes: false }, Transpositions::new());
    let search =
        |start, limits: Limits| Search::new(&game, start).limits(&limits.with_depth(7)).graph();
    let first = search(UNCLAIMED, Limits::new()).alpha_beta_with(&mut table);
    let (mut next, line) = (UNCLAIMED, first.outcome.best().unwrap().line);
    game.make(&mut next, &line[0]);
    let (fresh, kept) = (
        search(next, Limits::new()).alpha_beta(),
        search(next, Limits::new()).alpha_beta_with(&mut table),
    );
    assert!(kept.stats.expanded < fresh.stats.expanded, "{:?} {:?}", kept.stats, fresh.stats);
    assert_eq!(kept.outcome.best().unwrap().score, fresh.outcome.best().unwrap().score);

    for memory in [4096, 8192, 10_000] {
        let small = search(next, Limits::new().with_memory(memory)).alpha_beta_with(&mut table);
        assert_eq!(small.outcome.limit(), Some(Limit::Depth));
        assert!(small.stats.peak_memory <= memory);
    }
    assert_eq!(
        search(next, Limits::new().with_memory(100)).alpha_beta().outcome.limit(),
        Some(Limit::Memory)
    );
}
