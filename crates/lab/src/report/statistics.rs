//! Medians, and mean ratios with their intervals.

/// The value with the share `part` of the sorted `values` below it, interpolated linearly.
fn quantile(values: &[f64], part: f64) -> Option<f64> {
    let place = part * values.len().checked_sub(1)? as f64;
    let [low, high] = [place.floor(), place.ceil()].map(|place| values[place as usize]);
    Some(if low < high { low + (high - low) * place.fract() } else { low })
}

/// The first quartile, the median and the third quartile.
pub(crate) fn quartiles(values: impl IntoIterator<Item = f64>) -> Option<[f64; 3]> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable_by(f64::total_cmp);
    Some([quantile(&values, 0.25)?, quantile(&values, 0.5)?, quantile(&values, 0.75)?])
}

/// The middle value, or the mean of the two in the middle.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quartiles(values).map(|[_, median, _]| median)
}

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) =
        values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

/// The geometric mean of paired ratios, which unlike their plain mean does not depend on which of
/// the two is the baseline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    pub(crate) mean: f64,
    /// Student's 95 % interval, taken on the logarithms. One pair has none.
    pub(crate) interval: Option<[f64; 2]>,
    pub(crate) pairs: usize,
}

impl Ratio {
    /// A pair with a zero has no ratio, and is left out.
    pub(crate) fn new(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let positive = pairs.into_iter().filter(|&(a, b)| a > 0.0 && b > 0.0);
        let logs: Vec<_> = positive.map(|(a, b)| (a / b).ln()).collect();
        let (centre, pairs) = (mean(logs.iter().copied())?, logs.len());
        let interval = (pairs > 1).then(|| {
            let variance =
                logs.iter().map(|log| (log - centre).powi(2)).sum::<f64>() / (pairs - 1) as f64;
            let reach = student(pairs - 1) * (variance / pairs as f64).sqrt();
            [(centre - reach).exp(), (centre + reach).exp()]
        });
        Some(Self { mean: centre.exp(), interval, pairs })
    }

    /// The ratio of the second of each pair to the first.
    pub(super) fn inverse(self) -> Self {
        let interval = self.interval.map(|[low, high]| [high.recip(), low.recip()]);
        Self { mean: self.mean.recip(), interval, ..self }
    }
}

/// As `2.31× (2.05–2.60)`.
impl std::fmt::Display for Ratio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×", significant(self.mean))?;
        self.interval
            .iter()
            .try_for_each(|ends| write!(f, " ({})", ends.map(significant).join("–")))
    }
}

/// A number to three significant digits, or to all its whole ones.
pub fn significant(value: f64) -> String {
    if value.abs() >= 99.95 || value == 0.0 {
        return crate::text::grouped(value.round());
    }
    let decimals = (2.0 - (value.abs() * 1.0005).log10().floor()).min(9.0) as usize;
    format!("{value:.decimals$}")
}

/// The point of Student's distribution with 2.5 % beyond it.
fn student(freedom: usize) -> f64 {
    const FEW: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    // Fisher's expansion around the normal point is good to 0.002 beyond the table.
    const TERMS: [f64; 5] = [1.959_964, 2.372_272, 2.822_499, 2.555_852, 1.589_534];
    let expansion = || TERMS.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term);
    FEW.get(freedom - 1).copied().unwrap_or_else(expansion)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_points_are_those_of_the_tables() {
        for (freedom, point) in [(1, 12.706), (6, 2.447), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student(freedom) - point).abs() < 0.002, "{freedom}");
        }
    }

    #[test]
    fn a_ratio_is_a_geometric_mean_of_the_pairs_without_a_zero() {
        // The logarithms are 1, 2 and 3 times ln 2, so the interval is 2 to the 2 ± 4.303 / √3.
        let ratio = Ratio::new([(2.0, 1.0), (0.0, 1.0), (12.0, 3.0), (8.0, 1.0)]).unwrap();
        assert_eq!((ratio.to_string().as_str(), ratio.pairs), ("4.00× (0.715–22.4)", 3));
        assert_eq!(ratio.inverse().to_string(), "0.250× (0.0447–1.40)");
        assert!(Ratio::new([(1.0, 0.0)]).is_none());
        assert_eq!(Ratio::new([(5000.0, 2.0)]).unwrap().to_string(), "2,500×");
    }

    #[test]
    fn the_interval_holds_the_true_ratio_nineteen_times_in_twenty() {
        let mut random = search_core::Random::new(1, 0);
        let mut noise = || ((0..12).map(|_| random.fraction()).sum::<f64>() - 6.0).exp();
        let holds = (0..2000).filter(|_| {
            let [low, high] =
                Ratio::new((0..8).map(|_| (3.0 * noise(), 1.0))).unwrap().interval.unwrap();
            (low..=high).contains(&3.0)
        });
        assert!((1870..=1930).contains(&holds.count()));
    }

    #[test]
    fn quartiles_are_interpolated() {
        assert_eq!(quartiles([4.0, 1.0, 3.0, 2.0]), Some([1.75, 2.5, 3.25]));
        assert_eq!(median([1.0, f64::INFINITY, f64::INFINITY]), Some(f64::INFINITY));
        assert_eq!(median([]), None);
    }
}
