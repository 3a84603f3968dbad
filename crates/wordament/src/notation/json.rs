//! Boards in JSON: an array of rows or of tiles, or an object that holds one.

use search_core::notation::excerpt;
use serde_json::Value;

use super::rows::{self, Reading, Rows, read_tile};
use super::{Fault, ParseErrorKind, Spell};
use crate::Tile;

/// Room for a solved board with all its words, as programs print it.
const MAX_BYTES: usize = 4_000_000;

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(['[', '{'])
}

pub(super) fn read(text: &str, spell: Spell<'_>) -> Result<Reading, Fault> {
    if text.len() > MAX_BYTES {
        return Err(fault("it is larger than 4 MB".into()));
    }
    let value: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| fault(error.to_string()))?;
    // A place within one of its strings is no place in the document.
    read_board(&value, spell).map_err(|(_, kind)| (0, kind))
}

fn fault(cause: String) -> Fault {
    (0, ParseErrorKind::Json(cause))
}

fn read_board(value: &Value, spell: Spell<'_>) -> Result<Reading, Fault> {
    let named = ["board", "grid", "tiles", "rows", "letters"].iter().find_map(|key| value.get(key));
    let mut board = Rows::default();
    match named.unwrap_or(value) {
        Value::String(notation) => return rows::read(notation, spell),
        Value::Array(rows) if rows.iter().all(Value::is_array) => {
            for row in rows.iter().filter_map(Value::as_array) {
                board.start_row(0);
                row.iter().try_for_each(|cell| board.push(0, tile(cell, spell)?))?;
            }
            return Ok((board.finish(true)?, Vec::new()));
        }
        Value::Array(items) => {
            let is_row = |text: &&str| text.chars().count() > 1;
            let rows: Option<Vec<&str>> =
                items.iter().map(|item| item.as_str().filter(is_row)).collect();
            if let Some(rows) = rows {
                return rows::read(&rows.join("\n"), spell);
            }
            items.iter().try_for_each(|cell| board.push(0, tile(cell, spell)?))?;
        }
        _ => return Err(fault("it has no array of rows, and no field `board`".into())),
    }
    Ok((board.finish(false)?, Vec::new()))
}

/// A tile is its notation, or `{"text": …, "value": …}`. A hole is also `null` or `""`.
fn tile(cell: &Value, spell: Spell<'_>) -> Result<Option<Tile>, Fault> {
    match (cell.get("text").or(cell.get("letter")).unwrap_or(cell), cell.get("value")) {
        (Value::Null, _) => Ok(None),
        (Value::String(text), _) if matches!(text.trim(), "" | ".") => Ok(None),
        (Value::String(text), None | Some(Value::Null)) => read_tile(text.trim(), 0, spell),
        (Value::String(text), Some(value)) => {
            read_tile(&format!("{}:{value}", text.trim()), 0, spell)
        }
        _ => Err((0, ParseErrorKind::BadTile(excerpt(&cell.to_string())))),
    }
}
