//! A board with the path of a word, in SVG.

use std::fmt::Display;

use svg::Node;
use svg::node::element::Group;
use wordament::{Board, Cell, Rules, Word};

use crate::picture::{
    self, FAINT, GOOD, INK, Picture, Point, circle, label, line, polygon, rectangle,
};

const TILE: f64 = 64.0;
/// From one tile to the next. The gap between them holds an arrow.
const PITCH: f64 = 88.0;
const MARGIN: f64 = 24.0;
const HEADER: f64 = 56.0;
const TITLE_SIZE: f64 = 17.0;
/// The width of a bold capital, as a share of the font's size.
const CAPITAL: f64 = 0.8;

/// Draws `board` under a title. The tiles of `word` are numbered, and joined by arrows.
pub(super) fn draw(
    board: &Board,
    rules: &Rules,
    title: impl Display,
    word: Option<&Word>,
) -> Picture {
    let (title, size) = (title.to_string(), board.size());
    let extent = |tiles: usize| (tiles - 1) as f64 * PITCH + TILE;
    let title_width = title.chars().count() as f64 * TITLE_SIZE * CAPITAL;
    let width = extent(size.columns()).max(title_width) + 2.0 * MARGIN;
    let first = ((width - extent(size.columns())) / 2.0 + TILE / 2.0, HEADER + TILE / 2.0);
    let centre =
        |cell: Cell| (first.0 + cell.column as f64 * PITCH, first.1 + cell.row as f64 * PITCH);

    let mut picture = Picture::new(&title, (width, HEADER + extent(size.rows()) + MARGIN));
    picture.add(label((width / 2.0, HEADER / 2.0), TITLE_SIZE, title).set("font-weight", "bold"));
    let path = word.map_or(&[][..], |word| &word.path);
    for cell in board.cells() {
        let Some(tile) = board.tile(cell) else { continue };
        let value = rules.uses_values().then(|| rules.value(tile));
        let step = path.iter().position(|&on_path| on_path == cell);
        let mut shapes = picture::cell(cell);
        draw_tile(&mut shapes, centre(cell), &rules.label(tile), value, step);
        picture.add(shapes);
    }
    for pair in path.windows(2) {
        draw_arrow(&mut picture, centre(pair[0]), centre(pair[1]));
    }
    picture
}

fn draw_tile(shapes: &mut Group, at: Point, text: &str, value: Option<u32>, step: Option<usize>) {
    let (left, top) = (at.0 - TILE / 2.0, at.1 - TILE / 2.0);
    let (fill, stroke) = if step.is_some() { ("#bfeccf", GOOD) } else { ("#f4f1e8", FAINT) };
    shapes.append(rectangle((left, top), (TILE, TILE), fill).set("rx", 8).set("stroke", stroke));
    let size = ((TILE - 8.0) / (CAPITAL * text.chars().count() as f64)).min(28.0);
    shapes.append(label(at, size, text).set("font-weight", "bold"));
    if let Some(value) = value {
        let corner = (left + TILE - 6.0, top + TILE - 10.0);
        shapes.append(label(corner, 11.0, value).set("text-anchor", "end").set("fill", INK));
    }
    if let Some(step) = step {
        let corner = (left + 12.0, top + 12.0);
        shapes.append(circle(corner, 8.5, GOOD));
        shapes.append(label(corner, 10.0, step + 1).set("fill", "white"));
    }
}

/// An arrow across the gap between the tiles at `from` and `to`.
fn draw_arrow(picture: &mut Picture, from: Point, to: Point) {
    let (right, down) = ((to.0 - from.0) / PITCH, (to.1 - from.1) / PITCH);
    let tail = (from.0 + right * (TILE / 2.0 - 2.0), from.1 + down * (TILE / 2.0 - 2.0));
    let tip = (to.0 - right * TILE / 2.0, to.1 - down * TILE / 2.0);
    let (dx, dy) = (right / right.hypot(down), down / right.hypot(down));
    let neck = (tip.0 - 11.0 * dx, tip.1 - 11.0 * dy);
    let barb = |side: f64| (neck.0 + side * dy, neck.1 - side * dx);
    picture.add(line(tail, neck, GOOD).set("stroke-width", 4));
    picture.add(polygon([tip, barb(7.0), barb(-7.0)], GOOD));
}
