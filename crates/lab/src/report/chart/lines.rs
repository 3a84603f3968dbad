//! Lines on two axes, below a band that counts the runs that a limit stopped.

use super::canvas::{self, Anchor, Canvas, LINE, Pen, Point};
use super::{Axis, BAND, Frame, MARGIN, NO_OUTLINE, draw_legend};
use crate::text::grouped;

const HEIGHT: f64 = 125.0;
const MAX_POINTS: usize = 200;
/// A line of more points than this has a marker only on some.
const MAX_MARKED: usize = 20;

pub(in crate::report) struct Lines<'a> {
    pub(in crate::report) x: Axis,
    pub(in crate::report) y: Axis,
    pub(in crate::report) series: Vec<Series<'a>>,
    /// A level to mark, such as a limit, with its label.
    pub(in crate::report) guide: Option<(f64, &'a str)>,
}

#[derive(Default)]
pub(in crate::report) struct Series<'a> {
    pub(in crate::report) name: &'a str,
    /// Its place among the pens.
    pub(in crate::report) pen: usize,
    /// From left to right. The line has a gap where y is not finite.
    pub(in crate::report) points: Vec<Point>,
    /// Upright bars: x, and the two ends. One that is not finite reaches the top.
    pub(in crate::report) whiskers: Vec<(f64, Point)>,
    /// From left to right.
    pub(in crate::report) stopped: Vec<Stopped>,
    /// Whether it is only a level to compare with, which has no markers.
    pub(in crate::report) is_level: bool,
}

/// So many runs were stopped between two values of x.
#[derive(Clone, Copy)]
pub(in crate::report) struct Stopped {
    pub(in crate::report) span: Point,
    pub(in crate::report) runs: usize,
}

impl Series<'_> {
    fn has_stopped(&self) -> bool {
        self.stopped.iter().any(|stopped| stopped.runs > 0)
    }

    /// Draws its sample for a legend.
    fn draw_key(&self, canvas: &mut Canvas, (x, y): Point) {
        canvas.line(Pen::of(self.pen), [(x - 10.0, y), (x + 10.0, y)]);
        canvas.markers(Pen::of(self.pen), (!self.is_level).then_some((x, y)));
    }
}

