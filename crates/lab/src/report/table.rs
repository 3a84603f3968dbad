//! A table whose entries are text for people and, apart from that, plain values for CSV.

use std::iter::{once, repeat};

use serde_json::Value;

use crate::intervals::Interval;
use crate::text::grouped;

/// Its first column names the rows.
pub(super) struct Table {
    /// Its files in `tables` have this name, and an ending.
    pub(super) name: String,
    pub(super) title: String,
    pub(super) note: String,
    pub(super) columns: Vec<Column>,
    /// Whether it is a detail, which the page folds away and the summary leaves out.
    pub(super) is_detail: bool,
}

pub(super) struct Column {
    pub(super) title: String,
    pub(super) layout: Layout,
    /// The headings in CSV of each entry's values.
    pub(super) fields: Vec<String>,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Name,
    Number,
    /// Text that is broken into lines, with its share of the page's width.
    Paragraph(f64),
    /// In CSV only.
    Hidden,
}

pub(super) struct Entry {
    pub(super) text: String,
    /// An interval or quartiles, in brackets.
    pub(super) spread: Option<String>,
    /// Unrounded and without units. Those that are missing at the end are empty.
    pub(super) values: Vec<Value>,
}

impl Table {
    pub(super) fn new(
        name: impl Into<String>,
        title: impl Into<String>,
        note: impl Into<String>,
    ) -> Self {
        let (name, title, note) = (name.into(), title.into(), note.into());
        Self { name, title, note, columns: Vec::new(), is_detail: false }
    }

    /// Adds a column of text.
    pub(super) fn text(
        &mut self,
        title: &str,
        layout: Layout,
        texts: impl Iterator<Item = impl Into<String>>,
    ) {
        let (fields, entries) = (vec![title.into()], texts.map(Entry::text).collect());
        self.columns.push(Column { title: title.into(), layout, fields, entries });
    }

    /// Adds a column of numbers, whose values have these `fields`.
    pub(super) fn numbers(
        &mut self,
        title: impl Into<String>,
        fields: impl IntoIterator<Item = impl Into<String>>,
        entries: impl Iterator<Item = impl Into<Option<Entry>>>,
    ) {
        let nothing = || Entry { text: "-".into(), spread: None, values: Vec::new() };
        self.columns.push(Column {
            title: title.into(),
            layout: Layout::Number,
            fields: fields.into_iter().map(Into::into).collect(),
            entries: entries.map(|entry| entry.into().unwrap_or_else(nothing)).collect(),
        });
    }

    /// The columns that people see.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.iter().filter(|column| column.layout != Layout::Hidden)
    }

    pub(super) fn height(&self) -> usize {
        self.columns.first().map_or(0, |column| column.entries.len())
    }

    /// The text of the rows that people see.
    pub(super) fn lines(&self) -> Vec<Vec<String>> {
        let line = |row: usize| self.shown().map(|column| column.entries[row].whole()).collect();
        (0..self.height()).map(line).collect()
    }

    /// The table for a terminal.
    pub(super) fn plain(&self) -> String {
        crate::text::table(self.shown().map(|column| &column.title), &self.lines())
    }

    /// The header and the rows of its CSV.
    pub(super) fn records(&self) -> impl Iterator<Item = Vec<Value>> {
        let header = self.columns.iter().flat_map(|column| &column.fields);
        let record = |row: usize| -> Vec<Value> {
            let mut record = Vec::new();
            for Column { fields, entries, .. } in &self.columns {
                let values = entries[row].values.iter().cloned().chain(repeat(Value::Null));
                record.extend(values.take(fields.len()));
            }
            record
        };
        once(header.map(|field| field.as_str().into()).collect())
            .chain((0..self.height()).map(record))
    }
}

/// The fields of an estimate and its interval.
pub(super) fn with_interval(field: &str) -> [String; 3] {
    ["", "_low", "_high"].map(|end| format!("{field}{end}"))
}

impl Entry {
    pub(super) fn new(
        text: impl Into<String>,
        values: impl IntoIterator<Item = impl Into<Value>>,
    ) -> Self {
        Self {
            text: text.into(),
            spread: None,
            values: values.into_iter().map(Into::into).collect(),
        }
    }

    pub(super) fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        Self::new(text.clone(), [text])
    }

    pub(super) fn count(count: usize) -> Self {
        Self::new(grouped(count), [count])
    }

    /// As `42.0 % (32.8–51.8)`.
    pub(super) fn share(share: f64, Interval(low, high): Interval) -> Self {
        let spread = Some(format!("({:.1}–{:.1})", low * 100.0, high * 100.0));
        Self { spread, ..Self::new(format!("{:.1} %", share * 100.0), [share, low, high]) }
    }

    /// The text with its spread.
    fn whole(&self) -> String {
        once(self.text.as_str()).chain(self.spread.as_deref()).collect::<Vec<_>>().join(" ")
    }
}
