//! Matches between built-in players and outside programs.

mod openings;
mod player;
mod program;
mod standing;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gomoku::{Colour, Ending, Opening, Position, Record, Seat};
use search_core::{Limit, Limits, Meter, Runner};

use super::text;
use crate::command::Host;
use openings::Openings;
use player::Player;
pub use player::{Entrant, read_tuning, read_weights};
use standing::Clock;
pub use standing::{Sprt, Standing};

/// What a match is played by.
#[derive(Debug)]
pub struct Match {
    /// The two players. Results are from the side of the first.
    pub entrants: [Entrant; 2],
    /// The size and the rule.
    pub empty: Position,
    /// The start of an opening that the players make themselves, in place of `openings`.
    pub opening: Option<Opening>,
    /// A file of openings. Without one, even openings are generated from `seed`.
    pub openings: Option<PathBuf>,
    /// Seeds the generated openings, and the mistakes of the lower levels.
    pub seed: u64,
    /// The most games. Each opening is played twice, with the colours swapped.
    pub games: usize,
    /// How many games run side by side.
    pub jobs: usize,
    /// The time of a move, unless an entrant has its own.
    pub time: Option<Duration>,
    /// The nodes of a move, unless an entrant has its own.
    pub nodes: Option<u64>,
    /// A game is drawn once it has this many moves.
    pub draw_after: Option<usize>,
    /// A test that may end the match early.
    pub sprt: Option<Sprt>,
}

/// One game of a match.
#[derive(Debug)]
pub struct Game {
    /// The moves, the names and the ending. The comment has the cause of a forfeit, and the decisions of an opening.
    pub record: Record,
    /// The colour of the first entrant.
    pub first: Colour,
    /// Whether the loser hung, crashed or played an illegal move.
    pub is_forfeit: bool,
    /// By entrant.
    clocks: [Clock; 2],
}

impl Match {
    /// Plays the games, and hands each to `played` in order. `limits` give the memory of a player,
    /// and the handles for cancelling and for progress. A game that is cancelled does not count.
    pub fn play(
        &self,
        host: &dyn Host,
        limits: &Limits,
        mut played: impl FnMut(Game) + Send,
    ) -> Result<Standing> {
        let openings =
            Openings::new(host.files(), &self.empty, self.openings.as_deref(), self.seed)?;
        self.entrants.iter().try_for_each(|entrant| entrant.check(host, &self.empty))?;
        let mut standing = Standing::new(self.sprt);
        let mut meter = Meter::new(&limits.clone().with_threads(self.jobs));
        meter.plan(self.games as u64);
        let players =
            || self.entrants.each_ref().map(|entrant| Player::new(entrant, self, host, limits));
        let job = |players: &mut [Player<'_>; 2], number: usize, meter: &mut Meter| {
            let game = self.game(players, number, &openings, limits);
            meter.advance(1);
            game
        };
        let end = Runner::new(self.games).run(&mut meter, players, job, |number, game| {
            standing.add(&game);
            played(game);
            let is_settled = number % 2 == 1 && standing.sprt_verdict().is_some();
            if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        standing.is_interrupted = end.is_err();
        Ok(standing)
    }

    fn game(
        &self,
        players: &mut [Player<'_>; 2],
        number: usize,
        openings: &Openings<'_>,
        limits: &Limits,
    ) -> Result<Game, Limit> {
        for player in &mut *players {
            player.new_game(self.seed ^ number as u64);
        }
        let begins = number.is_multiple_of(2);
        let (mut forfeit, mut remarks) = (None, Vec::new());
        let (mut position, first) = if let Some(mut opening) = self.opening.clone() {
            let first = if begins { Seat::First } else { Seat::Second };
            while forfeit.is_none()
                && let Some((seat, _)) = opening.turn()
            {
                let decided = players[usize::from(seat != first)].decide(&mut opening);
                forfeit = decided.err().map(|cause| (opening.colour(seat), cause));
            }
            remarks.push(text::decisions(&opening));
            (opening.position().clone(), opening.colour(first))
        } else {
            (openings.of_pair(number / 2), if begins { Colour::Black } else { Colour::White })
        };
        let seat = |colour| usize::from(colour != first);
        let mut clocks = [Clock::default(); 2];
        while forfeit.is_none()
            && !limits.is_cancelled()
            && !position.is_over()
            && self.draw_after.is_none_or(|most| position.moves().len() < most)
        {
            let mover = position.to_move();
            let chosen = players[seat(mover)].choose(&position, &mut clocks[seat(mover)]);
            let played = chosen.and_then(|at| Ok(position.play(at)?));
            forfeit = played.err().map(|cause| (mover, cause));
        }
        // Ctrl-C reaches outside programs too, which must not count as their crash.
        if limits.is_cancelled() {
            return Err(Limit::Cancelled);
        }
        let mut record = Record::new(position);
        [record.black, record.white] =
            [Colour::Black, Colour::White].map(|colour| self.entrants[seat(colour)].to_string());
        if let Some((loser, cause)) = &forfeit {
            record.ending = Some(Ending::Won(loser.opponent()));
            remarks.insert(0, format!("{loser} forfeits: {cause:#}"));
        }
        record.comment = remarks.join("; ");
        record.ending.get_or_insert(Ending::Drawn);
        Ok(Game { record, first, is_forfeit: forfeit.is_some(), clocks })
    }
}
