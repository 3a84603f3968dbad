//! Layouts and deals, level by level, with moves, reasons and hints.

use anstyle::Style;
use lab::intervals::Interval;
use lab::text::{counted, table};
use mahjong::{Chance, Deal, Face, Hint, Knot, Layout, Pair, Position, View};

use crate::text::{BOLD, DIM, MARK, paint, wrap};

/// A layout that spans more half tiles than this is not drawn.
const MAX_SPAN: u16 = 100;
/// A gap between rows takes at most this many lines.
const MAX_GAP: u16 = 4;

/// A half tile is two characters wide, and a row of tiles one line high.
fn levels(layout: &Layout, label: impl Fn(usize) -> (Style, String)) -> String {
    let positions = layout.positions();
    let left = positions.iter().map(|at| at.x).min().unwrap_or(0);
    if positions.iter().any(|at| at.x - left > MAX_SPAN) {
        return "The layout is too wide to draw here: see --svg.".into();
    }
    let mut tiles: Vec<(usize, &Position)> = positions.iter().enumerate().collect();
    tiles.sort_by_key(|(_, at)| (at.z, at.y, at.x));
    let mut lines = Vec::new();
    for level in tiles.chunk_by(|a, b| a.1.z == b.1.z) {
        lines.push(paint(DIM, format_args!("level {}", level[0].1.z)));
        let mut above = level[0].1.y;
        for row in level.chunk_by(|a, b| a.1.y == b.1.y) {
            let gap = (row[0].1.y - std::mem::replace(&mut above, row[0].1.y)) / 2;
            lines.extend((1..gap.min(MAX_GAP + 1)).map(|_| String::new()));
            let mut column = 0;
            let cells = row.iter().map(|&(tile, at)| {
                let (end, (style, text)) = (2 * usize::from(at.x - left) + 4, label(tile));
                let width = end - std::mem::replace(&mut column, end) - 1;
                paint(style, format_args!(" {text:>width$}"))
            });
            lines.push(cells.collect());
        }
    }
    lines.join("\n")
}

pub(super) fn layout(layout: &Layout, is_numbered: bool) -> String {
    let label =
        |tile: usize| (Style::new(), if is_numbered { tile.to_string() } else { "[_]".into() });
    let title = format!("{}: {}", layout.name(), counted(layout.positions().len(), "tile"));
    format!("{}\n{}", paint(BOLD, title), levels(layout, label))
}

/// Free tiles are bold, and `marked` ones have a star.
pub(super) fn deal(deal: &Deal, marked: &[usize], style: Style) -> String {
    levels(deal.layout(), |tile| match deal.faces()[tile] {
        None => (DIM, ".".into()),
        Some(face) if marked.contains(&tile) => (style, format!("*{face}")),
        Some(face) => (if deal.is_free(tile) { BOLD } else { Style::new() }, face.to_string()),
    })
}

/// Each move as its face and its two positions.
pub(super) fn moves(face: impl Fn(usize) -> Option<Face>, moves: &[Pair]) -> String {
    let items = moves.iter().map(|&pair| format!("{:10}", pair_name(face(pair[0]), pair)));
    wrap("", items).lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn pair_name(face: Option<Face>, [first, second]: Pair) -> String {
    format!("{}:{first}+{second}", face.map(|face| face.to_string()).unwrap_or_default())
}

/// A knot, as facts that can be checked on the board.
pub(super) fn reason(deal: &Deal, knot: &Knot) -> String {
    let face = |tile: usize| deal.faces()[tile].map(|face| face.to_string()).unwrap_or_default();
    let name = |&tile: &usize| format!("{tile} ({})", face(tile));
    let mut lines = vec!["These tiles block one another, whatever is done with the rest:".into()];
    for tiles in knot.groups() {
        let place = |&tile: &usize| format!("{tile} at ({})", deal.layout().positions()[tile]);
        let places: Vec<_> = tiles.iter().map(place).collect();
        lines.push(format!("  group {}: {}", face(tiles[0]), places.join(", ")));
    }
    lines.push("No way of pairing them meets all of this:".into());
    for block in knot.blocks() {
        let others: Vec<_> = block.by.iter().map(name).collect();
        lines.push(format!(
            "  {} is not free until {} has gone",
            name(&block.tile),
            others.join(" or ")
        ));
    }
    lines.join("\n")
}

/// For a lost game, since when it has been so.
pub(super) fn lost_since(hint: &Hint, is_complete: bool, moves: usize) -> String {
    match hint.moves_back {
        Some(back) => format!("The game was lost {} back.", counted(back, "move")),
        None if is_complete && moves > 0 => "The game was lost before its first move.".into(),
        None => "The game cannot be won.".into(),
    }
}

pub(super) fn hint(now: &Deal, hint: &Hint, is_complete: bool, moves_made: usize) -> String {
    let mut parts = vec![deal(now, hint.winning.as_flattened(), MARK)];
    match hint.is_winnable {
        Some(false) => parts.push(lost_since(hint, is_complete, moves_made)),
        _ if now.tile_count() == 0 => parts.push("The game is won.".into()),
        _ => {
            let kinds = [
                ("The game can still be won after:", &hint.winning),
                ("It is lost after:", &hint.losing),
                ("Not decided:", &hint.undecided),
            ];
            for (heading, pairs) in kinds.into_iter().filter(|(_, pairs)| !pairs.is_empty()) {
                parts.push(format!("{heading}\n{}", moves(|tile| now.faces()[tile], pairs)));
            }
        }
    }
    parts.join("\n\n")
}

pub(super) fn chances(view: &View, chances: &[Chance]) -> String {
    let board = levels(view.layout(), |tile| match view.tiles()[tile] {
        None => (DIM, ".".into()),
        Some(face) => (if view.is_free(tile) { BOLD } else { Style::new() }, face.to_string()),
    });
    let Some(best) = chances.first() else { return format!("{board}\n\nNo pair is available.") };
    let percent =
        |count: u64, of: u64| format!("{:5.1} %", 100.0 * count as f64 / of.max(1) as f64);
    let row = |chance: &Chance| {
        let face = view.tiles()[chance.pair[0]].and_then(mahjong::Tile::face);
        vec![
            pair_name(face, chance.pair),
            percent(chance.winnable, chance.samples),
            format!("{:.0}", Interval::of_share(chance.winnable, chance.samples)),
            percent(chance.won, chance.games),
        ]
    };
    let rows: Vec<_> = chances.iter().map(row).collect();
    format!(
        "{board}\n\n{}\n\nFrom {} of the hidden faces, the best pair first.",
        table(["pair", "still winnable", "95 % interval", "won by simple play"], &rows),
        counted(best.samples, "sample")
    )
}

/// The positions of a layout, as a saved game and a dataset list them.
pub(super) fn positions(layout: &Layout) -> String {
    layout.positions().iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}
