//! All placements of any number of queens on a quarter of the board.

use search_core::{Limit, Meter};

/// The lines that some queens hold. Bit `r + c` of `sums` and bit `c - r + side - 1` of
/// `differences` are the two diagonals of the square in row `r` and column `c`.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub(super) columns: u16,
    pub(super) rows: u16,
    pub(super) sums: u32,
    pub(super) differences: u32,
}

pub(super) struct Quadrants {
    pub(super) side: usize,
    /// Sorted by [`key`](Self::key).
    pub(super) placements: Vec<Placement>,
    /// The sets of rows, by their size.
    pub(super) row_sets: Vec<Vec<u32>>,
}

impl Quadrants {
    pub(super) fn new(side: usize, meter: &mut Meter) -> Result<Self, Limit> {
        let mut unsorted = vec![Placement::default()];
        for row in 0..side {
            for index in 0..unsorted.len() {
                let Placement { columns, rows, sums, differences } = unsorted[index];
                let attacked = u32::from(columns) | sums >> row | differences >> (side - 1 - row);
                let mut safe = !attacked & ((1 << side) - 1);
                while safe != 0 {
                    let column = safe & safe.wrapping_neg();
                    safe ^= column;
                    unsorted.push(Placement {
                        columns: columns | column as u16,
                        rows: rows | 1 << row,
                        sums: sums | column << row,
                        differences: differences | column << (side - 1 - row),
                    });
                }
            }
            meter.check().and_then(|()| meter.reserve(2 * size_of_val(&*unsorted)))?;
        }

        let sets_of =
            |size| (0..1_u32 << side).filter(|set| set.count_ones() as usize == size).collect();
        let mut quadrants =
            Self { side, placements: Vec::new(), row_sets: (0..=side).map(sets_of).collect() };
        let mut next = quadrants.starts(unsorted.iter());
        let mut sorted = vec![Placement::default(); unsorted.len()];
        for placement in unsorted {
            let place = &mut next[quadrants.key(placement.columns.into(), placement.rows.into())];
            sorted[*place as usize] = placement;
            *place += 1;
        }
        quadrants.placements = sorted;
        Ok(quadrants)
    }

    #[inline(always)]
    pub(super) fn key(&self, columns: u32, rows: u32) -> usize {
        (columns << self.side | rows) as usize
    }

    /// For each key, and one more, how many of `placements` have a lower key.
    pub(super) fn starts<'a>(&self, placements: impl Iterator<Item = &'a Placement>) -> Vec<u32> {
        let mut starts = vec![0; (1 << (2 * self.side)) + 1];
        for placement in placements {
            starts[self.key(placement.columns.into(), placement.rows.into()) + 1] += 1;
        }
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        starts
    }
}
