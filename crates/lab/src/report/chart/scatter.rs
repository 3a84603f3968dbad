//! One algorithm's figure against another's, with a band along two edges for unfinished runs.

use std::collections::HashSet;

use super::canvas::{Canvas, Pen, Point};
use super::{Axis, BAND, Frame, MARGIN, NO_OUTLINE, draw_legend};
use crate::text::grouped;

const SIDE: f64 = 160.0;
const BAND_WIDTH: f64 = 10.0;
/// Beyond this many markers of a kind, those that lie close together are drawn as one.
pub(in crate::report) const MAX_MARKERS: usize = 800;

/// How an algorithm did on an instance.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::report) enum Coordinate {
    Finished(f64),
    Stopped,
    /// It gave up, or failed.
    Unfinished,
}

/// Draws a marker for each instance. Both axes have the same range.
pub(in crate::report) fn scatter(
    title: &str,
    [x, y]: &[Axis; 2],
    pen: usize,
    instances: &[[Coordinate; 2]],
) -> String {
    let kind = |pair: &[Coordinate; 2]| match pair {
        [Coordinate::Finished(_), Coordinate::Finished(_)] => 0,
        _ if pair.contains(&Coordinate::Stopped) => 1,
        _ => 2,
    };
    let kinds = [
        ("both finished", Pen { shape: Pen::INK.shape, colour: Pen::of(pen).colour, ..Pen::INK }),
        ("stopped at a limit", Pen::CROSS),
        ("gave up or failed", Pen { colour: "#555", ..Pen::of(2) }),
    ];
    let band = if instances.iter().any(|pair| kind(pair) > 0) { BAND_WIDTH + 2.0 } else { 0.0 };
    let (mut canvas, frame) = (Canvas::default(), Frame::beside(y, MARGIN + band, SIDE));
    let frame @ Frame { left, right, top, bottom } =
        Frame { right: frame.right.min(frame.left + SIDE + band) - band, ..frame };
    frame.draw_y(&mut canvas, y);
    let below = frame.draw_x(&mut canvas, x);
    canvas.line(Pen::GUIDE, [(left, bottom), (right, top)]);
    if band > 0.0 {
        canvas.area(NO_OUTLINE, BAND, (left, top - band), (right + band, top - 2.0));
        canvas.area(NO_OUTLINE, BAND, (right + 2.0, top - band), (right + band, bottom));
    }

    let inset = band - BAND_WIDTH / 2.0;
    let spot = |&[across, up]: &[Coordinate; 2]| {
        let across = if let Coordinate::Finished(value) = across {
            frame.across(x, value)
        } else {
            right + inset
        };
        let up =
            if let Coordinate::Finished(value) = up { frame.up(y, value) } else { top - inset };
        (across, up)
    };
    let mut legend = Vec::new();
    for (place, (name, pen)) in kinds.into_iter().enumerate() {
        let spots: Vec<_> = instances.iter().filter(|pair| kind(pair) == place).map(spot).collect();
        if !spots.is_empty() {
            legend.push((format!("{name}: {}", grouped(spots.len())), pen));
            canvas.markers(pen, thinned(spots));
        }
    }
    let names: Vec<_> = legend.iter().map(|(name, _)| name.as_str()).collect();
    let height = draw_legend(&mut canvas, below, &names, |canvas, place, (x, y)| {
        canvas.markers(legend[place].1, [(x + 7.0, y)]);
    });
    canvas.finish(title, height)
}

/// One of the `spots` in each cell of a grid that is just coarse enough.
fn thinned(mut spots: Vec<Point>) -> Vec<Point> {
    let mut cell = 0.5;
    while spots.len() > MAX_MARKERS {
        let mut taken = HashSet::new();
        spots.retain(|spot| taken.insert([spot.0, spot.1].map(|length| (length / cell) as u16)));
        cell *= 1.25;
    }
    spots
}
