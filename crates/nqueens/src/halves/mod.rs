//! Counting by meeting in the middle. The decomposition is Evgeny Kluev's.
//!
//! Fix the set of columns that the top half of the board uses; the bottom half has the others. A
//! top and a bottom then make a solution exactly if they share no diagonal. So each half is reduced
//! to its *pattern*, the set of its diagonals that cross into the other half, and the count is the
//! number of disjoint pairs of patterns. The column sets are the root branches.
//!
//! [`case`] uses the board's symmetries to say which halves are needed and what they weigh, and
//! [`plan`] numbers the branches. [`frame`] gives the diagonals their bits, [`quarter`] lists the
//! placements on a quarter of the board, and [`patterns`] joins two quarters into halves. [`pairs`]
//! and [`sieve`] count the pairs.

mod case;
mod frame;
mod pairs;
mod patterns;
mod plan;
mod quarter;
mod sieve;

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd};
use search_core::{Limit, Meter};

pub(crate) use case::axis;
use case::{BOTTOM, Branch, Case, LEFT, LISTS, RIGHT, TOP};
use frame::Frame;
use pairs::Pairs;
use patterns::Patterns;
use plan::Plan;
use quarter::{Drafts, Quarters, Request};

use crate::Shard;
use crate::kernel::with_simd;
use crate::ledger::Ledger;
use crate::word::{Word, apart, low_bits};

/// Below these sizes a quarter is too small to lean, and above them its lines outgrow a word.
pub(crate) const SIZES: RangeInclusive<usize> = 6..=32;

/// One shard of a count.
pub(crate) struct Halves {
    plans: Vec<Plan>,
    /// A half is built in parts, one for each way to share this many rows between its quarters.
    fixed_rows: usize,
    /// Patterns of more bits than this take 64-bit words.
    narrow_bits: usize,
}

impl Halves {
    /// For an empty board. With `whole_classes`, the shard has whole symmetry classes.
    pub(crate) fn of_empty(size: usize, shard: Shard, whole_classes: bool) -> Self {
        Self::new(size, Plan::all(Case::of_empty(size), shard, whole_classes))
    }

    /// For a board with these open columns in each row.
    pub(crate) fn of_restricted(open: &[u64], shard: Shard) -> Self {
        Self::new(open.len(), Plan::all(Case::of_restricted(open), shard, false))
    }

    fn new(size: usize, plans: Vec<Plan>) -> Self {
        // A half has about eight times the placements with each further row.
        Self { plans, fixed_rows: 3 * (size / 2).saturating_sub(12), narrow_bits: 32 }
    }

    pub(crate) fn branches(&self) -> u64 {
        self.plans.iter().map(|plan| plan.branches).sum()
    }

    pub(crate) fn count(&self, level: Level, ledger: &mut Ledger<'_>) -> Result<(), Limit> {
        self.plans.iter().enumerate().try_for_each(|(number, plan)| {
            let _span = tracing::debug_span!("case", number, ?plan.case.symmetry, ?level).entered();
            let frame = Frame::new(&plan.case);
            if frame.word_bits <= self.narrow_bits {
                self.count_case::<u32>(plan, &frame, level, ledger)
            } else {
                self.count_case::<u64>(plan, &frame, level, ledger)
            }
        })
    }

    fn count_case<W: Word>(
        &self,
        plan: &Plan,
        frame: &Frame,
        level: Level,
        ledger: &mut Ledger<'_>,
    ) -> Result<(), Limit> {
        let (memory, fixed_rows) = (ledger.limits().memory(), low_bits(self.fixed_rows) as u32);
        let quarters = Quarters::<W>::new(&plan.case, frame, fixed_rows, memory / 2);
        let shared = Shared { case: &plan.case, quarters, fixed_rows, memory };
        // Branches of small boards take microseconds, so a thread fetches several at a time.
        let batch = if plan.case.size() < 20 { 32 } else { 1 };
        let scratch = || Scratch {
            drafts: Default::default(),
            lists: Default::default(),
            pairs: Pairs::new(frame.pattern_bits),
        };
        ledger.run(plan.branches, batch, scratch, |scratch, numbers, meter| {
            let mut total = 0;
            for number in numbers {
                let branch = plan.branch(number);
                total += with_simd!(level, simd => scratch.count(simd, &shared, &branch, meter))?;
            }
            scratch.reserve(&shared, meter).map(|()| total)
        })
    }
}

/// What the threads of one case share.
struct Shared<'a, W> {
    case: &'a Case,
    quarters: Quarters<'a, W>,
    fixed_rows: u32,
    /// The limit for all threads together.
    memory: usize,
}

/// The working memory of one thread.
struct Scratch<W: Word> {
    drafts: [Drafts<W>; 2],
    /// By half.
    lists: [[Patterns<W>; LISTS]; 2],
    pairs: Pairs<W>,
}

