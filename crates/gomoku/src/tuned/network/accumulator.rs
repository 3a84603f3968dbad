//! The sums over the empty points, which follow the board move by move.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::layout::{MESSAGE, POINT, THRESHOLD};
use super::lines::{self, MAX_LINES};
use super::rows::{Lanes, Rows};
use super::{LANES, ONE};
use crate::tuned::{Board, Cell};

#[derive(Clone)]
pub(super) struct Accumulator {
    /// The sum of the messages to each line. It may wrap, which is the same in any order.
    pub(super) lines: [Lanes; MAX_LINES],
    /// The sum of the activations, for each colour.
    pub(super) pool: [[i32; LANES]; 2],
}

impl Default for Accumulator {
    fn default() -> Self {
        Self { lines: [Lanes::default(); MAX_LINES], pool: Default::default() }
    }
}

/// The lines of a board.
pub(super) struct Geometry {
    pub(super) count: usize,
    /// A byte for each of a cell's four.
    through: Box<[u32; Cell::COUNT]>,
}

impl Geometry {
    pub(super) fn new(board: &Board) -> Self {
        let mut through = Box::new([0; Cell::COUNT]);
        for cell in board.empty().iter() {
            through[cell.index()] = u32::from_le_bytes(lines::through(cell.into(), board.size()));
        }
        Self { count: lines::count(board.size()), through }
    }

    /// The lines through an empty cell, beginning with that of direction `first`.
    #[inline(always)]
    pub(super) fn through(&self, cell: Cell, first: u32) -> [usize; 4] {
        let lines = self.through[cell.index()].rotate_right(8 * first) as usize;
        let line = |place: usize| (lines >> (8 * place)) % MAX_LINES;
        [line(0), line(1), line(2), line(3)]
    }
}

/// The arithmetic of points, with one set of instructions.
#[derive(Clone, Copy)]
pub(super) struct Points<'a, S: Simd> {
    simd: S,
    windows: &'a [[Lanes; 3]],
    biases: [i16x32<S>; 2],
    pub(super) geometry: &'a Geometry,
}

impl<'a, S: Simd> Points<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, rows: &'a Rows, geometry: &'a Geometry) -> Self {
        let biases = [rows.biases[POINT].load(simd), rows.biases[MESSAGE].load(simd)];
        Self { simd, windows: &rows.windows, biases, geometry }
    }

    /// Adds every empty point of the board.
    #[inline(always)]
    pub(super) fn fill(&self, sums: &mut Accumulator, board: &Board) {
        for cell in board.empty().iter() {
            let (activation, messages) = self.point(board.windows(cell));
            sums.pool = self.pooled(&sums.pool, activation);
            for (line, message) in self.geometry.through(cell, 0).into_iter().zip(messages) {
                self.add(&mut sums.lines[line], message);
            }
        }
    }

    /// Sets `after` to the sums that follow from `before` by the move at `ply`.
    #[inline(always)]
    pub(super) fn step(
        &self,
        before: &Accumulator,
        after: &mut Accumulator,
        board: &Board,
        ply: usize,
    ) {
        let count = self.geometry.count;
        after.lines[..count].copy_from_slice(&before.lines[..count]);
        let Some((played, others)) = board.changes_at(ply).split_first() else {
            after.pool = before.pool;
            return;
        };
        let (activation, messages) = self.point(played.windows());
        for (line, message) in self.geometry.through(played.cell, 0).into_iter().zip(messages) {
            self.add(&mut after.lines[line], -message);
        }
        // A move touches at most 41 points, so this fits 16 bits.
        let mut change = -activation;
        for other in others {
            let ([a, b, c], old, new) = other.kept_old_and_new();
            let (kept, old, new) =
                ([self.row(a), self.row(b), self.row(c)], self.row(old), self.row(new));
            let rest = self.plus(self.plus(self.plus(self.biases, kept[0]), kept[1]), kept[2]);
            let (was, is) = (self.plus(rest, old), self.plus(rest, new));
            change += self.clip(is[POINT]) - self.clip(was[POINT]);
            let (was, is) = (was[MESSAGE], is[MESSAGE]);
            let [own, crossing @ ..] = self.geometry.through(other.cell, other.line.into());
            self.add(&mut after.lines[own], self.message(is, new) - self.message(was, old));
            for (line, row) in crossing.into_iter().zip(kept) {
                let threshold = row[THRESHOLD].load(self.simd);
                self.add(&mut after.lines[line], is.max(threshold) - was.max(threshold));
            }
        }
        after.pool = self.pooled(&before.pool, change);
    }

    /// The activation and the messages of a point with these windows.
    #[inline(always)]
    pub(super) fn point(&self, [a, b, c, d]: [u16; 4]) -> (i16x32<S>, [i16x32<S>; 4]) {
        let [a, b, c, d] = [self.row(a), self.row(b), self.row(c), self.row(d)];
        let [point, sum] = self.plus(self.plus(self.plus(self.plus(self.biases, a), b), c), d);
        let messages = [
            self.message(sum, a),
            self.message(sum, b),
            self.message(sum, c),
            self.message(sum, d),
        ];
        (self.clip(point), messages)
    }

    #[inline(always)]
    fn row(&self, window: u16) -> &'a [Lanes; 3] {
        &self.windows[usize::from(window)]
    }

    #[inline(always)]
    fn plus(&self, sums: [i16x32<S>; 2], row: &[Lanes; 3]) -> [i16x32<S>; 2] {
        [sums[POINT] + row[POINT].load(self.simd), sums[MESSAGE] + row[MESSAGE].load(self.simd)]
    }

    #[inline(always)]
    fn message(&self, sum: i16x32<S>, row: &[Lanes; 3]) -> i16x32<S> {
        let threshold = row[THRESHOLD].load(self.simd);
        sum.max(threshold) - threshold
    }

    #[inline(always)]
    fn clip(&self, sum: i16x32<S>) -> i16x32<S> {
        sum.max(i16x32::splat(self.simd, 0)).min(i16x32::splat(self.simd, ONE))
    }

    #[inline(always)]
    fn add(&self, line: &mut Lanes, message: i16x32<S>) {
        line.store(line.load(self.simd) + message);
    }

    #[inline(always)]
    fn pooled(&self, pool: &[[i32; LANES]; 2], change: i16x32<S>) -> [[i32; LANES]; 2] {
        let (black, white) = change.widen();
        [
            (black + i32x16::load_array_ref(self.simd, &pool[0])).to_array(),
            (white + i32x16::load_array_ref(self.simd, &pool[1])).to_array(),
        ]
    }
}
