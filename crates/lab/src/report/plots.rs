//! The plots of a comparison. However many runs there are, each has a bounded number of points.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use crate::intervals::Interval;
use crate::text::grouped;
use anyhow::Result;

use super::chart::{self, Axis, Bar, Point, Series, extremes};
use super::document::Picture;
use super::duel::Duel;
use super::field::{Entrant, Field};
use super::standings::Standings;
use super::statistics::median;
use crate::figure::Figure;

const MAX_LINE: usize = 200;
const MAX_DOTS: usize = 800;
/// A line of more points than this has no dots on it.
const MAX_MARKED: usize = 30;
/// Of the scatter plots, the page shows this many and folds away the next ones.
const OPEN_SCATTERS: usize = 2;
const MAX_SCATTERS: usize = 8;

/// The pictures of the comparison with this `number`.
pub(super) fn all(
    number: usize,
    field: &Field<'_>,
    standings: &Standings<'_>,
) -> Result<Vec<Picture>> {
    let mut pictures = Vec::new();
    let mut add = |name: &str, drawn: Option<Drawn>, is_detail| {
        pictures.extend(drawn.map(|(title, caption, svg)| Picture {
            file: format!("{number}-{name}.svg"),
            title,
            caption,
            svg,
            is_detail,
        }));
    };
    add("solved", solved(field)?, false);
    add("win-rates", win_rates(field, &standings.main)?, false);
    if !field.figures.is_empty() {
        add("cactus", cactus(field)?, false);
        for (place, figure) in field.figures.iter().enumerate() {
            let name = figure.name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
            add(&format!("growth-{name}"), growth(field, place)?, false);
        }
        let mut telling: Vec<_> =
            standings.main.iter().filter_map(|duel| Some((duel.ratios[0]?.pairs, duel))).collect();
        telling.sort_by_key(|&(pairs, _)| Reverse(pairs));
        for (place, (_, duel)) in telling.into_iter().take(MAX_SCATTERS).enumerate() {
            add(&format!("scatter-{}", place + 1), scatter(field, duel)?, place >= OPEN_SCATTERS);
        }
    }
    add(
        "example",
        field
            .example
            .map(|example| ("An example".into(), example.caption.clone(), example.svg.clone())),
        false,
    );
    Ok(pictures)
}

/// A title, a caption and the SVG.
type Drawn = (String, String, String);

/// A mark on an axis, such as `10 ms` or `2 M`.
fn mark(figure: Figure<'_>, value: f64) -> String {
    match figure.name {
        "seconds" | "peak_memory" => figure.show(value * 1.000_001).replace(".0 ", " "),
        _ => count_mark(value),
    }
}

fn count_mark(value: f64) -> String {
    let unit = [(1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k")]
        .into_iter()
        .find(|&(unit, _)| value >= unit);
    let (unit, suffix) = unit.unwrap_or((1.0, ""));
    let value = (value / unit * 100.0).round() / 100.0;
    format!("{}{suffix}", if value.fract() == 0.0 { grouped(value) } else { value.to_string() })
}

fn colour_of(field: &Field<'_>, entrant: &Entrant<'_>) -> usize {
    field.entrants.iter().position(|other| other.name == entrant.name).unwrap_or(0)
}

fn bar(name: &str, colour: usize, share: f64, Interval(low, high): Interval) -> Bar<'_> {
    Bar { name, colour, value: share * 100.0, interval: (low * 100.0, high * 100.0) }
}

/// Only where the shares differ.
fn solved(field: &Field<'_>) -> Result<Option<Drawn>> {
    let bars = field.entrants.iter().enumerate().filter_map(|(place, entrant)| {
        let (solved, tried) = entrant.solved();
        (tried > 0).then(|| {
            bar(&entrant.name, place, solved / tried as f64, Interval::of_points(solved, tried))
        })
    });
    let bars: Vec<_> = bars.collect();
    if extremes(bars.iter().map(|bar| bar.value)).is_none_or(|(low, high)| low >= high) {
        return Ok(None);
    }
    let caption = "The share of the instances that each solved, with its 95 % interval.";
    Ok(Some(("Solved".into(), caption.into(), chart::shares("instances solved", &bars)?)))
}

/// Only where answers differ in merit.
fn win_rates(field: &Field<'_>, duels: &[Duel<'_>]) -> Result<Option<Drawn>> {
    let Some((merit, first)) = field.outline.merit.as_ref().zip(duels.first()) else {
        return Ok(None);
    };
    let bars = duels.iter().map(|duel| {
        bar(
            &duel.challenger.name,
            colour_of(field, duel.challenger),
            duel.overall.score(),
            duel.overall.interval(),
        )
    });
    let has_one_rival = duels.iter().all(|duel| duel.rival.name == first.rival.name);
    let rival = if has_one_rival { &first.rival.name } else { "itself in the first folder" };
    let caption = format!(
        "How often each has a better {} than {rival}, a tie counting half, with its 95 % interval.",
        merit.shown
    );
    let svg = chart::shares(&format!("win rate against {rival}"), &bars.collect::<Vec<_>>())?;
    Ok(Some(("Win rates".into(), caption, svg)))
}

