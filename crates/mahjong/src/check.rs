//! Replaying moves from the positions alone, with none of the solvers' code or tables.

use crate::{Cover, Deal, Play, Position};

/// What is wrong with a list of moves. Moves are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A move does not name two tiles on the table that match.
    #[error("move {0} does not take two matching tiles from the table")]
    NoMatch(usize),
    /// A move takes a tile that is not free.
    #[error("move {0} takes tile {1}, which is blocked")]
    Blocked(usize, usize),
    /// The moves do not leave as many tiles as claimed.
    #[error("the moves leave {0} tiles, which is not what is claimed")]
    TilesLeft(usize),
}

/// Checks that the moves of `play` are legal on `deal`, and leave as many tiles as it says.
///
/// # Errors
/// The first fault found.
pub fn check(deal: &Deal, play: &Play) -> Result<(), CheckError> {
    let (positions, cover) = (deal.layout().positions(), deal.layout().cover());
    let mut faces = deal.faces().to_vec();
    for (number, &[first, second]) in (1..).zip(&play.moves) {
        let group = |tile: usize| Some((*faces.get(tile)?)?.group());
        if first == second || group(first).is_none() || group(first) != group(second) {
            return Err(CheckError::NoMatch(number));
        }
        let table =
            positions.iter().zip(&faces).filter_map(|(&position, face)| face.and(Some(position)));
        if let Some(tile) = [first, second]
            .into_iter()
            .find(|&tile| is_blocked(positions[tile], table.clone(), cover))
        {
            return Err(CheckError::Blocked(number, tile));
        }
        (faces[first], faces[second]) = (None, None);
    }
    match faces.iter().flatten().count() {
        left if left == play.tiles_left => Ok(()),
        left => Err(CheckError::TilesLeft(left)),
    }
}

fn is_blocked(tile: Position, table: impl Iterator<Item = Position>, cover: Cover) -> bool {
    let (mut left, mut right) = (false, false);
    for other in table {
        let offset = |of: fn(Position) -> u16| i32::from(of(other)) - i32::from(of(tile));
        match (offset(|at| at.x), offset(|at| at.y), offset(|at| at.z)) {
            (-1..=1, -1..=1, 1) => return true,
            (-1..=1, -1..=1, 2..) if cover == Cover::Any => return true,
            (-2, -1..=1, 0) => left = true,
            (2, -1..=1, 0) => right = true,
            _ => {}
        }
    }
    left && right
}
