//! Numbers, quantities and tables, as people read and write them.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use comfy_table::{CellAlignment, Table, presets};

/// Reads a time such as `500ms`, `1.5s` or `2m`. A bare number is in seconds.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    duration.with_context(|| format!("`{text}` is not a time such as 500ms, 2s or 1m"))
}

/// Reads a size such as `1GB` or `64MiB`. A bare number is in bytes.
pub fn parse_bytes(text: &str) -> Result<usize> {
    let size: bytesize::ByteSize =
        text.parse().map_err(|_| anyhow!("`{text}` is not a size such as 500MB or 1GB"))?;
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{sign}{}", groups.collect::<Vec<_>>().join(","))
}

/// A count with its noun, such as `1 word` or `1,116 words`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A time in the unit that suits it.
pub fn seconds(seconds: f64) -> String {
    let (value, unit) = match seconds {
        1.0.. => (seconds, "s"),
        0.001.. => (seconds * 1e3, "ms"),
        1e-6.. | 0.0 => (seconds * 1e6, "µs"),
        _ => (seconds * 1e9, "ns"),
    };
    format!("{} {unit}", rounded(value))
}

/// A size in the decimal unit that suits it.
pub fn bytes(bytes: f64) -> String {
    match [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")].into_iter().find(|&(unit, _)| bytes >= unit) {
        Some((unit, name)) => format!("{} {name}", rounded(bytes / unit)),
        None => format!("{bytes:.0} B"),
    }
}

/// A number with one decimal if it is below ten, and else with none.
pub fn rounded(value: f64) -> String {
    if value < 9.95 { format!("{value:.1}") } else { grouped(value.round()) }
}

/// A table with no borders. Columns of numbers and times are set flush right.
pub fn table<H: Display>(header: impl IntoIterator<Item = H>, rows: &[Vec<String>]) -> String {
    let mut table = Table::new();
    let header = header.into_iter().map(|title| title.to_string());
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        if rows.iter().filter_map(|row| row.get(place)).all(|cell| is_figure(cell)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        column.set_padding((0, 2));
    }
    table.trim_fmt()
}

fn is_figure(cell: &str) -> bool {
    let number = [" s", " ms", " µs", " ns", " B", " kB", " MB", " GB"]
        .iter()
        .find_map(|unit| cell.strip_suffix(unit))
        .unwrap_or(cell);
    let digits = number.strip_prefix('-').unwrap_or(number);
    !cell.is_empty() && digits.chars().all(|c| c.is_ascii_digit() || ",./".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_read_and_write_as_people_expect() {
        assert_eq!(
            ["500ms", "0.5", "0.5s"].map(|text| parse_duration(text).unwrap().as_millis()),
            [500; 3]
        );
        assert!(["-1", "nan", "soon", ""].iter().all(|text| parse_duration(text).is_err()));
        assert_eq!(
            ["1GB", "1 gb", "1000000000"].map(|text| parse_bytes(text).unwrap()),
            [1_000_000_000; 3]
        );
        assert_eq!(
            [grouped(999), grouped(-123_456), grouped(1_234_567)],
            ["999", "-123,456", "1,234,567"]
        );
        assert_eq!([2.5, 0.0123, 0.000_004].map(seconds), ["2.5 s", "12 ms", "4.0 µs"]);
    }
}
