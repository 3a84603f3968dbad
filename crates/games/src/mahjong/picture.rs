//! A table of tiles in SVG: the pile as a player sees it, and under that each level by itself.

use lab::text::counted;
use mahjong::{Deal, Face, Knot, Layout, Pair, Position};
use svg::Node;

use crate::picture::{
    self, BAD, FAINT, GOOD, INK, Picture, Point, caption, label, rectangle, tooltip,
};

const HALF_TILE: Point = (19.0, 25.0);
/// Each level is drawn this much further up and to the right.
const RISE: f64 = 5.0;
const MARGIN: f64 = 24.0;
const MIN_WIDTH: f64 = 640.0;
/// The tops of tiles, from the table up.
const IVORY: [&str; 5] = ["#e9dfc6", "#f0e8d3", "#f6f0e0", "#fbf7ec", "#fffefa"];
const EDGE: &str = "#a88f5c";

/// What is written on a tile.
struct Mark {
    tile: usize,
    at: Position,
    face: String,
    colour: &'static str,
    note: String,
    is_knotted: bool,
}

/// A layout, with the number of each position.
pub(super) fn layout_picture(layout: &Layout) -> Picture {
    let mark = |(tile, &at): (usize, _)| Mark {
        tile,
        at,
        face: tile.to_string(),
        colour: INK,
        note: String::new(),
        is_knotted: false,
    };
    let marks = layout.positions().iter().enumerate().map(mark).collect();
    draw(layout, "each with the number of its position", GOOD, marks)
}

/// A deal, with the number of the move that takes each tile, or with a knot marked.
pub(super) fn deal_picture(deal: &Deal, moves: &[Pair], knot: Option<&Knot>) -> Picture {
    let knotted = knot.map(|knot| knot.groups().concat()).unwrap_or_default();
    let mark = |(tile, &at): (usize, _)| {
        let (face, is_knotted) = (deal.faces()[tile]?, knotted.contains(&tile));
        let turn = moves.iter().position(|pair| pair.contains(&tile)).map(|place| place + 1);
        let note = turn.or(is_knotted.then_some(tile)).map(|n| n.to_string()).unwrap_or_default();
        Some(Mark { tile, at, face: face.to_string(), colour: suit_colour(face), note, is_knotted })
    };
    let marks = deal.layout().positions().iter().enumerate().filter_map(mark).collect();
    let (legend, colour) = match (knot, moves) {
        (Some(_), _) => ("of which those in red block one another", BAD),
        (None, []) => ("each with its face", GOOD),
        (None, _) => ("each with its face and the number of its move", GOOD),
    };
    draw(deal.layout(), legend, colour, marks)
}

/// The colour of a face, as `#rrggbb`: that of its suit, or of the suit that its number stands for.
fn suit_colour(face: Face) -> &'static str {
    match face.group() % 36 {
        0..9 => "#14692e",
        9..18 => "#1450a3",
        18..27 => "#a31515",
        27..34 => INK,
        _ => "#7b1fa2",
    }
}

fn draw(layout: &Layout, legend: &str, note_colour: &str, mut marks: Vec<Mark>) -> Picture {
    marks.sort_by_key(|mark| (mark.at.z, mark.at.y, mark.at.x));
    let levels: Vec<_> = marks.chunk_by(|a, b| a.at.z == b.at.z).collect();
    let (corner, pile) = bounds(&marks);
    let rise = RISE * levels.len() as f64;
    let width = MIN_WIDTH.max(pile.0 + rise + 2.0 * MARGIN);
    let pile_origin = ((width - pile.0 - rise) / 2.0, 2.0 * MARGIN + rise);

    // The levels flow like words, from the top one down.
    let (mut x, mut y, mut bottom) = (width, 0.0, pile_origin.1 + pile.1);
    let mut panels = Vec::new();
    for &level in levels.iter().rev().filter(|_| levels.len() > 1) {
        let (corner, size) = bounds(level);
        if x + size.0 + MARGIN > width {
            (x, y) = (MARGIN, bottom + 2.0 * MARGIN);
        }
        panels.push((level, (x, y), corner));
        (x, bottom) = (x + size.0.max(2.0 * MARGIN) + MARGIN, bottom.max(y + size.1));
    }

    let name = if layout.name().is_empty() { "Mahjong" } else { layout.name() };
    let title = format!("{name}: {}, {legend}", counted(marks.len(), "tile"));
    let mut picture = Picture::new(&title, (width, bottom + MARGIN));
    picture.add(caption((MARGIN, MARGIN), 14.0, title));
    for (height, level) in levels.iter().enumerate() {
        let lift = RISE * (height + 1) as f64;
        let origin = (pile_origin.0 + lift - corner.0, pile_origin.1 - lift - corner.1);
        draw_level(&mut picture, level, origin, note_colour);
    }
    for (level, (x, y), corner) in panels {
        let heading = caption((x, y - 12.0), 12.0, format_args!("level {}", level[0].at.z));
        picture.add(heading.set("fill", FAINT));
        draw_level(&mut picture, level, (x - corner.0, y - corner.1), note_colour);
    }
    picture
}

/// The top left corner and the size of the smallest box around the tiles.
fn bounds(marks: &[Mark]) -> (Point, Point) {
    let span = |of: fn(&Mark) -> u16, unit: f64| {
        let [least, most] = [marks.iter().map(of).min(), marks.iter().map(of).max()]
            .map(|end| f64::from(end.unwrap_or(0)));
        (least * unit, (most - least + 2.0) * unit)
    };
    let (x, y) = (span(|mark| mark.at.x, HALF_TILE.0), span(|mark| mark.at.y, HALF_TILE.1));
    ((x.0, y.0), (x.1, y.1))
}

/// The sides of all the tiles come first, so that the tops of their neighbours hide them.
fn draw_level(picture: &mut Picture, level: &[Mark], origin: Point, note_colour: &str) {
    let size = (2.0 * HALF_TILE.0, 2.0 * HALF_TILE.1);
    let corner = |Position { x, y, .. }| {
        (origin.0 + f64::from(x) * HALF_TILE.0, origin.1 + f64::from(y) * HALF_TILE.1)
    };
    for (x, y) in level.iter().map(|mark| corner(mark.at)) {
        for depth in [RISE, RISE / 2.0] {
            picture.add(rectangle((x - depth, y + depth), size, EDGE).set("rx", 4));
        }
    }
    for mark in level {
        let (x, y) = corner(mark.at);
        let ivory = IVORY[usize::from(mark.at.z).min(IVORY.len() - 1)];
        let (fill, stroke) = if mark.is_knotted { ("#f9d0cb", BAD) } else { (ivory, "#6f5b31") };
        let about = tooltip(format_args!("position {}, at x y z = {}", mark.tile, mark.at));
        let top = rectangle((x, y), size, fill).set("rx", 4).set("stroke", stroke);
        let mut shapes = picture::cell(mark.tile).add(about).add(top);
        let height = if mark.note.is_empty() { HALF_TILE.1 } else { 16.0 };
        let face = label((x + HALF_TILE.0, y + height), 15.0, &mark.face);
        shapes.append(face.set("fill", mark.colour).set("font-weight", "bold"));
        if !mark.note.is_empty() {
            let badge = rectangle((x + 6.0, y + 30.0), (size.0 - 12.0, 15.0), note_colour);
            shapes.append(badge.set("rx", 7));
            shapes
                .append(label((x + HALF_TILE.0, y + 37.5), 11.0, &mark.note).set("fill", "white"));
        }
        picture.add(shapes);
    }
}
