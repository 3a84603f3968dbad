//! What the going of each tile frees, for code that removes tiles one by one and never undoes.

use crate::shape::{Cells, Link, Shape, leaves_free};

/// The tiles of a game in progress, without their faces.
pub(crate) struct Wiring {
    pub(crate) tiles: Vec<usize>,
    /// Those that are free at the start.
    pub(crate) free: Vec<usize>,
    /// For each position, the cells around it that are taken at the start.
    pub(crate) taken: Vec<Cells>,
    /// For each position, the tiles that it helps to block.
    blocks: Vec<Vec<Link>>,
}

impl Wiring {
    pub(crate) fn new(shape: &Shape, is_present: impl Fn(usize) -> bool) -> Self {
        let count = shape.positions.len();
        let tiles: Vec<_> = (0..count).filter(|&tile| is_present(tile)).collect();
        let (mut taken, mut blocks) = (vec![0; count], vec![Vec::new(); count]);
        for &tile in &tiles {
            for link in shape.last_blockers(tile, &is_present) {
                taken[tile] |= link.cells;
                blocks[link.tile()].push(Link::new(tile, link.cells));
            }
        }
        let free = tiles.iter().copied().filter(|&tile| leaves_free(taken[tile])).collect();
        Self { tiles, free, taken, blocks }
    }

    pub(crate) fn blocks(&self, tile: usize) -> &[Link] {
        &self.blocks[tile]
    }

    /// Removes `tile`, and calls `freed` with each that this makes free.
    #[inline]
    pub(crate) fn remove(&self, taken: &mut [Cells], tile: usize, mut freed: impl FnMut(usize)) {
        for link in &self.blocks[tile] {
            let before = taken[link.tile()];
            taken[link.tile()] = before ^ link.cells;
            if leaves_free(before ^ link.cells) & !leaves_free(before) {
                freed(link.tile());
            }
        }
    }

    /// The tiles that never become free while `held` stay, whatever else is removed.
    pub(crate) fn blocked_by(&self, held: &[usize]) -> Vec<usize> {
        let (mut taken, mut free) = (self.taken.clone(), self.free.clone());
        while let Some(tile) = free.pop() {
            if !held.contains(&tile) {
                self.remove(&mut taken, tile, |freed| free.push(freed));
            }
        }
        self.tiles.iter().copied().filter(|&tile| !leaves_free(taken[tile])).collect()
    }
}
