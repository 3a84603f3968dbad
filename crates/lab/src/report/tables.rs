//! The tables of a report.

use std::collections::{BTreeMap, BTreeSet};

use crate::intervals::Interval;
use crate::text::{counted, grouped};
use serde_json::Value;

use super::Results;
use super::document::Table;
use super::duel::Duel;
use super::field::{Entrant, Field, letter};
use super::standings::Standings;
use super::statistics::{mean, median, quartiles, significant};
use crate::row::Ending;

/// The table of single instances is for small experiments. Larger ones have `results.csv`.
const MAX_LISTED: usize = 60;
const NOTHING: &str = "-";

fn table(title: &str, note: &str, header: Vec<String>, rows: Vec<Vec<String>>) -> Table {
    Table { title: title.into(), note: note.into(), header, rows, is_detail: false }
}

fn row<T: Into<String>>(
    first: impl Into<String>,
    rest: impl IntoIterator<Item = T>,
) -> Vec<String> {
    std::iter::once(first.into()).chain(rest.into_iter().map(Into::into)).collect()
}

fn or_nothing(text: Option<impl ToString>) -> String {
    text.map_or_else(|| NOTHING.into(), |text| text.to_string())
}

/// As `42.0 % (32.8–51.8)`.
fn share(share: f64, Interval(low, high): Interval) -> String {
    format!("{:.1} % ({:.1}–{:.1})", share * 100.0, low * 100.0, high * 100.0)
}

pub(super) fn all(field: &Field<'_>, standings: &Standings<'_>) -> Vec<Table> {
    let others = Table { is_detail: true, ..duels("The other pairs", field, &standings.others) };
    let tables = [
        coverage(field),
        medians(field),
        duels("Paired ratios and win rates", field, &standings.main),
        others,
    ];
    tables.into_iter().chain(instances(field)).filter(|table| !table.rows.is_empty()).collect()
}

fn endings(entrant: &Entrant<'_>) -> BTreeMap<Ending, usize> {
    let mut counts = BTreeMap::new();
    entrant.rows().for_each(|row| *counts.entry(row.status).or_default() += 1);
    counts
}

fn coverage(field: &Field<'_>) -> Table {
    let counts: Vec<_> = field.entrants.iter().map(endings).collect();
    let seen: BTreeSet<_> =
        counts.iter().flat_map(BTreeMap::keys).copied().chain([Ending::Solved]).collect();
    // An exact measure is the same for all, and a cost is among the figures.
    let first_measures = field
        .entrants
        .iter()
        .filter_map(|entrant| entrant.rows().find(|row| !row.measures.is_empty()));
    let mut measures = Vec::new();
    for (name, value) in first_measures.flat_map(|row| &row.measures) {
        let is_elsewhere =
            field.outline.exact.contains(name) || field.outline.figures.contains(name);
        if value.is_number() && !is_elsewhere && !measures.contains(&name) {
            measures.push(name);
        }
    }

    let mut header = row("algorithm", ["share solved"]);
    header.extend(seen.iter().map(Ending::to_string));
    header.extend(measures.iter().map(|name| format!("mean {}", name.replace('_', " "))));
    let rows = field.entrants.iter().zip(&counts).map(|(entrant, counts)| {
        let (solved, tried) = entrant.solved();
        let solved =
            (tried > 0).then(|| share(solved / tried as f64, Interval::of_points(solved, tried)));
        let mut cells = row(&entrant.name, [or_nothing(solved)]);
        cells.extend(seen.iter().map(|ending| grouped(counts.get(ending).unwrap_or(&0))));
        let ended = || entrant.rows().filter(|row| row.status < Ending::Stopped);
        cells.extend(measures.iter().map(|name| {
            or_nothing(mean(ended().filter_map(|row| row.number(name))).map(significant))
        }));
        cells
    });
    let note = if measures.is_empty() {
        "How the runs ended."
    } else {
        "How the runs ended. Means are of those that no limit stopped."
    };
    table("Coverage", note, header, rows.collect())
}

