//! Drawing lines, dots and intervals on axes, in SVG.

use std::ops::Range;

use anyhow::Result;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(super) type Point = (f64, f64);

const WIDTH: u32 = 500;
const HEIGHT: u32 = 340;
const LINE: u32 = 21;
const FONT: (&str, u32) = ("sans-serif", 18);
/// A bound on the width of a character of that font.
const CHARACTER: usize = 8;
const INK: RGBColor = RGBColor(0x1f, 0x29, 0x33);
const GRID: RGBColor = RGBColor(0xe1, 0xe5, 0xea);
/// Okabe and Ito's colours, which the colour-blind can tell apart, and three more.
const COLOURS: [u32; 10] = [
    0x00_72b2, 0xd5_5e00, 0x00_9e73, 0xcc_79a7, 0xe6_9f00, 0x56_b4e9, 0x22_2222, 0x88_2255,
    0x99_9933, 0x8a_8f98,
];

fn colour(place: usize) -> RGBColor {
    let [_, red, green, blue] = COLOURS[place % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

#[derive(Clone)]
pub(super) struct Axis<'a> {
    title: String,
    range: Range<f64>,
    is_logarithmic: bool,
    show: &'a dyn Fn(f64) -> String,
}

impl<'a> Axis<'a> {
    /// From `low` to `high`, with whole numbers as its marks.
    pub(super) fn linear(title: &str, (low, high): Point, show: &'a dyn Fn(f64) -> String) -> Self {
        let margin = (high - low).max(1.0) * 0.03;
        Self {
            title: title.into(),
            range: low - margin..high + margin,
            is_logarithmic: false,
            show,
        }
    }

    /// Over the `values` that are above zero, if there are any.
    pub(super) fn logarithmic(
        title: &str,
        values: impl Iterator<Item = f64>,
        show: &'a dyn Fn(f64) -> String,
    ) -> Option<Self> {
        let (low, high) = extremes(values.filter(|&value| value > 0.0))?;
        let margin = (high / low).powf(0.04).max(if high < 3.0 * low { 1.6 } else { 1.1 });
        Some(Self {
            title: title.into(),
            range: low / margin..high * margin,
            is_logarithmic: true,
            show,
        })
    }

    /// How far along a value lies, from 0 to 1. One beyond an end is at that end.
    pub(super) fn share(&self, value: f64) -> f64 {
        let scale = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let Range { start, end } = self.range;
        (scale(value.clamp(start, end)) - scale(start)) / (scale(end) - scale(start))
    }
}

/// The least and the greatest.
pub(super) fn extremes(values: impl Iterator<Item = f64>) -> Option<Point> {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Ranged for Axis<'_> {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, &value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let most = hint.max_num_points().max(1);
        if !self.is_logarithmic {
            let marks = RangedCoordf64::from(self.range.clone()).key_points(most);
            return marks
                .into_iter()
                .filter(|mark| (mark - mark.round()).abs() < 1e-6)
                .map(|mark| mark.round() + 0.0)
                .collect();
        }
        let marks = |leads: &[f64]| -> Vec<_> {
            let all =
                (-9..20).flat_map(|power| leads.iter().map(move |lead| lead * 10_f64.powi(power)));
            all.filter(|mark| self.range.contains(mark)).collect()
        };
        let (fine, decades) = (marks(&[1.0, 2.0, 5.0]), marks(&[1.0]));
        if fine.len() <= most {
            fine
        } else {
            decades.iter().copied().step_by(decades.len().div_ceil(most).max(1)).collect()
        }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis<'_> {
    fn format_ext(&self, &value: &f64) -> String {
        (self.show)(value)
    }
}

/// What is drawn in one colour.
pub(super) struct Series<'a> {
    /// Its name in the legend, if it is in it.
    pub(super) name: Option<&'a str>,
    pub(super) colour: usize,
    pub(super) line: Vec<Point>,
    pub(super) dots: Vec<Point>,
}

