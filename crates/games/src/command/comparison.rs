//! Setting the algorithms side by side on one input.

use std::fmt;

use lab::text::{grouped, rounded, seconds, table};
use lab::{Measures, Merit, Run};
use serde_json::Value;

/// A table with a row for each algorithm, and a sentence on which did best.
#[derive(Debug)]
pub(super) struct Comparison<'r> {
    rows: &'r [Row],
    merit: Option<Merit>,
}

/// The run of one algorithm.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// The name of the algorithm.
    pub(super) algorithm: String,
    /// How it ended, and its statistics.
    pub(super) run: Run<()>,
    /// The game's own figures.
    pub(super) measures: Measures,
}

impl Row {
    fn number(&self, measure: &str) -> Option<i128> {
        self.measures.get(measure)?.as_number()?.as_i128()
    }

    fn shown(&self, measure: &str) -> String {
        match (self.number(measure), self.measures.get(measure)) {
            (Some(number), _) => grouped(number),
            (None, Some(Value::String(text))) => text.clone(),
            _ => "-".into(),
        }
    }
}

impl<'r> Comparison<'r> {
    /// Compares `rows`, which are all of one input.
    pub(super) fn new(rows: &'r [Row], merit: Option<Merit>) -> Self {
        Self { rows, merit }
    }

    fn table(&self) -> String {
        let Some(first) = self.rows.first() else { return String::new() };
        let is_only_a_rank =
            |name: &str| self.merit.is_some_and(|merit| merit.rank == name && merit.shown != name);
        let measures: Vec<_> = first.measures.keys().filter(|name| !is_only_a_rank(name)).collect();

        let mut header = vec!["algorithm".to_owned(), "result".to_owned()];
        header.extend(measures.iter().map(|name| name.replace('_', " ")));
        header.extend(["expanded", "generated", "peak frontier", "time"].map(String::from));
        let rows = self.rows.iter().map(|row| {
            let stats = row.run.stats;
            let mut cells = vec![row.algorithm.clone(), row.run.ending()];
            cells.extend(measures.iter().map(|name| row.shown(name)));
            cells.extend([
                grouped(stats.expanded),
                grouped(stats.generated),
                grouped(stats.peak_frontier),
                seconds(stats.seconds),
            ]);
            cells
        });
        table(header, &rows.collect::<Vec<_>>())
    }

    fn rank(&self, row: &Row) -> Option<i128> {
        row.number(self.merit?.rank)
    }

    /// Finishing counts first, then merit, then time.
    fn verdict(&self) -> String {
        let best = self.rows.iter().filter(|row| row.run.is_finished()).min_by(|a, b| {
            self.rank(b)
                .cmp(&self.rank(a))
                .then(a.run.stats.seconds.total_cmp(&b.run.stats.seconds))
        });
        let Some(best) = best else { return "No algorithm finished.".into() };
        let others = self.rows.iter().filter(|other| other.algorithm != best.algorithm);
        let clauses: Vec<_> = others.map(|other| self.shortfall(other, best)).collect();
        if clauses.is_empty() {
            format!("Only {} was run.", best.algorithm)
        } else {
            format!("{} did best: {}.", best.algorithm, clauses.join("; "))
        }
    }

    fn shortfall(&self, other: &Row, best: &Row) -> String {
        let (name, merit) = (&other.algorithm, self.merit.map_or("", |merit| merit.shown));
        let [time, best_time] = [other, best].map(|row| row.run.stats.seconds);
        if !other.run.is_finished() {
            format!("{name} {}", other.run.ending())
        } else if self.rank(other) < self.rank(best) {
            format!("{name}'s {merit}: {}, against {}", other.shown(merit), best.shown(merit))
        } else if best_time > 0.0 {
            format!("{name} took {}× as long", rounded(time / best_time))
        } else {
            format!("{name} took {}", seconds(time))
        }
    }

    /// Where two algorithms both finished and report `nodes`, how those compare.
    fn nodes_saved(&self) -> Option<String> {
        let finished = self.rows.iter().filter(|row| row.run.is_finished());
        let counts: Vec<_> =
            finished.filter_map(|row| Some((row.number("nodes")?, &row.algorithm))).collect();
        let (&(fewest, name), &(most, other)) = (counts.iter().min()?, counts.iter().max()?);
        let saved = 100.0 * (1.0 - fewest as f64 / most as f64);
        (fewest < most).then(|| format!("By the published way of counting, {name} has {saved:.0} % fewer nodes than {other}."))
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.table())?;
        self.nodes_saved().iter().try_for_each(|sentence| writeln!(f, "{sentence}"))?;
        f.write_str(&self.verdict())
    }
}

#[cfg(test)]
mod tests {
    use lab::measures;
    use search_core::{Limit, Limits, Meter, Outcome, Status};

    use super::*;

    #[test]
    fn finishing_counts_first_then_merit_and_then_time() {
        let mut rows = [("backtracking", 1.0), ("tuned", 0.1)].map(|(algorithm, seconds)| {
            let mut run = Run::new(Meter::new(&Limits::new()).finish(Outcome::proven(())), drop);
            run.stats.seconds = seconds;
            Row { algorithm: algorithm.into(), run, measures: measures! { "count": 92 } }
        });
        let verdict =
            |rows: &[Row]| Comparison::new(rows, Some(Merit::new("count", "count"))).verdict();
        assert_eq!(verdict(&rows), "tuned did best: backtracking took 10× as long.");
        rows[1].measures["count"] = 91.into();
        assert_eq!(verdict(&rows), "backtracking did best: tuned's count: 91, against 92.");
        (rows[0].run.status, rows[0].run.limit) = (Status::Stopped, Some(Limit::Time));
        assert_eq!(verdict(&rows), "tuned did best: backtracking stopped at the time limit.");
        rows[1].run.status = Status::GaveUp;
        assert_eq!(verdict(&rows), "No algorithm finished.");
    }
}
