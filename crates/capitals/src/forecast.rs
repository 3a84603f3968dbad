//! What the look-ahead expects of a move.

/// What came of a move over many deals of the fresh letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Forecast {
    pub(crate) samples: u32,
    /// The deals in which the opponent could take the capital.
    pub(crate) threats: u32,
    /// The sum of the deals' values, each within ±[`Self::SURE`].
    pub(crate) total: i64,
}

impl Forecast {
    /// The value of a sure win, which is the highest estimate that the core's searches take.
    pub(crate) const SURE: i32 = 999_000_000;
    /// The sum of no deals.
    pub(crate) const NONE: Self = Self { samples: 0, threats: 0, total: 0 };
    /// The forecast of a move that wins outright.
    pub(crate) const WON: Self = Self { samples: 1, threats: 0, total: Self::SURE as i64 };

    /// The share of the deals in which the opponent has a word that takes the mover's capital on
    /// their next turn. After an extra turn, that is their turn after it.
    pub fn capital_risk(self) -> f64 {
        f64::from(self.threats) / f64::from(self.samples)
    }

    /// An estimate of the chance of winning the game, between two engines.
    pub fn win_chance(self) -> f64 {
        f64::midpoint(self.total as f64 / f64::from(self.samples) / f64::from(Self::SURE), 1.0)
    }

    /// How many deals were tried.
    pub fn samples(self) -> usize {
        self.samples as usize
    }

    pub(crate) fn absorb(&mut self, more: Self) {
        self.samples += more.samples;
        self.threats += more.threats;
        self.total += more.total;
    }
}
