//! The costs of a run by which algorithms can be compared. Less is better.

use crate::text;
use search_core::{Limit, Stats};

use crate::outline::Outline;
use crate::report::statistics::significant;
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

/// Those that have a penalised mean, if the experiment limits them.
pub(crate) const LIMITED: [&str; 2] = ["seconds", "expanded"];

const TIMES: [(f64, &str); 4] = [(1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1.0, "s")];
const SIZES: [(f64, &str); 4] = [(1.0, "B"), (1e3, "kB"), (1e6, "MB"), (1e9, "GB")];

/// The names of the statistics.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    STATISTICS.iter().map(|(name, ..)| *name)
}

/// The names of all of a row's statistics that only a search can give, figures or not.
pub(crate) fn besides_time() -> Vec<String> {
    let others = ["pruned", "max_depth", "iterations", "branching_factor"];
    names().filter(|&name| name != "seconds").chain(others).map(String::from).collect()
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

    /// Its value, unless the run did not measure it.
    pub(crate) fn of(self, row: &Row) -> Option<f64> {
        let is_measured = !row.unmeasured.iter().any(|name| name == self.name);
        self.read
            .map_or_else(|| row.number(self.name), |read| is_measured.then(|| read(&row.stats)))
    }

    /// The size and the symbol of the unit that suits a value. A count has none.
    pub(crate) fn unit(self, value: f64) -> Option<(f64, &'static str)> {
        let units = match self.name {
            "seconds" => TIMES,
            "peak_memory" => SIZES,
            _ => return None,
        };
        // A value that rounds up to a unit is given in it.
        units.into_iter().rfind(|&(size, _)| value >= 0.9995 * size).or(Some(units[0]))
    }

    /// A value with its unit, to three significant digits or to all its whole ones.
    pub(crate) fn show(self, value: f64) -> String {
        match self.unit(value) {
            Some((_, "B")) => format!("{value:.0} B"),
            Some((size, unit)) => format!("{} {unit}", significant(value / size)),
            None if value.fract() == 0.0 => text::grouped(value),
            None => significant(value),
        }
    }

    /// The kind of limit that bounds it, of those in [`LIMITED`].
    pub(crate) fn limited_by(self) -> Option<Limit> {
        match self.name {
            "seconds" => Some(Limit::Time),
            "expanded" => Some(Limit::Nodes),
            _ => None,
        }
    }

    /// The most that a run may spend, with all its shards.
    pub(crate) fn limit(self, outline: &Outline) -> Option<f64> {
        // A manifest without the numbers has them in words, as `1.5 s, 1,000 nodes, 1.0 GB`.
        let parts = || outline.limits.split(", ").filter_map(|part| part.split_once(' '));
        let in_words = |units: &[(f64, &str)]| {
            parts().find_map(|(number, unit)| {
                let &(size, _) = units.iter().find(|&&(_, known)| known == unit)?;
                Some(number.replace(',', "").parse::<f64>().ok()? * size)
            })
        };
        let each = match self.limited_by()? {
            Limit::Time => outline.time_limit.or_else(|| in_words(&TIMES)),
            _ => outline
                .node_limit
                .map(|nodes| nodes as f64)
                .or_else(|| in_words(&[(1.0, "node"), (1.0, "nodes")])),
        };
        Some(each? * f64::from(outline.shards))
    }
}
