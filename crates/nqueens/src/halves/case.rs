//! Which halves are built, and what each solution found stands for.
//!
//! **Even sizes.** Each long diagonal holds at most one queen. Reflecting the board in the other
//! long diagonal moves that queen between the top and the bottom half, so bottoms keep off both
//! diagonals, and a top counts twice for each that it is on. The left-right mirror halves the column
//! sets. For tops on neither diagonal, so does the top-bottom mirror.
//!
//! **Odd sizes.** The middle row and column belong to no quarter. With a queen in the centre, both
//! mirrors apply. Otherwise one queen is `u` right of the centre and another `v` above it, and of a
//! solution's eight images exactly one has `0 < u < v`.

use search_core::{Limit, Meter};

use super::join::{Half, Quarter, Words};
use super::quadrant::{Placement, Quadrants};

/// Tops fall into classes by how many long diagonals they are on.
pub(super) const CLASSES: usize = 3;

/// What the middle row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Middle {
    /// The size is even.
    Absent,
    /// A queen this far right of the centre.
    Queen(usize),
}

impl Middle {
    pub(super) fn all(size: usize) -> impl Iterator<Item = Self> {
        let is_even = size.is_multiple_of(2);
        let offsets = 0..if is_even { 0 } else { size / 2 };
        is_even.then_some(Self::Absent).into_iter().chain(offsets.map(Self::Queen))
    }
}

/// One way to share the columns between the halves.
pub(super) struct Branch {
    /// The columns of the left and of the right quarter.
    pub(super) top_columns: [u32; 2],
    pub(super) bottom_columns: [u32; 2],
    /// How many solutions one with a top of each class stands for.
    pub(super) weights: [u64; CLASSES],
}

/// The quarters for one content of the middle row.
pub(super) struct Case {
    size: usize,
    middle: Middle,
    /// The bottom's left and right quarters come first.
    quarters: Vec<Quarter>,
    tops: Vec<Top>,
}

struct Top {
    /// Places in `quarters`.
    left: usize,
    right: usize,
    rows: u32,
    class: usize,
}

/// Lines of the whole board, numbered as in a [`Placement`].
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u32,
    columns: u32,
    sums: u64,
    differences: u64,
}

impl Lines {
    fn of_square(size: usize, row: usize, column: usize) -> Self {
        Self {
            rows: 1 << row,
            columns: 1 << column,
            sums: 1 << (row + column),
            differences: 1 << (size - 1 + column - row),
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            sums: self.sums | other.sums,
            differences: self.differences | other.differences,
        }
    }

    fn meets(self, other: Self) -> bool {
        (self.rows & other.rows | self.columns & other.columns) != 0
            || (self.sums & other.sums | self.differences & other.differences) != 0
    }
}

/// Where the quarters lie, and how their diagonals are packed into words.
struct Frame<'a> {
    quadrants: &'a Quadrants,
    size: usize,
    /// The lines through the middle row's queen, or on an even board the long diagonals. No bottom
    /// is on them, so a pattern needs no bits for them.
    reserved: Lines,
}

impl Frame<'_> {
    /// The first row of the bottom half, and the first column of the right.
    fn far(&self) -> usize {
        self.size - self.quadrants.side
    }

    fn pattern(&self, lines: Lines) -> u32 {
        // Of each kind, this many diagonals touch both halves, from number `far` on.
        let crossing = 2 * self.quadrants.side - 1;
        let pack = |diagonals: u64, reserved: u64| {
            let closed_up = diagonals & (reserved - 1) | (diagonals >> 1) & !(reserved - 1);
            (closed_up >> self.far()) as u32 & ((1 << (crossing - 1)) - 1)
        };
        pack(lines.sums, self.reserved.sums)
            | pack(lines.differences, self.reserved.differences) << (crossing - 1)
    }

    /// The placements that `keep` accepts on the quarter whose top left square is given.
    fn quarter(
        &self,
        row: usize,
        column: usize,
        extra: Lines,
        keep: impl Fn(Lines) -> bool,
    ) -> Quarter {
        let (side, extra) = (self.quadrants.side, self.pattern(extra));
        // The diagonals that both quarters of a half touch are the left's last and the right's first.
        let shared = |diagonals: u32| {
            (diagonals >> (self.far() - column)) & ((1 << (2 * side - 1 - self.far())) - 1)
        };
        Quarter::new(self.quadrants, |placement: &Placement| {
            let lines = Lines {
                rows: u32::from(placement.rows) << row,
                columns: u32::from(placement.columns) << column,
                sums: u64::from(placement.sums) << (row + column),
                differences: u64::from(placement.differences) << (self.far() + column - row),
            };
            let inner = shared(placement.sums) | shared(placement.differences) << side;
            keep(lines).then(|| Words { pattern: self.pattern(lines) | extra, inner })
        })
    }
}

