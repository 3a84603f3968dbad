//! The strokes and the text of a plot, in SVG. Lengths are in points, and `maud` escapes all text.

use std::fmt::Write;

use maud::{PreEscaped, html};
use unicode_width::UnicodeWidthChar;

pub(in crate::report) type Point = (f64, f64);

/// 8.5 cm, a column of a paper.
pub(super) const WIDTH: f64 = 241.0;
/// From one line of text to the next. The text has 8 points.
pub(super) const LINE: f64 = 10.0;
/// A longer text is cut short.
const MAX_LINES: usize = 3;

/// Okabe and Ito's colours, which the colour-blind can tell apart, less the yellow.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#000", "#cc79a7", "#e69f00", "#56b4e9"];
const DASHES: [&str; 5] = ["none", "4 2", "1 1.5", "5 1.5 1 1.5", "8 2"];
/// Paths that start at their centre: a circle, a square, a triangle, a diamond, a triangle on its
/// tip, and a plus.
const SHAPES: [&str; 6] = [
    "m-2.1 0a2.1 2.1 0 1 0 4.2 0a2.1 2.1 0 1 0-4.2 0",
    "m-2-2h4v4h-4z",
    "m0-2.8l2.6 4.5h-5.2z",
    "m0-2.9l2.6 2.9l-2.6 2.9l-2.6-2.9z",
    "m0 2.8l2.6-4.5h-5.2z",
    "m-2.8 0h5.6m-2.8-2.8v5.6",
];

/// How a line and its markers look.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) colour: &'static str,
    pub(super) width: f64,
    pub(super) dashes: &'static str,
    pub(super) shape: &'static str,
    pub(super) is_filled: bool,
}

impl Pen {
    pub(super) const INK: Self =
        Self { colour: "#000", width: 0.6, dashes: "none", shape: SHAPES[0], is_filled: false };
    pub(super) const GRID: Self = Self { colour: "#ddd", width: 0.4, ..Self::INK };
    /// For a limit, a diagonal or an even score.
    pub(super) const GUIDE: Self = Self { colour: "#555", dashes: "2 2", ..Self::INK };
    pub(super) const CROSS: Self = Self { shape: "m-2-2l4 4m0-4l-4 4", width: 0.9, ..Self::INK };

    /// The pen of a series. The first thirty differ in dashes or shape, so that none needs its
    /// colour, and markers are open at first, so that those on one spot all show.
    pub(super) fn of(place: usize) -> Self {
        Self {
            colour: COLOURS[place % COLOURS.len()],
            width: 1.0,
            dashes: DASHES[place % DASHES.len()],
            shape: SHAPES[place % SHAPES.len()],
            is_filled: place / SHAPES.len() % 2 == 1,
        }
    }

