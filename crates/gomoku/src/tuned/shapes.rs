//! What a stone would make on one line.
//!
//! No shape is listed by hand. Each is defined by what one more stone can turn it into, so a rule
//! changes only what counts as five.

use crate::{Colour, Rule};

/// A window reaches this far each way: four for a five, and one more to see what lies at its end.
pub(super) const REACH: usize = 5;

/// Two bits for each cell of a line, as the values below, with the cell in question at [`REACH`].
pub(super) type Window = u32;
pub(super) const EMPTY: u32 = 0;
pub(super) const WALL: u32 = 3;

#[inline]
pub(super) const fn stone(colour: Colour) -> u32 {
    colour as u32 + 1
}

/// What a stone in the centre of a window makes. An open shape can become an open shape of one more
/// stone, and a wide one can do so in more ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    Dead,
    /// For black in renju, an overline or two fours.
    Foul,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    OpenThree,
    WideThree,
    /// One more stone would win.
    Four,
    /// No block stops that.
    OpenFour,
    Five,
}

use Shape::{
    Dead, Five, Foul, Four, One, OpenFour, OpenOne, OpenThree, OpenTwo, Three, Two, WideThree,
    WideTwo, WidestTwo,
};

impl Shape {
    pub(super) const COUNT: usize = Five as usize + 1;

    /// The shape in the low four bits.
    #[inline]
    pub(super) const fn from_bits(bits: u32) -> Self {
        [
            Dead, Foul, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, OpenThree,
            WideThree, Four, OpenFour, Five, Dead, Dead,
        ][bits as usize % 16]
    }

    #[inline]
    pub(super) fn is_open_three(self) -> bool {
        matches!(self, OpenThree | WideThree)
    }
}

/// The shapes of every window. Nothing beyond a blocking stone matters, so each half of a window
/// falls into one of at most 172 classes, and the table fits the first-level cache.
pub(super) struct Shapes {
    /// A half of each class, from the centre outward.
    pub(super) halves: Vec<u32>,
    /// The class of the cells before the centre, and of those after it.
    classes: [[u8; HALVES]; 2],
    /// Black's shape in the low four bits, and white's in the high four.
    by_classes: Box<[[u8; 256]; 256]>,
}

const HALVES: usize = 1 << (2 * REACH);

impl Shapes {
    pub(super) fn new(rule: Rule) -> Self {
        let reach = if rule == Rule::Freestyle { REACH - 1 } else { REACH };
        let mut halves: Vec<u32> = (0..HALVES as u32).map(|half| trimmed(half, reach)).collect();
        halves.sort_unstable();
        halves.dedup();
        let class = |half| halves.partition_point(|&other| other < trimmed(half, reach)) as u8;
        let classes = [
            std::array::from_fn(|half| class(reversed(half as u32))),
            std::array::from_fn(|half| class(half as u32)),
        ];

        let by_classes = vec![[0; 256]; 256].try_into().expect("the lengths are the same");
        let mut shapes = Self { halves: halves.clone(), classes, by_classes };
        let mut windows: Vec<Window> = halves
            .iter()
            .flat_map(|&before| {
                halves.iter().map(move |after| reversed(before) | after << (2 * REACH + 2))
            })
            .collect();
        // A shape depends on those of windows with fewer empty cells.
        windows.sort_by_cached_key(|&window| empty_places(window).count());
        for window in windows {
            let [black, white] = [Colour::Black, Colour::White]
                .map(|colour| shapes.derive(rule, window, colour) as u8);
            let (before, after) = shapes.classes(window);
            shapes.by_classes[before][after] = black | white << 4;
        }
        shapes
    }

    /// Black's shape in the low four bits, and white's in the four from bit 16.
    #[inline]
    pub(super) fn both(&self, window: Window) -> u32 {
        let (before, after) = self.classes(window);
        let both = u32::from(self.by_classes[before][after]);
        (both | both << 12) & 0xf_000f
    }

    /// Windows that look alike to both colours, or do in a mirror, have the same number.
    #[inline]
    pub(super) fn number(&self, window: Window) -> u16 {
        let (before, after) = self.classes(window);
        pair_number(before, after) as u16
    }

