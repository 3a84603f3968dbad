//! Faces on a layout, and the moves that remove them.

use crate::Layout;

/// A face for each position of a layout, or none where the tile is already removed. Each group of
/// matching faces has an even number of tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub(crate) layout: Layout,
    pub(crate) faces: Vec<Option<Face>>,
}

/// What a tile shows. It displays as it was written: a group number, or a name such as `b3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub(crate) group: u16,
    pub(crate) name: Option<[u8; 2]>,
}

impl Face {
    /// The number of its group. Two tiles match if their groups are the same.
    pub fn group(self) -> u16 {
        self.group
    }
}

/// A move: the numbers of the two positions whose tiles are removed, the lower first.
pub type Pair = [usize; 2];

/// Moves from the start of a deal, and where they end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// The moves, in order.
    pub moves: Vec<Pair>,
    /// The tiles still on the table: none, if the moves win.
    pub tiles_left: usize,
}

impl Deal {
    /// The layout.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The face at each position.
    pub fn faces(&self) -> &[Option<Face>] {
        &self.faces
    }

    /// How many tiles are on the table.
    pub fn tile_count(&self) -> usize {
        self.faces.iter().flatten().count()
    }

    pub(crate) fn play(&self, moves: Vec<Pair>) -> Play {
        Play { tiles_left: self.tile_count() - 2 * moves.len(), moves }
    }

    /// The positions of each group's tiles.
    pub(crate) fn groups(&self) -> Vec<Vec<usize>> {
        let mut tiles: Vec<_> = (0..self.faces.len())
            .filter_map(|tile| Some((self.faces[tile]?.group, tile)))
            .collect();
        tiles.sort_unstable();
        tiles
            .chunk_by(|a, b| a.0 == b.0)
            .map(|group| group.iter().map(|&(_, tile)| tile).collect())
            .collect()
    }
}
