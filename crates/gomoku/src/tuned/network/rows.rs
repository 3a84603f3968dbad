//! A network's parameters, arranged for the search under one rule.

use std::array::from_fn;

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::features::{self, Parts};
use super::layout::{self, INPUTS, KINDS};
use super::{LANES, PARAMETER_BITS, UNIT_BITS, WIDTH};
use crate::Rule;

/// One vector. Where it is for both colours, black has its first half.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [i16; WIDTH]);

impl Lanes {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, vector: i16x32<S>) {
        vector.store_array(&mut self.0);
    }
}

/// The weights of two inputs in turns, as a pairwise dot product wants them, for each half of a layer.
pub(super) type Pair = [Lanes; 2];

/// No number of a row is larger, so that five of them and a bias cannot overflow.
const MAX: i32 = 5400;

pub(super) struct Rows {
    /// By the number of a window, and by kind.
    pub(super) windows: Vec<[Lanes; KINDS]>,
    pub(super) biases: [Lanes; 2],
    pub(super) first: [Pair; INPUTS / 2],
    pub(super) second: [Pair; WIDTH / 2],
    pub(super) second_bias: Lanes,
    pub(super) outputs: [Lanes; 3],
    pub(super) policy: [[Pair; WIDTH / 2]; 2],
    pub(super) policy_bias: [Lanes; 2],
}

impl Rows {
    pub(super) fn new(parameters: &[i16], rule: Rule) -> Self {
        let both = |halves: [[i16; LANES]; 2]| Lanes(from_fn(|at| halves[at / LANES][at % LANES]));
        let row = |parts: Option<[Parts; 2]>| {
            parts.map_or([Lanes::default(); KINDS], |parts| {
                from_fn(|kind| both(parts.map(|parts| row(parameters, &parts, kind))))
            })
        };
        Self {
            windows: features::windows(rule).map(row).collect(),
            biases: from_fn(|kind| both([bias(parameters, kind); 2])),
            first: pairs(layout::FIRST.of(parameters)),
            second: pairs(layout::SECOND.of(parameters)),
            second_bias: Lanes(layout::SECOND_BIAS.of(parameters)[0]),
            outputs: from_fn(|output| Lanes(layout::OUTPUTS.of(parameters)[output])),
            policy: layout::POLICY.map(|matrix| pairs(matrix.of(parameters))),
            policy_bias: from_fn(|kind| Lanes(layout::POLICY_BIAS.of(parameters)[kind])),
        }
    }
}

fn pairs<const N: usize>(weights: &[[i16; WIDTH]]) -> [Pair; N] {
    from_fn(|pair| {
        [0, WIDTH / 2].map(|first| Lanes(from_fn(|at| weights[2 * pair + at % 2][first + at / 2])))
    })
}

/// One kind of number of a window's row, for one colour.
pub(super) fn row(parameters: &[i16], parts: &Parts, kind: usize) -> [i16; LANES] {
    sum(parts.iter().map(|&part| &layout::PARTS.of(parameters)[KINDS * usize::from(part) + kind]))
}

pub(super) fn bias(parameters: &[i16], kind: usize) -> [i16; LANES] {
    sum([&layout::BIASES.of(parameters)[kind]].into_iter()).map(|bias| bias.min(0))
}

/// Rounded to the steps of an activation.
fn sum<'a>(terms: impl Iterator<Item = &'a [i16; LANES]>) -> [i16; LANES] {
    const SHIFT: u32 = PARAMETER_BITS - UNIT_BITS;
    let mut sums = [1 << (SHIFT - 1); LANES];
    for term in terms {
        for (sum, &number) in sums.iter_mut().zip(term) {
            *sum += i32::from(number);
        }
    }
    sums.map(|sum| (sum >> SHIFT).clamp(-MAX, MAX) as i16)
}
