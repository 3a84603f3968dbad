//! A solution by a formula, with no search.

use search_core::{Limit, Meter, Outcome};

use crate::local::or_gave_up;
use crate::{Puzzle, check, symmetry};

/// The constructed solution, or the first of its images that suits the board.
pub(crate) fn solve(puzzle: &Puzzle, meter: &mut Meter) -> Result<Outcome<Vec<usize>>, Limit> {
    let copies = if puzzle.is_empty() { 1 } else { 2 };
    meter.reserve(copies * puzzle.size() * size_of::<usize>())?;
    let Some(columns) = construct(puzzle.size()) else { return Ok(Outcome::Unsolvable) };
    if puzzle.is_empty() {
        return Ok(Outcome::proven(columns));
    }
    let mut images = (0..8).map(|number| symmetry::image(&columns, number));
    Ok(or_gave_up(images.find(|image| check(puzzle, image).is_ok())))
}

/// The column of each row: the even columns and then the odd ones, counted from 1, in knight's
/// moves. Where the size leaves 2 or 3 over six, a few are moved. Sizes 2 and 3 have no solution.
fn construct(size: usize) -> Option<Vec<usize>> {
    if size == 2 || size == 3 {
        return None;
    }
    let mut columns: Vec<usize> = (1..size).step_by(2).chain((0..size).step_by(2)).collect();
    let (evens, odds) = columns.split_at_mut(size / 2);
    match size % 6 {
        2 => {
            odds.swap(0, 1);
            odds[2..].rotate_left(1);
        }
        3 => {
            evens.rotate_left(1);
            odds.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}