impl<W: Word> Scratch<W> {
    /// The weighted number of solutions in one branch.
    fn count<S: Simd>(
        &mut self,
        simd: S,
        shared: &Shared<'_, W>,
        branch: &Branch,
        meter: &mut Meter,
    ) -> Result<u128, Limit> {
        let parts = 0..=shared.fixed_rows;
        let mut total = 0;
        for bottoms in parts.clone() {
            if self.build(simd, shared, branch, (BOTTOM, bottoms), meter)? == 0 {
                continue;
            }
            for tops in parts.clone() {
                self.build(simd, shared, branch, (TOP, tops), meter)?;
                for (tops, weights) in self.lists[TOP].iter().zip(branch.weights) {
                    for (bottoms, weight) in self.lists[BOTTOM].iter().zip(weights) {
                        if tops.len() > 0 && bottoms.len() > 0 {
                            let pairs = self.pairs.count(simd, [tops, bottoms], meter)?;
                            total += u128::from(weight * pairs);
                        }
                    }
                }
                if shared.fixed_rows != 0 {
                    self.reserve(shared, meter)?;
                }
            }
        }
        Ok(total)
    }

    /// Fills the lists of one half, and says with how many patterns. Each counts as a node.
    fn build<S: Simd>(
        &mut self,
        simd: S,
        Shared { case, quarters, .. }: &Shared<'_, W>,
        branch: &Branch,
        (half, part): (usize, u32),
        meter: &mut Meter,
    ) -> Result<usize, Limit> {
        let (lists, columns) = (&mut self.lists[half], branch.columns[half]);
        lists.iter_mut().for_each(Patterns::clear);
        for &(filters, list) in case.recipes(half, branch) {
            let mut quarter = |side: usize| {
                let request =
                    Request { half, side, filter: filters[side], columns: columns[side], part };
                quarters.get(simd, request, &mut self.drafts, meter)
            };
            let (left, right) = (quarter(LEFT)?, quarter(RIGHT)?);
            let mut spans = [(0..left.starts.len() - 1, list), (0..0, 0), (0..0, 0), (0..0, 0)];
            if let Some(low) = branch.axis {
                // The row sets of a lesser axis lie at both ends, next to the two that tie.
                let (all, queens) = (low_bits(case.side()) as u32, columns[LEFT].count_ones());
                let high = all ^ low;
                spans =
                    [(0..low, 0), (high + 1..all + 1, 0), (low..low + 1, 1), (high..high + 1, 1)]
                        .map(|(sets, list)| (quarters.ranks_of(queens as usize, sets), list));
            }
            for (ranks, list) in spans.into_iter().filter(|(ranks, _)| !ranks.is_empty()) {
                apart!(simd, lists[list].join(simd, [&left, &right], ranks, &quarters.ranks));
            }
        }
        let halves = lists.iter().map(Patterns::len).sum();
        meter.expand_many(halves as u64)?;
        meter.generate(halves as u64);
        meter.reach(case.side(), halves);
        Ok(halves)
    }

    /// Holds this thread's lists, and its share of the quarters, to the memory limit.
    fn reserve(&self, shared: &Shared<'_, W>, meter: &mut Meter) -> Result<(), Limit> {
        let threads = (shared.memory / meter.limits().memory().max(1)).max(1);
        let lists: usize = self
            .lists
            .iter()
            .flatten()
            .chain(self.drafts.iter().flatten())
            .map(Patterns::bytes)
            .sum();
        meter.reserve(lists + self.pairs.bytes() + shared.quarters.kept_bytes() / threads)
    }
}

#[cfg(test)]
mod tests {
    use search_core::Limits;

    use super::*;
    use crate::{Checkpoint, CountAlgorithm, Counter, Kernel, Puzzle};

    /// Small boards, counted as only large ones otherwise are.
    #[test]
    fn wide_words_and_halves_in_parts_agree_with_backtracking_on_every_kernel() {
        let (plain, limits) =
            (Counter::new().with_algorithm(CountAlgorithm::Backtracking), Limits::new());
        for size in 6..=13 {
            let puzzle = Puzzle::new(size).unwrap();
            let expected = plain.count(&puzzle, &limits).unwrap().outcome.solved().unwrap();
            for level in Kernel::ALL.iter().filter_map(|kernel| kernel.level()) {
                for (fixed_rows, narrow_bits) in [(0, 0), (2, 0), (3, 32)] {
                    let whole = Halves::of_empty(size, Shard::WHOLE, false);
                    let halves = Halves { fixed_rows, narrow_bits, ..whole };
                    let start =
                        Checkpoint::start("", &puzzle, false, Shard::WHOLE, halves.branches());
                    let mut save = |_: &Checkpoint| std::ops::ControlFlow::Continue(());
                    let mut ledger = Ledger::new(start, Meter::new(&limits), &mut save);
                    let end = halves.count(level, &mut ledger);
                    let found = ledger.finish(end).outcome.solved();
                    assert_eq!(found, Some(expected), "{size}, {level:?}, {fixed_rows}");
                }
            }
        }
    }
}
