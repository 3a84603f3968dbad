//! The game searches against brute force, on random games with double moves and transpositions.

use crate::on_each_pool;
use search_core::{
    Chance, Describe, Ending, Evaluate, Keyed, Limit, Limits, Outcome, Problem, Random, Score,
    Search, Side, Trace, TwoPlayer,
};

struct Position {
    to_move: Side,
    ending: Option<Ending>,
    value: i32,
    next: Vec<usize>,
}

struct RandomGame(Vec<Position>);

impl RandomGame {
    fn new(seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let sides = [Side::First, Side::Second];
        let endings = [Ending::Won(Side::First), Ending::Won(Side::Second), Ending::Drawn];
        let positions = (0..40).map(|at| Position {
            to_move: sides[random.below(2)],
            ending: (at >= 32 || (at > 0 && random.below(10) == 0))
                .then(|| endings[random.below(3)]),
            value: random.below(19) as i32 - 9,
            next: (0..=random.below(3)).map(|_| at + 1 + random.below(8)).collect(),
        });
        Self(positions.collect())
    }

    fn minimax(&self, at: usize, ply: u16, depth: u16) -> Score {
        let position = &self.0[at];
        match position.ending {
            Some(Ending::Won(side)) if side == position.to_move => Score::win_in(ply),
            Some(Ending::Won(_)) => -Score::win_in(ply),
            Some(Ending::Drawn) => Score::DRAW,
            None if ply == depth => Score::estimate(position.value),
            None => {
                position.next.iter().map(|&next| self.after(at, next, ply, depth)).max().unwrap()
            }
        }
    }

    fn after(&self, at: usize, next: usize, ply: u16, depth: u16) -> Score {
        let score = self.minimax(next, ply + 1, depth);
        if self.0[next].to_move == self.0[at].to_move { score } else { -score }
    }
}

impl Problem for RandomGame {
    type State = usize;
    type Move = usize;
    type Undo = usize;
    type Moves = Vec<usize>;

    fn moves(&self, &at: &usize) -> Vec<usize> {
        self.0[at].next.clone()
    }

    fn make(&self, at: &mut usize, &next: &usize) -> usize {
        std::mem::replace(at, next)
    }

    fn unmake(&self, at: &mut usize, before: usize) {
        *at = before;
    }
}

impl Keyed for RandomGame {
    type Key = usize;

    fn key(&self, at: &usize) -> usize {
        *at
    }
}

impl TwoPlayer for RandomGame {
    fn to_move(&self, &at: &usize) -> Side {
        self.0[at].to_move
    }

    fn ending(&self, &at: &usize) -> Option<Ending> {
        self.0[at].ending
    }
}

impl Evaluate for RandomGame {
    fn evaluate(&self, &at: &usize) -> i32 {
        self.0[at].value
    }
}

#[test]
fn solves_a_game_with_the_quickest_win_and_a_line_that_reaches_the_end() {
    for seed in 0..1000 {
        let game = RandomGame::new(seed);
        let exact = game.minimax(0, 0, u16::MAX);
        let search = || Search::new(&game, 0);
        let mut reports =
            vec![search().minimax(), search().alpha_beta(), search().graph().alpha_beta()];
        on_each_pool(|| {
            reports.extend([
                search().parallel().alpha_beta(),
                search().graph().parallel().alpha_beta(),
            ]);
        });
        for report in reports {
            assert!(report.outcome.is_proven(), "seed {seed}");
            let choice = report.outcome.solved().unwrap();
            assert_eq!(choice.score, exact, "seed {seed}");
            assert_eq!(game.after(0, choice.line[0], 0, u16::MAX), exact, "seed {seed}");
            assert!(game.ending(choice.line.last().unwrap()).is_some(), "seed {seed}");
        }
    }
}

#[test]
fn agrees_with_brute_force_at_a_fixed_depth_on_any_number_of_threads() {
    for (seed, depth) in (0..1000).zip((1..5).cycle()) {
        let game = RandomGame::new(seed);
        let search = || Search::new(&game, 0).limits(&Limits::new().with_depth(depth.into()));
        let choice = search().alpha_beta().outcome.best().unwrap();
        assert_eq!(choice.score, game.minimax(0, 0, depth), "seed {seed}");
        assert_eq!(search().minimax().outcome.best().unwrap().score, choice.score, "seed {seed}");
        on_each_pool(|| {
            let parallel = search().parallel().alpha_beta().outcome.best().unwrap();
            assert_eq!(
                (parallel.score, parallel.line[0]),
                (choice.score, choice.line[0]),
                "seed {seed}"
            );
        });
    }
}

