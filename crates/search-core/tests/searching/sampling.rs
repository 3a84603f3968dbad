//! Monte Carlo tree search: its hooks, chance, any number of players, lasting trees and threads.

use search_core::{
    Ending, GameTree, Limit, Limits, Multiplayer, Problem, Random, Score, Search, Side, TwoPlayer,
};

use crate::board_game::{BoardGame, end, roll, turn};
use crate::on_each_pool;

#[test]
fn it_takes_the_slowest_loss_and_the_quickest_win() {
    for winner in [Side::First, Side::Second] {
        // The move to 2 ends the game at once, that to 3 in three plies, and that to 5 in two.
        let over = end(Ending::Won(winner));
        let chain = |next| turn(Side::Second, &[next]);
        for moves in [[2, 3, 5], [5, 3, 2], [3, 2, 5]] {
            let positions = [
                turn(Side::First, &moves),
                over.clone(),
                over.clone(),
                chain(4),
                chain(1),
                chain(1),
            ];
            let sampled =
                Search::new(&BoardGame::of(&positions), 0).monte_carlo().outcome.solved().unwrap();
            assert_eq!(sampled.line, if winner == Side::First { &[2][..] } else { &[3, 4, 1] });
        }
    }
}

#[test]
fn small_games_of_chance_get_their_exact_mean_on_any_number_of_threads() {
    for seed in 0..500 {
        let game = BoardGame::random(seed, 3, 0);
        let exact =
            f64::from(Score::estimate(game.value(&[0], 0, 100).value()).value()) / 999e6 / 2.0
                + 0.5;
        let outcome = Search::new(&game, 0).seed(seed).monte_carlo().outcome;
        on_each_pool(|| {
            assert_eq!(Search::new(&game, 0).seed(seed).parallel().monte_carlo().outcome, outcome);
        });
        let (is_proven, sampled) = (outcome.is_proven(), outcome.solved().unwrap());
        assert!((sampled.value - exact).abs() < 1e-6, "seed {seed}");
        assert!(!is_proven || [0.0, 0.5, 1.0].contains(&exact), "seed {seed}");
        assert_eq!(
            sampled.ranking.len(),
            if game.is_chance(&0) { 0 } else { game.moves(&0).len() }
        );
    }
}

#[test]
fn rolls_that_are_not_listed_come_from_the_playout_policy() {
    let (won, lost) = (end(Ending::Won(Side::First)), end(Ending::Won(Side::Second)));
    let positions =
        [turn(Side::First, &[1, 2]), roll(&[3, 4, 4, 4, 4]), roll(&[3, 3, 3, 3, 4]), won, lost];
    let game = BoardGame { hides_rolls: true, favourite: Some(1), ..BoardGame::of(&positions) };
    let sampled = Search::new(&game, 0).monte_carlo().outcome.solved().unwrap();
    assert!(sampled.line == [2] && (sampled.value - 0.8).abs() < 0.15, "{sampled:?}");
}

/// Two ways into one ring, out of which either side can end the game in a draw or a loss.
fn endless(favourite: Option<usize>) -> BoardGame {
    let positions = [
        turn(Side::First, &[1, 2]),
        turn(Side::Second, &[3]),
        turn(Side::Second, &[3]),
        turn(Side::First, &[4, 4, 5]),
        turn(Side::Second, &[3, 3, 6]),
        end(Ending::Won(Side::Second)),
        end(Ending::Won(Side::First)),
    ];
    BoardGame { favourite, ..BoardGame::of(&positions) }
}

#[test]
fn priors_and_exploration_steer_the_playouts() {
    let share = |favourite, exploration| {
        let game = endless(favourite);
        let search = Search::new(&game, 0).limits(&Limits::new().with_nodes(3000));
        let sampled = search.exploration(exploration).monte_carlo().outcome.best().unwrap();
        assert_eq!(sampled.ranking.iter().map(|mv| mv.playouts).sum::<u64>() + 1, sampled.playouts);
        let second = sampled.ranking.iter().find(|mv| mv.line[0] == 2).unwrap();
        second.playouts as f64 / sampled.playouts as f64
    };
    assert!((share(None, 100.0) - 0.5).abs() < 0.05);
    assert!((share(None, 0.0) - 0.5).abs() > 0.25);
    assert!(share(Some(2), 100.0) > 0.9 && share(Some(1), 100.0) < 0.1);
}

