//! Plots of costs and results against a setting that was swept.

use super::{cost_lines, picture, shares};
use crate::intervals::Interval;
use crate::report::chart::{Axis, Lines, Series, Stopped, extremes};
use crate::report::document::Picture;
use crate::report::duel::Duel;
use crate::report::field::{Entrant, Field};
use crate::report::statistics::quartiles;
use crate::report::sweep::Sweep;

fn values(sweep: &Sweep<'_>) -> impl Iterator<Item = f64> {
    sweep.curves.iter().flat_map(|curve| &curve.points).map(|point| point.0)
}

fn axis(sweep: &Sweep<'_>) -> Option<Axis> {
    if sweep.words.is_empty() {
        Axis::over(sweep.setting, values(sweep))
    } else {
        Some(Axis::of_words(sweep.setting, &sweep.words))
    }
}

/// A series for each curve, of the low end, the middle and the high end that `estimate` gives.
fn curves<'s>(
    sweep: &'s Sweep<'s>,
    estimate: impl Fn(&Entrant<'s>) -> Option<[f64; 3]>,
) -> Vec<Series<'s>> {
    let series = sweep.curves.iter().enumerate().map(|(pen, curve)| {
        let mut series = Series { name: &curve.name, pen, ..Series::default() };
        for &(value, entrant) in &curve.points {
            let [low, middle, high] = estimate(entrant).unwrap_or([f64::NAN; 3]);
            series.points.push((value, middle));
            series.whiskers.extend(middle.is_finite().then_some((value, (low, high))));
            series.stopped.push(Stopped { span: (value, value), runs: entrant.stopped() });
        }
        series
    });
    series.collect()
}

pub(super) fn cost(field: &Field<'_>, sweep: &Sweep<'_>, place: usize) -> Option<Picture> {
    let (figure, setting) = (field.figures[place], sweep.setting);
    let estimate =
        |entrant: &Entrant<'_>| quartiles(entrant.tried().filter_map(|cell| cell.spent(figure)));
    let mut series = curves(sweep, estimate);
    let mut caption =
        "The median and the quartiles over all instances. A run that gave up counts with \
        what it spent, and one that was stopped as the greatest."
            .to_owned();
    let is_swept = |entrant: &Entrant<'_>| {
        sweep
            .curves
            .iter()
            .flat_map(|curve| &curve.points)
            .any(|point| point.1.place == entrant.place)
    };
    if let Some(baseline) = field.baseline().filter(|baseline| !is_swept(baseline)) {
        let (span, level) =
            (extremes(values(sweep))?, estimate(baseline).map_or(f64::NAN, |ends| ends[1]));
        series.push(Series {
            name: &baseline.name,
            pen: series.len(),
            points: vec![(span.0, level), (span.1, level)],
            stopped: vec![Stopped { span, runs: baseline.stopped() }],
            is_level: true,
            ..Series::default()
        });
        caption += " The level line is the baseline's median.";
    }
    let lines = cost_lines(field, figure, axis(sweep)?, series)?;
    let (file, title) = (
        format!("sweep-{setting}-{}", figure.name),
        format!("Sweep of {setting}: {}", figure.noun),
    );
    Some(picture(&file, &title, &caption, |title| lines.draw(title)))
}

/// The curves of a share in percent, unless it is the same everywhere.
fn share_lines<'s>(
    sweep: &'s Sweep<'s>,
    title: &str,
    guide: Option<f64>,
    share: impl Fn(&Entrant<'s>) -> Option<(f64, Interval)>,
) -> Option<Lines<'s>> {
    let series = curves(sweep, |entrant| {
        share(entrant)
            .map(|(share, Interval(low, high))| [low, share, high].map(|share| share * 100.0))
    });
    extremes(series.iter().flat_map(|one| &one.points).map(|point| point.1))
        .filter(|(low, high)| low < high)?;
    let ends =
        series.iter().flat_map(|one| &one.whiskers).flat_map(|&(_, (low, high))| [low, high]);
    let (low, high) = extremes(ends.chain(guide))?;
    let (x, y) = (axis(sweep)?, Axis::linear(title, (low.floor(), high.ceil())));
    Some(Lines { x, y, series, guide: guide.map(|level| (level, "")) })
}

pub(super) fn solved<'s>(sweep: &'s Sweep<'s>) -> Option<Picture> {
    let (lines, setting) =
        (share_lines(sweep, "instances solved (%)", None, Entrant::solved)?, sweep.setting);
    let caption = "The share of the instances that were solved, with its 95 % interval.";
    let (file, title) = (format!("sweep-{setting}-solved"), format!("Sweep of {setting}: solved"));
    Some(picture(&file, &title, caption, |title| lines.draw(title)))
}

/// Only where answers differ in merit.
pub(super) fn win_rate(
    field: &Field<'_>,
    sweep: &Sweep<'_>,
    duels: &[Duel<'_>],
) -> Option<Picture> {
    let (merit, rival, setting) =
        (&field.outline.merit.as_ref()?.shown, shares::rival(duels)?, sweep.setting);
    let lines =
        share_lines(sweep, &format!("win rate against {rival} (%)"), Some(50.0), |entrant| {
            let tally = duels.iter().find(|duel| duel.challenger.place == entrant.place)?.overall;
            (tally.games() > 0).then(|| (tally.score(), tally.interval()))
        })?;
    let caption = format!(
        "How often the {merit} is better than that of {rival}, a tie counting half, with its 95 % interval."
    );
    let (file, title) =
        (format!("sweep-{setting}-win-rate"), format!("Sweep of {setting}: win rate"));
    Some(picture(&file, &title, &caption, |title| lines.draw(title)))
}
