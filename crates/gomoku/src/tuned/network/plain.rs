//! The plain twin of the [`Judge`](super::Judge): all from the parameters, one number at a time.

use std::array::from_fn;

use super::features::{self, Parts};
use super::head::{COARSE_BITS, MAX_COARSE_WEIGHT, POLICY_BITS};
use super::judge::scaled;
use super::layout::{self, MESSAGE, POINT, THRESHOLD};
use super::{
    Estimate, LANES, LINE_CAP, Network, ONE, PARAMETER_BITS, POOL_DIVISOR, UNIT_BITS, WIDTH, lines,
    rows,
};
use crate::tuned::weights::{PRIORITY_SCALE, VALUE_SCALE};
use crate::tuned::{Board, Cell};

/// The lanes of the side to move, and then its opponent's.
type Vector = [i32; WIDTH];

struct Point {
    cell: Cell,
    activation: Vector,
    /// Each with the number of its line.
    messages: Vec<(usize, Vector)>,
}

/// The estimate, and the priority of every empty cell.
pub(super) fn judge(
    network: &Network,
    windows: &[Option<[Parts; 2]>],
    board: &Board,
) -> (Estimate, Vec<i32>) {
    let parameters = network.parameters();
    let points: Vec<_> =
        board.empty().iter().map(|cell| point(parameters, windows, board, cell)).collect();
    let mut sums = vec![[0; WIDTH]; lines::count(board.size())];
    for (line, message) in points.iter().flat_map(|point| &point.messages) {
        sums[*line] = from_fn(|lane| sums[*line][lane] + message[lane]);
    }
    let sums: Vec<Vector> =
        sums.iter().map(|sum| sum.map(|sum| (sum as i16).min(LINE_CAP).into())).collect();

    let layer = |inputs: &[i32], weights: &[[i16; WIDTH]], bias: [i16; WIDTH]| -> Vector {
        from_fn(|unit| {
            let products =
                inputs.iter().zip(weights).map(|(input, row)| (*input, row[unit].into()));
            dot(products.chain([(ONE.into(), bias[unit].into())]))
        })
    };
    let rectified = |sums: Vector| sums.map(|sum| narrow(sum >> PARAMETER_BITS).max(0));
    let inputs = inputs(&points, &sums, board);
    let first = rectified(layer(&inputs, layout::FIRST.of(parameters), [0; WIDTH]));
    let bias = layout::SECOND_BIAS.of(parameters)[0];
    let second = rectified(layer(&first, layout::SECOND.of(parameters), bias));
    let hidden: Vector = from_fn(|unit| narrow(first[unit] + second[unit]));
    let [value, rise, fall] = from_fn(|output| {
        let weights = layout::OUTPUTS.of(parameters)[output].map(i32::from);
        scaled(dot(hidden.into_iter().zip(weights)), UNIT_BITS + PARAMETER_BITS, VALUE_SCALE)
    });

    let policy = |kind: usize, bits: u32| {
        let bias = layout::POLICY_BIAS.of(parameters)[kind];
        let sums = layer(&hidden, layout::POLICY[kind].of(parameters), bias);
        sums.map(|sum| narrow(rounded(sum, UNIT_BITS + PARAMETER_BITS - bits)))
    };
    let (of_point, most) = (policy(0, POLICY_BITS), i32::from(MAX_COARSE_WEIGHT));
    let factors = policy(1, POLICY_BITS - COARSE_BITS).map(|factor| factor.clamp(-most, most));
    let priority = |point: &Point| {
        let of_messages = point.messages.iter().flat_map(|(line, message)| {
            (0..WIDTH).map(|lane| {
                let coarse = rounded(sums[*line][partner(lane)], UNIT_BITS - COARSE_BITS);
                (message[lane], ((coarse * factors[lane]) as i16).into())
            })
        });
        let logit = dot(point.activation.into_iter().zip(of_point).chain(of_messages));
        board.priority(point.cell) + scaled(logit, UNIT_BITS + POLICY_BITS, PRIORITY_SCALE)
    };
    (Estimate { value: board.value() + value, rise, fall }, points.iter().map(priority).collect())
}

fn point(parameters: &[i16], windows: &[Option<[Parts; 2]>], board: &Board, cell: Cell) -> Point {
    let own = board.to_move() as usize;
    let row = |window: u16, kind: usize| -> Vector {
        let of = |side: usize| match &windows[usize::from(window)] {
            Some(parts) => rows::row(parameters, &parts[side], kind),
            None => [0; LANES],
        };
        let halves = [of(own), of(1 - own)];
        from_fn(|lane| halves.as_flattened()[lane].into())
    };
    let sum = |kind: usize| -> Vector {
        let (bias, rows) =
            (rows::bias(parameters, kind), board.windows(cell).map(|it| row(it, kind)));
        from_fn(|lane| rows.iter().fold(bias[lane % LANES].into(), |sum, row| sum + row[lane]))
    };
    let lines = lines::through(cell.into(), board.size()).into_iter().zip(board.windows(cell));
    let message = sum(MESSAGE);
    let messages = lines.filter(|&(line, _)| line != lines::SHORT).map(|(line, window)| {
        let threshold = row(window, THRESHOLD);
        (line.into(), from_fn(|lane| (message[lane] - threshold[lane]).max(0)))
    });
    let activation = sum(POINT).map(|sum| sum.clamp(0, ONE.into()));
    Point { cell, activation, messages: messages.collect() }
}

fn inputs(points: &[Point], sums: &[Vector], board: &Board) -> Vec<i32> {
    let pool =
        (0..WIDTH).map(|lane| points.iter().map(|point| point.activation[lane]).sum::<i32>());
    let products = (0..WIDTH).map(|input| {
        let (side, place) = (input / LANES, input % LANES);
        let lanes = [0, 1].map(|lane| side * LANES + place % (LANES / 2) * 2 + lane);
        let factors = sums.windows(2).flat_map(|two| {
            let other = |lane| if place < LANES / 2 { two[1][partner(lane)] } else { two[0][lane] };
            lanes.map(|lane| (two[1][lane], other(lane)))
        });
        dot(factors) >> UNIT_BITS
    });
    let pooled = pool.chain(products).map(|sum| narrow(sum.div_euclid(POOL_DIVISOR.into())));
    pooled.chain(features::context(board).map(i32::from)).collect()
}

fn partner(lane: usize) -> usize {
    lane / 8 * 8 + (lane + 2) % 8
}

fn dot(factors: impl Iterator<Item = (i32, i32)>) -> i32 {
    factors.fold(0, |sum, (one, other)| sum.wrapping_add(one * other))
}

fn rounded(number: i32, shift: u32) -> i32 {
    number.wrapping_add(1 << (shift - 1)) >> shift
}

fn narrow(number: i32) -> i32 {
    number.clamp(i16::MIN.into(), i16::MAX.into())
}
