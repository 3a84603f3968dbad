//! The score of a match, its Elo, and the sequential test.

use std::ops::AddAssign;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use gomoku::Ending;
use lab::intervals::{Interval, Tally};
use lab::text::counted;
use lab::{Measures, measures};
use serde::{Deserialize, Serialize};

use super::{Entrant, Game};

/// A sequential test of whether the first player is `low` or `high` Elo ahead, which errs 5 % of the
/// time either way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sprt {
    low: f64,
    high: f64,
}

/// The logarithm of 95 to 5.
const SPRT_BOUND: f64 = 2.944_438_979;

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = |elo: &str| elo.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        let sprt = text
            .split_once(',')
            .and_then(|(low, high)| Some(Self { low: read(low)?, high: read(high)? }));
        sprt.filter(|sprt| sprt.low < sprt.high)
            .context("write a lower and a higher Elo, as in 0,20")
    }
}

/// How long a player took over its moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub(super) time: Duration,
    pub(super) moves: u64,
}

impl AddAssign for Clock {
    fn add_assign(&mut self, other: Self) {
        (self.time, self.moves) = (self.time + other.time, self.moves + other.moves);
    }
}

/// The results so far, from the side of the first player.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The games that were decided on the board.
    pub tally: Tally,
    /// The games that each player forfeited. They are in no other figure.
    pub forfeits: [u64; 2],
    /// Whether the match was cut short.
    pub is_interrupted: bool,
    sprt: Option<Sprt>,
    clocks: [Clock; 2],
}

impl Standing {
    pub(super) fn new(sprt: Option<Sprt>) -> Self {
        let (tally, clocks) = Default::default();
        Self { tally, forfeits: [0; 2], is_interrupted: false, sprt, clocks }
    }

    pub(super) fn add(&mut self, game: &Game) {
        let count = match game.record.ending {
            Some(Ending::Won(winner)) if game.is_forfeit => {
                &mut self.forfeits[usize::from(winner == game.first)]
            }
            Some(Ending::Won(winner)) if winner == game.first => &mut self.tally.wins,
            Some(Ending::Won(_)) => &mut self.tally.losses,
            _ => &mut self.tally.draws,
        };
        *count += 1;
        self.clocks.iter_mut().zip(game.clocks).for_each(|(sum, clock)| *sum += clock);
    }

    /// The log-likelihood ratio of `high` to `low`, by the normal approximation.
    fn likelihood_ratio(&self) -> Option<f64> {
        let Sprt { low, high } = self.sprt?;
        // Half a win and half a loss are added, so that a one-sided start has a variance.
        let wins = self.tally.wins as f64 + 0.5;
        let (draws, games) = (self.tally.draws as f64, self.tally.games() as f64 + 1.0);
        let score = (wins + draws / 2.0) / games;
        let variance = (wins + draws / 4.0) / games - score * score;
        let [low, high] = [low, high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        Some(games * (high - low) * (2.0 * score - low - high) / (2.0 * variance))
    }

    /// `high` or `low`, once the test has settled on one.
    pub fn sprt_verdict(&self) -> Option<&'static str> {
        let ratio = self.likelihood_ratio().filter(|ratio| ratio.abs() >= SPRT_BOUND)?;
        Some(if ratio > 0.0 { "high" } else { "low" })
    }

    /// The fields in JSON. An infinite Elo is `null`.
    pub fn fields(&self, [first, second]: &[Entrant; 2]) -> Measures {
        let (tally, interval) = (self.tally, self.tally.interval());
        let mut fields = measures! {
            "status": if self.is_interrupted { "stopped" } else { "solved" },
            "players": [first.to_string(), second.to_string()],
            "games": tally.games() + self.forfeits.iter().sum::<u64>(),
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "forfeits": self.forfeits,
            "score": (tally.games() > 0).then(|| tally.score()),
            "interval": interval,
            "elo": (tally.games() > 0).then(|| elo(tally.score())),
            "elo_interval": [elo(interval.0), elo(interval.1)],
            "seconds_a_move": self.clocks.map(|Clock { time, moves }| {
                (moves > 0).then(|| time.as_secs_f64() / moves as f64)
            }),
        };
        if let Some(ratio) = self.likelihood_ratio() {
            fields.extend(
                measures! { "sprt": measures! { "llr": ratio, "verdict": self.sprt_verdict() } },
            );
        }
        fields
    }

    /// The same for people.
    pub fn text(&self, entrants: &[Entrant; 2]) -> String {
        let ([first, second], Tally { wins, draws, losses }) = (entrants, self.tally);
        let mut lines =
            vec![format!("{first} against {second}: {wins} won, {draws} drawn, {losses} lost")];
        if self.tally.games() > 0 {
            let (score, interval @ Interval(low, high)) =
                (self.tally.score(), self.tally.interval());
            let [middle, low, high] =
                [score, low, high].map(|score| format!("{:+.0}", elo(score)).replace("inf", "∞"));
            lines.push(format!(
                "score {:.1} % ({interval}), Elo {middle} ({low} to {high})",
                score * 100.0
            ));
        }
        for (entrant, &forfeits) in
            entrants.iter().zip(&self.forfeits).filter(|&(_, &forfeits)| forfeits > 0)
        {
            lines.push(format!("not counted: {entrant} forfeited {}", counted(forfeits, "game")));
        }
        if let Some((Sprt { low, high }, ratio)) = self.sprt.zip(self.likelihood_ratio()) {
            let verdict = match self.sprt_verdict() {
                Some("high") => format!("{high:+} Elo rather than {low:+}"),
                Some(_) => format!("{low:+} Elo rather than {high:+}"),
                None => "not settled".into(),
            };
            lines.push(format!(
                "sequential test: {verdict} (log-likelihood ratio {ratio:.2}, of ±{SPRT_BOUND:.2})"
            ));
        }
        lines.extend(self.is_interrupted.then(|| "interrupted".into()));
        lines.join("\n")
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_settles_only_on_enough_evidence() {
        let verdict = |wins, losses| {
            let tally = Tally { wins, draws: 0, losses };
            Standing { tally, ..Standing::new("0,50".parse().ok()) }.sprt_verdict()
        };
        assert_eq!([verdict(2, 0), verdict(54, 46)], [None, None]);
        assert_eq!([verdict(66, 34), verdict(42, 58)], [Some("high"), Some("low")]);
        assert_eq!([0.5, 0.76].map(|score| elo(score).round() as i32), [0, 200]);
    }
}
