//! What a stone would make on its four lines together.

use std::sync::OnceLock;

use super::shapes::{Shape, Shapes, pair_number};
use crate::{Colour, Rule};

/// What a stone threatens. *Plus* means that another line would be left one move from a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    None,
    /// An open two.
    Two,
    /// A blocked three, or two open twos.
    Lead,
    Three,
    ThreePlus,
    DoubleThree,
    Four,
    FourPlus,
    FourThree,
    /// An open four, or two fours: it cannot be blocked.
    OpenFour,
    Five,
}

/// The four shapes of a cell for one colour, in no order: their number among the
/// [`combinations`] in the low twelve bits, and their [`Threat`] above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern(u16);

impl Pattern {
    #[inline]
    pub(super) const fn code(self) -> usize {
        self.0 as usize % (1 << 12)
    }

    /// The threat, as its number.
    #[inline]
    pub(super) const fn level(self) -> u8 {
        (self.0 >> 12) as u8
    }
}

/// How many [`combinations`] there are.
pub(super) const CODES: usize = 2380;

/// Every multiset of four shapes, the strongest shape first. The first is all dead.
pub(crate) fn combinations() -> impl Iterator<Item = [Shape; 4]> {
    let up_to = |most: u32| 0..=most;
    let pairs = up_to(Shape::COUNT as u32 - 1).flat_map(move |a| up_to(a).map(move |b| (a, b)));
    let triples = pairs.flat_map(move |(a, b)| up_to(b).map(move |c| (a, b, c)));
    triples.flat_map(move |(a, b, c)| up_to(c).map(move |d| [a, b, c, d].map(Shape::from_bits)))
}

/// The tables of a rule.
pub(super) struct Patterns {
    pub(super) shapes: Shapes,
    /// By the classes of two pairs of lines. Going by pairs keeps the table in the first-level cache.
    by_pairs: [Box<[[Pattern; PAIRS]; PAIRS]>; 2],
    /// For each colour, in the order of the codes.
    pub(super) all: [Vec<Pattern>; 2],
}

/// Two shapes in no order are one of 105 classes.
const PAIRS: usize = 128;

/// The class of two shapes of four bits each.
const PAIR_CLASSES: [u8; 256] = {
    let (mut classes, mut pair) = ([0; 256], 0);
    while pair < 256 {
        let (a, b) = (pair / 16 % Shape::COUNT, pair % 16 % Shape::COUNT);
        classes[pair] = pair_number(a, b) as u8;
        pair += 1;
    }
    classes
};

impl Patterns {
    pub(super) fn of(rule: Rule) -> &'static Self {
        static PATTERNS: [OnceLock<Patterns>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        PATTERNS[rule as usize].get_or_init(|| {
            let all = [Colour::Black, Colour::White].map(|colour| {
                let pattern = |(code, shapes)| {
                    Pattern(code | (threat(shapes, rule.restricts(colour)) as u16) << 12)
                };
                (0..).zip(combinations()).map(pattern).collect::<Vec<_>>()
            });
            Self { shapes: Shapes::new(rule), by_pairs: [table(&all[0]), table(&all[1])], all }
        })
    }

    /// Both colours' patterns, from black's four shapes in the low half and white's in the high.
    #[inline]
    pub(super) fn both(&self, shapes: u32) -> [Pattern; 2] {
        let [a, b, c, d] =
            shapes.to_le_bytes().map(|pair| usize::from(PAIR_CLASSES[usize::from(pair)]) % PAIRS);
        [self.by_pairs[0][a][b], self.by_pairs[1][c][d]]
    }
}

fn table(patterns: &[Pattern]) -> Box<[[Pattern; PAIRS]; PAIRS]> {
    let mut table = vec![[Pattern::default(); PAIRS]; PAIRS];
    let class = |a: Shape, b: Shape| usize::from(PAIR_CLASSES[16 * a as usize + b as usize]);
    for (&pattern, [a, b, c, d]) in patterns.iter().zip(combinations()) {
        for (one, other) in
            [(class(a, b), class(c, d)), (class(a, c), class(b, d)), (class(a, d), class(b, c))]
        {
            (table[one][other], table[other][one]) = (pattern, pattern);
        }
    }
    table.try_into().expect("the lengths are the same")
}

/// For black in renju, a sure foul is no threat, and what may be a double three is given the least
/// that it is if it proves legal. So a threat above `FourPlus` is always a legal move.
fn threat(shapes: [Shape; 4], is_restricted: bool) -> Threat {
    let count = |range: std::ops::RangeInclusive<Shape>| {
        shapes.iter().filter(|shape| range.contains(shape)).count()
    };
    let has = |shape| shapes.contains(&shape);
    let fours = count(Shape::Four..=Shape::OpenFour);
    let threes = count(Shape::OpenThree..=Shape::WideThree);
    let leads = count(Shape::OpenTwo..=Shape::Three);
    match (fours, threes) {
        _ if has(Shape::Five) => Threat::Five,
        _ if has(Shape::Foul) => Threat::None,
        (2.., _) if is_restricted => Threat::None,
        (1, 2..) if is_restricted => Threat::FourPlus,
        (0, 2..) if is_restricted => Threat::Three,
        _ if fours >= 2 || has(Shape::OpenFour) => Threat::OpenFour,
        (1.., 1..) => Threat::FourThree,
        (1.., 0) if leads > 0 => Threat::FourPlus,
        (1.., 0) => Threat::Four,
        (0, 2..) => Threat::DoubleThree,
        (0, 1) if leads > 0 => Threat::ThreePlus,
        (0, 1) => Threat::Three,
        (0, 0) if leads >= 2 || has(Shape::Three) => Threat::Lead,
        (0, 0) if leads == 1 => Threat::Two,
        (0, 0) => Threat::None,
    }
}