fn medians(field: &Field<'_>) -> Table {
    let has_repeats = field.sides.iter().any(|(_, outline)| outline.repeats > 1);
    let mut header = row("algorithm", field.figures.iter().map(|figure| figure.noun));
    header.extend(has_repeats.then(|| "noise".into()));
    let rows = field.entrants.iter().map(|entrant| {
        let cells = field.figures.iter().enumerate().map(|(place, figure)| {
            let shown = quartiles(entrant.values(place))
                .map(|values| values.map(|value| figure.show(value)));
            or_nothing(shown.map(|[low, median, high]| {
                if low == high { median } else { format!("{median} ({low} – {high})") }
            }))
        });
        let noise = || {
            median(entrant.cells.iter().filter(|cell| cell.is_finished).filter_map(|cell| {
                let [low, middle, high] = quartiles(cell.rows.iter().map(|row| row.stats.seconds))?;
                (middle > 0.0).then(|| (high - low) / middle)
            }))
        };
        let noise =
            has_repeats.then(|| or_nothing(noise().map(|noise| format!("{:.0} %", noise * 100.0))));
        row(&entrant.name, cells.chain(noise))
    });
    let mut note = "The median and the quartiles over the instances that each finished, which may be different ones.".to_owned();
    if has_repeats {
        note += " Noise is the usual distance between the quartiles of one run's times, as a share of its median.";
    }
    table("Medians and spread", &note, header, rows.collect())
}

fn duels(title: &str, field: &Field<'_>, duels: &[Duel<'_>]) -> Table {
    let mut header = row("algorithm", ["against"]);
    header.extend(field.figures.iter().map(|figure| figure.noun.to_owned()));
    header.extend(["pairs", "won–tied–lost", "win rate"].map(String::from));
    let rows = duels.iter().map(|duel| {
        let (tally, pairs) =
            (duel.overall, duel.ratios.iter().flatten().map(|ratio| ratio.pairs).max());
        let mut cells = row(&duel.challenger.name, [&duel.rival.name]);
        cells.extend(duel.ratios.iter().map(|&ratio| or_nothing(ratio)));
        cells.extend([
            grouped(pairs.unwrap_or(0)),
            [tally.wins, tally.draws, tally.losses].map(grouped).join("–"),
            or_nothing((tally.games() > 0).then(|| share(tally.score(), tally.interval()))),
        ]);
        cells
    });
    let decider = match (&field.outline.merit, field.figures.first()) {
        (Some(merit), _) => format!("the better {}", merit.shown),
        (_, figure) => format!("less {}", figure.map_or("", |figure| figure.noun)),
    };
    let note = format!(
        "Each figure as a multiple of the other algorithm's, over the pairs: the instances that both finished. \
         An instance is won by finishing it alone, or else by {decider}, and a tie is half a win."
    );
    table(title, &note, header, rows.collect())
}

/// The answers on which all agree, and each entrant's first figure, for each instance.
pub(super) fn instances(field: &Field<'_>) -> Option<Table> {
    let (figure, exact) = (
        field.figures.first().filter(|_| field.instances.len() <= MAX_LISTED)?,
        &field.outline.exact,
    );
    let header =
        row("instance", exact.iter().chain(field.entrants.iter().map(|entrant| &entrant.name)));
    let rows = field.instances.iter().enumerate().map(|(place, instance)| {
        let cells = || field.entrants.iter().map(|entrant| &entrant.cells[place]);
        let finished = cells().flat_map(|cell| &cell.rows).find(|row| row.status.is_finished());
        let answers =
            exact.iter().map(|name| match finished.and_then(|row| row.measures.get(name)) {
                Some(Value::Number(number)) => grouped(number),
                value => or_nothing(value.and_then(Value::as_str)),
            });
        let values = cells().map(|cell| match cell.value(0) {
            Some(value) => figure.show(value),
            None => or_nothing(cell.rows.iter().map(|row| row.status).max()),
        });
        row(&instance.instance, answers.chain(values))
    });
    let note = format!("The {} of each algorithm.", figure.noun);
    Some(Table {
        is_detail: field.outline.shards == 1,
        ..table("Each instance", &note, header, rows.collect())
    })
}

