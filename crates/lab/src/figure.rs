//! The costs of a run by which algorithms can be compared. Less is better.

use crate::text;
use search_core::Stats;

use crate::row::Row;

/// Each statistic's name in files, its name in words, and how it is read.
#[expect(clippy::type_complexity, reason = "a table reads best as tuples")]
const STATISTICS: [(&str, &str, fn(&Stats) -> f64); 5] = [
    ("seconds", "time", |stats| stats.seconds),
    ("expanded", "expanded nodes", |stats| stats.expanded as f64),
    ("generated", "generated nodes", |stats| stats.generated as f64),
    ("peak_frontier", "peak frontier", |stats| stats.peak_frontier as f64),
    ("peak_memory", "peak memory", |stats| stats.peak_memory as f64),
];

/// Those that are compared unless an experiment chooses.
pub(crate) const USUAL: [&str; 3] = ["seconds", "expanded", "peak_memory"];

/// The names of the statistics.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    STATISTICS.iter().map(|(name, ..)| *name)
}

/// A statistic, or else a measure of the game's own.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub(crate) name: &'a str,
    pub(crate) noun: &'a str,
    read: Option<fn(&Stats) -> f64>,
}

impl<'a> Figure<'a> {
    pub(crate) fn new(name: &'a str) -> Self {
        match STATISTICS.iter().find(|(known, ..)| *known == name) {
            Some(&(_, noun, read)) => Self { name, noun, read: Some(read) },
            None => Self { name, noun: name, read: None },
        }
    }

    pub(crate) fn of(self, row: &Row) -> Option<f64> {
        self.read.map_or_else(|| row.number(self.name), |read| Some(read(&row.stats)))
    }

    /// A value with its unit.
    pub(crate) fn show(self, value: f64) -> String {
        match self.name {
            "seconds" => text::seconds(value),
            "peak_memory" => text::bytes(value),
            _ if value.fract() == 0.0 => text::grouped(value),
            _ => text::rounded(value),
        }
    }
}