#[test]
fn proof_numbers_and_monte_carlo_solve_small_games() {
    let points = |score: Score| f64::from(score.value().signum() + 1) / 2.0;
    for seed in 0..1000 {
        let game = RandomGame::new(seed);
        let exact = game.minimax(0, 0, u16::MAX);
        match Search::new(&game, 0).proof_number().outcome {
            Outcome::Solved { answer: line, .. } => {
                assert!(game.after(0, line[0], 0, u16::MAX) > Score::DRAW, "seed {seed}");
                assert_eq!(game.ending(line.last().unwrap()), Some(Ending::Won(game.to_move(&0))));
            }
            other => assert!(other == Outcome::Unsolvable && exact <= Score::DRAW, "seed {seed}"),
        }
        let sampled = Search::new(&game, 0).seed(seed).monte_carlo().outcome.solved().unwrap();
        let values = [sampled.value, points(game.after(0, sampled.line[0], 0, u16::MAX))];
        assert!(values.iter().all(|value| (value - points(exact)).abs() < 1e-9), "seed {seed}");

        // Under a depth limit, a verdict is either right or not given.
        let shallow = || Search::new(&game, 0).limits(&Limits::new().with_depth(3));
        let proof = shallow().proof_number().outcome;
        assert_eq!(
            proof.is_proven(),
            game.minimax(0, 0, 3).plies_to_win().is_some(),
            "seed {seed}"
        );
        assert!(proof != Outcome::Unsolvable || exact <= Score::DRAW, "seed {seed}");
        assert!(
            shallow()
                .monte_carlo()
                .outcome
                .solved()
                .is_none_or(|sampled| (sampled.value - points(exact)).abs() < 1e-9)
        );
    }
}

#[test]
fn there_is_a_legal_move_with_no_time_and_none_once_the_game_is_over() {
    let game = RandomGame::new(1);
    let lines = |start: usize, limits: &Limits| {
        let search = || Search::new(&game, start).limits(limits);
        let choices = [
            search().minimax(),
            search().alpha_beta(),
            search().parallel().alpha_beta(),
            search().expectimax(2),
        ];
        let lines = choices.into_iter().map(|report| report.outcome.map(|choice| choice.line));
        lines
            .chain([search().monte_carlo().outcome.map(|sampled| sampled.line)])
            .collect::<Vec<_>>()
    };
    let stopped = Outcome::Stopped { limit: Limit::Time, best: Some(game.0[0].next[..1].to_vec()) };
    assert_eq!(lines(0, &Limits::new().with_time(std::time::Duration::ZERO)), vec![stopped; 5]);
    assert_eq!(lines(39, &Limits::new()), vec![Outcome::proven(vec![]); 5]);
    assert_eq!(
        Search::new(&game, 39).alpha_beta().outcome.solved().unwrap().score,
        game.minimax(39, 0, 0)
    );
}

/// A position whose value is `DICE` is left by a uniformly random move.
const DICE: i32 = 1000;

impl Chance for RandomGame {
    fn draw(&self, &at: &usize, random: &mut Random) -> Option<usize> {
        random.choose(self.moves(&at)).filter(|_| self.0[at].value == DICE)
    }
}

#[test]
fn expectimax_takes_a_gamble_only_if_it_pays_on_average() {
    let position = |to_move, value, next: &[usize]| Position {
        to_move,
        ending: None,
        value,
        next: next.to_vec(),
    };
    for (sure, choice) in [(150, 2), (250, 1)] {
        // A sure thing, against a die that gives 0, 0 or 600. The values are the second side's.
        let game = RandomGame(vec![
            position(Side::First, 0, &[1, 2]),
            position(Side::First, 0, &[3]),
            position(Side::Second, DICE, &[4, 4, 5]),
            position(Side::Second, -sure, &[3]),
            position(Side::Second, 0, &[4]),
            position(Side::Second, -600, &[5]),
        ]);
        let report = Search::new(&game, 0).limits(&Limits::new().with_depth(2)).expectimax(3000);
        let best = report.outcome.best().unwrap();
        assert_eq!(best.line[0], choice);
        assert!(best.score.value().abs_diff(sure.max(200)) < 20, "{}", best.score);
    }
}

impl Describe for RandomGame {
    fn describe(&self, at: &usize) -> String {
        at.to_string()
    }

    fn describe_move(&self, _: &usize, next: &usize) -> String {
        next.to_string()
    }
}

#[test]
fn every_game_search_can_be_traced() {
    for seed in 0..50 {
        let mut game = RandomGame::new(seed);
        game.0[3].value = DICE;
        let mut traces = [(); 5].map(|()| Trace::new(300));
        let ([minimax, alpha_beta, expectimax, proof, sampled], search) =
            (&mut traces, || Search::new(&game, 0));
        let work = [
            search().observe(minimax).minimax().stats,
            search().graph().observe(alpha_beta).alpha_beta().stats,
            search().observe(expectimax).expectimax(2).stats,
            search().observe(proof).proof_number().stats,
            search().observe(sampled).monte_carlo().stats,
        ];
        for (trace, stats) in traces.iter().zip(work) {
            assert!(stats.expanded > 0 && trace.steps()[0].expanded == "0");
            assert!(trace.tree(1000).iter().any(|node| node.parent == Some(0)));
        }
    }
}
