//! What a stone would make: on one line, and on its four lines together.
//!
//! No shape is listed by hand. Each is defined by what one more stone can turn it into, so a rule
//! changes only what counts as five.

use std::sync::OnceLock;

use crate::Rule;

/// A window reaches this far each way: four for a five, and one more to see an overline.
pub(super) const REACH: usize = 5;

/// A window is a number in base 3 with a digit for each cell but the centre, from one end: 0 for
/// empty, [`OWN`] or [`BLOCKED`]. These are the values of the places.
pub(super) const PLACES: [u16; 2 * REACH] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
pub(super) const OWN: u16 = 1;
/// The other colour, or off the board.
pub(super) const BLOCKED: u16 = 2;
const WINDOWS: usize = 59_049;

/// What a stone in the centre of a window makes on that line. An open shape can become an open
/// shape of one more stone; a plain one only a plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    /// One point would make five.
    Four,
    /// Two points would.
    OpenFour,
    Five,
}

const SHAPES: [Shape; 10] = {
    use Shape::{Dead, Five, Four, One, OpenFour, OpenOne, OpenThree, OpenTwo, Three, Two};
    [Dead, One, OpenOne, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five]
};

/// What a stone threatens on its four lines together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    #[default]
    None,
    Three,
    DoubleThree,
    Four,
    FourThree,
    /// An open four, or two fours: it cannot be blocked.
    OpenFour,
    Five,
}

impl Threat {
    pub(super) const COUNT: usize = Self::Five as usize + 1;
}

/// What an empty point offers one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Prospect {
    pub(super) threat: Threat,
    pub(super) value: i16,
}

/// The value of a point is the sum for its shapes, and a bonus for its threat. They are set by hand.
const SHAPE_VALUES: [i16; SHAPES.len()] = [0, 0, 1, 2, 7, 8, 22, 20, 60, 200];
const THREAT_VALUES: [i16; Threat::COUNT] = [0, 0, 60, 0, 90, 60, 200];

pub(super) struct Patterns {
    shapes: Vec<Shape>,
    /// By the four shapes, as the digits of a decimal number.
    prospects: Vec<Prospect>,
}

impl Patterns {
    pub(super) fn of(rule: Rule) -> &'static Self {
        static PATTERNS: [OnceLock<Patterns>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        PATTERNS[rule as usize].get_or_init(|| {
            // A window with one more stone has a higher number, so it is done first.
            let mut shapes = vec![Shape::Dead; WINDOWS];
            for window in (0..WINDOWS).rev() {
                shapes[window] = derive(window as u16, rule, &shapes);
            }
            let prospects = (0..10_000)
                .map(|code| combine([1, 10, 100, 1000].map(|place| SHAPES[code / place % 10])));
            Self { shapes, prospects: prospects.collect() }
        })
    }

    #[inline]
    pub(super) fn prospect(&self, windows: [u16; 4]) -> Prospect {
        self.prospects[windows
            .iter()
            .fold(0, |code, &window| 10 * code + self.shapes[usize::from(window)] as usize)]
    }
}

fn derive(window: u16, rule: Rule, shapes: &[Shape]) -> Shape {
    let digits = PLACES.map(|place| window / place % 3);
    let is_own = |digit: &&u16| **digit == OWN;
    let run = digits[..REACH].iter().rev().take_while(is_own).count()
        + 1
        + digits[REACH..].iter().take_while(is_own).count();
    if run >= 5 {
        return if rule.wins(run) { Shape::Five } else { Shape::Dead };
    }
    let empty = PLACES.iter().zip(digits).filter(|&(_, digit)| digit == 0);
    let next = empty.map(|(place, _)| shapes[usize::from(window + place * OWN)]);
    match next.clone().max().unwrap_or(Shape::Dead) {
        Shape::Five if next.filter(|&shape| shape == Shape::Five).count() > 1 => Shape::OpenFour,
        Shape::Five => Shape::Four,
        shape => SHAPES[(shape as usize).saturating_sub(2)],
    }
}

fn combine(shapes: [Shape; 4]) -> Prospect {
    let count = |wanted| shapes.iter().filter(|&&shape| shape == wanted).count();
    let threat = match (
        count(Shape::Five),
        2 * count(Shape::OpenFour) + count(Shape::Four),
        count(Shape::OpenThree),
    ) {
        (1.., _, _) => Threat::Five,
        (_, 2.., _) => Threat::OpenFour,
        (_, 1, 1..) => Threat::FourThree,
        (_, 1, _) => Threat::Four,
        (_, _, 2..) => Threat::DoubleThree,
        (_, _, 1) => Threat::Three,
        _ => Threat::None,
    };
    let value = shapes.iter().map(|&shape| SHAPE_VALUES[shape as usize]).sum::<i16>()
        + THREAT_VALUES[threat as usize];
    Prospect { threat, value }
}