    /// For each number of a window, the classes of its halves, and black's shape and white's.
    pub(super) fn windows(&self) -> impl Iterator<Item = ([usize; 2], [Shape; 2])> {
        let pairs = (0..self.halves.len()).flat_map(|high| (0..=high).map(move |low| (low, high)));
        pairs.map(|(low, high)| {
            let both = self.by_classes[low][high];
            ([low, high], [both, both >> 4].map(|bits| Shape::from_bits(bits.into())))
        })
    }

    #[inline]
    pub(super) fn of(&self, window: Window, colour: Colour) -> Shape {
        Shape::from_bits(self.both(window) >> (16 * colour as u32))
    }

    /// For each empty place of a window, the shape of `colour` once `added` has a stone there.
    #[inline]
    pub(super) fn after(
        &self,
        window: Window,
        colour: Colour,
        added: Colour,
    ) -> impl Iterator<Item = (usize, Shape)> + Clone {
        empty_places(window)
            .map(move |place| (place, self.of(window | stone(added) << (2 * place), colour)))
    }

    #[inline]
    fn classes(&self, window: Window) -> (usize, usize) {
        let halves = [window, window >> (2 * REACH + 2)].map(|half| half as usize % HALVES);
        (self.classes[0][halves[0]].into(), self.classes[1][halves[1]].into())
    }

    fn derive(&self, rule: Rule, window: Window, colour: Colour) -> Shape {
        let at = |place: usize| window >> (2 * place) & 3;
        let is_other = |place: &usize| at(*place) != stone(colour);
        let ends = [(0..REACH).rfind(is_other), (REACH + 1..=2 * REACH).find(is_other)];
        let run = ends[1].unwrap_or(2 * REACH + 1) - ends[0].map_or(0, |end| end + 1);
        if run >= 5 {
            let is_enclosed = ends.iter().all(|end| end.map(at) == Some(stone(colour.opponent())));
            return match (rule.wins(colour, run, is_enclosed), rule.restricts(colour)) {
                (true, _) => Five,
                (false, true) => Foul,
                (false, false) => Dead,
            };
        }
        let next = self.after(window, colour, colour);
        let ways =
            |least| next.clone().filter(move |&(_, shape)| shape >= least).map(|(place, _)| place);
        match next.clone().map(|(_, shape)| shape).max().unwrap_or(Dead) {
            Five => {
                let span =
                    ways(Five).max().zip(ways(Five).min()).map_or(0, |(last, first)| last - first);
                if rule.restricts(colour) && span != 0 && span != 5 {
                    Foul
                } else if self
                    .after(window, colour, colour.opponent())
                    .all(|(_, left)| left >= Four)
                {
                    OpenFour
                } else {
                    Four
                }
            }
            OpenFour if ways(OpenFour).count() > 1 => WideThree,
            OpenFour => OpenThree,
            Four => Three,
            OpenThree | WideThree => match ways(OpenThree).count() {
                ..=2 => OpenTwo,
                3 => WideTwo,
                _ => WidestTwo,
            },
            Three => Two,
            OpenTwo | WideTwo | WidestTwo => OpenOne,
            Two => One,
            Dead | Foul | One | OpenOne => Dead,
        }
    }
}

/// The number of two numbers in no order. Pairs are counted by the higher, and then by the lower.
#[inline]
pub(super) const fn pair_number(one: usize, other: usize) -> usize {
    let (low, high) = if one < other { (one, other) } else { (other, one) };
    high * (high + 1) / 2 + low
}

/// The empty places of a window, but for its centre.
#[inline]
pub(super) fn empty_places(window: Window) -> impl Iterator<Item = usize> + Clone {
    let mut bits = !(window | window >> 1) & 0x15_5155;
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize / 2)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// A half, from the centre outward, with wall wherever neither colour can see.
fn trimmed(half: u32, reach: usize) -> u32 {
    // Black, white and wall are the bits 01, 10 and 11.
    let mut passed = EMPTY;
    (0..REACH).fold(0, |kept, place| {
        let cell = if passed == WALL || place >= reach { WALL } else { half >> (2 * place) & 3 };
        passed |= cell;
        kept | cell << (2 * place)
    })
}

fn reversed(half: u32) -> u32 {
    (0..REACH).fold(0, |turned, place| turned << 2 | half >> (2 * place) & 3)
}
