//! Setting algorithms side by side, on one input or on many.

use std::collections::HashMap;
use std::fmt;

use search_core::{Stats, Status};
use serde_json::Value;

use crate::results::Row;
use crate::task::Merit;
use crate::text::{grouped, rounded, seconds, table};

/// A table with a row for each algorithm, and a sentence on which did best. Over several runs,
/// counts, times and measures are sums, and the frontier is the highest.
#[derive(Debug)]
pub struct Comparison<'r> {
    entrants: Vec<Entrant<'r>>,
    merit: Option<Merit>,
}

/// All runs of one algorithm.
#[derive(Debug)]
struct Entrant<'r> {
    name: &'r str,
    rows: Vec<&'r Row>,
    stats: Stats,
    /// The runs that ended with an answer, or with proof that there is none.
    finished: usize,
    /// The finished runs whose merit no other algorithm beat.
    unbeaten: usize,
}

impl<'r> Comparison<'r> {
    /// Compares `rows`, in which every algorithm ran on the same instances.
    pub fn new(rows: &'r [Row], merit: Option<Merit>) -> Self {
        let merit_of = |row: &Row| merit.and_then(|merit| row.measures.get(merit.rank)?.as_i64());
        let mut highest: HashMap<&str, Option<i64>> = HashMap::new();
        for row in rows.iter().filter(|row| row.run.is_finished()) {
            let highest = highest.entry(&row.instance).or_default();
            *highest = merit_of(row).max(*highest);
        }

        let mut entrants: Vec<Entrant<'r>> = Vec::new();
        for row in rows {
            let place = entrants
                .iter()
                .position(|entrant| entrant.name == row.algorithm)
                .unwrap_or(entrants.len());
            if place == entrants.len() {
                entrants.push(Entrant {
                    name: &row.algorithm,
                    rows: Vec::new(),
                    stats: Stats::default(),
                    finished: 0,
                    unbeaten: 0,
                });
            }
            let entrant = &mut entrants[place];
            entrant.rows.push(row);
            entrant.stats.absorb(&row.run.stats);
            entrant.finished += usize::from(row.run.is_finished());
            entrant.unbeaten +=
                usize::from(row.run.is_finished() && merit_of(row) == highest[&*row.instance]);
        }
        Self { entrants, merit }
    }

    fn table(&self) -> String {
        let Some(first) = self.entrants.first() else { return String::new() };
        let is_single = first.rows.len() == 1;
        let is_shown = |name: &&String| {
            let is_only_a_rank =
                self.merit.is_some_and(|merit| merit.rank == *name && merit.shown != *name);
            // Text cannot be added up.
            !is_only_a_rank
                && (is_single || self.entrants.iter().any(|entrant| entrant.sum(name).is_some()))
        };
        let measures: Vec<_> = first.rows[0].measures.keys().filter(is_shown).collect();
        let merit = self.merit.filter(|_| !is_single);

        let mut header = vec!["algorithm".to_owned(), "result".to_owned()];
        header.extend(measures.iter().map(|name| name.replace('_', " ")));
        header.extend(merit.map(|merit| format!("best {}", merit.shown)));
        header.extend(["expanded", "generated", "peak frontier", "time"].map(String::from));
        let rows = self.entrants.iter().map(|entrant| {
            let Stats { expanded, generated, peak_frontier, .. } = entrant.stats;
            let mut cells = vec![entrant.name.to_owned(), entrant.result()];
            cells.extend(measures.iter().map(|name| entrant.measure(name)));
            cells.extend(merit.map(|_| format!("{}/{}", entrant.unbeaten, entrant.rows.len())));
            cells.extend([
                grouped(expanded),
                grouped(generated),
                grouped(peak_frontier),
                seconds(entrant.stats.seconds),
            ]);
            cells
        });
        table(header, &rows.collect::<Vec<_>>())
    }

    /// Finishing counts first, then merit, then time.
    fn verdict(&self) -> String {
        let standing = |entrant: &Entrant<'_>| (entrant.finished, entrant.unbeaten);
        let best = self.entrants.iter().min_by(|a, b| {
            standing(b).cmp(&standing(a)).then(a.stats.seconds.total_cmp(&b.stats.seconds))
        });
        let Some(best) = best.filter(|best| best.finished > 0) else {
            return "No algorithm finished.".into();
        };
        let others = self.entrants.iter().filter(|other| other.name != best.name);
        let clauses: Vec<_> = others.map(|other| self.shortfall(other, best)).collect();
        if clauses.is_empty() {
            format!("Only {} was run.", best.name)
        } else {
            format!("{} did best: {}.", best.name, clauses.join("; "))
        }
    }

    fn shortfall(&self, other: &Entrant<'_>, best: &Entrant<'_>) -> String {
        let (name, runs, merit) =
            (other.name, other.rows.len(), self.merit.map_or("", |merit| merit.shown));
        match (other.finished < best.finished, other.unbeaten < best.unbeaten, runs) {
            (true, _, 1) => format!("{name} {}", other.result()),
            (true, _, _) => {
                format!("{name} finished {} of {runs}", other.finished)
            }
            (_, true, 1) => format!(
                "{name}'s {merit}: {}, against {}",
                other.measure(merit),
                best.measure(merit)
            ),
            (_, true, _) => format!("{name} had the best {merit} on {} of {runs}", other.unbeaten),
            _ if best.stats.seconds > 0.0 => format!(
                "{name} took {}× as long",
                rounded(other.stats.seconds / best.stats.seconds)
            ),
            _ => format!("{name} took {}", seconds(other.stats.seconds)),
        }
    }

    /// Where two algorithms both finished and report `nodes`, how those compare.
    fn nodes_saved(&self) -> Option<String> {
        let counting =
            self.entrants.iter().filter(|entrant| entrant.finished == entrant.rows.len());
        let counts: Vec<_> =
            counting.filter_map(|entrant| Some((entrant.sum("nodes")?, entrant.name))).collect();
        let (&(fewest, name), &(most, other)) = (counts.iter().min()?, counts.iter().max()?);
        let saved = 100.0 * (1.0 - fewest as f64 / most as f64);
        (fewest < most).then(|| format!("By the published way of counting, {name} has {saved:.0} % fewer nodes than {other}."))
    }
}

impl Entrant<'_> {
    fn result(&self) -> String {
        if let [only] = self.rows[..] {
            return only.run.ending();
        }
        let counts = [Status::Solved, Status::Unsolvable, Status::GaveUp, Status::Stopped]
            .into_iter()
            .filter_map(|status| {
                let count = self.rows.iter().filter(|row| row.run.status == status).count();
                (count > 0).then(|| format!("{count} {status}"))
            });
        counts.collect::<Vec<_>>().join(", ")
    }

    fn sum(&self, measure: &str) -> Option<i128> {
        let values =
            self.rows.iter().filter_map(|row| row.measures.get(measure)?.as_number()?.as_i128());
        values.reduce(|sum, value| sum + value)
    }

    fn measure(&self, name: &str) -> String {
        match (self.sum(name), self.rows[0].measures.get(name)) {
            (Some(sum), _) => grouped(sum),
            (None, Some(Value::String(text))) => text.clone(),
            _ => "-".into(),
        }
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.table())?;
        self.nodes_saved()
            .into_iter()
            .chain([self.verdict()])
            .try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}
