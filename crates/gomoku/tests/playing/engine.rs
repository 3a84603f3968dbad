//! The engine's settings, and its training.

use gomoku::training::{self, Evaluation, SelfPlayGame, Tuning, Weights};
use gomoku::{
    Algorithm, Analysis, Cancel, Engine, Forcing, Level, Limit, Limits, Point, Position, Prover,
    Rule, Solver,
};

fn middle_game() -> Position {
    "h8i9i7g9h9h7g8j8".parse().unwrap()
}

fn think(engine: &mut Engine, position: &Position, nodes: u64) -> Analysis {
    engine.think(position, &Limits::new().with_nodes(nodes)).unwrap().outcome.solved().unwrap()
}

/// The games that the first engine wins and loses, with both colours from some openings.
fn duel(mut engines: [Engine; 2], nodes: u64) -> [u32; 2] {
    let mut wins = [0; 2];
    for game in 0..20 {
        let (mut position, mut seat) =
            (Position::default().after_random(3, game / 2), game as usize % 2);
        while !position.is_over() {
            position.play(think(&mut engines[seat], &position, nodes).point()).unwrap();
            wins[seat] += u32::from(position.winner().is_some());
            seat = 1 - seat;
        }
    }
    wins
}

#[test]
fn a_node_limit_gives_the_same_search_every_time() {
    let run = || {
        let report =
            Engine::new().think(&middle_game(), &Limits::new().with_nodes(50_000)).unwrap();
        (report.outcome, report.stats.generated, report.stats.iterations)
    };
    assert_eq!(run(), run());
}

#[test]
fn several_lines_are_distinct_and_in_order_and_excluded_points_stay_out() {
    let lines = think(&mut Engine::new().with_lines(4), &middle_game(), 30_000).lines;
    let firsts: std::collections::HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
    assert!(firsts.len() == 4 && lines.is_sorted_by_key(|line| -line.score), "{lines:?}");
    let other = think(&mut Engine::new().with_excluded(firsts.clone()), &middle_game(), 5000);
    assert!(!firsts.contains(&other.point()));
}

