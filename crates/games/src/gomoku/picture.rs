//! The board as a picture, with numbered stones.

use gomoku::{Colour, Point, Position};

use crate::picture::{self, BAD, GOOD, INK, Picture, circle, label, line, rectangle};

const STEP: f64 = 36.0;
const MARGIN: f64 = 44.0;
const WOOD: &str = "#e9c884";

/// Draws `position` and black's forbidden points. The moves of `then` follow on, ringed in green.
pub(super) fn draw(position: &Position, then: &[Point]) -> Picture {
    let span = STEP * (position.size() - 1) as f64;
    let side = span + 2.0 * MARGIN;
    let place = |point: Point| {
        (MARGIN + STEP * point.column() as f64, MARGIN + span - STEP * point.row() as f64)
    };
    let mut picture = Picture::new(format_args!("Gomoku, {}", position.rule()), (side, side));
    picture.add(rectangle((0.0, 0.0), (side, side), WOOD));
    for (number, letter) in (0..position.size()).zip('a'..) {
        let at = MARGIN + STEP * number as f64;
        picture.add(line((at, MARGIN), (at, MARGIN + span), INK));
        picture.add(line((MARGIN, at), (MARGIN + span, at), INK));
        picture.add(label((at, side - 14.0), 13.0, letter));
        picture.add(label((14.0, side - at), 13.0, number + 1));
    }
    for (point, foul) in position.points().filter_map(|point| Some((point, position.foul(point)?)))
    {
        picture.add(circle(place(point), 12.0, WOOD));
        picture.add(
            label(place(point), 14.0, foul.code()).set("fill", BAD).set("font-weight", "bold"),
        );
    }

    let start = position.start();
    let colours = [start.to_move(), start.to_move().opponent()].into_iter().cycle();
    let moves = position.moves().iter().chain(then).zip(colours).zip(1..);
    let moves = moves.map(|((&point, colour), number)| (point, colour, Some(number)));
    for (point, colour, number) in
        start.stones().map(|(point, colour)| (point, colour, None)).chain(moves)
    {
        let (fill, ink) = if colour == Colour::Black { (INK, "white") } else { ("white", INK) };
        let (ring, width) =
            if number > Some(position.moves().len()) { (GOOD, 4) } else { (INK, 1) };
        picture
            .add(circle(place(point), 15.5, fill).set("stroke", ring).set("stroke-width", width));
        if let Some(number) = number {
            picture.add(label(place(point), 13.0, number).set("fill", ink));
        }
    }
    for point in position.points() {
        let (x, y) = place(point);
        let square = rectangle((x - STEP / 2.0, y - STEP / 2.0), (STEP, STEP), "none");
        picture.add(picture::cell(point).add(square.set("pointer-events", "all")));
    }
    picture
}
