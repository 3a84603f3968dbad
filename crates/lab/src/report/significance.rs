//! Two-sided tests of paired differences, and their correction for the number of pairs.

use std::cmp::Ordering;
use std::f64::consts::{LN_2, SQRT_2};

use crate::intervals::Tally;

/// A corrected p-value below this is significant.
const LEVEL: f64 = 0.05;
/// With more differences than this, the signed-rank test takes the normal approximation.
const MAX_EXACT: usize = 50;

/// The result of a test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    pub(super) p: f64,
    /// After [`holm`], and until then the same as `p`.
    pub(super) corrected: f64,
    /// Greater if the wins or the positive differences weigh more.
    pub(super) direction: Ordering,
}

impl Test {
    fn new(p: f64, direction: Ordering) -> Self {
        Self { p: p.min(1.0), corrected: p.min(1.0), direction }
    }

    /// The exact sign test. Draws say nothing of who is better, and are left out.
    pub(super) fn sign(Tally { wins, losses, .. }: Tally) -> Self {
        let trials = (wins + losses) as f64;
        let log_factorial = |count: f64| libm::lgamma(count + 1.0);
        let log_total = log_factorial(trials) - trials * LN_2;
        let chance =
            |count: f64| (log_total - log_factorial(count) - log_factorial(trials - count)).exp();
        let tail: f64 = (0..=wins.min(losses)).map(|count| chance(count as f64)).sum();
        Self::new(2.0 * tail, wins.cmp(&losses))
    }

    /// Wilcoxon's signed-rank test. Zeros are left out, and differences of equal size share their
    /// midrank. The distribution is that of these very ranks, so ties need no further correction.
    pub(super) fn signed_rank(mut differences: Vec<f64>) -> Self {
        differences.retain(|&difference| difference != 0.0);
        differences.sort_unstable_by(|a, b| a.abs().total_cmp(&b.abs()));
        // Twice a midrank is a whole number.
        let (mut ranks, mut positive, mut negative) = (Vec::new(), 0, 0);
        for tied in differences.chunk_by(|a, b| a.abs().total_cmp(&b.abs()).is_eq()) {
            let rank = (2 * ranks.len() + tied.len() + 1) as u64;
            for &difference in tied {
                ranks.push(rank);
                *(if difference > 0.0 { &mut positive } else { &mut negative }) += rank;
            }
        }
        let p = if ranks.len() <= MAX_EXACT {
            2.0 * chance_of_at_most(positive.min(negative) as usize, &ranks)
        } else {
            let deviation = ranks.iter().map(|&rank| (rank as f64).powi(2)).sum::<f64>().sqrt();
            libm::erfc(positive.abs_diff(negative) as f64 / deviation / SQRT_2)
        };
        Self::new(p, positive.cmp(&negative))
    }

    pub(super) fn is_significant(self) -> bool {
        self.corrected < LEVEL
    }

    /// The same test from the other side.
    pub(super) fn reversed(self) -> Self {
        Self { direction: self.direction.reverse(), ..self }
    }

    /// The corrected p-value, as `0.036` or `< 0.001`.
    pub(super) fn shown(self) -> String {
        if self.corrected < 0.001 { "< 0.001".into() } else { format!("{:.3}", self.corrected) }
    }
}

/// The chance that the `ranks` add up to no more than `most`, if a coin decides on each.
fn chance_of_at_most(most: usize, ranks: &[u64]) -> f64 {
    let mut chances = vec![0.0; most + 1];
    chances[0] = 1.0;
    for &rank in ranks {
        for sum in (0..=most).rev() {
            let with_rank = sum.checked_sub(rank as usize).map_or(0.0, |rest| chances[rest]);
            chances[sum] = f64::midpoint(chances[sum], with_rank);
        }
    }
    chances.iter().sum()
}

/// Corrects a family of tests by Holm's step-down method, which holds however they depend on one
/// another.
pub(super) fn holm<'t>(family: impl IntoIterator<Item = &'t mut Test>) {
    let mut family: Vec<_> = family.into_iter().collect();
    family.sort_by(|a, b| a.p.total_cmp(&b.p));
    let mut floor = 0.0;
    for (left, test) in (1..=family.len()).rev().zip(family) {
        floor = (test.p * left as f64).clamp(floor, 1.0);
        test.corrected = floor;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_close(found: f64, wanted: f64) {
        assert!((found / wanted - 1.0).abs() < 1e-7, "{found} for {wanted}");
    }

    #[test]
    fn the_sign_test_agrees_with_scipys_binomtest() {
        let cases = [
            (4, 279, 17, 0.007_197_380_066),
            (14, 283, 3, 0.012_725_830_08),
            (43, 230, 27, 0.072_237_927_19),
            (50_400, 0, 49_600, 0.011_514_925_49),
            (0, 0, 60, 1.734_723_476e-18),
            (7, 1, 7, 1.0),
            (0, 300, 0, 1.0),
        ];
        for (wins, draws, losses, p) in cases {
            assert_close(Test::sign(Tally { wins, draws, losses }).p, p);
        }
    }

    #[test]
    fn the_signed_rank_test_agrees_with_scipys_wilcoxon() {
        let cases: [(Vec<i32>, f64); 7] = [
            // By `PermutationMethod`, over all the ways to set the signs.
            (vec![1, 2, 3, 4, 5, 6, 7, -8], 0.195_312_5),
            (vec![1, 1, -1, 2, 2, 0, 0, 3, -3, 4, 4, 4], 0.058_593_75),
            (vec![1, -1], 1.0),
            (vec![0; 9], 1.0),
            // By `exact`.
            ((1..=50).map(|i| if i % 3 == 0 { -i } else { i }).collect(), 0.026_166_968_17),
            // By `asymptotic`.
            ((0..200).map(|i| i * i % 11 - 3).collect(), 0.002_683_574_561),
            ((0..300).map(|i| i % 9 - 4 + i32::from(i % 7 == 0)).collect(), 0.451_063_616_2),
        ];
        for (differences, p) in cases {
            let [test, mirrored] = [1.0, -1.0].map(|sign| {
                Test::signed_rank(differences.iter().map(|&one| sign * f64::from(one)).collect())
            });
            assert_close(test.p, p);
            assert_close(mirrored.p, p);
            assert_eq!(test.direction, mirrored.direction.reverse());
        }
        assert!(Test::signed_rank(vec![-1.0, -2.0, 3.0, 4.0]).direction.is_gt());
    }

    #[test]
    fn the_correction_agrees_with_statsmodels_multipletests() {
        let mut family = [0.04, 0.001, 0.03, 0.6, 0.012, 0.7].map(|p| Test::new(p, Ordering::Less));
        holm(&mut family);
        assert_eq!(family.map(Test::shown), ["0.120", "0.006", "0.120", "1.000", "0.060", "1.000"]);
    }
}
