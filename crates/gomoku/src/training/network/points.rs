//! The points and the lines of one position in floating point, forward and backward.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::examples::Example;
use super::math::{Half, Math, Units};
use crate::tuned::network::layout::{self, KINDS, MESSAGE, POINT, THRESHOLD};
use crate::tuned::network::{LANES, LINE_CAP, ONE, POOL_DIVISOR};

const CAP: f32 = LINE_CAP as f32 / ONE as f32;
const POOL_SHARE: f32 = 1.0 / POOL_DIVISOR as f32;

/// The numbers of a window, by side and by kind.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [[Half; KINDS]; 2]);

/// What one side makes of a point.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Point {
    activation: Half,
    messages: [Half; 4],
}

/// What one side makes of a line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line {
    /// Of its messages, and capped.
    sum: Half,
    /// The sum of the messages of the candidates, each times the slope by its logit.
    chosen: Half,
    /// The slope of the loss by the sum.
    slope: Half,
}

/// One side's view of a position.
#[derive(Default)]
pub(super) struct View {
    points: Vec<Point>,
    /// By number, and an empty one after the last.
    lines: Vec<Line>,
}

impl View {
    /// Works out the view of `side`. Gives its inputs of the first layer: activations and products.
    #[inline(always)]
    pub(super) fn forward<S: Simd>(
        &mut self,
        math: Math<S>,
        parameters: &[f32],
        rows: &[Row],
        example: &Example,
        side: usize,
    ) -> [Half; 2] {
        self.points.clear();
        self.lines.clear();
        self.lines.resize(example.lines + 1, Line::default());
        let (biases, mut pool) = (layout::BIASES.of(parameters), math.splat(0.0));
        for point in &example.points {
            let (mut sum, mut message) = (math.load(&biases[POINT]), math.load(&biases[MESSAGE]));
            for row in point.rows {
                let row = &rows[usize::from(row)].0[side];
                sum += math.load(&row[POINT]);
                message += math.load(&row[MESSAGE]);
            }
            let (activation, mut messages) = (sum.max(0.0).min(1.0), [[0.0; LANES]; 4]);
            pool += activation;
            for ((kept, row), line) in messages.iter_mut().zip(point.rows).zip(point.lines) {
                let threshold = math.load(&rows[usize::from(row)].0[side][THRESHOLD]);
                let message = (message - threshold).max(0.0);
                message.store_array(kept);
                math.add(&mut self.lines[usize::from(line)].sum, message);
            }
            self.points.push(Point { activation: activation.to_array(), messages });
        }
        self.lines[0] = Line::default();
        let [mut along, mut across, mut previous] = [math.splat(0.0); 3];
        for line in &mut self.lines {
            let sum = math.load(&line.sum).min(CAP);
            sum.store_array(&mut line.sum);
            along += sum * ring::<S, 2>(sum);
            across += sum * previous;
            previous = sum;
        }
        let (even, odd) = along.deinterleave(across);
        [(pool * POOL_SHARE).to_array(), ((even + odd) * POOL_SHARE).to_array()]
    }

    /// Adds its share to the logit of each candidate, by the `policy` of activations and of messages.
    #[inline(always)]
    pub(super) fn add_logits<S: Simd>(
        &self,
        math: Math<S>,
        example: &Example,
        policy: [f32x16<S>; 2],
        logits: &mut [f32],
    ) {
        for ((logit, point), place) in logits.iter_mut().zip(&self.points).zip(&example.points) {
            let mut products = math.splat(0.0);
            for (message, line) in point.messages.iter().zip(place.lines) {
                let sum = math.load(&self.lines[usize::from(line)].sum);
                products += math.load(message) * ring::<S, 2>(sum);
            }
            *logit += Math::total(math.load(&point.activation) * policy[0] + products * policy[1]);
        }
    }

