//! The network at work in a search, in integers.
//!
//! The sums follow the board only when an estimate or a priority is asked for, so a search for fours
//! pays nothing. Each ply keeps its sums, so taking a move back costs nothing either.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::accumulator::{Accumulator, Geometry, Points};
use super::head::{Head, POLICY_BITS};
use super::lines::MAX_LINES;
use super::rows::{Lanes, Rows};
use super::{Network, PARAMETER_BITS, UNIT_BITS};
use crate::tuned::weights::{PRIORITY_SCALE, VALUE_SCALE};
use crate::tuned::{Board, Cell};

/// What a position seems worth to the side to move, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub(crate) value: i32,
    /// By how much a search ends above the value on average, where an end below it counts as nothing.
    pub(crate) rise: i32,
    /// The same the other way.
    pub(crate) fall: i32,
}

/// Estimates and priorities for one board, as it makes and takes back moves.
pub(crate) struct Judge {
    rows: Arc<Rows>,
    level: Level,
    geometry: Geometry,
    /// By ply, the last position that was judged or passed there.
    plies: Vec<Ply>,
    /// The weights of the messages to each line in a priority. Those of short diagonals stay zero.
    weights: Box<[Lanes; MAX_LINES]>,
}

#[derive(Clone, Default)]
struct Ply {
    hash: u64,
    sums: Accumulator,
    hidden: Option<Lanes>,
}

impl Judge {
    /// The board must have no move to take back.
    pub(crate) fn new(network: &Network, board: &Board) -> Self {
        Self::at_level(network, board, Level::new())
    }

    fn at_level(network: &Network, board: &Board, level: Level) -> Self {
        debug_assert_eq!(board.ply(), 0);
        let (rows, geometry) = (network.rows(board.rule()), Geometry::new(board));
        let mut plies = vec![Ply { hash: board.hash(), ..Ply::default() }];
        dispatch!(level, simd => Points::new(simd, &rows, &geometry).fill(&mut plies[0].sums, board));
        Self { rows, level, geometry, plies, weights: Box::new([Lanes::default(); MAX_LINES]) }
    }

    #[inline]
    pub(crate) fn estimate(&mut self, board: &Board) -> Estimate {
        let [value, rise, fall] = dispatch!(self.level, simd => {
            let (hidden, mut outputs) = (self.hidden(simd, board), [0; 3]);
            for (output, weights) in outputs.iter_mut().zip(&self.rows.outputs) {
                let logit = hidden.pairwise_dot_product(weights.load(simd)).reduce_sum();
                *output = scaled(logit, UNIT_BITS + PARAMETER_BITS, VALUE_SCALE);
            }
            outputs
        });
        Estimate { value: board.value() + value, rise, fall }
    }

    /// Hands `keep` each of the empty `cells` with its priority.
    #[inline]
    pub(crate) fn priorities(
        &mut self,
        board: &Board,
        cells: impl Iterator<Item = Cell>,
        mut keep: impl FnMut(Cell, i32),
    ) {
        dispatch!(self.level, simd => {
            let hidden = self.hidden(simd, board);
            let lines = &self.plies[board.ply()].sums.lines[1..self.geometry.count];
            let (head, weights) = (Head { simd, rows: &self.rows }, &mut *self.weights);
            let of_point = head.policy(hidden, board.to_move(), lines, &mut weights[1..]);
            let points = Points::new(simd, &self.rows, &self.geometry);
            for cell in cells {
                let (activation, messages) = points.point(board.windows(cell));
                let mut products = activation.pairwise_dot_product(of_point);
                for (line, message) in points.geometry.through(cell, 0).into_iter().zip(messages) {
                    products += message.pairwise_dot_product(weights[line].load(simd));
                }
                let gain = scaled(products.reduce_sum(), UNIT_BITS + POLICY_BITS, PRIORITY_SCALE);
                keep(cell, board.priority(cell) + gain);
            }
        });
    }