#[test]
fn a_lasting_tree_keeps_what_is_below_the_next_start_and_stays_exact() {
    let (game, mut tree) = (endless(None), GameTree::new());
    let mut playouts = |start, nodes| {
        let search = Search::new(&game, start).limits(&Limits::new().with_nodes(nodes));
        search.monte_carlo_with(&mut tree).outcome.best().unwrap().playouts
    };
    let (all, kept) = (playouts(0, 5000), playouts(3, 0));
    assert!(0 < kept && kept < all, "{kept} of {all}");
    assert_eq!(playouts(0, 0), 0);

    for seed in 0..500 {
        let (game, mut random) = (BoardGame::random(seed, 0, 0), Random::new(seed, 1));
        let (mut tree, mut at) = (GameTree::new(), 0);
        while game.ending(&at).is_none() {
            let search = || Search::new(&game, at);
            drop(search().limits(&Limits::new().with_depth(2)).monte_carlo_with(&mut tree));
            let outcome = search().monte_carlo_with(&mut tree).outcome;
            assert!(outcome.is_proven(), "seed {seed}");
            let chosen = game.value_of_move(&[at], outcome.solved().unwrap().line[0], 0, 100);
            assert_eq!(
                chosen.value().signum(),
                game.value(&[at], 0, 100).value().signum(),
                "seed {seed}"
            );
            at = random.choose(game.moves(&at)).unwrap();
        }
    }
}

#[test]
fn threads_add_up_their_playouts() {
    let (game, limits) = (endless(None), Limits::new().with_memory(200_000));
    on_each_pool(|| {
        let outcome = Search::new(&game, 0).limits(&limits).parallel().monte_carlo().outcome;
        assert_eq!(outcome.limit(), Some(Limit::Memory));
        let sampled = outcome.best().unwrap();
        let trees = sampled.playouts - sampled.ranking.iter().map(|mv| mv.playouts).sum::<u64>();
        assert_eq!(
            trees as usize,
            if cfg!(feature = "parallel") { rayon::current_num_threads() } else { 1 }
        );
    });
}

/// A tree of three moves a node and four plies, with random movers and payoffs.
struct Council {
    seed: u64,
    players: usize,
}

impl Council {
    fn best_play(&self, at: u64) -> Vec<f64> {
        self.payoffs(&at).unwrap_or_else(|| {
            let results: Vec<_> = self.moves(&at).map(|next| self.best_play(next)).collect();
            match self.player(&at) {
                Some(mover) => {
                    results.into_iter().max_by(|a, b| a[mover].total_cmp(&b[mover])).unwrap()
                }
                None => (0..self.players)
                    .map(|player| results.iter().map(|result| result[player] / 3.0).sum())
                    .collect(),
            }
        })
    }
}

impl Problem for Council {
    type State = u64;
    type Move = u64;
    type Undo = u64;
    type Moves = std::ops::Range<u64>;

    fn moves(&self, &at: &u64) -> Self::Moves {
        3 * at + 1..3 * at + 4
    }

    fn make(&self, at: &mut u64, &next: &u64) -> u64 {
        std::mem::replace(at, next)
    }

    fn unmake(&self, at: &mut u64, before: u64) {
        *at = before;
    }
}

impl Multiplayer for Council {
    fn players(&self) -> usize {
        self.players
    }

    fn player(&self, &at: &u64) -> Option<usize> {
        Random::new(self.seed, at).below(self.players + 1).checked_sub(1)
    }

    fn payoffs(&self, &at: &u64) -> Option<Vec<f64>> {
        let mut random = Random::new(self.seed, at);
        (at >= 40).then(|| (0..self.players).map(|_| random.fraction()).collect())
    }
}

#[test]
fn each_of_any_number_of_players_goes_for_their_own_payoff() {
    for (seed, players) in (0..200).zip((1..=5).cycle()) {
        let game = Council { seed, players };
        let sampled = Search::new(&game, 0).monte_carlo().outcome.solved().unwrap();
        let mover = game.player(&0).unwrap_or(0);
        let chosen = game.best_play(sampled.line.first().copied().unwrap_or(0))[mover];
        assert!(
            [sampled.value, chosen]
                .iter()
                .all(|value| (value - game.best_play(0)[mover]).abs() < 1e-9),
            "seed {seed}"
        );
    }
}

/// One player takes 0.9 at once, or walks into a dead end.
struct Solo;

impl Problem for Solo {
    type State = u8;
    type Move = u8;
    type Undo = u8;
    type Moves = Vec<u8>;

    fn moves(&self, &at: &u8) -> Vec<u8> {
        if at == 0 { vec![1, 2] } else { Vec::new() }
    }

    fn make(&self, at: &mut u8, &next: &u8) -> u8 {
        std::mem::replace(at, next)
    }

    fn unmake(&self, at: &mut u8, before: u8) {
        *at = before;
    }
}

impl Multiplayer for Solo {
    fn players(&self) -> usize {
        1
    }

    fn player(&self, _: &u8) -> Option<usize> {
        Some(0)
    }

    fn payoffs(&self, &at: &u8) -> Option<Vec<f64>> {
        (at == 2).then(|| vec![0.9])
    }
}

#[test]
fn a_lone_player_does_not_win_a_game_that_is_broken_off() {
    assert_eq!(Search::new(&Solo, 0).monte_carlo().outcome.solved().unwrap().line, [2]);
}
