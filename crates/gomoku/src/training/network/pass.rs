//! A batch of positions through the network in floating point, forward and backward.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::VALUE_SHARE;
use super::examples::Example;
use super::math::{Math, Units};
use super::points::{Row, Slopes, View};
use crate::training::self_play::sigmoid;
use crate::tuned::network::WIDTH;
use crate::tuned::network::features::Parts;
use crate::tuned::network::layout::{self, INPUTS, KINDS};
use crate::tuned::weights::PRIORITY_SCALE;

/// A search that ends further from the value than this logit counts as no further.
const MAX_SURPRISE: f32 = 2.0;

/// Room for the numbers of one batch.
#[derive(Default)]
pub(super) struct Pass {
    rows: Vec<Row>,
    row_slopes: Vec<Row>,
    /// Of one example, for the side to move and for its opponent.
    views: [View; 2],
    logits: Vec<f32>,
}

impl Pass {
    /// The sums of the cross-entropy of the value, of that of the move, and of half the squared errors
    /// of rise and fall. Adds the slope of the whole loss by each parameter to `slopes`.
    pub(super) fn run(
        &mut self,
        parameters: &[f32],
        parts: &[[Parts; 2]],
        batch: &[&Example],
        slopes: &mut [f32],
    ) -> [f64; 3] {
        self.rows.resize(parts.len() + 1, Row::default());
        self.row_slopes.resize(parts.len() + 1, Row::default());
        let mut is_used = vec![false; self.rows.len()];
        for row in batch.iter().flat_map(|example| &example.points).flat_map(|point| point.rows) {
            is_used[usize::from(row)] = true;
        }
        let used = (1..).zip(parts).filter(|&(row, _)| is_used[row]);
        let mut losses = [0.0; 3];
        dispatch!(Level::new(), simd => {
            let (math, terms) = (Math(simd), layout::PARTS.of(parameters));
            for (row, parts) in used.clone() {
                for (sums, parts) in self.rows[row].0.iter_mut().zip(parts) {
                    for (kind, kept) in sums.iter_mut().enumerate() {
                        let mut sum = math.splat(0.0);
                        for &part in parts {
                            sum += math.load(&terms[KINDS * usize::from(part) + kind]);
                        }
                        sum.store_array(kept);
                    }
                }
            }
            for example in batch {
                let terms = self.learn(math, parameters, example, slopes);
                losses = std::array::from_fn(|kind| losses[kind] + f64::from(terms[kind]));
            }
            let part_slopes = layout::PARTS.of_mut(slopes);
            for (row, parts) in used {
                for (sums, parts) in std::mem::take(&mut self.row_slopes[row]).0.iter().zip(parts) {
                    for &part in parts {
                        for (slope, sum) in part_slopes[KINDS * usize::from(part)..].iter_mut().zip(sums) {
                            math.add(slope, math.load(sum));
                        }
                    }
                }
            }
        });
        losses
    }

