//! Matches between two algorithms, from the same seeds with the sides swapped.

use std::ops::ControlFlow;

use capitals::{Algorithm, Ending, Game, Move, Player, Solver};
use lab::intervals::Tally;
use search_core::{Limit, Limits, Meter, Outcome, Random, Runner};

/// Who plays, and how.
#[derive(Debug)]
pub(super) struct Pairing<'a> {
    /// Has the dictionary, the rules and the seed of the match.
    pub(super) game: &'a Game<'a>,
    /// The settings of both players, but for the algorithm.
    pub(super) solver: &'a Solver<'a>,
    /// The first player, whose score is counted, and the second.
    pub(super) players: [Algorithm; 2],
    /// The look-ahead's budget for a move. The other algorithms always finish their ranking.
    pub(super) thinking: &'a Limits,
}

/// How a match went for its first player.
#[derive(Debug, Default)]
pub(super) struct Played {
    /// The games that were finished.
    pub(super) tally: Tally,
    /// The moves of those games, both players' counted.
    pub(super) moves: usize,
    /// What stopped the match early, if anything did.
    pub(super) limit: Option<Limit>,
}

/// Plays `games` games side by side, each on one thread, and counts each as progress on `meter`.
pub(super) fn play_match(pairing: &Pairing<'_>, games: usize, meter: &mut Meter) -> Played {
    let mut played = Played::default();
    let end = Runner::new(games).run(
        meter,
        || (),
        |(), number, meter| {
            let first = Player::BOTH[number % 2];
            let seed = Random::new(pairing.game.record().seed(), number as u64 / 2).next_u64();
            let (ending, moves) = pairing.play(seed, first, meter.limits())?;
            meter.advance(1);
            Ok((first, ending, moves))
        },
        |_, (first, ending, moves)| {
            match ending {
                Ending::Won(winner) if winner == first => played.tally.wins += 1,
                Ending::Won(_) => played.tally.losses += 1,
                Ending::Drawn => played.tally.draws += 1,
            }
            played.moves += moves;
            ControlFlow::Continue(())
        },
    );
    Played { limit: end.err(), ..played }
}

impl Pairing<'_> {
    /// Plays one game, in which the first of the players is `first`.
    fn play(&self, seed: u64, first: Player, unlimited: &Limits) -> Result<(Ending, usize), Limit> {
        let mut game = self.game.restarted(seed);
        let thinking = self.thinking.clone().with_threads(1);
        loop {
            if let Some(ending) = game.ending() {
                return Ok((ending, game.history().len()));
            }
            let algorithm = self.players[usize::from(game.to_move() != first)];
            let limits = if algorithm == Algorithm::Lookahead { &thinking } else { unlimited };
            // A budget too small to find any move is no reason to pass.
            let mv = self.choose(&game, algorithm, limits).or_else(|limit| match limit {
                Limit::Time | Limit::Nodes => self.choose(&game, Algorithm::Safe, unlimited),
                other => Err(other),
            })?;
            match mv {
                Some(mv) => game.play(&mv),
                None => game.pass(),
            }
            .expect("the solver has the game's dictionary and rules");
        }
    }

    fn choose(
        &self,
        game: &Game<'_>,
        algorithm: Algorithm,
        limits: &Limits,
    ) -> Result<Option<Move>, Limit> {
        // The engine samples from a seed of its own, and so cannot know what the game will deal.
        let seed = Random::new(!game.record().seed(), game.history().len() as u64).next_u64();
        let solver = self.solver.clone().with_algorithm(algorithm).with_top(1).with_seed(seed);
        let report =
            solver.with_excluded(game.spent_words()).best(game.board(), game.to_move(), limits);
        match report.expect("the game goes on").outcome {
            Outcome::Stopped { limit, .. } => Err(limit),
            outcome => Ok(outcome.best().into_iter().flatten().next()),
        }
    }
}
