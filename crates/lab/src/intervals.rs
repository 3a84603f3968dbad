//! 95 % confidence intervals for shares and for the scores of matches.

use std::fmt::{self, Display};

use serde::Serialize;

/// The point of the normal distribution with 2.5 % beyond it.
const Z: f64 = 1.959_963_984_540_054;

/// The low and the high end, as fractions. In JSON it is `[low, high]`, and as text percentages.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval(pub f64, pub f64);

impl Interval {
    /// Wilson's interval for the share of trials that succeed. With no trials it is 0 to 1.
    pub fn of_share(successes: u64, trials: u64) -> Self {
        wilson(successes as f64, trials as f64)
    }

    /// The same, where a trial may succeed in part. It is then on the safe side.
    pub fn of_points(points: f64, trials: u64) -> Self {
        wilson(points, trials as f64)
    }
}

/// One decimal, unless the format gives a precision.
impl Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(1);
        write!(f, "{:.decimals$}–{:.decimals$} %", self.0 * 100.0, self.1 * 100.0)
    }
}

/// The games of a match, from the side of its first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Tally {
    /// All games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, where a draw is half a win. With no games it is a half.
    pub fn score(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }

    /// Tango's score interval, which takes wins, draws and losses as three outcomes, and so narrows
    /// as draws lower the variance. With no draws it is Wilson's, and with no games 0 to 1.
    pub fn interval(&self) -> Interval {
        if self.draws == 0 {
            return Interval::of_share(self.wins, self.games());
        }
        let [low, high] = [0.0, 1.0].map(|mut outside| {
            let mut inside = self.score();
            for _ in 0..f64::MANTISSA_DIGITS {
                let middle = f64::midpoint(inside, outside);
                *(if self.rules_out(middle) { &mut outside } else { &mut inside }) = middle;
            }
            inside
        });
        Interval(low, high)
    }

    /// Whether the score test at 5 % rejects that the true score is `score`.
    fn rules_out(&self, score: f64) -> bool {
        let [wins, losses, games] =
            [self.wins, self.losses, self.games()].map(|count| count as f64);
        // The chance of a win less that of a loss.
        let lead = 2.0 * score - 1.0;
        // Given that lead, the likeliest chance of a loss is the root of a quadratic.
        let linear = (2.0 * games - wins + losses) * lead - wins - losses;
        let discriminant = linear * linear + 8.0 * games * losses * lead * (1.0 - lead);
        let loss = (discriminant.max(0.0).sqrt() - linear) / (4.0 * games);
        let variance = games * (2.0 * loss + lead * (1.0 - lead));
        (wins - losses - games * lead).powi(2) > Z * Z * variance
    }

    fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

fn wilson(successes: f64, trials: f64) -> Interval {
    if trials == 0.0 {
        return Interval(0.0, 1.0);
    }
    let centre = successes + Z * Z / 2.0;
    let spread = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    let [low, high] = [centre - spread, centre + spread].map(|end| end / (trials + Z * Z));
    // Rounding must not leave the share itself outside.
    let share = successes / trials;
    Interval(low.clamp(0.0, share), high.clamp(share, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_have_the_intervals_of_the_tables() {
        let cases = [(81, 263, "25.5–36.6 %"), (0, 20, "0.0–16.1 %"), (0, 0, "0.0–100.0 %")];
        for (successes, trials, text) in cases {
            assert_eq!(Interval::of_share(successes, trials).to_string(), text);
        }
    }

    /// The ends are where Pearson's statistic reaches its 95 % point, against the likeliest chances
    /// that give such a score. They were found with scipy's `minimize_scalar` and `brentq`.
    #[test]
    fn draws_narrow_the_interval_of_a_score() {
        let cases = [
            (0, 300, 0, [0.493_679, 0.506_321]),
            (4, 279, 17, [0.461_328, 0.492_598]),
            (43, 230, 27, [0.499_322, 0.554_401]),
            (1, 13, 7, [0.241_384, 0.486_998]),
            (0, 1, 0, [0.103_275, 0.896_725]),
            (5, 3, 0, [0.548_919, 0.931_578]),
            (170, 4, 23, [0.820_574, 0.911_675]),
            (81, 0, 182, [0.255_289, 0.366_210]),
            (0, 0, 0, [0.0, 1.0]),
        ];
        for (wins, draws, losses, [low, high]) in cases {
            let own = Tally { wins, draws, losses }.interval();
            let other = Tally { wins: losses, draws, losses: wins }.interval();
            let errors = [own.0 - low, own.1 - high, 1.0 - other.1 - low, 1.0 - other.0 - high];
            assert!(errors.iter().all(|error| error.abs() < 1e-6), "{own:?} for {low} to {high}");
        }
    }

    #[test]
    fn the_interval_holds_the_true_score_nineteen_times_in_twenty_however_many_are_drawn() {
        let mut random = search_core::Random::new(1, 0);
        for (win, loss) in [(0.5, 0.4), (0.3, 0.2), (0.06, 0.02)] {
            let holds = (0..2000).filter(|_| {
                let mut tally = Tally::default();
                for _ in 0..200 {
                    match random.fraction() {
                        lot if lot < win => tally.wins += 1,
                        lot if lot < win + loss => tally.losses += 1,
                        _ => tally.draws += 1,
                    }
                }
                let Interval(low, high) = tally.interval();
                (low..=high).contains(&(0.5 + (win - loss) / 2.0))
            });
            let holds = holds.count();
            assert!((1870..=1930).contains(&holds), "{holds} for {win} and {loss}");
        }
    }
}