    /// The slopes by the policy of activations and of messages, from those by the logits.
    #[inline(always)]
    pub(super) fn policy_slopes<S: Simd>(
        &mut self,
        math: Math<S>,
        example: &Example,
        logit_slopes: &[f32],
    ) -> [Half; 2] {
        let [mut of_points, mut of_messages] = [math.splat(0.0); 2];
        for ((&slope, point), place) in logit_slopes.iter().zip(&self.points).zip(&example.points) {
            of_points += math.load(&point.activation) * slope;
            for (message, line) in point.messages.iter().zip(place.lines) {
                math.add(&mut self.lines[usize::from(line)].chosen, math.load(message) * slope);
            }
        }
        for line in &self.lines {
            of_messages += math.load(&line.chosen) * ring::<S, 2>(math.load(&line.sum));
        }
        [of_points.to_array(), of_messages.to_array()]
    }

    /// Hands the slopes that come `from` the layers on to the rows of `side`, and gives those of the
    /// biases.
    #[inline(always)]
    pub(super) fn backward<S: Simd>(
        &mut self,
        math: Math<S>,
        example: &Example,
        from: &Slopes<'_>,
        row_slopes: &mut [Row],
        side: usize,
    ) -> [f32x16<S>; 2] {
        let zero = math.splat(0.0);
        let policy = [math.side(&from.policy[0], side), math.side(&from.policy[1], side)];
        let of_pool = math.side(&from.inputs[0], side) * POOL_SHARE;
        let of_products = math.side(&from.inputs[1], side) * POOL_SHARE;
        let (along, across) = of_products.interleave(of_products);
        for at in 1..example.lines {
            let beside = math.load(&self.lines[at - 1].sum) + math.load(&self.lines[at + 1].sum);
            let line = &mut self.lines[at];
            let sum = math.load(&line.sum);
            let as_partner = sum * along + math.load(&line.chosen) * policy[1];
            let slope = ring::<S, 2>(sum) * along + ring::<S, 6>(as_partner) + beside * across;
            sum.simd_lt(CAP).select(slope, zero).store_array(&mut line.slope);
        }
        let mut bias_slopes = [zero; 2];
        for (at, (point, place)) in self.points.iter().zip(&example.points).enumerate() {
            let by_logit = from.logits.get(at).copied().unwrap_or(0.0);
            let activation = math.load(&point.activation);
            let is_free = activation.simd_gt(0.0) & activation.simd_lt(1.0);
            let (of_point, mut of_message) =
                (is_free.select(of_pool + policy[0] * by_logit, zero), zero);
            for ((message, row), line) in point.messages.iter().zip(place.rows).zip(place.lines) {
                let line = &self.lines[usize::from(line)];
                let direct = ring::<S, 2>(math.load(&line.sum)) * (policy[1] * by_logit);
                let slope = math.load(&line.slope) + direct;
                let slope = math.load(message).simd_gt(0.0).select(slope, zero);
                math.add(&mut row_slopes[usize::from(row)].0[side][THRESHOLD], -slope);
                of_message += slope;
            }
            for row in place.rows {
                let row = &mut row_slopes[usize::from(row)].0[side];
                math.add(&mut row[POINT], of_point);
                math.add(&mut row[MESSAGE], of_message);
            }
            bias_slopes = [bias_slopes[POINT] + of_point, bias_slopes[MESSAGE] + of_message];
        }
        bias_slopes
    }
}

/// What the layers hand back to the points.
pub(super) struct Slopes<'a> {
    /// The slopes by the pooled activations, and by the products.
    pub(super) inputs: &'a [Units],
    /// The slope by each candidate's logit, and the weights that gave it.
    pub(super) logits: &'a [f32],
    pub(super) policy: &'a [Units; 2],
}

/// Each lane takes the number of the one `BY` further on, in a ring of eight.
#[inline(always)]
fn ring<S: Simd, const BY: usize>(vector: f32x16<S>) -> f32x16<S> {
    let (low, high) = vector.split();
    low.slide::<BY>(low).combine(high.slide::<BY>(high))
}
