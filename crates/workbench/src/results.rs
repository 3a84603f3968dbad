//! Rows of results, and the files that hold them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use crate::dataset::Version;
use crate::files;
use crate::task::{Measures, Run, Task};

/// One run of one algorithm on one instance: a line of `results.jsonl`.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    version: Version<1>,
    /// The game.
    pub game: &'static str,
    /// The question put to it.
    pub question: &'static str,
    /// The name of the instance.
    pub instance: String,
    /// The name of the algorithm.
    pub algorithm: String,
    /// Which repeat of this run it is, from 0.
    pub repeat: usize,
    /// How it ended, and its statistics.
    #[serde(flatten)]
    pub run: Run<()>,
    /// The game's own figures.
    pub measures: Measures,
}

impl Row {
    /// The row of the first repeat of a run.
    pub fn new<T: Task>(
        task: &T,
        (name, instance): (&str, &T::Instance),
        algorithm: T::Algorithm,
        run: &Run<T::Answer>,
    ) -> Self {
        Self {
            version: Version,
            game: T::GAME,
            question: T::QUESTION,
            instance: name.into(),
            algorithm: algorithm.to_string(),
            repeat: 0,
            run: run.with(()),
            measures: task.measures(instance, &run.answer),
        }
    }
}

/// Where finished runs of one instance contradict each other: in their status, or in a measure
/// that is [exact](Task::EXACT).
pub fn disagreements<T: Task>(rows: &[Row]) -> Vec<String> {
    let mut firsts = HashMap::new();
    let faults = rows.iter().filter(|row| row.run.is_finished()).filter_map(|row| {
        let first: &Row = firsts.entry(&row.instance).or_insert(row);
        let differs = T::EXACT
            .iter()
            .copied()
            .find(|&name| first.measures.get(name) != row.measures.get(name));
        let what = if first.run.status == row.run.status { differs? } else { "status" };
        Some(format!(
            "{} `{}`: {} and {} disagree on the {what}",
            T::GAME,
            row.instance,
            first.algorithm,
            row.algorithm
        ))
    });
    faults.collect()
}

/// Writes one JSON object a line.
pub fn write_jsonl(path: &Path, rows: &[Row]) -> Result<()> {
    files::write(path, |out| {
        rows.iter().try_for_each(|row| Ok(writeln!(out, "{}", serde_json::to_string(row)?)?))
    })
}

/// Writes the same as a table, with a column for each statistic and each measure of any row.
pub fn write_csv(path: &Path, rows: &[Row]) -> Result<()> {
    let flat_rows = rows.iter().map(flatten).collect::<Result<Vec<_>>>()?;
    let mut columns = Vec::from([
        "version",
        "game",
        "question",
        "instance",
        "algorithm",
        "repeat",
        "status",
        "proven",
        "limit",
    ]);
    for name in flat_rows.iter().flat_map(Measures::keys) {
        if !columns.contains(&name.as_str()) {
            columns.push(name);
        }
    }
    files::write(path, |out| {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(&columns)?;
        for row in &flat_rows {
            csv.write_record(
                columns.iter().map(|&column| row.get(column).map_or_else(String::new, cell)),
            )?;
        }
        Ok(csv.flush()?)
    })
}

fn flatten(row: &Row) -> Result<Measures> {
    let mut flat = Measures::new();
    for (name, value) in serde_json::from_value::<Measures>(serde_json::to_value(row)?)? {
        match value {
            Value::Object(inner) => flat.extend(inner),
            value => drop(flat.insert(name, value)),
        }
    }
    Ok(flat)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run such text as a formula.
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
