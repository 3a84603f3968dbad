//! The formats that draw each level as a grid of half-tile cells, with `1` at a tile's top left.

use search_core::notation::excerpt;

use super::{Draft, Fault, malformed, offset_in};
use crate::Position;

/// Columns, rows and levels.
type Size = [usize; 3];

const KMAHJONGG: Size = [32, 16, 5];
const KYODAI: Size = [34, 20, 5];
/// The most cells in a grid that is written.
const MAX_CELLS: usize = 1_000_000;

pub(super) fn read_kmahjongg(text: &str) -> Result<Draft, Fault> {
    let mut lines =
        lines(text).filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    let header = lines.next().unwrap_or(text);
    let at = |line| offset_in(text, line);
    match header.to_ascii_lowercase().trim_start_matches('k').strip_prefix("mahjongg-layout-v") {
        Some("1.0" | "1.1") => {}
        Some(other) => {
            let how = format!("this is version {}, but only 1.0 and 1.1 are known", excerpt(other));
            return Err(malformed(at(header), how));
        }
        None => return Err(malformed(at(header), "the first line is not `kmahjongg-layout-v1.1`")),
    }
    let mut size = KMAHJONGG;
    let axis = |line: &str| "whd".find(line.chars().next()?.to_ascii_lowercase());
    while let Some(line) = lines.next_if(|line| axis(line).is_some()) {
        let length = line[1..].trim().parse::<u16>().ok().filter(|&length| length > 0);
        let bad = || malformed(at(line), format!("`{}` is not a size such as w32", excerpt(line)));
        size[axis(line).unwrap_or(0)] = length.ok_or_else(bad)?.into();
    }

    let ([width, height, depth], mut draft, mut rows) = (size, Draft::default(), 0);
    for line in lines {
        if rows == height * depth {
            return Err(malformed(at(line), format!("there are more than {height}×{depth} rows")));
        }
        read_cells(&mut draft, text, line, ".1234", rows * width, size)?;
        if line.len() != width {
            return Err(malformed(
                at(line),
                format!("the row has {} cells, not {width}", line.len()),
            ));
        }
        rows += 1;
    }
    if rows < height * depth {
        let how = format!("the file ends after {rows} of its {height}×{depth} rows");
        return Err(malformed(text.trim_end().len(), how));
    }
    Ok(draft)
}

pub(super) fn read_kyodai(text: &str) -> Result<Draft, Fault> {
    let mut lines = lines(text).skip_while(|line| line.is_empty());
    let header = lines.next().unwrap_or(text);
    if !matches!(&*header.to_ascii_lowercase(), "kyodai 3.0" | "kyodai 6.0") {
        let how = format!("the first line is `{}`, not Kyodai 3.0 or 6.0", excerpt(header));
        return Err(malformed(offset_in(text, header), how));
    }
    // The name may be blank, and in version 6.0 it is followed by `::` and a category.
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    let title =
        lines.next_if(|line| line.len() < KYODAI[0] || line.contains(|c| c != '0' && c != '1'));
    let mut draft = Draft::named(title.and_then(|title| title.split("::").next()).unwrap_or(""));
    let (mut cells, expected) = (0, KYODAI.iter().product::<usize>());
    for line in lines {
        read_cells(&mut draft, text, line, "01", cells, KYODAI)?;
        cells += line.len();
    }
    if cells != expected {
        let how = format!("the grid has {cells} digits, not {expected}");
        return Err(malformed(text.trim_end().len(), how));
    }
    Ok(draft)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim)
}

/// Reads a `line` of `text`, whose first cell has the number `first`.
fn read_cells(
    draft: &mut Draft,
    text: &str,
    line: &str,
    symbols: &str,
    first: usize,
    [width, height, _]: Size,
) -> Result<(), Fault> {
    for (place, symbol) in line.char_indices() {
        let (cell, offset) = (first + place, offset_in(text, line) + place);
        if !symbols.contains(symbol) {
            return Err(malformed(offset, format!("{symbol:?} is none of the cells `{symbols}`")));
        }
        let [x, y, z] = [cell % width, cell / width % height, cell / width / height];
        draft.add((symbol == '1').then(|| Position::new(x as u16, y as u16, z as u16)), offset);
    }
    Ok(())
}

/// Fails with a position that does not fit.
pub(super) fn write_kmahjongg(name: &str, positions: &[Position]) -> Result<String, Position> {
    let mut size = [KMAHJONGG[0], KMAHJONGG[1], 1];
    for &at in positions {
        let needed = [usize::from(at.x) + 2, usize::from(at.y) + 2, usize::from(at.z) + 1];
        size = std::array::from_fn(|axis| size[axis].max(needed[axis]));
        if size
            .iter()
            .try_fold(1, |cells, &length| usize::checked_mul(cells, length))
            .is_none_or(|cells| cells > MAX_CELLS)
        {
            return Err(at);
        }
    }
    let [width, height, depth] = size;
    let mut cells = vec!['.'; width * height * depth];
    for &at in positions {
        for (step, symbol) in [(0, '1'), (1, '2'), (width, '4'), (width + 1, '3')] {
            cells[cell(at, size) + step] = symbol;
        }
    }
    let mut lines = vec!["kmahjongg-layout-v1.1".to_owned()];
    lines.extend((!name.is_empty()).then(|| format!("# {name}")));
    lines.push(format!("w{width}\nh{height}\nd{depth}"));
    for (z, level) in cells.chunks(width * height).enumerate() {
        lines.push(format!("# Level {z}"));
        lines.extend(level.chunks(width).map(String::from_iter));
    }
    Ok(lines.join("\n") + "\n")
}

/// Fails with a position that does not fit.
pub(super) fn write_kyodai(name: &str, positions: &[Position]) -> Result<String, Position> {
    let mut cells = vec!['0'; KYODAI.iter().product()];
    for &at in positions {
        if [at.x, at.y, at.z].into_iter().zip(KYODAI).any(|(place, end)| usize::from(place) >= end)
        {
            return Err(at);
        }
        cells[cell(at, KYODAI)] = '1';
    }
    Ok(format!("Kyodai 3.0\r\n{name}\r\n{}\r\n", String::from_iter(cells)))
}

fn cell(at: Position, [width, height, _]: Size) -> usize {
    (usize::from(at.z) * height + usize::from(at.y)) * width + usize::from(at.x)
}
