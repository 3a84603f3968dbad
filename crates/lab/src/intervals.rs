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

    /// Wilson's interval for the score. Draws lower the variance, so with many it is on the safe
    /// side.
    pub fn interval(&self) -> Interval {
        wilson(self.points(), self.games() as f64)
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
        let tally = Tally { wins: 80, draws: 2, losses: 181 };
        assert_eq!(tally.interval(), Interval::of_share(81, 263));
    }
}
