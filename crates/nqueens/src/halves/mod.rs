//! Counting by meeting in the middle. The decomposition is Evgeny Kluev's.
//!
//! Fix the set of columns that the top half of the board uses; the bottom half has the others. A
//! top and a bottom then make a solution exactly if they share no diagonal. So each half is reduced
//! to its *pattern*, the set of its diagonals that cross into the other half, and the count is the
//! number of disjoint pairs of patterns.
//!
//! [`quadrant`] lists the placements on a quarter of the board, [`join`] pairs left and right
//! quarters into halves, [`disjoint`] counts the pairs, and [`case`] uses the board's symmetries to
//! say which halves are needed and what they weigh. The column sets are the root branches.

mod case;
mod disjoint;
mod join;
mod quadrant;

use std::ops::{ControlFlow, RangeInclusive};

use fearless_simd::{Level, Simd, dispatch};
use search_core::{Limit, Limits, Meter, Outcome, Report, Runner};

use case::{Branch, CLASSES, Case, Middle};
use disjoint::Sieve;
use join::Patterns;
use quadrant::Quadrants;

/// Below these sizes there is nothing to gain, and above them a pattern needs more than 32 bits.
pub(crate) const SIZES: RangeInclusive<usize> = 6..=19;

pub(crate) fn count(size: usize, level: Level, limits: &Limits) -> Report<u128> {
    let _span = tracing::debug_span!("halves", size, ?level).entered();
    let mut meter = Meter::new(limits);
    let mut total = 0;
    let end = Quadrants::new(size / 2, &mut meter).and_then(|quadrants| {
        Middle::all(size).try_for_each(|middle| {
            let _span = tracing::debug_span!("case", ?middle).entered();
            let case = Case::new(size, middle, &quadrants, &mut meter)?;
            let branches = case.branches();
            let count_branch = |scratch: &mut Scratch, branch: usize, meter: &mut Meter| {
                dispatch!(level, simd => scratch.count(simd, &quadrants, &case, &branches[branch], meter))
            };
            Runner::new(branches.len()).run(&mut meter, Scratch::default, count_branch, |_, count| {
                total += u128::from(count);
                ControlFlow::Continue(())
            })
        })
    });
    meter.finish(Outcome::gathered(total, end))
}

/// The working memory of one thread.
#[derive(Default)]
struct Scratch {
    bottoms: Patterns,
    tops: [Patterns; CLASSES],
    sieve: Box<Sieve>,
}

impl Scratch {
    /// The weighted number of solutions in one branch. It counts as one expanded node for each half
    /// board that it builds.
    #[inline(always)]
    fn count<S: Simd>(
        &mut self,
        simd: S,
        quadrants: &Quadrants,
        case: &Case,
        branch: &Branch,
        meter: &mut Meter,
    ) -> Result<u64, Limit> {
        self.bottoms.clear();
        self.bottoms.join(simd, quadrants, &case.bottom(), branch.bottom_columns);
        if self.bottoms.as_slice().is_empty() {
            return Ok(0);
        }
        self.tops.iter_mut().for_each(Patterns::clear);
        for (half, class) in case.tops().filter(|&(_, class)| branch.weights[class] > 0) {
            self.tops[class].join(simd, quadrants, &half, branch.top_columns);
        }
        let halves =
            self.tops.iter().chain([&self.bottoms]).map(|half| half.as_slice().len()).sum();
        meter.expand_many(halves as u64)?;
        meter.generate(halves as u64);
        meter.reach(quadrants.side, halves);

        let mut total = 0;
        for bottoms in self.bottoms.as_slice().chunks(Sieve::CAPACITY) {
            self.sieve.load(simd, bottoms);
            for (tops, weight) in self.tops.iter().zip(branch.weights) {
                total += weight * self.sieve.count_disjoint(simd, tops.as_slice());
            }
        }
        Ok(total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CountAlgorithm, Counter};

    #[test]
    fn every_simd_level_of_this_machine_agrees_with_backtracking() {
        let best = Level::new();
        let mut levels = vec![Level::baseline(), best];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
        );

        let plain = Counter::new().with_algorithm(CountAlgorithm::Backtracking);
        for size in 6..=14 {
            let expected = plain.count(size, &Limits::new()).unwrap().outcome;
            for &level in &levels {
                assert_eq!(
                    count(size, level, &Limits::new()).outcome,
                    expected,
                    "{size} at {level:?}"
                );
            }
        }
    }
}
