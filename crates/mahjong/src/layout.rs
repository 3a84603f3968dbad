//! Where the tiles lie, and which block which.

use std::fmt;
use std::sync::Arc;

/// The place of a tile. It covers the 2×2 half-tile cells from (`x`, `y`) on level `z`; `y` grows
/// downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Half tiles from the left.
    pub x: u16,
    /// Half tiles from the top.
    pub y: u16,
    /// The level, 0 being the table.
    pub z: u16,
}

impl Position {
    /// The position (`x`, `y`, `z`).
    pub const fn new(x: u16, y: u16, z: u16) -> Self {
        Self { x, y, z }
    }

    /// Whether the two would share a half-tile cell, were they on one level.
    fn overlaps(self, other: Self) -> bool {
        self.x.abs_diff(other.x) <= 1 && self.y.abs_diff(other.y) <= 1
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.x, self.y, self.z)
    }
}

search_core::named_enum! {
    /// Which tiles over a tile block it. The two differ only where tiles float.
    #[derive(Default)]
    pub enum Cover as "cover rule" {
        /// Those one level up, as in most programs.
        #[default]
        Adjacent = "adjacent",
        /// Those on any higher level, as in GNOME Mahjongg.
        Any = "any",
    }
}

/// Why some positions are no layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// There are no positions.
    #[error("the layout has no tiles")]
    Empty,
    /// There are more than [`Layout::MAX_TILES`].
    #[error("the layout has more than {} tiles", Layout::MAX_TILES)]
    TooLarge,
    /// The tiles cannot all be paired.
    #[error("the layout has an odd number of tiles, {0}")]
    OddCount(usize),
    /// Two tiles on one level share a cell.
    #[error("the tile at x y z = {position} overlaps the one at {earlier}")]
    Overlap {
        /// The number of the later tile.
        index: usize,
        /// Its position.
        position: Position,
        /// The position of the earlier tile.
        earlier: Position,
    },
}

/// The positions of a game, numbered from 0, with a cover rule. Clones are cheap.
#[derive(Clone)]
pub struct Layout(Arc<Shape>);

struct Shape {
    positions: Vec<Position>,
    cover: Cover,
    blockers: Vec<Blockers>,
    weights: Vec<u32>,
}

/// A tile is free when none of `above` is left, and none of `left` or none of `right`.
pub(crate) struct Blockers {
    pub(crate) above: Vec<usize>,
    pub(crate) left: Vec<usize>,
    pub(crate) right: Vec<usize>,
}

impl Layout {
    /// The most tiles in a layout.
    pub const MAX_TILES: usize = 512;

    /// A layout of `positions`, in that order, under [`Cover::Adjacent`].
    ///
    /// # Errors
    /// If tiles overlap, or there are none, too many or an odd number.
    pub fn new(positions: Vec<Position>) -> Result<Self, LayoutError> {
        for (index, &position) in positions.iter().enumerate().take(Self::MAX_TILES) {
            let collides =
                |earlier: &&Position| earlier.z == position.z && earlier.overlaps(position);
            if let Some(&earlier) = positions[..index].iter().find(collides) {
                return Err(LayoutError::Overlap { index, position, earlier });
            }
        }
        match positions.len() {
            0 => Err(LayoutError::Empty),
            count if count > Self::MAX_TILES => Err(LayoutError::TooLarge),
            count if count % 2 == 1 => Err(LayoutError::OddCount(count)),
            _ => Ok(Self::link(positions, Cover::Adjacent)),
        }
    }

    /// The traditional layout of 144 tiles, numbered by level, then row, then column.
    pub fn turtle() -> Self {
        let mut positions = [(0, 7, 0), (26, 7, 0), (28, 7, 0), (13, 7, 4)]
            .map(|(x, y, z)| Position::new(x, y, z))
            .to_vec();
        // Every level is centred on the top tile.
        let levels: [&[u16]; 4] = [&[12, 8, 10, 12, 12, 10, 8, 12], &[6; 6], &[4; 4], &[2; 2]];
        for (z, widths) in (0..).zip(levels) {
            for (y, &width) in (8 - widths.len() as u16..).step_by(2).zip(widths) {
                positions
                    .extend((0..width).map(|place| Position::new(14 - width + 2 * place, y, z)));
            }
        }
        positions.sort_unstable_by_key(|position| (position.z, position.y, position.x));
        Self::link(positions, Cover::Adjacent)
    }

    /// The same positions under another cover rule.
    #[must_use]
    pub fn with_cover(self, cover: Cover) -> Self {
        if cover == self.cover() { self } else { Self::link(self.positions().to_vec(), cover) }
    }

    /// The positions, by number.
    pub fn positions(&self) -> &[Position] {
        &self.0.positions
    }

    /// The cover rule.
    pub fn cover(&self) -> Cover {
        self.0.cover
    }

    pub(crate) fn blockers(&self, tile: usize) -> &Blockers {
        &self.0.blockers[tile]
    }

    /// How much is in the way of other tiles: two for each tile under it, however far down, and one
    /// for each in its row.
    pub(crate) fn weight(&self, tile: usize) -> u32 {
        self.0.weights[tile]
    }

    fn link(positions: Vec<Position>, cover: Cover) -> Self {
        let those = |blocks: &dyn Fn(Position) -> bool| {
            (0..positions.len()).filter(|&other| blocks(positions[other])).collect()
        };
        let blockers: Vec<_> = positions
            .iter()
            .map(|&tile| {
                let is_level = |other: Position| other.z == tile.z && other.y.abs_diff(tile.y) <= 1;
                let is_over = |other: Position| {
                    other.z > tile.z && (cover == Cover::Any || other.z - tile.z == 1)
                };
                Blockers {
                    above: those(&|other| is_over(other) && other.overlaps(tile)),
                    left: those(&|other| is_level(other) && tile.x.checked_sub(other.x) == Some(2)),
                    right: those(&|other| {
                        is_level(other) && other.x.checked_sub(tile.x) == Some(2)
                    }),
                }
            })
            .collect();
        let mut weights = vec![0; positions.len()];
        for tile in 0..positions.len() {
            let count = positions.len();
            for over in reachable(tile, count, |from| blockers[from].above.iter()) {
                weights[over] += 2;
            }
            weights[tile] += reachable(tile, count, |from| blockers[from].left.iter()).len() as u32;
            weights[tile] +=
                reachable(tile, count, |from| blockers[from].right.iter()).len() as u32;
        }
        Self(Arc::new(Shape { positions, cover, blockers, weights }))
    }
}

/// The tiles, of `count`, that `next` leads to from `start` in one step or more.
pub(crate) fn reachable<'a, I>(start: usize, count: usize, next: impl Fn(usize) -> I) -> Vec<usize>
where
    I: Iterator<Item = &'a usize>,
{
    let mut is_found = vec![false; count];
    is_found[start] = true;
    let (mut found, mut done) = (vec![start], 0);
    while let Some(&from) = found.get(done) {
        found.extend(next(from).filter(|&&tile| !std::mem::replace(&mut is_found[tile], true)));
        done += 1;
    }
    found.split_off(1)
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.positions() == other.positions() && self.cover() == other.cover()
    }
}

impl Eq for Layout {}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout")
            .field("tiles", &self.positions().len())
            .field("cover", &self.cover())
            .finish()
    }
}