    #[inline(always)]
    fn learn<S: Simd>(
        &mut self,
        math: Math<S>,
        parameters: &[f32],
        example: &Example,
        slopes: &mut [f32],
    ) -> [f32; 3] {
        let mut inputs = [0.0; INPUTS];
        let halves = inputs.as_chunks_mut().0;
        for (side, view) in self.views.iter_mut().enumerate() {
            [halves[side], halves[2 + side]] =
                view.forward(math, parameters, &self.rows, example, side);
        }
        halves[4] = example.context;
        let rectified = |sums: Units| sums.map(|sum| sum.max(0.0));
        let first = rectified(math.layer([0.0; WIDTH], &inputs, layout::FIRST.of(parameters)));
        let bias = layout::SECOND_BIAS.of(parameters)[0];
        let second = rectified(math.layer(bias, &first, layout::SECOND.of(parameters)));
        let (mut hidden, mut hidden_slopes) = (first, [0.0; WIDTH]);
        math.add_scaled(&mut hidden, &second, 1.0);

        let weights = layout::OUTPUTS.of(parameters);
        let [value, rise, fall] = [
            math.dot(&hidden, &weights[0]),
            math.dot(&hidden, &weights[1]),
            math.dot(&hidden, &weights[2]),
        ];
        let (target, value) = (example.target, example.value + value);
        let chance = sigmoid(value).clamp(1e-6, 1.0 - 1e-6);
        let value_loss = -(target * chance.ln() + (1.0 - target) * (1.0 - chance).ln());
        // This is a target, so the value is not moved to make it easier to foresee.
        let surprise = (example.score - value).clamp(-MAX_SURPRISE, MAX_SURPRISE);
        let (rise, fall) = (rise - surprise.max(0.0), fall - (-surprise).max(0.0));
        for (output, slope) in [VALUE_SHARE * (chance - target), rise, fall].into_iter().enumerate()
        {
            math.add_scaled(&mut layout::OUTPUTS.of_mut(slopes)[output], &hidden, slope);
            math.add_scaled(&mut hidden_slopes, &weights[output], slope);
        }

        let biases = layout::POLICY_BIAS.of(parameters);
        let mut policy = [biases[0], biases[1]];
        for (policy, matrix) in policy.iter_mut().zip(layout::POLICY) {
            *policy = math.layer(*policy, &hidden, matrix.of(parameters));
        }
        let (move_loss, policy_slopes) = self.choose(math, &policy, example);
        for (kind, (slope, matrix)) in policy_slopes.iter().zip(layout::POLICY).enumerate() {
            math.add_scaled(&mut layout::POLICY_BIAS.of_mut(slopes)[kind], slope, 1.0);
            let weights = (matrix.of(parameters), matrix.of_mut(slopes));
            math.layer_back(slope, (&hidden, &mut hidden_slopes), weights);
        }

        let where_active = |units: &Units, slopes: &Units| -> Units {
            std::array::from_fn(|unit| if units[unit] > 0.0 { slopes[unit] } else { 0.0 })
        };
        let (slope, mut input_slopes) = (where_active(&second, &hidden_slopes), [0.0; INPUTS]);
        math.add_scaled(&mut layout::SECOND_BIAS.of_mut(slopes)[0], &slope, 1.0);
        let weights = (layout::SECOND.of(parameters), layout::SECOND.of_mut(slopes));
        math.layer_back(&slope, (&first, &mut hidden_slopes), weights);
        let weights = (layout::FIRST.of(parameters), layout::FIRST.of_mut(slopes));
        math.layer_back(
            &where_active(&first, &hidden_slopes),
            (&inputs, &mut input_slopes),
            weights,
        );

        let from =
            Slopes { inputs: input_slopes.as_chunks().0, logits: &self.logits, policy: &policy };
        for (side, view) in self.views.iter_mut().enumerate() {
            let of_biases = view.backward(math, example, &from, &mut self.row_slopes, side);
            for (sum, slope) in layout::BIASES.of_mut(slopes).iter_mut().zip(of_biases) {
                math.add(sum, slope);
            }
        }
        [value_loss, move_loss, 0.5 * (rise * rise + fall * fall)]
    }

    /// The cross-entropy of the chosen move, and its slope by each weight of `policy`. Leaves its
    /// slope by each candidate's logit in `logits`.
    #[inline(always)]
    fn choose<S: Simd>(
        &mut self,
        math: Math<S>,
        policy: &[Units; 2],
        example: &Example,
    ) -> (f32, [Units; 2]) {
        let logits = &mut self.logits;
        logits.clear();
        logits.extend(example.priorities.iter().map(|&linear| f32::from(linear) / PRIORITY_SCALE));
        for (side, view) in self.views.iter().enumerate() {
            let policy = [math.side(&policy[0], side), math.side(&policy[1], side)];
            view.add_logits(math, example, policy, logits);
        }
        let highest = logits.iter().fold(f32::MIN, |high, &logit| high.max(logit));
        // The floor keeps the slopes from becoming subnormal, which is very slow.
        for logit in &mut *logits {
            *logit = (*logit - highest).max(-20.0).exp();
        }
        let total: f32 = logits.iter().sum();
        let loss = logits.first().map_or(0.0, |chosen| -(chosen / total).ln());
        for (place, odds) in logits.iter_mut().enumerate() {
            *odds = *odds / total - f32::from(place == 0);
        }
        let mut slopes = [[0.0; WIDTH]; 2];
        for (side, view) in self.views.iter_mut().enumerate() {
            for (slopes, half) in slopes.iter_mut().zip(view.policy_slopes(math, example, logits)) {
                slopes.as_chunks_mut().0[side] = half;
            }
        }
        (loss, slopes)
    }
}
