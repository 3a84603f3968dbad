//! The maps of GNOME Mahjongg: XML in whole tiles, with halves allowed.

use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use search_core::notation::excerpt;

use super::{Draft, Fault, MAX_LAYOUTS, malformed};
use crate::{ParseErrorKind, Position};

const MAX_DEPTH: usize = 64;

pub(super) fn read(text: &str) -> Result<Vec<Draft>, Fault> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut maps = Vec::new();
    // For each open element, the level of the tiles in it. It is `None` outside a map.
    let mut open: Vec<Option<u16>> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(_)) if open.len() == MAX_DEPTH => {
                return Err(malformed(offset, format!("elements nest more than {MAX_DEPTH} deep")));
            }
            Ok(Event::Start(element)) => {
                let level = enter(&element, open.last().copied().flatten(), offset, &mut maps);
                open.push(level.map_err(|kind| (offset, kind))?);
            }
            Ok(Event::End(_)) => drop(open.pop()),
            Ok(Event::Eof) if open.is_empty() => return Ok(maps),
            Ok(Event::Eof) => return Err(malformed(offset, "the file ends inside an element")),
            Ok(_) => {}
            Err(error) => return Err((offset, not_xml(error))),
        }
    }
}

/// Reads a start tag, and returns the level within it.
fn enter(
    element: &BytesStart<'_>,
    level: Option<u16>,
    offset: usize,
    maps: &mut Vec<Draft>,
) -> Result<Option<u16>, ParseErrorKind> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut attributes = Vec::new();
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(not_xml)?;
        let value = unescape(&text(attribute.value.as_bytes())).map_err(not_xml)?.into_owned();
        attributes.push((text(attribute.key.as_ref().as_bytes()).to_lowercase(), value));
    }
    // Sources that await translation write `_name`.
    let value = |key: &str| {
        let found = attributes.iter().find(|(name, _)| name.trim_start_matches('_') == key);
        found.map(|(_, value)| value.trim())
    };
    let number = |key: &str, scale: f64, default: u16| {
        value(key).map_or(Ok(default), |word| {
            let scaled = word.parse::<f64>().map_or(-1.0, |number| number * scale);
            let is_whole = scaled.fract() == 0.0 && (0.0..=65535.0).contains(&scaled);
            is_whole
                .then_some(scaled as u16)
                .ok_or_else(|| ParseErrorKind::NotACoordinate(excerpt(word)))
        })
    };

    let tag = text(element.name().as_ref().as_bytes()).to_lowercase();
    if tag == "map" {
        if maps.len() == MAX_LAYOUTS {
            return Err(ParseErrorKind::TooLarge);
        }
        let alias = value("scorename").unwrap_or_default().into();
        maps.push(Draft { alias, ..Draft::named(value("name").unwrap_or_default()) });
        return Ok(Some(0));
    }
    let (Some(level), Some(map)) = (level, maps.last_mut()) else { return Ok(None) };
    let z = number("z", 1.0, level)?;
    let keys = match &*tag {
        "layer" => return Ok(Some(z)),
        "tile" => [["x", "x"], ["y", "y"]],
        "row" => [["left", "right"], ["y", "y"]],
        "column" => [["x", "x"], ["top", "bottom"]],
        "block" => [["left", "right"], ["top", "bottom"]],
        _ => return Err(ParseErrorKind::Malformed(format!("a map has no <{}>", excerpt(&tag)))),
    };
    let [across, down] =
        keys.map(|[from, to]| match (number(from, 2.0, 0)?, number(to, 2.0, 0)?) {
            (first, last) if first <= last => Ok((first..=last).step_by(2)),
            _ => Err(ParseErrorKind::Malformed(format!("`{to}` is less than `{from}`"))),
        });
    let across = across?;
    map.add(down?.flat_map(|y| across.clone().map(move |x| Position::new(x, y, z))), offset);
    Ok(Some(z))
}

fn not_xml(error: impl std::fmt::Display) -> ParseErrorKind {
    let how: String = error.to_string().chars().filter(|c| !c.is_control()).take(200).collect();
    ParseErrorKind::Malformed(format!("this is not XML: {how}"))
}

pub(super) fn write(name: &str, sorted: &[Position]) -> String {
    let key: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    let mut lines = vec![
        "<mahjongg>".to_owned(),
        format!("  <map name=\"{}\" scorename=\"{}\">", escape(name), key.to_lowercase()),
    ];
    for level in sorted.chunk_by(|a, b| a.z == b.z) {
        lines.push(format!("    <layer z=\"{}\">", level[0].z));
        for row in level.chunk_by(|a, b| a.y == b.y && b.x - a.x == 2) {
            let [left, right, y] =
                [row[0].x, row[row.len() - 1].x, row[0].y].map(|halves| f64::from(halves) / 2.0);
            lines.push(match row {
                [_] => format!("      <tile x=\"{left}\" y=\"{y}\"/>"),
                _ => format!("      <row y=\"{y}\" left=\"{left}\" right=\"{right}\"/>"),
            });
        }
        lines.push("    </layer>".into());
    }
    lines.join("\n") + "\n  </map>\n</mahjongg>\n"
}