impl Lines<'_> {
    pub(in crate::report) fn draw(mut self, title: &str) -> String {
        self.series
            .retain(|one| one.has_stopped() || one.points.iter().any(|point| point.1.is_finite()));
        let Self { x, y, series, guide } = &self;
        let lanes = series.iter().filter(|one| one.has_stopped()).count();
        let band = if lanes == 0 { 0.0 } else { (lanes + 1) as f64 * LINE + 3.0 };
        let (mut canvas, frame) =
            (Canvas::default(), Frame::beside(y, MARGIN + band + 1.0, HEIGHT));
        frame.draw_y(&mut canvas, y);
        let below = frame.draw_x(&mut canvas, x);
        if lanes > 0 {
            self.draw_band(&mut canvas, frame);
        }
        if let Some((value, label)) = *guide {
            let level = frame.up(y, value);
            canvas.line(Pen::GUIDE, [(frame.left, level), (frame.right, level)]);
            canvas.text((frame.left + 3.0, level + 6.0), Anchor::Start, label);
        }
        // Series with whiskers stand a little apart, or those would hide one another.
        let whiskered = series.iter().filter(|one| !one.whiskers.is_empty()).count() as f64;
        let gap = (10.0 / whiskered).min(2.5);
        let mut shifts = (0..).map(|place| (f64::from(place) - (whiskered - 1.0) / 2.0) * gap);
        for (place, one) in series.iter().enumerate() {
            let shift = one.whiskers.first().and_then(|_| shifts.next()).unwrap_or(0.0);
            let pen = Pen::of(one.pen);
            let spot = |&(across, up): &Point| (frame.across(x, across) + shift, frame.up(y, up));
            for &(across, (low, high)) in one.whiskers.iter().filter(|(_, ends)| ends.0.is_finite())
            {
                let ends = [low, high.min(f64::MAX)].map(|end| spot(&(across, end)));
                canvas.line(Pen { width: 0.6, ..pen.solid() }, ends);
            }
            let (count, kept) = (one.points.len(), one.points.len().min(MAX_POINTS));
            let thinned = (0..kept).map(|step| &one.points[step * (count - 1) / (kept - 1).max(1)]);
            canvas.line(pen, thinned.map(spot));
            // Each series starts its markers elsewhere, so that lines that coincide all show.
            let every = if count <= MAX_MARKED { 1 } else { count.div_ceil(6) };
            let marked = one.points.iter().rev().skip(every * place / series.len()).step_by(every);
            canvas.markers(pen, marked.filter(|_| !one.is_level).map(spot));
        }
        let names: Vec<_> = series.iter().map(|one| one.name).collect();
        let height = draw_legend(&mut canvas, below, &names, |canvas, place, at| {
            series[place].draw_key(canvas, at);
        });
        canvas.finish(title, height)
    }

    /// A lane for each series with stopped runs, which has their number where they belong.
    fn draw_band(&self, canvas: &mut Canvas, frame: Frame) {
        let mut level = MARGIN + LINE / 2.0;
        canvas.area(NO_OUTLINE, BAND, (frame.left, MARGIN - 1.0), (frame.right, frame.top - 3.0));
        canvas.text((frame.left + 3.0, level), Anchor::Start, "runs stopped at a limit");
        for one in self.series.iter().filter(|one| one.has_stopped()) {
            level += LINE;
            one.draw_key(canvas, (frame.left - 13.0, level));
            let spans = one.stopped.iter().filter(|stopped| stopped.runs > 0).map(|&stopped| {
                let [from, to] =
                    [stopped.span.0, stopped.span.1].map(|end| frame.across(&self.x, end));
                Stopped { span: (from, to), ..stopped }
            });
            let spans = merged(spans);
            for (place, &stopped) in spans.iter().enumerate() {
                let (Stopped { span: (from, to), runs }, (left, right)) =
                    (stopped, stopped.label());
                // The span shows on either side of its number, up to those of its neighbours.
                let start = spans[..place].last().map_or(from, |before| before.label().1.max(from));
                let stop = spans.get(place + 1).map_or(to, |after| after.label().0.min(to));
                let sides = [
                    (start < left).then_some((start, left)),
                    (stop > right).then_some((stop, right)),
                ];
                for (end, edge) in sides.into_iter().flatten() {
                    let bracket =
                        [(edge, level), (end, level), (end, level - 2.0), (end, level + 2.0)];
                    canvas.line(Pen::of(one.pen).solid(), bracket);
                }
                canvas.text((f64::midpoint(from, to), level), Anchor::Middle, &grouped(runs));
            }
        }
    }
}

impl Stopped {
    /// From where to where its number reaches, once its span is in points.
    fn label(self) -> Point {
        let middle = f64::midpoint(self.span.0, self.span.1);
        let reach = canvas::width(&grouped(self.runs)) / 2.0 + 1.5;
        (middle - reach, middle + reach)
    }
}

/// Adds up neighbours whose numbers would overlap.
fn merged(spans: impl Iterator<Item = Stopped>) -> Vec<Stopped> {
    let mut merged: Vec<Stopped> = Vec::new();
    for mut next in spans {
        while let Some(last) = merged.pop_if(|last| last.label().1 > next.label().0) {
            next = Stopped { span: (last.span.0, next.span.1), runs: last.runs + next.runs };
        }
        merged.push(next);
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_counts_are_added_up_and_none_is_lost() {
        let spans = (0..1000).map(|step| f64::from(step) / 5.0);
        let merged = merged(spans.map(|at| Stopped { span: (at, at), runs: 3 }));
        assert_eq!(merged.iter().map(|stopped| stopped.runs).sum::<usize>(), 3000);
        assert!(
            merged.len() > 3
                && merged.windows(2).all(|pair| pair[0].label().1 <= pair[1].label().0)
        );
    }
}
