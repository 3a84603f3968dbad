//! Shortest paths on the grid maps of the Moving AI benchmark, by A* on numbered states.
//!
//! `cargo run --release --example grid -- arena.map arena.map.scen` prints the length for each
//! scenario, or `null` if there is no path. A step goes to one of eight neighbours; a diagonal one
//! costs √2, and may not cut a corner.

use std::io::{self, BufWriter, Write};

use search_core::{Edge, Outcome, Search, from_weighted_fn};

/// Costs are in fixed point, so that paths of equal length tie exactly.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (STRAIGHT as f64 * std::f64::consts::SQRT_2).round() as u64;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Ok([map, scenarios]) = <[_; 2]>::try_from(std::env::args().skip(1).collect::<Vec<_>>())
    else {
        return Err("usage: grid MAP SCENARIOS".into());
    };
    let read = |path| std::fs::read_to_string(path).map_err(|cause| format!("{path}: {cause}"));
    let grid = Grid::parse(&read(&map)?).map_err(|cause| format!("{map}: {cause}"))?;
    let journeys =
        grid.journeys(&read(&scenarios)?).map_err(|cause| format!("{scenarios}: {cause}"))?;
    let mut out = BufWriter::new(io::stdout());
    for [start, goal] in journeys {
        let length =
            grid.length(start, goal)?.map_or("null".into(), |length| format!("{length:.8}"));
        writeln!(out, r#"{{"length":{length}}}"#)?;
    }
    Ok(out.flush()?)
}

/// A cell is its place in `is_open`, which has a wall all round the map.
struct Grid {
    width: usize,
    height: usize,
    is_open: Vec<bool>,
}

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

impl Grid {
    fn parse(text: &str) -> Result<Self, String> {
        let mut lines = lines(text);
        let header: Vec<_> =
            lines.by_ref().take_while(|(_, line)| !line.eq_ignore_ascii_case("map")).collect();
        let field = |name: &str| {
            let fields = header.iter().filter_map(|(_, line)| line.split_once(char::is_whitespace));
            let mut values = fields.filter(|(key, _)| key.eq_ignore_ascii_case(name));
            let value = values.find_map(|(_, value)| value.trim().parse::<usize>().ok());
            value.ok_or(format!("the header has no line `{name} N`"))
        };
        let (width, height, rows) = (field("width")?, field("height")?, lines.collect::<Vec<_>>());
        if rows.is_empty() || rows.len() != height {
            return Err(format!("the height is {height}, but {} rows follow `map`", rows.len()));
        }
        if let Some((number, row)) = rows.iter().find(|(_, row)| row.len() != width) {
            return Err(format!("line {number}: the width is {width}, not {}", row.len()));
        }
        let mut grid = Self { width, height, is_open: vec![false; (width + 2) * (height + 2)] };
        for (y, (number, row)) in rows.into_iter().enumerate() {
            for (x, terrain) in row.chars().enumerate() {
                let cell = grid.cell(x, y);
                grid.is_open[cell] = match terrain {
                    '.' | 'G' | 'S' => true,
                    '@' | 'O' | 'T' | 'W' => false,
                    _ => return Err(format!("line {number}: `{terrain}` is no terrain")),
                };
            }
        }
        Ok(grid)
    }

    /// The start and the goal of each scenario. The map's name may hold spaces, so the fields are
    /// counted from the end.
    fn journeys(&self, text: &str) -> Result<Vec<[usize; 2]>, String> {
        let journey = |line: &str| {
            let fields: Vec<_> = line
                .split_whitespace()
                .rev()
                .skip(1)
                .map_while(|field| field.parse().ok())
                .collect();
            let [goal_y, goal_x, y, x, height, width, ..] = fields[..] else {
                return Err(
                    "a scenario is a bucket, a map, its width and height, two points and a length",
                );
            };
            if (width, height) != (self.width, self.height) {
                return Err("this scenario is for a map of another size");
            }
            let is_inside = x.max(goal_x) < width && y.max(goal_y) < height;
            is_inside
                .then(|| [self.cell(x, y), self.cell(goal_x, goal_y)])
                .ok_or("a point is off the map")
        };
        let scenarios = lines(text).filter(|(_, line)| !line.to_lowercase().starts_with("version"));
        scenarios
            .map(|(number, line)| journey(line).map_err(|cause| format!("line {number}: {cause}")))
            .collect()
    }

    fn cell(&self, x: usize, y: usize) -> usize {
        (y + 1) * (self.width + 2) + x + 1
    }

    fn length(&self, start: usize, goal: usize) -> Result<Option<f64>, Box<dyn std::error::Error>> {
        let row = self.width + 2;
        let steps = |&cell: &usize| {
            let (left, right, up, down) = (cell - 1, cell + 1, cell - row, cell + row);
            let straight = [left, right, up, down].map(|to| (to, self.is_open[to], STRAIGHT));
            let diagonal =
                [(left, up), (right, up), (left, down), (right, down)].map(|(beside, beyond)| {
                    let to = beside + beyond - cell;
                    (to, self.is_open[beside] && self.is_open[beyond] && self.is_open[to], DIAGONAL)
                });
            straight
                .into_iter()
                .chain(diagonal)
                .filter(|step| step.1)
                .map(|(to, _, cost)| Edge::new(to, cost))
        };
        let octile = |&cell: &usize| {
            let (across, down) =
                ((cell % row).abs_diff(goal % row), (cell / row).abs_diff(goal / row));
            across.min(down) as u64 * DIAGONAL + across.abs_diff(down) as u64 * STRAIGHT
        };
        if !self.is_open[start] {
            return Ok(None);
        }
        let problem = from_weighted_fn(steps, |&cell| cell == goal)
            .with_estimate(octile)
            .with_numbers(self.is_open.len(), |&cell| cell);
        match Search::new(&problem, start).numbered().a_star()?.outcome {
            Outcome::Stopped { limit, .. } => Err(format!("the search stopped: {limit}").into()),
            outcome => Ok(outcome.solved().map(|path| path.cost as f64 / STRAIGHT as f64)),
        }
    }
}

#[test]
fn a_path_cuts_no_corner_and_a_walled_cell_has_none() {
    let grid =
        Grid::parse("type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n...@.\r\n.T.@.\r\n...@.\r\n")
            .unwrap();
    let scenarios = "version 1\n0\tmy room.map\t5\t3\t0\t0\t2\t2\t4\n0\tm\t5\t3\t0\t0\t4\t0\t0\n";
    let lengths = grid
        .journeys(scenarios)
        .unwrap()
        .into_iter()
        .map(|[start, goal]| grid.length(start, goal).unwrap());
    assert!(lengths.eq([Some(4.0), None]));

    let open = Grid::parse("height 2\nwidth 3\nmap\n...\n...").unwrap();
    let length = open.length(open.cell(0, 0), open.cell(2, 1)).unwrap().unwrap();
    assert!((length - 1.0 - std::f64::consts::SQRT_2).abs() < 1e-9);
    assert_eq!(open.journeys("0 m 3 2 0 0 3 1 1"), Err("line 1: a point is off the map".into()));
    assert!(
        Grid::parse("height 2\nwidth 3\nmap\n...\n..")
            .is_err_and(|cause| cause.starts_with("line 5"))
    );
}