impl Case {
    pub(super) fn new(
        size: usize,
        middle: Middle,
        quadrants: &Quadrants,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let (side, none) = (quadrants.side, Lines::default());
        let reserved = match middle {
            Middle::Absent => Lines { sums: 1 << (size - 1), differences: 1 << (size - 1), ..none },
            Middle::Queen(offset) => Lines::of_square(size, side, side + offset),
        };
        let frame = Frame { quadrants, size, reserved };
        let mut case = Self { size, middle, quarters: Vec::new(), tops: Vec::new() };
        let mut bytes = size_of_val(&*quadrants.placements);
        // Adds a left and a right quarter, and returns the place of the left.
        let mut add = |row: usize, extra: Lines, keep: &dyn Fn(Lines) -> bool| {
            for column in [0, frame.far()] {
                let quarter = frame.quarter(row, column, extra, keep);
                bytes += quarter.bytes();
                meter.check().and_then(|()| meter.reserve(bytes))?;
                case.quarters.push(quarter);
            }
            Ok(case.quarters.len() - 2)
        };

        let (all_rows, is_clear) = ((1 << side) - 1, |lines: Lines| !lines.meets(reserved));
        add(frame.far(), none, &is_clear)?;
        match middle {
            Middle::Absent => {
                let by_class = [add(0, none, &is_clear)?, add(0, none, &|lines| !is_clear(lines))?];
                for (left, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let class = left + right;
                    case.tops.push(Top {
                        left: by_class[left],
                        right: by_class[right] + 1,
                        rows: all_rows,
                        class,
                    });
                }
            }
            Middle::Queen(0) => {
                let left = add(0, none, &is_clear)?;
                case.tops.push(Top { left, right: left + 1, rows: all_rows, class: 0 });
            }
            Middle::Queen(offset) => {
                for row in 0..side - offset {
                    let upper = Lines::of_square(size, row, side);
                    let left = add(0, upper, &|lines| !lines.meets(reserved.with(upper)))?;
                    case.tops.push(Top {
                        left,
                        right: left + 1,
                        rows: all_rows ^ upper.rows,
                        class: 0,
                    });
                }
            }
        }
        Ok(case)
    }

    #[inline(always)]
    pub(super) fn bottom(&self) -> Half<'_> {
        Half { left: &self.quarters[0], right: &self.quarters[1], rows: (1 << (self.size / 2)) - 1 }
    }

    /// The kinds of top half, each with its class.
    #[inline(always)]
    pub(super) fn tops(&self) -> impl Iterator<Item = (Half<'_>, usize)> {
        self.tops.iter().map(|top| {
            (
                Half {
                    left: &self.quarters[top.left],
                    right: &self.quarters[top.right],
                    rows: top.rows,
                },
                top.class,
            )
        })
    }

    pub(super) fn branches(&self) -> Vec<Branch> {
        let (size, side) = (self.size, self.size / 2);
        let (taken, top_queens) = match self.middle {
            Middle::Absent => (0, side),
            Middle::Queen(0) => (1 << side, side),
            Middle::Queen(offset) => (1 << side | 1 << (side + offset), side - 1),
        };
        let free = ((1_u32 << size) - 1) ^ taken;
        let by_quarter = |columns: u32| [columns & ((1 << side) - 1), columns >> (size - side)];
        let tops =
            (0..=free).filter(|top| top & taken == 0 && top.count_ones() as usize == top_queens);
        let branches = tops.map(|top| Branch {
            top_columns: by_quarter(top),
            bottom_columns: by_quarter(free ^ top),
            weights: self.weights(top, free ^ top),
        });
        branches.filter(|branch| branch.weights != [0; CLASSES]).collect()
    }

    fn weights(&self, top: u32, bottom: u32) -> [u64; CLASSES] {
        let mirror = |columns: u32| columns.reverse_bits() >> (32 - self.size);
        // Of a set and its image, the lesser stands for both, and the greater for neither.
        let share = |image: u32| u64::from(top <= image) + u64::from(top < image);
        let (left_right, top_bottom) = (share(mirror(top)), share(bottom.min(mirror(bottom))));
        match self.middle {
            Middle::Absent => [left_right * top_bottom, 2 * left_right, 4 * left_right],
            Middle::Queen(0) => [left_right * top_bottom, 0, 0],
            Middle::Queen(_) => [8, 0, 0],
        }
    }
}