    pub(super) fn solid(self) -> Self {
        Self { dashes: "none", ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// The paint of [`Canvas::area`] for runs that a limit stopped.
pub(super) const HATCHED: &str = "url(#hatched)";

#[derive(Default)]
pub(super) struct Canvas(String);

fn short(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

impl Canvas {
    /// A line through the `points`, with a gap at each that is not finite.
    pub(super) fn line(&mut self, pen: Pen, points: impl IntoIterator<Item = Point>) {
        let (mut path, mut verb) = (String::new(), 'M');
        for (x, y) in points {
            if (x + y).is_finite() {
                _ = write!(path, "{verb}{} {}", short(x), short(y));
            }
            verb = if (x + y).is_finite() { 'L' } else { 'M' };
        }
        self.path(pen, "none", &path);
    }

    pub(super) fn markers(&mut self, pen: Pen, points: impl IntoIterator<Item = Point>) {
        let mut path = String::new();
        for (x, y) in points.into_iter().filter(|(x, y)| (x + y).is_finite()) {
            _ = write!(path, "M{} {}{}", short(x), short(y), pen.shape);
        }
        let fill = if pen.is_filled { pen.colour } else { "none" };
        self.path(Pen { width: pen.width.min(0.8), ..pen.solid() }, fill, &path);
    }

    /// A rectangle between two corners, with the `pen` for its outline.
    pub(super) fn area(&mut self, pen: Pen, fill: &str, from: Point, to: Point) {
        let [left, top, right, bottom] = [from.0, from.1, to.0, to.1].map(short);
        self.path(pen, fill, &format!("M{left} {top}H{right}V{bottom}H{left}z"));
    }

    fn path(&mut self, pen: Pen, fill: &str, path: &str) {
        if !path.is_empty() {
            let dashes = (pen.dashes != "none").then_some(pen.dashes);
            let path = html! {
                path d=(path) fill=(fill) stroke=(pen.colour) stroke-width=(pen.width) stroke-dasharray=[dashes] {} "\n"
            };
            self.0 += &path.0;
        }
    }

    /// Text whose middle is at the height of the point.
    pub(super) fn text(&mut self, at: Point, anchor: Anchor, text: &str) {
        self.power(at, anchor, text, None);
    }

    /// The same, with an exponent.
    pub(super) fn power(
        &mut self,
        (x, y): Point,
        anchor: Anchor,
        text: &str,
        exponent: Option<i32>,
    ) {
        let anchor = ["start", "middle", "end"][anchor as usize];
        let exponent = exponent.map(|exponent| exponent.to_string().replace('-', "−"));
        let text = html! {
            text x=(short(x)) y=(short(y + 2.8)) text-anchor=(anchor) {
                (printable(text))
                @if let Some(exponent) = exponent { tspan dy="-3" font-size="6" { (exponent) } }
            } "\n"
        };
        self.0 += &text.0;
    }

    /// Centred text that reads upwards.
    pub(super) fn upright_text(&mut self, (x, y): Point, text: &str) {
        self.0 += r#"<g transform="rotate(-90)">"#;
        self.text((-y, x), Anchor::Middle, text);
        self.0 += "</g>\n";
    }

    /// The file, which refers to nothing outside itself.
    pub(super) fn finish(self, title: &str, height: f64) -> String {
        let (height, centimetres) = (height.ceil(), height.ceil() * 8.5 / WIDTH);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width="8.5cm" height=(format!("{centimetres:.3}cm"))
                viewBox={ "0 0 " (WIDTH) " " (height) } font-family="Helvetica, Arial, sans-serif" font-size="8" {
                title { (printable(title)) }
                @if self.0.contains(HATCHED) {
                    defs { pattern id="hatched" width="3" height="3" patternUnits="userSpaceOnUse" {
                        path d="M-1 1l2-2M0 3l3-3M2 4l2-2" stroke="#000" stroke-width="0.5" {}
                    } }
                }
                rect width=(WIDTH) height=(height) fill="#fff" {} "\n"
                (PreEscaped(self.0))
            } "\n"
        };
        svg.0
    }
}

/// XML has no way to write most control characters.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// An estimate of the width of a text, which errs on the wide side.
pub(super) fn width(text: &str) -> f64 {
    text.chars().map(advance).sum()
}

fn advance(c: char) -> f64 {
    match c {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | ':' | ';' | ',' | '.' | '-' | '(' | ')' => 2.7,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 7.6,
        'a'..='z' | '0'..='9' | '=' | '–' => 4.6,
        _ if c.is_ascii() => 6.0,
        _ => (6.0 * c.width().unwrap_or(1) as f64).min(9.0),
    }
}

/// The text in lines that fit into `room`, broken after a space, colon, comma or hyphen if it can be.
pub(super) fn wrapped(mut text: &str, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    while width(text) > room && lines.len() < MAX_LINES {
        let mut used = 0.0;
        let overflow = text.char_indices().find(|&(place, c)| {
            used += advance(c);
            place > 0 && used > room - advance('…')
        });
        let end = overflow.map_or(text.len(), |(place, _)| place);
        let is_last = lines.len() + 1 == MAX_LINES;
        let gap =
            text[..end].rfind([' ', ':', ',']).or(text[..end].rfind('-')).filter(|_| !is_last);
        let (line, rest) = text.split_at(gap.map_or(end, |gap| gap + 1));
        lines.push(format!("{}{}", line.trim_end(), if is_last { "…" } else { "" }));
        text = rest;
    }
    if lines.len() < MAX_LINES {
        lines.push(text.into());
    }
    lines
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn series_differ_without_their_colours() {
        let looks = (0..30).map(Pen::of).map(|pen| (pen.dashes, pen.shape));
        assert_eq!(looks.collect::<HashSet<_>>().len(), 30);
    }

    #[test]
    fn long_text_is_broken_and_then_cut_short() {
        assert_eq!(wrapped("time of dp:depth=2", 200.0), ["time of dp:depth=2"]);
        assert_eq!(wrapped("time of dp:depth=2", 50.0), ["time of dp:", "depth=2"]);
        let lines = wrapped(&"語".repeat(1000), 100.0);
        assert!(lines.len() == MAX_LINES && lines[2].ends_with('…'));
        assert!(lines.iter().all(|line| width(line) <= 100.0));
    }
}
