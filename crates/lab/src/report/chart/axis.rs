//! An axis: its range, its title and its ticks.

use super::canvas::Point;
use crate::figure::Figure;
use crate::text::grouped;

const MAX_TICKS: usize = 7;

#[derive(Clone)]
pub(in crate::report) struct Axis {
    /// With the unit.
    pub(super) title: String,
    range: Point,
    scale: Scale,
}

#[derive(Clone)]
enum Scale {
    /// With the least distance between ticks.
    Linear(f64),
    /// With the size of the unit in which ticks are labelled.
    Logarithmic(f64),
    /// With the words that stand at 0, 1 and so on.
    Words(Vec<String>),
}

pub(super) struct Tick {
    pub(super) value: f64,
    pub(super) label: String,
    pub(super) exponent: Option<i32>,
}

/// The least and the greatest.
pub(in crate::report) fn extremes(values: impl IntoIterator<Item = f64>) -> Option<Point> {
    values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn positive(values: impl IntoIterator<Item = f64>) -> Option<Point> {
    extremes(values.into_iter().filter(|value| (1e-30..1e30).contains(value)))
}

impl Axis {
    /// With ticks at whole numbers, if both ends are whole.
    pub(in crate::report) fn linear(title: &str, (low, high): Point) -> Self {
        let margin = if low < high { (high - low) * 0.04 } else { 1.0 };
        let least = if low.fract() == 0.0 && high.fract() == 0.0 { 1.0 } else { 0.0 };
        Self {
            title: title.into(),
            range: (low - margin, high + margin),
            scale: Scale::Linear(least),
        }
    }

    pub(in crate::report) fn of_words(title: &str, words: &[String]) -> Self {
        let range = (-0.5, words.len() as f64 - 0.5);
        Self { title: title.into(), range, scale: Scale::Words(words.into()) }
    }

    pub(super) fn has_words(&self) -> bool {
        matches!(self.scale, Scale::Words(_))
    }

    /// Over sizes or the values of a setting, if they differ. A wide range is logarithmic.
    pub(in crate::report) fn over(title: &str, values: impl Iterator<Item = f64>) -> Option<Self> {
        let (low, high) = extremes(values).filter(|(low, high)| low < high)?;
        let is_wide = low > 1e-30 && high > 50.0 * low;
        Some(if is_wide {
            Self::logarithmic(title.into(), (low, high), 1.0)
        } else {
            Self::linear(title, (low, high))
        })
    }

    /// Logarithmic, over those `values` of a figure that are above zero, if there are any. The title
    /// is the figure's noun, the unit, and `whose`.
    pub(in crate::report) fn of_figure(
        figure: Figure<'_>,
        whose: &str,
        values: impl Iterator<Item = f64>,
    ) -> Option<Self> {
        let (low, high) = positive(values)?;
        let (size, unit) = figure
            .unit((low * high).sqrt() * 10.0)
            .map_or((1.0, String::new()), |(size, unit)| (size, format!(" ({unit})")));
        Some(Self::logarithmic(format!("{}{unit}{whose}", figure.noun), (low, high), size))
    }

    fn logarithmic(title: String, (low, high): Point, unit: f64) -> Self {
        // A range of less than a factor of 5 might hold fewer than two ticks.
        let margin = (high / low).powf(0.05).max((5.1 * low / high).sqrt());
        Self { title, range: (low / margin, high * margin), scale: Scale::Logarithmic(unit) }
    }

    /// How far along a value lies, from 0 to 1. One beyond an end is at that end, and one that is
    /// not finite stays so.
    pub(in crate::report) fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| match self.scale {
            Scale::Linear(_) | Scale::Words(_) => value,
            Scale::Logarithmic(_) => value.ln(),
        };
        let (low, high) = self.range;
        let share = (scaled(value.clamp(low, high)) - scaled(low)) / (scaled(high) - scaled(low));
        if value.is_finite() { share } else { value }
    }

    pub(super) fn ticks(&self) -> Vec<Tick> {
        let (low, high) = self.range;
        match self.scale {
            Scale::Linear(least) => {
                // Long labels need more room.
                let most =
                    if high.abs().max(low.abs()) < 1e4 { MAX_TICKS + 2 } else { MAX_TICKS - 2 };
                let least = least.max((high - low) / most as f64);
                let decade = 10_f64.powf(least.log10().floor());
                let step = [1.0, 2.0, 5.0]
                    .into_iter()
                    .map(|lead| lead * decade)
                    .find(|&step| step >= least);
                let step = step.unwrap_or(10.0 * decade);
                let values = (0..=most).map(|place| ((low / step).ceil() + place as f64) * step);
                values
                    .filter(|&value| value <= high)
                    .map(|value| Tick::plain(value, value))
                    .collect()
            }
            Scale::Logarithmic(unit) => logarithmic_ticks(low, high, unit),
            Scale::Words(ref words) => {
                let tick = |(place, word): (u16, &String)| Tick {
                    value: place.into(),
                    label: word.clone(),
                    exponent: None,
                };
                (0..).zip(words).map(tick).collect()
            }
        }
    }
}

