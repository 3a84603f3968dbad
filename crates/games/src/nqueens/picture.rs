//! What each square of a board shows, and the board as SVG.

use lab::text::counted;
use nqueens::{Puzzle, Square};
use svg::Node;

use crate::picture::{self, BAD, GOOD, INK, Picture, Point, circle, label, polygon, rectangle};

/// The largest board whose squares are drawn.
const MAX_SQUARES: usize = 128;
/// The largest board whose queens are drawn, as dots.
const MAX_DOTS: usize = 20_000;
const LIGHT: &str = "#f4ecd8";
const DARK: &str = "#d9c5a0";
/// A crown, in a square of side 1.
const CROWN: [Point; 11] = [
    (0.24, 0.82),
    (0.26, 0.70),
    (0.13, 0.30),
    (0.35, 0.52),
    (0.37, 0.20),
    (0.50, 0.48),
    (0.63, 0.20),
    (0.65, 0.52),
    (0.87, 0.30),
    (0.74, 0.70),
    (0.76, 0.82),
];

/// What a square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// A queen of the puzzle.
    Given,
    /// A queen of the solution.
    Queen,
    /// No queen may stand here.
    Blocked,
    /// A given queen attacks it, and the board is not solved.
    Attacked,
    /// Nothing.
    Empty,
}

/// The marks of a board, row by row. `queens` is a solution, or empty.
pub(super) fn marks(puzzle: &Puzzle, queens: &[usize]) -> Vec<Vec<Mark>> {
    let mark = |square: Square| {
        if puzzle.queens().contains(&square) {
            Mark::Given
        } else if queens.get(square.row) == Some(&square.column) {
            Mark::Queen
        } else if puzzle.is_blocked(square) {
            Mark::Blocked
        } else if queens.is_empty() && puzzle.is_attacked(square) {
            Mark::Attacked
        } else {
            Mark::Empty
        }
    };
    let lines = || 0..puzzle.size();
    lines().map(|row| lines().map(|column| mark(Square::new(row, column))).collect()).collect()
}

/// The board with `queens`, which is a solution or empty, unless it is too large to draw.
pub(super) fn picture(puzzle: &Puzzle, queens: &[usize]) -> Option<Picture> {
    let size = puzzle.size();
    if size == 0 || size > MAX_DOTS {
        return None;
    }
    let (margin, side) = (28.0, (56.0 * size as f64).min(900.0));
    let mut picture =
        Picture::new(counted(size, "queen"), (side + 1.5 * margin, side + 1.5 * margin));
    let cell = side / size as f64;
    let at = |square: Square, (x, y): Point| {
        (margin + cell * (square.column as f64 + x), margin + cell * (square.row as f64 + y))
    };
    picture.add(rectangle((margin, margin), (side, side), LIGHT));
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
    let step = steps.find(|&step| cell * step as f64 >= 36.0)?;
    for line in (0..size).step_by(step) {
        let (x, y) = at(Square::new(line, line), (0.5, 0.5));
        picture.add(label((x, margin / 2.0), 11.0, line));
        picture.add(label((margin / 2.0, y), if size > 1000 { 8.0 } else { 11.0 }, line));
    }
    if size > MAX_SQUARES {
        let found = queens.iter().enumerate().map(|(row, &column)| (Square::new(row, column), INK));
        for (queen, colour) in found.chain(puzzle.queens().iter().map(|&queen| (queen, GOOD))) {
            picture.add(circle(
                at(queen, (0.5, 0.5)),
                (60.0 / (size as f64).sqrt()).clamp(1.0, 3.5),
                colour,
            ));
        }
        return Some(picture);
    }
    for (row, marks) in marks(puzzle, queens).into_iter().enumerate() {
        for (column, mark) in marks.into_iter().enumerate() {
            let square = Square::new(row, column);
            let tile = |fill| rectangle(at(square, (0.0, 0.0)), (cell, cell), fill);
            let fill = match mark {
                Mark::Blocked => "#7b8794",
                _ => [LIGHT, DARK][(row + column) % 2],
            };
            let mut shapes = picture::cell(format_args!("{row},{column}")).add(tile(fill));
            let crown = |fill| polygon(CROWN.map(|corner| at(square, corner)), fill);
            match mark {
                Mark::Given => shapes.append(crown(GOOD)),
                Mark::Queen => shapes.append(crown(INK)),
                Mark::Attacked => shapes.append(tile(BAD).set("fill-opacity", 0.35)),
                Mark::Blocked | Mark::Empty => {}
            }
            picture.add(shapes);
        }
    }
    Some(picture)
}
