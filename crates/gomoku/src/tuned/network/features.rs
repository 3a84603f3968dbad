//! What the network is told of a window, and of a position as a whole.
//!
//! Most windows are too rare to be learnt one by one, so a row is a sum of parts that it shares with
//! similar windows. No part changes when the window is mirrored.

use super::ONE;
use crate::tuned::Board;
use crate::tuned::patterns::Patterns;
use crate::tuned::shapes::{self, EMPTY, Shape};
use crate::tuned::weights::VALUE_SCALE;
use crate::{Colour, Rule};

/// One colour's *view* of half a window is its stones and the gaps, up to four points or a block.
const VIEWS: usize = 31;
/// The parts for one colour: each pair of views in no order, each view, and each shape.
const OF_COLOUR: usize = VIEWS * (VIEWS + 1) / 2 + VIEWS + Shape::COUNT;
/// Those for both colours, and one for each pair of their shapes.
const OF_STONES: usize = 2 * OF_COLOUR + Shape::COUNT * Shape::COUNT;
/// Those, one for each shape of a side that has forbidden moves, as either side sees it, and one for
/// the rules without such a side.
pub(crate) const PARTS: usize = OF_STONES + 2 * Shape::COUNT + 1;

/// The numbers of the parts of one row.
pub(crate) type Parts = [u16; 10];

/// The parts of every window in the order of their numbers, as black sees it and as white does. A
/// window with no stone within four points has none, so that a larger board adds nothing.
pub(crate) fn windows(rule: Rule) -> impl Iterator<Item = Option<[Parts; 2]>> {
    let shapes = &Patterns::of(rule).shapes;
    let views = |half| [Colour::Black, Colour::White].map(|colour| view(half, colour));
    let halves: Vec<_> = shapes.halves.iter().map(|&half| views(half)).collect();
    shapes.windows().map(move |(classes, shapes)| {
        let [before, after] = classes.map(|class| halves[class]);
        let shapes = shapes.map(|shape| shape as usize);
        let of_colour = |side: usize, first: usize| {
            let (one, other) = (before[side].0, after[side].0);
            let (low, high) = (one.min(other), one.max(other));
            let pair = VIEWS + Shape::COUNT + shapes::pair_number(low, high);
            [low, high, VIEWS + shapes[side], pair].map(|part| first + part)
        };
        let parts = |own: usize| {
            let colours = [of_colour(own, 0), of_colour(1 - own, OF_COLOUR)];
            let both = 2 * OF_COLOUR + shapes[own] * Shape::COUNT + shapes[1 - own];
            let has_fouls = rule.restricts(Colour::Black);
            let fouls = OF_STONES + if has_fouls { 1 + own * Shape::COUNT + shapes[0] } else { 0 };
            let mut parts = colours.into_iter().flatten().chain([both, fouls]);
            std::array::from_fn(|_| parts.next().expect("there are ten") as u16)
        };
        before.iter().chain(&after).any(|&(_, has_stone)| has_stone).then(|| [parts(0), parts(1)])
    })
}

/// The number of a view, and whether it has a stone.
fn view(half: u32, colour: Colour) -> (usize, bool) {
    let cells = (0..4).map(|place| half >> (2 * place) & 3);
    let open = cells.take_while(|&cell| cell == EMPTY || cell == shapes::stone(colour));
    let bits = open.fold(1_usize, |bits, cell| bits << 1 | usize::from(cell != EMPTY));
    (bits - 1, !bits.is_power_of_two())
}

/// The inputs of the first layer that do not come from the points.
pub(crate) const CONTEXT: usize = 16;

/// The kinds of threat that the two sides have, what is special about the rule, a constant, and half
/// the logit of the linear value.
#[inline(always)]
pub(crate) fn context(board: &Board) -> [i16; CONTEXT] {
    let (own, rule) = (board.to_move(), board.rule());
    let bits = board.threat_set() as u16
        | u16::from(rule.restricts(own)) << 11
        | u16::from(rule.restricts(own.opponent())) << 12
        | u16::from(rule.is_caro()) << 13;
    let mut context: [i16; CONTEXT] =
        std::array::from_fn(|bit| if bits & 1 << bit == 0 { 0 } else { ONE });
    let scale = VALUE_SCALE as i32;
    context[14] = ONE;
    context[15] = (board.value().clamp(-8 * scale, 8 * scale) * i32::from(ONE / 2) / scale) as i16;
    context
}
