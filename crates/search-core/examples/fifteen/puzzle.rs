//! The fifteen-puzzle as a problem, with the Manhattan distance as its estimate.

use search_core::{Goal, Heuristic, Problem, Weighted};

/// The rules. The goal has tile `n` on square `n`, the blank being tile 0.
pub(crate) struct Fifteen;

#[derive(Clone, Copy)]
pub(crate) struct Tiles {
    /// Four bits for the tile on each square.
    pub(crate) squares: u64,
    pub(crate) blank: u8,
    /// Where the blank came from. Moving it back there is never useful.
    pub(crate) previous: u8,
    pub(crate) distance: u8,
}

pub(crate) const NOWHERE: u8 = 16;

impl Tiles {
    /// The position, if `squares` holds each tile once and the goal can be reached from it.
    pub(crate) fn new(squares: [u8; 16]) -> Option<Self> {
        let blank = squares.iter().position(|&tile| tile == 0)?;
        let inversions: usize =
            (0..16).map(|i| squares[..i].iter().filter(|&&tile| tile > squares[i]).count()).sum();
        let solvable = (inversions + blank / 4 + blank % 4).is_multiple_of(2);
        (solvable && (0..16).all(|tile| squares.contains(&tile))).then(|| Self {
            squares: squares.iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)),
            blank: blank as u8,
            previous: NOWHERE,
            distance: (0..16).map(|square| distance(squares[square], square as u8)).sum(),
        })
    }
}

/// How many steps `tile` is from home when it stands on `square`.
#[inline]
pub(crate) fn distance(tile: u8, square: u8) -> u8 {
    static DISTANCES: [[u8; 16]; 16] = {
        let mut table = [[0; 16]; 16];
        let mut index = 16;
        while index < 256_usize {
            let (tile, square) = (index / 16, index % 16);
            table[tile][square] =
                ((tile / 4).abs_diff(square / 4) + (tile % 4).abs_diff(square % 4)) as u8;
            index += 1;
        }
        table
    };
    DISTANCES[usize::from(tile & 15)][usize::from(square & 15)]
}

/// A set of squares. In rising order, the blank's neighbours are up, left, right and down.
pub(crate) struct Squares(u16);

impl Squares {
    #[inline]
    pub(crate) fn around(blank: u8, except: u8) -> Self {
        let blank = 1_u16 << blank;
        let around = blank >> 4 | (blank & 0xEEEE) >> 1 | (blank & 0x7777) << 1 | blank << 4;
        Self(around & !(1_u32 << except) as u16)
    }
}

impl Iterator for Squares {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        (self.0 != 0).then(|| {
            let square = self.0.trailing_zeros() as u8;
            self.0 &= self.0 - 1;
            square
        })
    }
}

impl Problem for Fifteen {
    type State = Tiles;
    /// The square that the blank moves to.
    type Move = u8;
    type Undo = Tiles;
    type Moves = Squares;

    #[inline]
    fn moves(&self, tiles: &Tiles) -> Squares {
        Squares::around(tiles.blank, tiles.previous)
    }

    #[inline]
    fn make(&self, tiles: &mut Tiles, &square: &u8) -> Tiles {
        let tile = tiles.squares >> (4 * square) & 15;
        // Field by field, since a copy of the whole would carry its padding along.
        let Tiles { squares, blank, previous, distance: left } = *tiles;
        tiles.squares = squares ^ tile << (4 * square) ^ tile << (4 * blank);
        (tiles.blank, tiles.previous) = (square, blank);
        tiles.distance = left + distance(tile as u8, blank) - distance(tile as u8, square);
        Tiles { squares, blank, previous, distance: left }
    }

    #[inline]
    fn unmake(&self, tiles: &mut Tiles, before: Tiles) {
        (tiles.squares, tiles.distance) = (before.squares, before.distance);
        (tiles.blank, tiles.previous) = (before.blank, before.previous);
    }
}

impl Goal for Fifteen {
    #[inline]
    fn is_goal(&self, tiles: &Tiles) -> bool {
        tiles.distance == 0
    }
}

impl Weighted for Fifteen {
    type Cost = u32;

    #[inline]
    fn cost(&self, _: &Tiles, _: &u8) -> u32 {
        1
    }
}

impl Heuristic for Fifteen {
    #[inline]
    fn estimate(&self, tiles: &Tiles) -> u32 {
        tiles.distance.into()
    }
}
