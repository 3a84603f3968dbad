//! The layouts that need no file.

use crate::{Layout, Position};

/// A rectangle of tiles: its level, the `x` and `y` of its first tile, its columns and its rows.
type Block = [u16; 5];

#[rustfmt::skip]
const LAYOUTS: [(&str, &[Block]); 5] = [
    ("turtle", &[
        [0, 2, 0, 12, 1], [0, 6, 2, 8, 1], [0, 4, 4, 10, 1], [0, 2, 6, 12, 2], [0, 4, 10, 10, 1],
        [0, 6, 12, 8, 1], [0, 2, 14, 12, 1], [0, 0, 7, 1, 1], [0, 26, 7, 2, 1],
        [1, 8, 2, 6, 6], [2, 10, 4, 4, 4], [3, 12, 6, 2, 2], [4, 13, 7, 1, 1],
    ]),
    // A quick game.
    ("pebble", &[
        [0, 2, 0, 4, 1], [0, 0, 2, 6, 3], [0, 2, 8, 4, 1], [1, 3, 3, 3, 2], [2, 4, 3, 2, 2],
    ]),
    // Three stepped mounds, each level set half a tile in.
    ("dunes", &[
        [0, 0, 0, 4, 5], [1, 1, 1, 3, 4], [2, 2, 2, 2, 3], [3, 3, 3, 1, 2],
        [0, 10, 2, 5, 6], [1, 11, 3, 4, 5], [2, 12, 4, 3, 4], [3, 14, 7, 1, 2],
        [0, 22, 6, 4, 5], [1, 23, 7, 3, 4], [2, 24, 8, 2, 3], [3, 25, 9, 1, 2],
    ]),
    // Two quays, a sea wall between them, and a boat.
    ("harbour", &[
        [0, 0, 0, 14, 2], [1, 1, 1, 13, 1], [2, 10, 1, 4, 1],
        [0, 0, 4, 3, 6], [1, 1, 4, 2, 6], [2, 2, 5, 1, 5], [3, 2, 12, 1, 1],
        [0, 22, 4, 3, 6], [1, 23, 4, 2, 6], [2, 24, 5, 1, 5], [3, 24, 12, 1, 1],
        [0, 9, 8, 5, 3], [1, 10, 9, 4, 2], [2, 11, 10, 3, 1], [3, 13, 10, 1, 1],
    ]),
    // Two sets of tiles, so groups of eight.
    ("citadel", &[
        [0, 0, 0, 14, 2], [0, 0, 14, 14, 2], [0, 0, 4, 2, 5], [0, 24, 4, 2, 5],
        [1, 1, 1, 13, 1], [1, 1, 15, 13, 1], [1, 1, 3, 1, 6], [1, 25, 3, 1, 6],
        [2, 1, 1, 2, 1], [2, 23, 1, 2, 1], [2, 1, 15, 2, 1], [2, 23, 15, 2, 1],
        [0, 4, 4, 10, 5], [1, 5, 4, 9, 5], [2, 6, 5, 8, 4], [3, 7, 6, 7, 3], [4, 9, 7, 5, 2],
        [5, 10, 8, 4, 1], [6, 11, 8, 3, 1], [7, 13, 8, 1, 1],
    ]),
];

impl Layout {
    /// The traditional layout of 144 tiles.
    pub fn turtle() -> Self {
        build(LAYOUTS[0])
    }

    /// The built-in layout of that name, in any case. Its positions are numbered by level, then
    /// row, then column.
    pub fn built_in(name: &str) -> Option<Self> {
        LAYOUTS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(build)
    }

    /// The names of the built-in layouts, the Turtle's first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        LAYOUTS.into_iter().map(|(name, _)| name)
    }
}

fn build((name, blocks): (&str, &[Block])) -> Layout {
    let tiles = |&[z, x, y, columns, rows]: &Block| {
        (0..columns * rows)
            .map(move |tile| Position::new(x + tile % columns * 2, y + tile / columns * 2, z))
    };
    let mut positions: Vec<_> = blocks.iter().flat_map(tiles).collect();
    positions.sort_unstable_by_key(|position| position.level_order());
    Layout::trusting(positions).with_name(name)
}
