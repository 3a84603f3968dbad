//! Checking answers from the positions alone, with none of the solvers' code or tables.

use std::collections::HashSet;

use crate::{Cover, Deal, Knot, Layout, Pair, Play, Position};

/// What is wrong with a list of moves, or with a knot. Moves are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A move names a position that has no tile, or no longer has one.
    #[error("move {0} takes tile {1}, which is not on the table")]
    NoTile(usize, usize),
    /// A move does not name two tiles that are known to match.
    #[error("move {0} does not take two tiles that match")]
    NoMatch(usize),
    /// A move takes a tile that is not free.
    #[error("move {0} takes tile {1}, which is blocked")]
    Blocked(usize, usize),
    /// The moves do not leave as many tiles as claimed.
    #[error("the moves leave {0} tiles, which is not what is claimed")]
    TilesLeft(usize),
    /// A knot does not hold whole groups of the deal.
    #[error("the knot does not hold whole groups")]
    NotWholeGroups,
    /// A block of a knot is false.
    #[error("tile {0} can be freed while the tiles that are said to block it stay")]
    NotBlocked(usize),
    /// The blocks of a knot allow its tiles to be removed.
    #[error("the tiles of the knot can all be removed")]
    NotKnotted,
}

/// Checks that the moves of `play` are legal on `deal`, and leave as many tiles as it says.
///
/// # Errors
/// The first fault found.
pub fn check(deal: &Deal, play: &Play) -> Result<(), CheckError> {
    match deal.after(&play.moves)?.tile_count() {
        left if left == play.tiles_left => Ok(()),
        left => Err(CheckError::TilesLeft(left)),
    }
}

/// Checks that `knot` proves `deal` lost.
///
/// # Errors
/// The first fault found.
pub fn check_knot(deal: &Deal, knot: &Knot) -> Result<(), CheckError> {
    let group = |tile: usize| Some((*deal.faces().get(tile)?)?.group());
    let tiles = knot.groups().concat();
    let is_inside = |tile| tiles.iter().any(|&member| group(member) == group(tile));
    if tiles.iter().any(|&tile| group(tile).is_none())
        || (0..deal.faces().len()).filter(|&tile| is_inside(tile)).count() != tiles.len()
    {
        return Err(CheckError::NotWholeGroups);
    }
    for block in knot.blocks() {
        let mut table = deal.faces().to_vec();
        while let Some(tile) = (0..table.len()).find(|tile| {
            table[*tile].is_some()
                && !block.by.contains(tile)
                && !is_blocked(deal.layout(), &table, *tile)
        }) {
            table[tile] = None;
        }
        if table[block.tile].is_none() || block.by.contains(&block.tile) {
            return Err(CheckError::NotBlocked(block.tile));
        }
    }
    let (mut seen, mut waiting) = (HashSet::new(), vec![tiles]);
    while let Some(left) = waiting.pop() {
        if left.is_empty() {
            return Err(CheckError::NotKnotted);
        }
        let mut free = left.clone();
        for block in
            knot.blocks().iter().filter(|block| block.by.iter().all(|by| left.contains(by)))
        {
            free.retain(|&tile| tile != block.tile);
        }
        for (place, &first) in free.iter().enumerate() {
            for &second in free[..place].iter().filter(|&&second| group(second) == group(first)) {
                let mut next = left.clone();
                next.retain(|&tile| tile != first && tile != second);
                waiting.extend(seen.insert(next.clone()).then_some(next));
            }
        }
    }
    Ok(())
}

/// Makes `moves` on `table`. `group` gives the group of a tile, if it is known.
pub(crate) fn replay<T: Copy>(
    layout: &Layout,
    table: &mut [Option<T>],
    moves: &[Pair],
    group: impl Fn(T) -> Option<u16>,
) -> Result<(), CheckError> {
    for (number, &pair) in (1..).zip(moves) {
        let [first, second] = pair.map(|tile| {
            table.get(tile).copied().flatten().map(&group).ok_or(CheckError::NoTile(number, tile))
        });
        if first? != second? || first?.is_none() || pair[0] == pair[1] {
            return Err(CheckError::NoMatch(number));
        }
        if let Some(tile) = pair.into_iter().find(|&tile| is_blocked(layout, table, tile)) {
            return Err(CheckError::Blocked(number, tile));
        }
        (table[pair[0]], table[pair[1]]) = (None, None);
    }
    Ok(())
}

fn is_blocked<T>(layout: &Layout, table: &[Option<T>], tile: usize) -> bool {
    let (mut left, mut right, at) = (false, false, layout.positions()[tile]);
    for (&other, _) in layout.positions().iter().zip(table).filter(|(_, tile)| tile.is_some()) {
        let offset = |of: fn(Position) -> u16| i32::from(of(other)) - i32::from(of(at));
        match (offset(|at| at.x), offset(|at| at.y), offset(|at| at.z)) {
            (-1..=1, -1..=1, 1) => return true,
            (-1..=1, -1..=1, 2..) if layout.cover() == Cover::Any => return true,
            (-2, -1..=1, 0) => left = true,
            (2, -1..=1, 0) => right = true,
            _ => {}
        }
    }
    left && right
}