#[test]
fn threads_share_a_table_within_the_memory_limit_and_stop_when_cancelled() {
    let limits = Limits::new().with_depth(11).with_memory(100_000);
    let report = Engine::new().think(&middle_game(), &limits).unwrap();
    assert!((50_000..=100_000).contains(&report.stats.peak_memory));
    assert_eq!(report.outcome.solved().unwrap().depth, 11);

    let cancel = Cancel::new();
    let limits = Limits::new().with_memory(1 << 20).with_cancel(&cancel);
    let report = Engine::new().think_aloud(&middle_game(), &limits, |analysis, _| {
        if analysis.depth == 6 {
            cancel.cancel();
        }
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(report.unwrap().outcome.limit(), Some(Limit::Cancelled));
}

#[test]
fn the_engine_sees_the_short_wins_that_the_prover_proves() {
    let mut wins = 0;
    for (seed, &rule) in (0..300).zip(Rule::ALL.iter().cycle()) {
        let position = Position::new(11, rule).unwrap().after_random(18, seed);
        let prove =
            |forcing| Prover::new().with_forcing(forcing).prove(&position, &Limits::new()).unwrap();
        let is_proven =
            prove(Forcing::Vcf).outcome.solved().is_some_and(|proof| proof.line().len() <= 7);
        let claim = think(&mut Engine::new(), &position, 5000).score().plies_to_win();
        assert!(!is_proven || claim.is_some(), "{rule} {position}");
        // A win in five plies is by fours or by one double three.
        assert!(
            claim.is_none_or(|plies| plies > 5 || prove(Forcing::Vct).outcome.is_proven()),
            "{rule} {position}"
        );
        wins += u32::from(is_proven);
    }
    assert!(wins > 50, "{wins}");
}

#[test]
fn a_forced_move_is_searched_in_full_unless_the_engine_hurries() {
    let position = "h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10".parse().unwrap();
    let [analysed, hurried] = [Engine::new(), Engine::new().with_hurry(true)].map(|mut engine| {
        let limits = Limits::new().with_depth(9).with_threads(1);
        engine.think(&position, &limits).unwrap().outcome.solved().unwrap()
    });
    assert_eq!(analysed.point(), hurried.point());
    assert!(analysed.depth > 4 && hurried.depth == 4, "{analysed:?} {hurried:?}");
    let endless = Engine::new().think(&position, &Limits::new().with_threads(1)).unwrap();
    assert_eq!(endless.outcome.solved().unwrap().depth, 4);
}

#[test]
fn level_0_overlooks_some_threes_but_no_four() {
    let misses = |level, moves: &str, blocks: &str| {
        let (position, blocks) = (moves.parse().unwrap(), Point::parse_list(blocks).unwrap());
        let engine = |seed| Engine::new().with_level(Level::new(level).unwrap()).with_seed(seed);
        (0..100)
            .filter(|&seed| !blocks.contains(&think(&mut engine(seed), &position, 100).point()))
            .count()
    };
    assert!((65..95).contains(&misses(0, "h8h9i8a1j8", "g8k8")));
    assert!((25..55).contains(&misses(0, "h8h9i8a1j8a3", "g8k8")));
    assert_eq!(misses(0, "h8g8i8a1j8a3k8a5", "l8"), 0);
    assert_eq!([misses(1, "h8h9i8a1j8", "g8k8"), misses(0, "h8g8i8a1j8a3k8", "l8")], [0, 0]);
}

#[test]
fn level_0_loses_to_greedy() {
    let (greedy, mut wins) = (Solver::new().with_algorithm(Algorithm::Greedy), [0; 2]);
    for game in 0..100 {
        let mut engine = Engine::new().with_level(Level::new(0).unwrap()).with_seed(game);
        let (mut position, mut seat) =
            (Position::default().after_random(3, game / 2), game as usize % 2);
        while let Ok(report) = greedy.best(&position, &Limits::new()) {
            let own = think(&mut engine, &position, 100).point();
            position.play([own, report.outcome.best().unwrap().point][seat]).unwrap();
            wins[seat] += u32::from(position.winner().is_some());
            seat = 1 - seat;
        }
    }
    assert!(wins[0] < wins[1] && wins[0] > 10, "{wins:?}");
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    let [wins, losses] =
        duel([5, 1].map(|level| Engine::new().with_level(Level::new(level).unwrap())), 5000);
    assert!(wins >= 3 * losses.max(4), "{wins} to {losses}");
}

#[test]
fn a_fit_predicts_unseen_games_better_and_its_files_read_back() {
    let (empty, teacher) = (Position::default(), Evaluation::BuiltIn);
    let games: Vec<_> =
        (0..200).map(|number| SelfPlayGame::play(&empty, &teacher, 100, 1, number)).collect();
    assert_eq!(SelfPlayGame::parse(&empty, &games[0].to_string()).as_ref(), Some(&games[0]));
    let fitted = training::fit(Rule::Freestyle, &training::untrained(), &games);
    assert!(fitted.after[0] < fitted.before[0] && fitted.after[1] < fitted.before[1], "{fitted:?}");

    let bytes = fitted.weights.to_bytes();
    assert_eq!(Weights::from_bytes(&bytes), Some(fitted.weights));
    assert_eq!(Weights::from_bytes(&bytes[..bytes.len() - 2]), None);
}

#[test]
fn the_built_in_weights_beat_untrained_ones() {
    let [linear, untrained] = [training::built_in(Rule::Freestyle), training::untrained()]
        .map(|weights| training::engine(&Evaluation::Weights(weights), Tuning::default()));
    let [wins, losses] = duel([linear, untrained], 1000);
    assert!(wins > losses, "{wins} to {losses}");
}

#[test]
fn the_network_beats_the_released_weights_which_still_load() {
    let released = Evaluation::from_bytes(include_bytes!("../frozen/weights-v1.bin")).unwrap();
    let [wins, losses] =
        duel([Engine::new(), training::engine(&released, Tuning::default())], 1000);
    assert!(wins > losses, "{wins} to {losses}");
}

/// These weights are the released ones with the priorities of all patterns times −4, so the moves that
/// hold are the last that the search comes to.
#[test]
fn no_even_game_is_claimed_as_won_however_badly_the_moves_are_ordered() {
    const PATTERNS: usize = 4 * 2380;
    let mut bytes = include_bytes!("../frozen/weights-v1.bin").to_vec();
    let weights = bytes["ludic gomoku weights 1\n".len()..].as_chunks_mut().0;
    for weight in &mut weights[PATTERNS..2 * PATTERNS] {
        *weight = i16::from_le_bytes(*weight).saturating_mul(-4).to_le_bytes();
    }
    let perverse = Evaluation::from_bytes(&bytes).unwrap();
    for seed in 0..10 {
        let position = Position::default().after_balanced(6, seed, 5000);
        let analysis = think(&mut training::engine(&perverse, Tuning::default()), &position, 5000);
        assert!(analysis.score().value().abs() < 10_000, "{position}: {analysis:?}");
    }
}

#[test]
fn pondering_spares_the_next_search_much_of_its_work() {
    let mut nodes = [0; 2];
    for seed in 0..6 {
        let start = Position::default().after_balanced(4, seed, 2000);
        let limits = Limits::new().with_nodes(60_000);
        for ponders in [false, true] {
            let (mut engine, mut position) = (Engine::new(), start.clone());
            let first = engine.think(&position, &limits.clone().with_depth(6)).unwrap();
            position.play(first.outcome.solved().unwrap().point()).unwrap();
            if ponders {
                engine.ponder(&position, &limits);
            }
            position.play(think(&mut Engine::new(), &position, 60_000).point()).unwrap();
            let next = engine.think(&position, &limits.clone().with_depth(9)).unwrap();
            nodes[usize::from(ponders)] += next.stats.expanded;
        }
    }
    assert!(nodes[1] < nodes[0] * 3 / 4, "{nodes:?}");
}
