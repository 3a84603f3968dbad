//! From the sums over the board to the hidden units, and from those to the weights of the priority.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::accumulator::Accumulator;
use super::rows::{Lanes, Pair, Rows};
use super::{LINE_CAP, PARAMETER_BITS, POOL_DIVISOR, UNIT_BITS, WIDTH, features};
use crate::Colour;
use crate::tuned::Board;

/// The weights of the priority are in steps of 2 to the power of minus this.
pub(super) const POLICY_BITS: u32 = 10;
/// The weight of a message is a line's sum times a weight of the position. So that the product fits
/// 16 bits, the sum is cut to steps of 2 to the power of minus this, and the weight to what is left.
pub(super) const COARSE_BITS: u32 = 5;
pub(super) const MAX_COARSE_WEIGHT: i16 = i16::MAX / (LINE_CAP >> (UNIT_BITS - COARSE_BITS));

/// The arithmetic of the layers, with one set of instructions.
#[derive(Clone, Copy)]
pub(super) struct Head<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) rows: &'a Rows,
}

impl<S: Simd> Head<'_, S> {
    /// The hidden units for the sums of a board that has `count` lines.
    #[inline(always)]
    pub(super) fn hidden(&self, sums: &Accumulator, count: usize, board: &Board) -> i16x32<S> {
        const POOL_BITS: u32 = POOL_DIVISOR.ilog2();
        let (simd, own) = (self.simd, board.to_move());
        let black = i32x16::load_array_ref(simd, &sums.pool[0]) >> POOL_BITS;
        let white = i32x16::load_array_ref(simd, &sums.pool[1]) >> POOL_BITS;
        let points = Self::mover_first(black.saturating_narrow(white), own);

        let (zero, none) = (i16x32::splat(simd, 0), i32x16::splat(simd, 0));
        let (mut along, mut across, mut previous) = (none, none, zero);
        for line in &sums.lines[1..count] {
            let line = self.capped(line);
            along += line.pairwise_dot_product(Self::partners(line));
            across += line.pairwise_dot_product(previous);
            previous = line;
        }
        let along = (along >> (UNIT_BITS + POOL_BITS)).split();
        let across = (across >> (UNIT_BITS + POOL_BITS)).split();
        let products = along.0.combine(across.0).saturating_narrow(along.1.combine(across.1));

        let mut context = [0; WIDTH];
        context[..features::CONTEXT].copy_from_slice(&features::context(board));
        let weights = &self.rows.first;
        let first = self.layer([none; 2], points, weights);
        let first = self.layer(first, Self::mover_first(products, own), &weights[WIDTH / 2..]);
        let first = self.layer(first, i16x32::load_array(simd, context), &weights[WIDTH..]);
        let first = Self::narrowed(first, PARAMETER_BITS).max(zero);
        let second = self.layer(self.bias(&self.rows.second_bias), first, &self.rows.second);
        first.saturating_add(Self::narrowed(second, PARAMETER_BITS).max(zero))
    }

    /// The weights in a point's priority of its activation, and of its message to each of `lines`.
    /// Those are written to `weights`.
    #[inline(always)]
    pub(super) fn policy(
        &self,
        hidden: i16x32<S>,
        own: Colour,
        lines: &[Lanes],
        weights: &mut [Lanes],
    ) -> i16x32<S> {
        const SUM_SHIFT: u32 = UNIT_BITS - COARSE_BITS;
        let factors = self.policy_layer(1, hidden, own, POLICY_BITS - COARSE_BITS);
        let factors = factors.max(-MAX_COARSE_WEIGHT).min(MAX_COARSE_WEIGHT);
        for (weights, line) in weights.iter_mut().zip(lines) {
            let coarse = (Self::partners(self.capped(line)) + (1 << (SUM_SHIFT - 1))) >> SUM_SHIFT;
            weights.store(coarse * factors);
        }
        self.policy_layer(0, hidden, own, POLICY_BITS)
    }

    /// Rounded to steps of 2 to the power of minus `bits`.
    #[inline(always)]
    fn policy_layer(&self, kind: usize, hidden: i16x32<S>, own: Colour, bits: u32) -> i16x32<S> {
        let shift = UNIT_BITS + PARAMETER_BITS - bits;
        let bias = self.bias(&self.rows.policy_bias[kind]);
        let [low, high] = self.layer(bias, hidden, &self.rows.policy[kind]);
        let half = 1 << (shift - 1);
        Self::mover_first(Self::narrowed([low + half, high + half], shift), own)
    }

    /// Adds to `sums` each pair of `inputs` times its `weights`.
    #[inline(always)]
    fn layer(
        &self,
        mut sums: [i32x16<S>; 2],
        inputs: i16x32<S>,
        weights: &[Pair],
    ) -> [i32x16<S>; 2] {
        let pairs = inputs.bitcast::<i32x16<S>>().to_array();
        for (&pair, [low, high]) in pairs.iter().zip(weights) {
            let pair: i16x32<S> = i32x16::splat(self.simd, pair).bitcast();
            sums[0] += pair.pairwise_dot_product(low.load(self.simd));
            sums[1] += pair.pairwise_dot_product(high.load(self.simd));
        }
        sums
    }

    #[inline(always)]
    fn bias(&self, bias: &Lanes) -> [i32x16<S>; 2] {
        let (low, high) = bias.load(self.simd).widen();
        [low << UNIT_BITS, high << UNIT_BITS]
    }

    #[inline(always)]
    fn narrowed([low, high]: [i32x16<S>; 2], shift: u32) -> i16x32<S> {
        (low >> shift).saturating_narrow(high >> shift)
    }

    #[inline(always)]
    fn capped(&self, line: &Lanes) -> i16x32<S> {
        line.load(self.simd).min(i16x32::splat(self.simd, LINE_CAP))
    }

    /// A lane is multiplied by the next but one, in a ring of eight.
    #[inline(always)]
    fn partners(line: i16x32<S>) -> i16x32<S> {
        line.slide_within_blocks::<2>(line)
    }

    /// Turns the halves of black and white into those of `own` and its opponent, or back.
    #[inline(always)]
    fn mover_first(vector: i16x32<S>, own: Colour) -> i16x32<S> {
        let (first, second) = vector.split();
        if own == Colour::Black { vector } else { second.combine(first) }
    }
}
