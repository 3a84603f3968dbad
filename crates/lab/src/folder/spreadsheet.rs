//! `results.csv`: the rows as a table, with a column for each statistic and each measure.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use crate::row::Row;

#[rustfmt::skip]
const FIELDS: [&str; 16] = [
    "version", "game", "question", "comparison", "instance", "digest", "size", "algorithm", "threads",
    "repeat", "seed", "shard", "status", "proven", "limit", "error",
];

pub(crate) fn write(path: &Path, rows: &[&Row]) -> Result<()> {
    let stats = serde_json::to_value(search_core::Stats::default())?;
    let stats: Vec<_> = stats.as_object().into_iter().flat_map(|stats| stats.keys()).collect();
    let mut measures = Vec::new();
    for name in rows.iter().flat_map(|row| row.measures.keys()) {
        if !measures.contains(&name) {
            measures.push(name);
        }
    }
    host::write(path, |out| {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(
            FIELDS.into_iter().chain(stats.iter().chain(&measures).map(|name| name.as_str())),
        )?;
        for row in rows {
            let (unmeasured, mut row) = (&row.unmeasured, serde_json::to_value(row)?);
            for name in unmeasured {
                row["stats"][name] = Value::Null;
            }
            let fields = FIELDS.iter().map(|name| &row[name]);
            let stats = stats.iter().map(|name| &row["stats"][name]);
            let measures = measures.iter().map(|name| &row["measures"][name]);
            csv.write_record(fields.chain(stats).chain(measures).map(cell))?;
        }
        Ok(csv.flush()?)
    })
}

pub(crate) fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run such text as a formula.
        Value::String(text)
            if text.trim_start().starts_with(['=', '+', '-', '@'])
                || text.starts_with(['\t', '\r']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
