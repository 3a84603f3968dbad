//! Boards and letters in SVG.

use capitals::{Board, Cell, Letters, Move, Player, Tile};
use lab::text::counted;
use svg::Node;

use super::FRESH;
use super::text::percent;
use crate::picture::{
    self, FAINT, GOOD, INK, Picture, Point, caption, circle, label, polygon, rectangle,
};

/// From the middle of a hexagon to a corner, and to a side.
const RADIUS: f64 = 30.0;
const APOTHEM: f64 = RADIUS * 0.866;
const MARGIN: f64 = 24.0;
const TOP: f64 = 92.0;
const BOARD_WIDTH: f64 = 11.0 * RADIUS;
const COLOURS: [&str; 2] = ["#2f7ed8", "#d9483b"];

/// `board` with `player` to move. With a move, its tiles are numbered in spelling order, and the
/// board after it stands beside.
pub(super) fn board(board: &Board, player: Player, played: Option<(&Move, &Board)>) -> Picture {
    let (title, note) = match (played, board.loser()) {
        (Some((mv, _)), _) => (format!("{player} plays {}", mv.word().to_uppercase()), effects(mv)),
        (None, Some(loser)) => (format!("{} has won", loser.opponent()), String::new()),
        (None, None) => (format!("{player} to move"), String::new()),
    };
    let boards = if played.is_some() { 2.0 } else { 1.0 };
    let width = boards * (BOARD_WIDTH + 2.0 * MARGIN);
    let mut picture = Picture::new(&title, (width, TOP + 14.0 * APOTHEM + MARGIN));
    picture.add(label((width / 2.0, 24.0), 20.0, title).set("fill", COLOURS[player as usize]));
    picture.add(label((width / 2.0, 50.0), 14.0, note));
    draw(&mut picture, MARGIN, board, played.map_or(&[], |(mv, _)| mv.cells()));
    if let Some((_, after)) = played {
        picture.add(label((width / 2.0, TOP + 7.0 * APOTHEM), 26.0, '→').set("fill", FAINT));
        draw(&mut picture, width / 2.0 + MARGIN, after, &[]);
    }
    picture
}

fn effects(mv: &Move) -> String {
    let mut parts = vec![format!("gains {}", mv.gained()), format!("razes {}", mv.razed())];
    if mv.wins() {
        parts.push("wins".into());
    } else {
        parts.extend(mv.takes_capital().then(|| "takes the capital".into()));
        let risk = mv.forecast().map(|forecast| percent(forecast.capital_risk()));
        parts.extend(risk.map(|risk| format!("risk to its own capital {risk}")));
    }
    parts.join(", ")
}

fn draw(picture: &mut Picture, left: f64, board: &Board, used: &[Cell]) {
    for cell in Cell::all() {
        let x = left + RADIUS * (1.0 + 1.5 * cell.column() as f64);
        let y = TOP + APOTHEM * (2 * cell.row() + 2 - cell.column() % 2) as f64;
        if cell.row() == 0 {
            picture.add(label((x, TOP - 12.0), 11.0, cell.column()).set("fill", FAINT));
        }
        let (tile, place) = (board.tile(cell), used.iter().position(|&other| other == cell));
        let fill = match tile {
            Tile::Blank => "#e9edf1",
            Tile::Letter(_) if place.is_some() => "#c9f0d6",
            Tile::Letter(_) => "#fdf3d7",
            Tile::Territory(owner) | Tile::Capital(owner) => COLOURS[owner as usize],
        };
        let hexagon = polygon(corners((x, y), 6, |_| RADIUS - 1.5, 0.0), fill);
        let mut shapes = picture::cell(cell).add(if place.is_some() {
            hexagon.set("stroke", GOOD).set("stroke-width", 2)
        } else {
            hexagon
        });
        match tile {
            Tile::Letter(letter) => {
                let ink = if letter == FRESH { FAINT } else { INK };
                // Some letters have no capital of one character.
                let upper = letter.to_uppercase();
                let shown = if upper.len() == 1 { upper.to_string() } else { letter.into() };
                shapes.append(label((x, y), 22.0, shown).set("fill", ink));
            }
            Tile::Capital(_) => {
                let radius = |corner| if corner % 2 == 0 { 17.0 } else { 7.0 };
                shapes.append(polygon(corners((x, y), 10, radius, -0.25), "white"));
            }
            // Colour is not all that tells the players apart.
            Tile::Territory(owner) => {
                shapes.append(label((x, y), 13.0, owner.number()).set("fill", "white"));
            }
            Tile::Blank => {}
        }
        if let Some(place) = place {
            let badge = (x + 13.0, y - 16.0);
            shapes.append(circle(badge, 7.5, GOOD));
            shapes.append(label(badge, 10.0, place + 1).set("fill", "white"));
        }
        picture.add(shapes);
    }
}

/// Points evenly spread around a middle, the first `turn` of a circle clockwise from the right.
fn corners(
    (x, y): Point,
    count: u8,
    radius: impl Fn(u8) -> f64,
    turn: f64,
) -> impl Iterator<Item = Point> {
    (0..count).map(move |corner| {
        let angle = std::f64::consts::TAU * (turn + f64::from(corner) / f64::from(count));
        (x + radius(corner) * angle.cos(), y + radius(corner) * angle.sin())
    })
}

/// The letters, and under them the longest of the `found` words.
pub(super) fn words(letters: &Letters, found: usize, words: &[&str]) -> Picture {
    const TILE: f64 = 36.0;
    const ROW: usize = 11;
    let place =
        |number: usize| (16.0 + TILE * (number % ROW) as f64, 16.0 + TILE * (number / ROW) as f64);
    let top = place(letters.as_slice().len() + ROW - 1).1 + 22.0;
    let (title, shown) = (counted(found, "word"), &words[..words.len().min(6)]);
    let height = top + 22.0 * (shown.len() + 1) as f64;
    let mut picture = Picture::new(&title, (30.0 + TILE * ROW as f64, height));
    for (number, letter) in letters.as_slice().iter().enumerate() {
        let (x, y) = place(number);
        picture.add(rectangle((x, y), (TILE - 3.0, TILE - 3.0), "#fdf3d7").set("rx", 4));
        picture.add(label((x + 16.5, y + 16.5), 20.0, dict::upper(&letter.to_string())));
    }
    picture.add(caption((16.0, top), 14.0, format!("{title}, the longest first:")));
    for (line, word) in (1..).zip(shown) {
        let at = (16.0, top + 22.0 * f64::from(line));
        picture.add(caption(at, 16.0, dict::upper(word)).set("fill", GOOD));
    }
    picture
}