    /// Brings the sums up to date, and gives the hidden units.
    #[inline(always)]
    fn hidden<S: Simd>(&mut self, simd: S, board: &Board) -> i16x32<S> {
        let ply = board.ply();
        let mut known = ply.min(self.plies.len() - 1);
        while self.plies[known].hash != board.hash_at(known) {
            known -= 1;
        }
        if ply >= self.plies.len() {
            self.plies.resize_with(ply + 1, Ply::default);
        }
        let points = Points::new(simd, &self.rows, &self.geometry);
        for from in known..ply {
            let (above, below) = self.plies.split_at_mut(from + 1);
            points.step(&above[from].sums, &mut below[0].sums, board, from);
            (below[0].hash, below[0].hidden) = (board.hash_at(from + 1), None);
        }
        let Ply { sums, hidden, .. } = &mut self.plies[ply];
        if let Some(hidden) = hidden {
            return hidden.load(simd);
        }
        let units = Head { simd, rows: &self.rows }.hidden(sums, self.geometry.count, board);
        *hidden = Some(Lanes(units.to_array()));
        units
    }
}

/// A logit in steps of 2 to the power of minus `bits`, in units of which `scale` make one.
#[inline(always)]
pub(super) fn scaled(logit: i32, bits: u32, scale: f32) -> i32 {
    ((i64::from(logit) * scale as i64) >> bits) as i32
}

#[cfg(test)]
mod tests {
    use search_core::Random;

    use super::super::{features, layout, plain};
    use super::*;
    use crate::tuned::Weights;
    use crate::{Position, Rule};

    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let between: [Option<Level>; 0] = [];
        [Level::baseline(), best].into_iter().chain(between.into_iter().flatten()).collect()
    }

    /// Walks of moves, passes and moves taken back, on every size and under every rule. The second
    /// network has numbers of any size, so that its sums saturate and overflow.
    #[test]
    fn every_level_of_simd_gives_the_numbers_of_the_plain_twin() {
        let mut random = Random::new(1, 0);
        let wild = (0..layout::COUNT).map(|_| random.next_u64() as i16);
        let networks = [Network::built_in().clone(), Network::new(wild.collect())];
        for (size, network) in (5..=22).flat_map(|size| networks.each_ref().map(|it| (size, it))) {
            let rule = Rule::ALL[size % Rule::ALL.len()];
            let windows: Vec<_> = features::windows(rule).collect();
            let position = Position::new(size, rule).unwrap().after_random(size % 7, 1);
            let mut board = Board::new(&position, Weights::of(rule));
            let mut judges: Vec<_> =
                levels().into_iter().map(|level| Judge::at_level(network, &board, level)).collect();
            for _ in 0..150 {
                match (random.below(8), random.choose(board.empty().iter())) {
                    (0, _) => board.pass(),
                    (1 | 2, _) | (_, None) if board.ply() > 0 => board.undo(),
                    (_, cell) => board.play(cell.unwrap()),
                }
                if random.below(4) == 0 {
                    let expected = plain::judge(network, &windows, &board);
                    for judge in &mut judges {
                        let mut priorities = Vec::new();
                        judge.priorities(&board, board.empty().iter(), |_, it| priorities.push(it));
                        assert_eq!((judge.estimate(&board), priorities), expected, "{size} {rule}");
                    }
                }
            }
        }
    }

    #[test]
    fn the_correction_is_the_same_on_a_turned_board() {
        let value = |moves| {
            let board = Board::new(
                &Position::default().after(moves).unwrap(),
                Weights::of(Rule::Freestyle),
            );
            Judge::new(Network::built_in(), &board).estimate(&board).value - board.value()
        };
        assert_ne!(value("c4d5e4f7d3"), 0);
        let turned = ["d3e4d5g6c4", "m4l5k4j7l3", "c12d11e12f9d13"];
        assert_eq!(turned.map(value), [value("c4d5e4f7d3"); 3]);
    }
}
