//! Seeded random deals.

use search_core::Random;

use crate::{Deal, Face, Layout};

/// A set of tiles has this many groups of four.
const GROUPS: usize = 36;

impl Deal {
    /// The deal with the given `number` among the uniformly random ones of `seed`. It may well be
    /// unsolvable.
    ///
    /// Tiles come in groups of four, and a last two if the count needs it. Past 144 tiles the 36
    /// groups are used again, so they grow to six and eight.
    pub fn random(layout: &Layout, seed: u64, number: u64) -> Self {
        let face = |tile| {
            Some(Face {
                group: (tile / 4 % GROUPS + tile / (8 * GROUPS) * GROUPS) as u16,
                name: None,
            })
        };
        let mut faces: Vec<_> = (0..layout.positions().len()).map(face).collect();
        Random::new(seed, number).shuffle(&mut faces);
        Self { layout: layout.clone(), faces }
    }
}
