//! Shares with their intervals, one below another, each under its name.

use super::canvas::{self, Anchor, Canvas, HATCHED, LINE, Pen};
use super::{Axis, Frame, MARGIN, NO_OUTLINE, RIGHT, draw_legend};
use crate::intervals::Interval;

const LEFT: f64 = 10.0;
/// The height of the room for a bar, below its name.
const TRACK: f64 = 12.0;
const SOLVED: &str = "#8fbfdc";

/// A share from 0 to 1.
pub(in crate::report) struct Share<'a> {
    pub(in crate::report) name: &'a str,
    /// Its figures in words.
    pub(in crate::report) note: String,
    pub(in crate::report) value: f64,
    pub(in crate::report) interval: Interval,
    /// The share of the runs that a limit stopped. Only [`bars`] draws it.
    pub(in crate::report) stopped: f64,
}

/// Bars from 0 to 100 %, with the stopped runs stacked on the solved ones.
pub(in crate::report) fn bars(title: &str, shares: &[Share<'_>]) -> String {
    let (axis, mut canvas) = (Axis::linear("instances (%)", (0.0, 100.0)), Canvas::default());
    let below = draw_rows(&mut canvas, &axis, None, shares, |canvas, share, across, level| {
        let ends = [0.0, share.value, share.value + share.stopped].map(across);
        for (fill, ends) in [SOLVED, HATCHED].into_iter().zip(ends.windows(2)) {
            if ends[0] < ends[1] {
                canvas.area(Pen::INK, fill, (ends[0], level - 3.5), (ends[1], level + 3.5));
            }
        }
    });
    let kinds = if shares.iter().any(|share| share.stopped > 0.0) { 2 } else { 1 };
    let names = &["solved", "stopped at a limit"][..kinds];
    let height = draw_legend(&mut canvas, below, names, |canvas, place, (x, y)| {
        canvas.area(Pen::INK, [SOLVED, HATCHED][place], (x - 4.0, y - 3.0), (x + 10.0, y + 3.0));
    });
    canvas.finish(title, height)
}

/// Dots on either side of 50 %, on an axis no longer than their intervals need.
pub(in crate::report) fn win_rates(title: &str, axis_title: &str, shares: &[Share<'_>]) -> String {
    let ends = shares.iter().flat_map(|share| [share.interval.0, share.interval.1]);
    let reach = ends.map(|end| (end * 100.0 - 50.0).abs().ceil()).fold(1.0, f64::max);
    let (axis, mut canvas) =
        (Axis::linear(axis_title, (50.0 - reach, 50.0 + reach)), Canvas::default());
    let height =
        draw_rows(&mut canvas, &axis, Some(50.0), shares, |canvas, share, across, level| {
            canvas.markers(Pen { is_filled: true, ..Pen::of(0) }, [(across(share.value), level)]);
        });
    canvas.finish(title, height)
}

/// Draws the axis, and for each share its name, what `draw` makes of it at a level, and its
/// interval. Returns where the room below the axis begins.
fn draw_rows(
    canvas: &mut Canvas,
    axis: &Axis,
    guide: Option<f64>,
    shares: &[Share<'_>],
    draw: impl Fn(&mut Canvas, &Share<'_>, &dyn Fn(f64) -> f64, f64),
) -> f64 {
    let labels = shares.iter().map(|share| {
        let mut lines = canvas::wrapped(share.name, RIGHT - LEFT);
        // The note stands at the end of the name's last line, or else on one of its own.
        let used = lines.last().map_or(0.0, |line| canvas::width(line));
        lines.extend((used + canvas::width(&share.note) + 6.0 > RIGHT - LEFT).then(String::new));
        lines
    });
    let labels: Vec<_> = labels.collect();
    let height: f64 = labels.iter().map(|lines| lines.len() as f64 * LINE + TRACK).sum();
    let frame = Frame { left: LEFT, right: RIGHT, top: MARGIN, bottom: MARGIN + height };
    let below = frame.draw_x(canvas, axis);
    if let Some(at) = guide.map(|value| frame.across(axis, value)) {
        canvas.line(Pen::GUIDE, [(at, frame.top), (at, frame.bottom)]);
    }
    let (across, mut top) = (|share: f64| frame.across(axis, share * 100.0), frame.top);
    for (share, lines) in shares.iter().zip(labels) {
        let text_end = top + lines.len() as f64 * LINE;
        canvas.area(NO_OUTLINE, "#fff", (LEFT, top), (RIGHT, text_end));
        for (place, line) in lines.iter().enumerate() {
            canvas.text((LEFT, top + (place as f64 + 0.5) * LINE), Anchor::Start, line);
        }
        canvas.text((RIGHT, text_end - LINE / 2.0), Anchor::End, &share.note);
        let (level, pen) = (text_end + TRACK / 2.0 - 1.0, Pen { width: 1.0, ..Pen::INK });
        draw(canvas, share, &across, level);
        let ends = [share.interval.0, share.interval.1].map(across);
        canvas.line(pen, ends.map(|end| (end, level)));
        for end in ends {
            canvas.line(pen, [(end, level - 2.0), (end, level + 2.0)]);
        }
        top = text_end + TRACK;
    }
    below
}
