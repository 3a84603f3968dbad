//! The tables of a report.

mod algorithms;
mod pairs;
mod record;

use serde_json::Value;

use super::document::Section;
use super::field::{Entrant, Field};
use super::standings::Standings;
use super::table::{Entry, Layout, Table};
use crate::text::grouped;
pub(super) use algorithms::brief;
pub(super) use record::{record, setting};

/// The table of single instances is for small experiments. Larger ones have `results.csv`.
const MAX_LISTED: usize = 60;

/// A row for each comparison, with its finding.
pub(super) fn overview(fields: &[Field<'_>], sections: &[Section]) -> Table {
    let mut table = Table::new("findings", "Findings", "");
    let count =
        |of: fn(&Field<'_>) -> usize| fields.iter().map(move |field| Entry::count(of(field)));
    table.text(
        "comparison",
        Layout::Paragraph(0.17),
        sections.iter().map(|section| &section.title),
    );
    table.numbers("instances", ["instances"], count(|field| field.instances.len()));
    let stopped = count(|field| field.entrants.iter().map(Entrant::stopped).sum());
    table.numbers("stopped", ["stopped_runs"], stopped);
    table.text("finding", Layout::Paragraph(0.48), sections.iter().map(|section| &section.verdict));
    table
}

/// The tables of the comparison with this `number`.
pub(super) fn all(number: usize, field: &Field<'_>, standings: &Standings<'_>) -> Vec<Table> {
    let other = |table: Table| Table {
        name: format!("other-{}", table.name),
        title: format!("{}: the other pairs", table.title),
        is_detail: true,
        ..table
    };
    let tables = [
        algorithms::coverage(field),
        algorithms::medians(field),
        algorithms::answers(field),
        pairs::ratios(field, &standings.main),
        pairs::tests(field, &standings.main),
        other(pairs::ratios(field, &standings.others)),
        other(pairs::tests(field, &standings.others)),
    ];
    let tables = tables.into_iter().chain(instances(field));
    tables
        .filter(|table| table.height() > 0 && table.columns.len() > 1)
        .map(|table| Table { name: format!("{number}-{}", table.name), ..table })
        .collect()
}

/// The answers on which all agree, and each entrant's first figure, for each instance.
pub(super) fn instances(field: &Field<'_>) -> Option<Table> {
    let figure = field.figures.first().filter(|_| field.instances.len() <= MAX_LISTED)?;
    let note = format!("The {} of each algorithm.", figure.noun);
    let mut table = Table::new("instances", "Each instance", note);
    table.is_detail = field.outline.shards == 1;
    table.text("instance", Layout::Name, field.instances.iter().map(|row| &row.instance));
    for name in &field.outline.exact {
        let answers = (0..field.instances.len()).map(|place| {
            let mut rows = field.entrants.iter().flat_map(|entrant| &entrant.cells[place].rows);
            match rows.find(|row| row.status.is_finished())?.measures.get(name)? {
                Value::Number(number) if number.is_f64() => {
                    Some(Entry::new(number.to_string(), [number.clone()]))
                }
                Value::Number(number) => Some(Entry::new(grouped(number), [number.clone()])),
                value => value.as_str().map(Entry::text),
            }
        });
        table.numbers(name, [name], answers);
    }
    for entrant in &field.entrants {
        let entries = entrant.cells.iter().map(|cell| {
            let status = cell.status()?.to_string();
            let shown = match cell.value(0) {
                None if cell.is_finished => "-".into(),
                value => value.map_or_else(|| status.clone(), |value| figure.show(value)),
            };
            Some(Entry::new(shown, [Value::from(cell.value(0)), status.into()]))
        });
        let fields = [figure.name, "status"].map(|field| format!("{} {field}", entrant.name));
        table.numbers(&entrant.name, fields, entries);
    }
    Some(table)
}
