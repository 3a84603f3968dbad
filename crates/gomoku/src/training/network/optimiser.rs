//! One step down the slopes: Adam with decaying weights, and Muon for the layers.
//!
//! The inputs of a layer rise and fall together, so plain steps move nearly all of its units the same
//! way. Muon makes the step of a matrix orthogonal, which gives the rare directions their share.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::math::{Math, Units};
use crate::tuned::network::{PARAMETER_BITS, WIDTH, layout};

/// The share of a step by which every parameter is drawn back to zero.
const DECAY: f32 = 0.1;
/// The root mean square of an orthogonal step, where Adam's is at most about one.
const MUON_SIZE: f32 = 0.5;
pub(super) const STEPS_IN_ONE: f32 = (1 << PARAMETER_BITS) as f32;
/// The largest parameter that a file can hold.
const MAX: f32 = i16::MAX as f32 / STEPS_IN_ONE;

/// The parameters, the running mean of their slopes, and that of the squares.
pub(super) type State = [Vec<f32>; 3];

/// Takes the step of that `number`, counted from 0, at this `rate`.
pub(super) fn step(state: &mut State, mut slopes: Vec<f32>, number: usize, rate: f32) {
    let [parameters, means, squares] = state;
    let unbiased = (1.0 - 0.999_f32.powf(number as f32 + 1.0)).sqrt();
    for ((slope, mean), square) in slopes.iter_mut().zip(means).zip(squares) {
        // The nudge keeps the averages of an unused part from becoming subnormal.
        *slope += 1e-12;
        *mean += 0.1 * (*slope - *mean);
        *square += 0.001 * (*slope * *slope - *square);
        *slope = unbiased * *mean / (square.sqrt() + 1e-2);
    }
    for matrix in [layout::FIRST, layout::SECOND].into_iter().chain(layout::POLICY) {
        dispatch!(Level::new(), simd => orthogonalise(Math(simd), matrix.of_mut(&mut slopes)));
    }
    for (parameter, change) in parameters.iter_mut().zip(slopes) {
        *parameter = (*parameter - rate * (change + DECAY * *parameter)).clamp(-MAX, MAX);
    }
    parameters[layout::BIASES.range()].iter_mut().for_each(|bias| *bias = bias.min(0.0));
}

/// Brings all singular values near to one size, by the Newton–Schulz iteration. A matrix that is
/// next to nothing stays so.
#[inline(always)]
fn orthogonalise<S: Simd>(math: Math<S>, matrix: &mut [Units]) {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let numbers = matrix.as_flattened_mut();
    let norm = numbers.iter().map(|number| number * number).sum::<f32>().sqrt();
    if norm < 1e-4 {
        return;
    }
    for number in numbers {
        *number /= norm;
    }
    for _ in 0..5 {
        let mut gram = [[0.0; WIDTH]; WIDTH];
        for row in &*matrix {
            for (sum, &number) in gram.iter_mut().zip(row) {
                math.add_scaled(sum, row, number);
            }
        }
        let mut polynomial = [[0.0; WIDTH]; WIDTH];
        for (at, (sum, row)) in polynomial.iter_mut().zip(&gram).enumerate() {
            sum[at] = COEFFICIENTS[0];
            math.add_scaled(sum, row, COEFFICIENTS[1]);
            math.add_scaled(sum, &math.layer([0.0; WIDTH], row, &gram), COEFFICIENTS[2]);
        }
        for row in &mut *matrix {
            *row = math.layer([0.0; WIDTH], row, &polynomial);
        }
    }
    let size = MUON_SIZE * (matrix.len() as f32).sqrt();
    matrix.as_flattened_mut().iter_mut().for_each(|number| *number *= size);
}

#[cfg(test)]
mod tests {
    use search_core::Random;

    use super::*;

    #[test]
    fn a_lopsided_step_becomes_nearly_orthogonal() {
        let mut random = Random::new(1, 0);
        let mut matrix = [[0.0; WIDTH]; 80].map(|row| row.map(|_| random.fraction() as f32));
        dispatch!(Level::new(), simd => orthogonalise(Math(simd), &mut matrix));
        for (one, other) in (0..WIDTH).flat_map(|one| (0..WIDTH).map(move |other| (one, other))) {
            let mean = matrix.iter().map(|row| row[one] * row[other]).sum::<f32>() / 80.0;
            let error = mean / MUON_SIZE.powi(2) - f32::from(one == other);
            assert!(error.abs() < 0.45, "columns {one} and {other}: {error}");
        }
    }
}