/// Series on two axes, with a legend below them. `diagonal` marks where x and y are equal.
pub(super) fn plot(
    x: &Axis<'_>,
    y: &Axis<'_>,
    series: &[Series<'_>],
    diagonal: bool,
) -> Result<String> {
    let named: Vec<_> =
        series.iter().filter_map(|series| Some((series.name?, series.colour))).collect();
    let entry =
        44 + CHARACTER * named.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let columns = ((WIDTH as usize - 16) / entry).max(1);
    let mut svg = String::new();
    {
        let height = HEIGHT + LINE * named.len().div_ceil(columns) as u32 + 4;
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (top, legend) = canvas.split_vertically(HEIGHT);
        let mut chart = ChartBuilder::on(&top)
            .margin(10)
            .margin_right(24)
            .x_label_area_size(48)
            .y_label_area_size(84)
            .build_cartesian_2d(x.clone(), y.clone())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(6)
            .y_labels(8)
            .x_desc(&x.title)
            .y_desc(&y.title)
            .label_style(FONT.into_font().color(&INK));
        mesh.max_light_lines(0)
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .axis_style(INK)
            .draw()?;
        if diagonal {
            chart.draw_series(LineSeries::new(
                [x.range.start, x.range.end].map(|end| (end, end)),
                INK.mix(0.5),
            ))?;
        }
        for (place, Series { colour: ink, line, dots, .. }) in series.iter().enumerate() {
            // A line that later ones would hide is wider than they are.
            let covers =
                series[place + 1..].iter().filter(|later| later.line == *line).take(2).count()
                    as u32;
            let ink = colour(*ink).mix(if line.is_empty() { 0.6 } else { 1.0 });
            chart.draw_series(LineSeries::new(
                line.iter().copied(),
                ink.stroke_width(2 + 3 * covers),
            ))?;
            chart.draw_series(
                dots.iter().map(|&dot| Circle::new(dot, 3 + 2 * covers, ink.filled())),
            )?;
        }
        let style = FONT.into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
        for (place, &(name, ink)) in named.iter().enumerate() {
            let (left, middle) = (
                (16 + place % columns * entry) as i32,
                (10 + LINE as usize * (place / columns)) as i32,
            );
            legend.draw(&PathElement::new(
                [(left, middle), (left + 20, middle)],
                colour(ink).stroke_width(4),
            ))?;
            legend.draw_text(name, &style, (left + 26, middle))?;
        }
        canvas.present()?;
    }
    Ok(svg)
}

/// A share with its interval, all in percent.
pub(super) struct Bar<'a> {
    pub(super) name: &'a str,
    pub(super) colour: usize,
    pub(super) value: f64,
    pub(super) interval: Point,
}

/// Shares from 0 to 100 %, one below another, each under its name.
pub(super) fn shares(title: &str, bars: &[Bar<'_>]) -> Result<String> {
    let (rows, percent) = (bars.len() as f64, |value| format!("{value} %"));
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, 70 + 38 * bars.len() as u32))
            .into_drawing_area();
        canvas.fill(&WHITE)?;
        let axis = Axis::linear(title, (0.0, 100.0), &percent);
        let mut chart = ChartBuilder::on(&canvas)
            .margin(10)
            .margin_left(20)
            .margin_right(24)
            .x_label_area_size(48)
            .build_cartesian_2d(axis, 0.0..rows)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh().x_labels(6).x_desc(title).label_style(FONT.into_font().color(&INK));
        mesh.max_light_lines(0)
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .axis_style(INK)
            .draw()?;
        let style = FONT.into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
        for (place, Bar { name, colour: ink, value, interval }) in bars.iter().enumerate() {
            let (level, ink) = (rows - place as f64 - 0.72, colour(*ink));
            chart.draw_series([Text::new(
                format!("{name}: {value:.1} %"),
                (0.0, level + 0.42),
                style.clone(),
            )])?;
            chart.draw_series(LineSeries::new(
                [(interval.0, level), (interval.1, level)],
                ink.stroke_width(3),
            ))?;
            chart.draw_series([Circle::new((*value, level), 5, ink.filled())])?;
        }
        canvas.present()?;
    }
    Ok(svg)
}