/// At most [`MAX_LINE`] evenly spaced points, the first and the last among them.
fn thinned(points: Vec<Point>) -> Vec<Point> {
    if points.len() <= MAX_LINE {
        return points;
    }
    (0..MAX_LINE).map(|step| points[step * (points.len() - 1) / (MAX_LINE - 1)]).collect()
}

/// A line for each entrant that has a point above zero.
fn lines<'f>(field: &'f Field<'_>, points: impl Fn(&Entrant<'_>) -> Vec<Point>) -> Vec<Series<'f>> {
    let series = field.entrants.iter().enumerate().map(|(colour, entrant)| {
        let line = thinned(points(entrant));
        let dots = if line.len() <= MAX_MARKED { line.clone() } else { Vec::new() };
        Series { name: Some(&entrant.name), colour, line, dots }
    });
    series.filter(|series| series.line.iter().any(|point| point.1 > 0.0)).collect()
}

fn points<'s>(series: &'s [Series<'_>]) -> impl Iterator<Item = Point> + 's {
    series.iter().flat_map(|series| series.line.iter().copied())
}

fn cactus(field: &Field<'_>) -> Result<Option<Drawn>> {
    let series = lines(field, |entrant| {
        let mut values: Vec<_> = entrant.values(0).collect();
        values.sort_unstable_by(f64::total_cmp);
        (1..).map(f64::from).zip(values).collect()
    });
    let (figure, all) = (field.figures[0], field.instances.len() as f64);
    let show = |value| mark(figure, value);
    let Some(y) = Axis::logarithmic(figure.noun, points(&series).map(|point| point.1), &show)
    else {
        return Ok(None);
    };
    let x = Axis::linear("instances finished", (0.0, all), &count_mark);
    let caption = format!(
        "How many instances each finished within so much {} apiece. Lower and further right is better.",
        figure.noun
    );
    Ok(Some(("Cactus".into(), caption, chart::plot(&x, &y, &series, false)?)))
}

fn growth(field: &Field<'_>, place: usize) -> Result<Option<Drawn>> {
    let series = lines(field, |entrant| {
        let mut by_size: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (cell, instance) in
            entrant.cells.iter().zip(&field.instances).filter(|(cell, _)| !cell.rows.is_empty())
        {
            // Leaving out the unfinished ones would flatter it just where it fails.
            by_size
                .entry(instance.size)
                .or_default()
                .push(cell.value(place).unwrap_or(f64::INFINITY));
        }
        let medians =
            by_size.into_iter().filter_map(|(size, values)| Some((size as f64, median(values)?)));
        medians.filter(|point| point.1.is_finite() && point.1 > 0.0).collect()
    });
    let figure = field.figures[place];
    let show = |value| mark(figure, value);
    let sizes = extremes(points(&series).map(|point| point.0)).filter(|(low, high)| low < high);
    let y = Axis::logarithmic(figure.noun, points(&series).map(|point| point.1), &show);
    let Some(((low, high), y)) = sizes.zip(y) else { return Ok(None) };
    let unit = &field.outline.size_unit;
    let x = Axis::logarithmic(unit, [low, high].into_iter(), &count_mark)
        .filter(|_| low > 0.0 && high > 50.0 * low);
    let x = x.unwrap_or_else(|| Axis::linear(unit, (low, high), &count_mark));
    let caption = "The median at each size at which an algorithm finished most instances.";
    Ok(Some((
        format!("Growth of {}", figure.noun),
        caption.into(),
        chart::plot(&x, &y, &series, false)?,
    )))
}

fn scatter(field: &Field<'_>, duel: &Duel<'_>) -> Result<Option<Drawn>> {
    let (figure, [across, up]) = (field.figures[0], [duel.rival, duel.challenger]);
    let show = |value| mark(figure, value);
    let axis = |entrant: &Entrant<'_>| {
        Axis::logarithmic(
            &format!("{} of {}", figure.noun, entrant.name),
            across.values(0).chain(up.values(0)),
            &show,
        )
    };
    let Some((x, y)) = axis(across).zip(axis(up)) else { return Ok(None) };
    let both_ran = across
        .cells
        .iter()
        .zip(&up.cells)
        .filter(|(a, b)| !a.rows.is_empty() && !b.rows.is_empty());
    let either_finished =
        both_ran.map(|(a, b)| (a.value(0), b.value(0))).filter(|pair| *pair != (None, None));
    let mut dots: Vec<_> = either_finished
        .map(|(a, b)| (a.unwrap_or(f64::INFINITY), b.unwrap_or(f64::INFINITY)))
        .collect();

    let mut caption =
        format!("A dot an instance. Below the diagonal, {} has the lower figure.", up.name);
    if dots.iter().any(|dot| dot.0.max(dot.1).is_infinite()) {
        caption += " One on the top or right edge was not finished.";
    }
    if dots.len() > MAX_DOTS {
        caption += " Dots that lie close together are drawn as one.";
    }
    let mut cells = 200.0;
    while dots.len() > MAX_DOTS {
        let mut taken = HashSet::new();
        dots.retain(|dot| {
            taken.insert([x.share(dot.0), y.share(dot.1)].map(|share| (share * cells) as u16))
        });
        cells *= 0.8;
    }
    let series = [Series { name: None, colour: colour_of(field, up), line: Vec::new(), dots }];
    Ok(Some((
        format!("{} against {}", up.name, across.name),
        caption,
        chart::plot(&x, &y, &series, true)?,
    )))
}
