//! Where each kind of parameter lies among all of them.
//!
//! Wherever there are numbers for both colours, those of the side to move come first.

use std::ops::Range;

use super::{LANES, WIDTH, features};

/// The three kinds of number in a row. The first two are summed over a point's four rows, and the
/// third is what the second must exceed in the message to the row's own line.
pub(crate) const POINT: usize = 0;
pub(crate) const MESSAGE: usize = 1;
pub(crate) const THRESHOLD: usize = 2;
pub(crate) const KINDS: usize = 3;

/// The inputs of the first layer: the activations, the products, and the context.
pub(crate) const INPUTS: usize = 2 * WIDTH + features::CONTEXT;

/// For each part and each kind, what it adds to a row.
pub(crate) const PARTS: Matrix<LANES> = Matrix { start: 0, rows: features::PARTS * KINDS };
/// The biases of the first two kinds. They count only below zero, so that a point with no stone in
/// sight adds nothing, however large the board is.
pub(crate) const BIASES: Matrix<LANES> = PARTS.then(2);
/// What each input adds to the first layer.
pub(crate) const FIRST: Matrix<WIDTH> = BIASES.then(INPUTS);
/// What each unit of that adds to the second. The hidden units are the sum of both layers.
pub(crate) const SECOND: Matrix<WIDTH> = FIRST.then(WIDTH);
pub(crate) const SECOND_BIAS: Matrix<WIDTH> = SECOND.then(1);
/// The weights of the hidden units in the value, in its rise and in its fall.
pub(crate) const OUTPUTS: Matrix<WIDTH> = SECOND_BIAS.then(3);
/// The weights of a point's activation in its priority, and those of its messages.
pub(crate) const POLICY_BIAS: Matrix<WIDTH> = OUTPUTS.then(2);
/// What each hidden unit adds to the one, and what to the other.
pub(crate) const POLICY: [Matrix<WIDTH>; 2] =
    [POLICY_BIAS.then(WIDTH), POLICY_BIAS.then::<WIDTH>(WIDTH).then(WIDTH)];
pub(crate) const COUNT: usize = POLICY[1].range().end;

/// Consecutive parameters, in rows of `N`.
#[derive(Clone, Copy)]
pub(crate) struct Matrix<const N: usize> {
    start: usize,
    rows: usize,
}

impl<const N: usize> Matrix<N> {
    const fn then<const M: usize>(self, rows: usize) -> Matrix<M> {
        Matrix { start: self.range().end, rows }
    }

    pub(crate) const fn range(self) -> Range<usize> {
        self.start..self.start + self.rows * N
    }

    #[inline(always)]
    pub(crate) fn of<T>(self, parameters: &[T]) -> &[[T; N]] {
        parameters[self.range()].as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn of_mut<T>(self, parameters: &mut [T]) -> &mut [[T; N]] {
        parameters[self.range()].as_chunks_mut().0
    }
}
