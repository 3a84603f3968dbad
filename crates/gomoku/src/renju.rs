//! Black's forbidden points under renju, straight from the definitions.

use std::fmt;

use crate::Colour::Black;
use crate::point::{DIRECTIONS, Direction};
use crate::{Point, Position};

/// Why renju forbids a point to black. A move that makes exactly five is never forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Foul {
    /// A run of six or more.
    Overline,
    /// Two fours, on two lines or on one. A four is one stone short of exactly five.
    DoubleFour,
    /// Two real threes. A three is real if a move that is not itself forbidden, and makes no five,
    /// turns it into an unbroken four with two winning ends.
    DoubleThree,
}

impl Foul {
    /// What players call it: `6`, `44` or `33`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Overline => "6",
            Self::DoubleFour => "44",
            Self::DoubleThree => "33",
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// The foul that a black stone on the empty `point` would be.
pub(crate) fn foul(position: &Position, point: Point) -> Option<Foul> {
    // The smallest foul needs four more stones on the point's lines.
    let near = DIRECTIONS.into_iter().flat_map(|(right, up)| [(right, up), (-right, -up)]);
    let stones = near.flat_map(|way| position.ray(point, way).take(4));
    stones.filter(|&stone| stone == Some(Black)).nth(3)?;
    judge(&mut position.clone(), point)
}

fn judge(board: &mut Position, point: Point) -> Option<Foul> {
    if board.would_win(point, Black) {
        return None;
    }
    if DIRECTIONS.into_iter().any(|way| board.runs(point, Black, way).iter().sum::<isize>() >= 5) {
        return Some(Foul::Overline);
    }
    board.put(point, Some(Black));
    let foul = if DIRECTIONS.into_iter().map(|way| fours(board, point, way)).sum::<usize>() >= 2 {
        Some(Foul::DoubleFour)
    } else {
        let threes = DIRECTIONS.into_iter().filter(|&way| is_real_three(board, point, way));
        (threes.count() >= 2).then_some(Foul::DoubleThree)
    };
    board.put(point, None);
    foul
}

/// The fours through the stone on `point`. An open four counts once.
fn fours(board: &Position, point: Point, way: Direction) -> usize {
    let [ahead, behind] = board.runs(point, Black, way);
    let ends = [ahead + 1, -behind - 1].map(|steps| point.along(way, steps, board.size()));
    let wins = |&end: &Point| board.stone(end).is_none() && board.would_win_along(end, Black, way);
    let fives = ends.into_iter().flatten().filter(wins).count();
    if ahead + behind == 3 { fives.min(1) } else { fives }
}

fn is_real_three(board: &mut Position, point: Point, way: Direction) -> bool {
    let candidates: Vec<_> = board.empty_near(point, way).collect();
    !is_open_four(board, point, way)
        && candidates.into_iter().any(|next| {
            board.put(next, Some(Black));
            let is_open_four = is_open_four(board, point, way);
            board.put(next, None);
            is_open_four && !board.would_win(next, Black) && judge(board, next).is_none()
        })
}

fn is_open_four(board: &Position, point: Point, way: Direction) -> bool {
    let [ahead, behind] = board.runs(point, Black, way);
    let wins = |end: Point| board.stone(end).is_none() && board.would_win_along(end, Black, way);
    let ends = [ahead + 1, -behind - 1].map(|steps| point.along(way, steps, board.size()));
    ahead + behind == 3 && ends.into_iter().all(|end| end.is_some_and(wins))
}
