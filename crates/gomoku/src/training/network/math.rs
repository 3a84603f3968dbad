//! Arithmetic on vectors of floats.
//!
//! Every sum is taken in the same order with any set of instructions, so training gives the same
//! network with each.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::tuned::network::{LANES, WIDTH};

/// The numbers of one colour.
pub(super) type Half = [f32; LANES];
/// Those of both colours, or the units of a layer.
pub(super) type Units = [f32; WIDTH];

#[derive(Clone, Copy)]
pub(super) struct Math<S>(pub(super) S);

impl<S: Simd> Math<S> {
    #[inline(always)]
    pub(super) fn splat(self, number: f32) -> f32x16<S> {
        f32x16::splat(self.0, number)
    }

    #[inline(always)]
    pub(super) fn load(self, half: &Half) -> f32x16<S> {
        f32x16::load_array_ref(self.0, half)
    }

    /// One half of `units`.
    #[inline(always)]
    pub(super) fn side(self, units: &Units, side: usize) -> f32x16<S> {
        self.load(&units.as_chunks().0[side])
    }

    #[inline(always)]
    pub(super) fn add(self, sum: &mut Half, term: f32x16<S>) {
        (self.load(sum) + term).store_array(sum);
    }

    #[inline(always)]
    pub(super) fn add_scaled(self, sum: &mut Units, term: &Units, factor: f32) {
        for (side, sum) in sum.as_chunks_mut().0.iter_mut().enumerate() {
            self.add(sum, self.side(term, side) * factor);
        }
    }

    #[inline(always)]
    pub(super) fn total(vector: f32x16<S>) -> f32 {
        let (low, high) = vector.split();
        let (low, high) = (low + high).split();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }

    #[inline(always)]
    pub(super) fn dot(self, one: &Units, other: &Units) -> f32 {
        Self::total(
            self.side(one, 0) * self.side(other, 0) + self.side(one, 1) * self.side(other, 1),
        )
    }

    /// The `bias`, and each of `inputs` times its row of `weights`.
    #[inline(always)]
    pub(super) fn layer(self, mut bias: Units, inputs: &[f32], weights: &[Units]) -> Units {
        for (row, &input) in weights.iter().zip(inputs) {
            self.add_scaled(&mut bias, row, input);
        }
        bias
    }

    /// Hands the `slopes` of a [`layer`](Self::layer) on to its inputs and to its weights.
    #[inline(always)]
    pub(super) fn layer_back(
        self,
        slopes: &Units,
        (inputs, input_slopes): (&[f32], &mut [f32]),
        (weights, weight_slopes): (&[Units], &mut [Units]),
    ) {
        for (at, (&input, row)) in inputs.iter().zip(weights).enumerate() {
            input_slopes[at] += self.dot(slopes, row);
            self.add_scaled(&mut weight_slopes[at], slopes, input);
        }
    }
}