/// The few columns that fit a terminal.
pub(super) fn brief(field: &Field<'_>) -> String {
    let figures = &field.figures[..field.figures.len().min(3)];
    let mut header = row("algorithm", ["result"]);
    header.extend(
        figures.iter().map(|figure| format!("median {}", figure.noun.trim_end_matches(" nodes"))),
    );
    let rows = field.entrants.iter().map(|entrant| {
        let counts: Vec<_> = endings(entrant)
            .iter()
            .map(|(ending, count)| format!("{} {ending}", grouped(count)))
            .collect();
        let medians = figures.iter().enumerate().map(|(place, figure)| {
            or_nothing(median(entrant.values(place)).map(|value| figure.show(value)))
        });
        row(&entrant.name, std::iter::once(counts.join(", ")).chain(medians))
    });
    crate::text::table(header, &rows.collect::<Vec<_>>())
}

/// The instances and the limits, in words.
pub(super) fn setting(field: &Field<'_>, has_sides: bool) -> String {
    let sizes = || field.instances.iter().map(|row| row.size);
    let sizes = match sizes().min().zip(sizes().max()) {
        Some((low, high)) if low == high => {
            format!(" of {} {}", grouped(low), field.outline.size_unit)
        }
        Some((low, high)) => {
            format!(" of {} to {} {}", grouped(low), grouped(high), field.outline.size_unit)
        }
        None => String::new(),
    };
    let mut terms: Vec<_> = field
        .sides
        .iter()
        .map(|(side, outline)| {
            let seed = outline.generator_seed.map(|seed| format!("generated from seed {seed}"));
            let repeats = (outline.repeats > 1).then(|| format!("{} repeats", outline.repeats));
            let threads = (outline.threads.len() == 1 && outline.threads != [1])
                .then(|| format!("{} threads", outline.threads[0]));
            let shards =
                (outline.shards > 1).then(|| format!("{} shards, each with", outline.shards));
            let limits = format!("{} limits of {}", shards.unwrap_or_default(), outline.limits)
                .trim_start()
                .to_owned();
            (
                letter(*side),
                [seed, repeats, threads, Some(limits)]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join("; "),
            )
        })
        .collect();
    terms.dedup_by(|a, b| a.1 == b.1);
    let is_shared = !has_sides || terms.len() == 1;
    let terms: Vec<_> = terms
        .into_iter()
        .map(|(side, text)| if is_shared { text } else { format!("in {side}, {text}") })
        .collect();
    format!(
        "{} {}: {}{sizes}; {}.",
        field.outline.game,
        field.outline.question,
        counted(field.instances.len(), "instance"),
        terms.join("; ")
    )
}

/// Where and from what each folder's results were made.
pub(super) fn record(folders: &[Results<'_>]) -> Table {
    let line = |name: &str, of: fn(&Results<'_>) -> String| row(name, folders.iter().map(of));
    let machines = |folder: &Results<'_>| {
        let machines = folder.manifest.machines.iter().map(|machine| {
            format!(
                "{} ({}), {} at once",
                machine.processor,
                machine.system,
                counted(machine.jobs, "thread")
            )
        });
        machines.collect::<Vec<_>>().join("; ")
    };
    let mut rows = vec![
        line("experiment", |folder| folder.manifest.name.clone()),
        line("runs", |folder| {
            format!("{} of {}", grouped(folder.done()), grouped(folder.planned()))
        }),
        line("started", |folder| folder.manifest.started.clone()),
        line("commit", |folder| folder.manifest.commit.clone()),
        line("program's digest", |folder| folder.manifest.fingerprint.program.clone()),
        line("processor", machines),
        line("seed of the first repeat", |folder| folder.manifest.seed.to_string()),
    ];
    let mut header = Vec::new();
    if folders.len() > 1 {
        header = row("run", (0..folders.len()).map(letter));
        rows.insert(0, line("folder", |folder| folder.path.display().to_string()));
    }
    table("Record", "", header, rows)
}
