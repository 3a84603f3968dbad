//! Charts in SVG, as wide as a column of a paper. Dashes and markers say all that colours do.

mod axis;
mod canvas;
mod lines;
mod scatter;
mod shares;

pub(super) use axis::{Axis, extremes};
pub(super) use canvas::Point;
use canvas::{Anchor, Canvas, LINE, Pen, WIDTH};
pub(super) use lines::{Lines, Series, Stopped};
pub(super) use scatter::{Coordinate, MAX_MARKERS, scatter};
pub(super) use shares::{Share, bars, win_rates};

const MARGIN: f64 = 4.0;
/// Leaves room for half of the last tick's label.
const RIGHT: f64 = WIDTH - 12.0;
/// The ground on which runs that a limit stopped are shown.
const BAND: &str = "#ececec";
const NO_OUTLINE: Pen = Pen { colour: "none", ..Pen::INK };

/// The edges of the area within the axes.
#[derive(Clone, Copy)]
struct Frame {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Frame {
    /// A frame of this `height`, with room to its left for the title and the labels of `y`.
    fn beside(y: &Axis, top: f64, height: f64) -> Self {
        let title = canvas::wrapped(&y.title, height).len() as f64 * LINE;
        let labels = y.ticks().into_iter().map(|tick| {
            canvas::width(&tick.label) + if tick.exponent.is_some() { 8.0 } else { 0.0 }
        });
        let left = MARGIN + title + labels.fold(0.0, f64::max) + 6.0;
        Self { left, right: RIGHT, top, bottom: top + height }
    }

    fn across(self, x: &Axis, value: f64) -> f64 {
        self.left + x.share(value) * (self.right - self.left)
    }

    fn up(self, y: &Axis, value: f64) -> f64 {
        self.bottom - y.share(value) * (self.bottom - self.top)
    }

    /// Draws the axis with its grid and title, and returns where the room below it begins.
    fn draw_x(self, canvas: &mut Canvas, x: &Axis) -> f64 {
        let Self { left, right, top, bottom } = self;
        let (ticks, mut depth) = (x.ticks(), 1);
        for tick in &ticks {
            let at = self.across(x, tick.value);
            canvas.line(Pen::GRID, [(at, top), (at, bottom)]);
            canvas.line(Pen::INK, [(at, bottom), (at, bottom + 2.5)]);
            let room = if x.has_words() { (right - left) / ticks.len() as f64 } else { WIDTH };
            for (place, line) in canvas::wrapped(&tick.label, room).iter().enumerate() {
                canvas.power(
                    (at, bottom + 9.0 + place as f64 * LINE),
                    Anchor::Middle,
                    line,
                    tick.exponent,
                );
                depth = depth.max(place + 1);
            }
        }
        canvas.line(Pen::INK, [(left, bottom), (right, bottom)]);
        let mut level = bottom + 10.0 + depth as f64 * LINE;
        for line in canvas::wrapped(&x.title, right - left) {
            canvas.text((f64::midpoint(left, right), level), Anchor::Middle, &line);
            level += LINE;
        }
        level - LINE / 2.0 + 2.0
    }

    fn draw_y(self, canvas: &mut Canvas, y: &Axis) {
        let Self { left, right, top, bottom } = self;
        for tick in y.ticks() {
            let at = self.up(y, tick.value);
            canvas.line(Pen::GRID, [(left, at), (right, at)]);
            canvas.line(Pen::INK, [(left - 2.5, at), (left, at)]);
            canvas.power((left - 4.0, at), Anchor::End, &tick.label, tick.exponent);
        }
        canvas.line(Pen::INK, [(left, top), (left, bottom)]);
        for (place, line) in canvas::wrapped(&y.title, bottom - top).iter().enumerate() {
            let at = (MARGIN + (place as f64 + 0.3) * LINE, f64::midpoint(top, bottom));
            canvas.upright_text(at, line);
        }
    }
}

/// Draws the `names` in as many columns as fit, each after the sample that `draw_key` makes around
/// a point. Returns where the room below them begins.
fn draw_legend(
    canvas: &mut Canvas,
    top: f64,
    names: &[&str],
    draw_key: impl Fn(&mut Canvas, usize, Point),
) -> f64 {
    const KEY: f64 = 24.0;
    let room = WIDTH - 2.0 * MARGIN;
    let entry = names.iter().map(|name| KEY + canvas::width(name) + 6.0).fold(KEY, f64::max);
    let columns = ((room / entry) as usize).clamp(1, names.len().max(1));
    let start = MARGIN + (room - columns as f64 * entry).max(0.0) / 2.0;
    let mut level = top + LINE / 2.0;
    for (row, names) in names.chunks(columns).enumerate() {
        let mut height = 0;
        for (column, name) in names.iter().enumerate() {
            let left = start + column as f64 * entry;
            draw_key(canvas, row * columns + column, (left + KEY / 2.0 - 2.0, level));
            for (place, line) in canvas::wrapped(name, room - KEY).iter().enumerate() {
                canvas.text((left + KEY, level + place as f64 * LINE), Anchor::Start, line);
                height = height.max(place + 1);
            }
        }
        level += height as f64 * LINE;
    }
    level - LINE / 2.0 + 2.0
}
