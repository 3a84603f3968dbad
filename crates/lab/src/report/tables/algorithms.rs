//! The tables with a row for each algorithm.

use std::collections::{BTreeMap, BTreeSet};

use crate::figure::{self, Figure};
use crate::report::field::{Entrant, Field};
use crate::report::statistics::{mean, median, quartiles, significant};
use crate::report::table::{Entry, Layout, Table, with_interval};
use crate::row::{Ending, Row};
use crate::text::grouped;

fn by_algorithm(field: &Field<'_>, name: &str, title: &str, note: &str) -> Table {
    let mut table = Table::new(name, title, note);
    table.text("algorithm", Layout::Name, field.entrants.iter().map(|entrant| &entrant.name));
    table
}

/// How a run ended. One that was stopped is told by its limit.
fn outcome(row: &Row) -> (Ending, Option<String>) {
    let limit = row.limit.filter(|_| row.status == Ending::Stopped);
    (row.status, limit.map(|limit| limit.to_string()))
}

fn tally<K: Ord>(entrant: &Entrant<'_>, key: impl Fn(&Row) -> K) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    entrant.rows().for_each(|row| *counts.entry(key(row)).or_default() += 1);
    counts
}

pub(super) fn coverage(field: &Field<'_>) -> Table {
    let note =
        "How the runs ended. PAR-2 is a mean in which an unfinished run counts as twice the limit.";
    let mut table = by_algorithm(field, "coverage", "Coverage", note);
    let shares = field
        .entrants
        .iter()
        .map(|entrant| entrant.solved().map(|(share, interval)| Entry::share(share, interval)));
    table.numbers("share solved", with_interval("share_solved"), shares);

    let counts: Vec<_> = field.entrants.iter().map(|entrant| tally(entrant, outcome)).collect();
    let solved = (Ending::Solved, None);
    for key in counts.iter().flat_map(BTreeMap::keys).chain([&solved]).collect::<BTreeSet<_>>() {
        let entries = counts.iter().map(|counts| Entry::count(*counts.get(key).unwrap_or(&0)));
        let title = key.1.clone().unwrap_or_else(|| key.0.to_string());
        table.numbers(&title, [title.replace(' ', "_")], entries);
    }
    let cut_short = |entrant: &Entrant<'_>| {
        entrant.rows().filter(|row| row.status.is_finished() && row.limit.is_some()).count()
    };
    if field.entrants.iter().any(|entrant| cut_short(entrant) > 0) {
        let entries = field.entrants.iter().map(|entrant| Entry::count(cut_short(entrant)));
        table.numbers("at a limit", ["solved_at_a_limit"], entries);
        table.note += " A run \"at a limit\" gave its best answer so far, and is among the solved.";
    }

    for figure in figure::LIMITED.map(Figure::new) {
        if field.sides.iter().any(|(_, outline)| figure.limit(outline).is_some()) {
            let entries = field.entrants.iter().map(|entrant| {
                entrant.par2(figure).map(|mean| Entry::new(figure.show(mean), [mean]))
            });
            let noun = figure.noun.trim_start_matches("expanded ");
            table.numbers(format!("PAR-2 {noun}"), [format!("par2_{}", figure.name)], entries);
        }
    }
    table
}

pub(super) fn medians(field: &Field<'_>) -> Table {
    let note = "The median and the quartiles over the instances that each finished, which may be different ones.";
    let mut table = by_algorithm(field, "medians", "Medians and spread", note);
    for (place, figure) in field.figures.iter().enumerate() {
        let entries = field.entrants.iter().map(|entrant| {
            let values @ [low, median, high] = quartiles(entrant.values(place))?;
            let [from, shown, to] = values.map(|value| figure.show(value));
            let spread = (from != to).then(|| format!("({from} – {to})"));
            Some(Entry { spread, ..Entry::new(shown, [median, low, high]) })
        });
        let fields = ["median", "q1", "q3"].map(|part| format!("{}_{part}", figure.name));
        table.numbers(figure.noun, fields, entries);
    }
    if field.sides.iter().any(|(_, outline)| outline.repeats > 1) {
        let entries = field.entrants.iter().map(|entrant| {
            let finished = entrant.cells.iter().filter(|cell| cell.is_finished);
            let noise = median(finished.filter_map(|cell| {
                let [low, middle, high] = quartiles(cell.rows.iter().map(|row| row.stats.seconds))?;
                (middle > 0.0).then(|| (high - low) / middle)
            }))?;
            Some(Entry::new(format!("{:.0} %", noise * 100.0), [noise]))
        });
        table.numbers("noise", ["noise"], entries);
        table.note += " Noise is the usual distance between the quartiles of one run's times, as a share of its median.";
    }
    table
}

/// The means of the game's own measures.
pub(super) fn answers(field: &Field<'_>) -> Table {
    let note = "Means over the runs that no limit stopped.";
    let mut table = by_algorithm(field, "answers", "Answers", note);
    let first_rows = field
        .entrants
        .iter()
        .filter_map(|entrant| entrant.rows().find(|row| !row.measures.is_empty()));
    // An exact measure is the same for all, and a cost is among the figures.
    let mut seen: BTreeSet<_> = field.outline.exact.iter().chain(&field.outline.figures).collect();
    for (name, value) in first_rows.flat_map(|row| &row.measures) {
        if value.is_number() && seen.insert(name) {
            let entries = field.entrants.iter().map(|entrant| {
                let ended = entrant.rows().filter(|row| row.status < Ending::Stopped);
                let mean = mean(ended.filter_map(|row| row.number(name)))?;
                Some(Entry::new(significant(mean), [mean]))
            });
            table.numbers(name.replace('_', " "), [format!("{name}_mean")], entries);
        }
    }
    table
}

/// The few columns that fit a terminal.
pub(in crate::report) fn brief(field: &Field<'_>) -> String {
    let mut table = by_algorithm(field, "", "", "");
    let results = field.entrants.iter().map(|entrant| {
        let counts = tally(entrant, |row| row.status).into_iter();
        let counts: Vec<_> =
            counts.map(|(ending, count)| format!("{} {ending}", grouped(count))).collect();
        counts.join(", ")
    });
    table.text("result", Layout::Name, results);
    for (place, figure) in field.figures.iter().enumerate().take(3) {
        let medians = field.entrants.iter().map(|entrant| {
            median(entrant.values(place)).map(|value| Entry::text(figure.show(value)))
        });
        let title = format!("median {}", figure.noun.trim_end_matches(" nodes"));
        table.numbers(title, [figure.name], medians);
    }
    table.plain()
}