fn logarithmic_ticks(low: f64, high: f64, unit: f64) -> Vec<Tick> {
    let value = |(lead, power): (u8, i32)| f64::from(lead) * 10_f64.powi(power);
    let within = |leads: &[u8], step: i32| -> Vec<_> {
        let powers = (-50..50).filter(|power| power % step == 0);
        let all = powers.flat_map(|power| leads.iter().map(move |&lead| (lead, power)));
        all.filter(|&tick| (low..=high).contains(&(value(tick) * unit))).collect()
    };
    let mut choices =
        [within(&[1, 2, 5], 1)].into_iter().chain((1..20).map(|step| within(&[1], step)));
    let ticks = choices.find(|ticks| ticks.len() <= MAX_TICKS).unwrap_or_default();
    let is_plain = ticks.iter().all(|(_, power)| (-3..=3).contains(power));
    let tick = |(lead, power)| {
        let plain = Tick::plain(value((lead, power)) * unit, value((lead, power)));
        let label = if lead == 1 { "10".into() } else { format!("{lead}×10") };
        if is_plain { plain } else { Tick { label, exponent: Some(power), ..plain } }
    };
    ticks.into_iter().map(tick).collect()
}

impl Tick {
    fn plain(value: f64, shown: f64) -> Self {
        // Rounding hides the error of binary fractions, and adding zero the sign of -0.
        let shown = if shown.fract() == 0.0 { shown } else { (shown * 1e9).round() / 1e9 } + 0.0;
        let label = if shown.fract() == 0.0 { grouped(shown) } else { shown.to_string() };
        Self { value, label, exponent: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> String {
        let label = |tick: Tick| {
            tick.exponent.iter().fold(tick.label, |base, power| format!("{base}^{power}"))
        };
        format!(
            "{}: {}",
            axis.title,
            axis.ticks().into_iter().map(label).collect::<Vec<_>>().join(" ")
        )
    }

    #[test]
    fn an_axis_has_its_unit_and_round_ticks() {
        let of = |name, ends: [f64; 2]| {
            Axis::of_figure(Figure::new(name), "", ends.into_iter()).unwrap()
        };
        let cases = [
            (of("seconds", [2e-5, 0.3]), "time (ms): 0.1 1 10 100"),
            (of("seconds", [3.0, 3.0]), "time (s): 2 5"),
            (of("peak_memory", [900.0, 3e7]), "peak memory (MB): 0.001 0.01 0.1 1 10"),
            (of("expanded", [1.0, 1e12]), "expanded nodes: 10^0 10^2 10^4 10^6 10^8 10^10 10^12"),
            (Axis::linear("depth", (1.0, 3.0)), "depth: 1 2 3"),
            (Axis::linear("weight", (0.1, 0.7)), "weight: 0.1 0.2 0.3 0.4 0.5 0.6 0.7"),
            (Axis::linear("instances", (0.0, 1e5)), "instances: 0 50,000 100,000"),
        ];
        for (axis, text) in cases {
            assert_eq!(labels(&axis), text);
        }
        assert!(
            Axis::of_figure(Figure::new("seconds"), "", [0.0, f64::INFINITY].into_iter()).is_none()
        );
    }
}
