//! The boards of ffalt/mah: JSON in which a map is `[[z, [[y, cells], …]], …]`. The cells are one
//! `x`, or a list of `x` and of runs `[x, count]`.
//!
//! Each part is kept as raw text until it is needed, so that a fault in it has a place.

use std::collections::BTreeMap;

use search_core::notation::{excerpt, whole_number};
use serde_json::value::RawValue;
use serde_json::{Value, from_str, json};

use super::{Draft, Fault, MAX_LAYOUTS, malformed, offset_in};
use crate::{ParseErrorKind, Position};

type Object<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn read(text: &str) -> Result<Vec<Draft>, Fault> {
    let root: &RawValue = from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        malformed(offset, format!("this is not JSON: {cause}"))
    })?;
    let source = Source(text);
    let boards = match from_str::<Object<'_>>(root.get()) {
        Ok(file) if file.contains_key("map") => vec![root],
        Ok(file) => source.list(file.get("boards").unwrap_or(&root), "an object with `boards`")?,
        Err(_) => source.list(root, "a list of boards")?,
    };
    if boards.len() > MAX_LAYOUTS {
        return Err((0, ParseErrorKind::TooLarge));
    }
    boards.into_iter().map(|board| source.board(board)).collect()
}

/// The whole text, of which every raw value is a slice.
struct Source<'a>(&'a str);

impl<'a> Source<'a> {
    fn board(&self, board: &'a RawValue) -> Result<Draft, Fault> {
        let fields = from_str::<Object<'_>>(board.get()).unwrap_or_default();
        let map = fields.get("map").ok_or_else(|| self.unlike(board, "a board with a `map`"))?;
        let name = fields.get("name").and_then(|name| from_str::<String>(name.get()).ok());
        let mut draft = Draft::named(&name.unwrap_or_default());
        for level in self.list(map, "a list of levels")? {
            let (z, rows) = self.headed(level, "a level, [z, rows]")?;
            for row in self.list(rows, "a list of rows")? {
                let (y, cells) = self.headed(row, "a row, [y, cells]")?;
                for cell in from_str(cells.get()).unwrap_or_else(|_| vec![cells]) {
                    let xs = self.run(cell)?;
                    draft.add(xs.map(|x| Position::new(x, y, z)), self.offset(cell));
                }
            }
        }
        Ok(draft)
    }

    fn run(&self, cell: &'a RawValue) -> Result<impl Iterator<Item = u16>, Fault> {
        let (first, count) = if cell.get().starts_with('[') {
            let (first, count) = self.headed(cell, "a run, [x, count]")?;
            (first, self.number(count)?)
        } else {
            (self.number(cell)?, 1)
        };
        if u32::from(first) + 2 * u32::from(count) > 65537 {
            return Err(self.unlike(cell, "a run that ends by x = 65535"));
        }
        Ok((0..count).map(move |step| first + 2 * step))
    }

    fn headed(&self, value: &'a RawValue, what: &str) -> Result<(u16, &'a RawValue), Fault> {
        let [head, rest] = from_str(value.get()).map_err(|_| self.unlike(value, what))?;
        Ok((self.number(head)?, rest))
    }

    fn list(&self, value: &'a RawValue, what: &str) -> Result<Vec<&'a RawValue>, Fault> {
        from_str(value.get()).map_err(|_| self.unlike(value, what))
    }

    fn number(&self, value: &RawValue) -> Result<u16, Fault> {
        let bad = || (self.offset(value), ParseErrorKind::NotACoordinate(excerpt(value.get())));
        whole_number(value.get()).ok_or_else(bad)
    }

    fn unlike(&self, value: &RawValue, what: &str) -> Fault {
        malformed(self.offset(value), format!("this should be {what}"))
    }

    fn offset(&self, value: &RawValue) -> usize {
        offset_in(self.0, value.get())
    }
}

pub(super) fn write(name: &str, sorted: &[Position]) -> String {
    let run = |run: &[Position]| match run {
        [only] => json!(only.x),
        _ => json!([run[0].x, run.len()]),
    };
    let row = |row: &[Position]| {
        json!([row[0].y, row.chunk_by(|a, b| b.x - a.x == 2).map(run).collect::<Value>()])
    };
    let level = |level: &[Position]| {
        json!([level[0].z, level.chunk_by(|a, b| a.y == b.y).map(row).collect::<Value>()])
    };
    let map: Value = sorted.chunk_by(|a, b| a.z == b.z).map(level).collect();
    // That game tells boards apart by their `id`, and refuses a name that is blank or long.
    let name: String = if name.is_empty() { "Unnamed" } else { name }.chars().take(100).collect();
    let (id, name) = (digest(&map.to_string()), json!(name));
    format!("{{\"mah\":\"1.0\",\"boards\":[{{\"id\":\"{id}\",\"name\":{name},\"map\":{map}}}]}}\n")
}

/// FNV-1a, so that a map has the same `id` in every release.
fn digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x100_0193))
}
