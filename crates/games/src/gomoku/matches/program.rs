//! An outside program that speaks the Gomocup protocol.

use std::fmt::Write as _;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gomoku::{Colour, Decision, Point, Position};
use search_core::Limits;
use web_time::Instant;

use crate::command::{self, Heard, Host};

/// The least time to answer `START`, in which a program may load its data.
const STARTING_TIME: Duration = Duration::from_secs(5);
/// A move may be late by its own time again, and by this much more.
const GRACE: Duration = Duration::from_secs(1);
/// The time of a move that only nodes limit.
const OPEN_TIME: Duration = Duration::from_secs(10);
/// Gomocup's usual limit on memory.
const MEMORY: usize = 350 << 20;
/// Some programs print their move before they are ready for the next command, and drop one that
/// comes sooner than this.
const REST: Duration = Duration::from_millis(20);
const POLL: Duration = Duration::from_millis(50);

pub(super) struct Program {
    pipes: Box<dyn command::Program>,
    is_in_game: bool,
    /// The move with which it took white in Swap2, until that is played.
    promised: Option<Point>,
    last_move: Option<Instant>,
    /// When it was last asked for a move.
    pub(super) asked: Option<Instant>,
}

impl Program {
    pub(super) fn start(host: &dyn Host, path: &Path) -> Result<Self> {
        Ok(Self {
            pipes: host.start_program(path)?,
            is_in_game: false,
            promised: None,
            last_move: None,
            asked: None,
        })
    }

    pub(super) fn end_game(&mut self) {
        (self.is_in_game, self.promised) = (false, None);
    }

    /// Its decisions in Swap2, where `position` has no stones, three or five.
    pub(super) fn swap2(&mut self, position: &Position, limits: &Limits) -> Result<Vec<Decision>> {
        let time = self.wake(limits);
        self.begin_game(position, limits, time)?;
        // Play goes on from a whole board.
        self.is_in_game = false;
        let cells: String = position.moves().iter().map(|&at| cell(position, at) + "\n").collect();
        let request = format!("INFO time_left {}\nSWAP2BOARD\n{cells}DONE\n", i32::MAX);
        let cells = self.ask(request, allowed(time), limits, read_swap2)?;
        self.last_move = Some(Instant::now());
        let points = cells.into_iter().map(|(x, y)| point(position, x, y));
        let points = points.collect::<Result<Vec<_>>>()?;
        let stones = points.iter().copied().map(Decision::Point);
        Ok(match (position.moves().len(), &*points) {
            (0, [_, _, _]) => stones.collect(),
            (3, [_, _]) => [Decision::AddTwo].into_iter().chain(stones).collect(),
            (3 | 5, []) => vec![Decision::Take(Colour::Black)],
            (3 | 5, &[next]) => {
                self.promised = Some(next);
                vec![Decision::Take(Colour::White)]
            }
            (listed, _) => bail!("it answers {listed} stones of Swap2 with {}", points.len()),
        })
    }

    /// Waits until it is ready for a request, and gives the time that it has for one.
    fn wake(&mut self, limits: &Limits) -> Duration {
        self.pipes
            .rest(self.last_move.map_or(Duration::ZERO, |at| REST.saturating_sub(at.elapsed())));
        limits.time().unwrap_or(OPEN_TIME)
    }

    /// Its move in `position`, which is one move on from its last in the same game.
    pub(super) fn choose(&mut self, position: &Position, limits: &Limits) -> Result<Point> {
        if let Some(point) = self.promised.take() {
            return Ok(point);
        }
        let (time, mut request) = (self.wake(limits), String::new());
        if let Some(&last) = position.moves().last().filter(|_| self.is_in_game) {
            writeln!(request, "INFO time_left {}\nTURN {}", i32::MAX, cell(position, last))?;
        } else {
            self.begin_game(position, limits, time)?;
            writeln!(request, "INFO time_left {}\nBOARD", i32::MAX)?;
            for &point in position.moves() {
                let owner = if position.stone(point) == Some(position.to_move()) { 1 } else { 2 };
                writeln!(request, "{},{owner}", cell(position, point))?;
            }
            request.push_str("DONE\n");
        }
        self.asked = Some(Instant::now());
        let (is_suggestion, x, y) = self.ask(request, allowed(time), limits, read_move)?;
        let point = point(position, x, y)?;
        if is_suggestion {
            self.ask(format!("PLAY {x},{y}\n"), allowed(time), limits, read_move)?;
        }
        self.last_move = Some(Instant::now());
        Ok(point)
    }

    fn begin_game(&mut self, position: &Position, limits: &Limits, time: Duration) -> Result<()> {
        let allowed = time.max(STARTING_TIME);
        self.ask(format!("START {}\n", position.size()), allowed, limits, |line| {
            (line == "OK").then_some(())
        })?;
        let settings = [
            ("timeout_turn", Some(time.as_millis() as u64)),
            ("timeout_match", Some(0)),
            ("max_memory", Some(limits.memory().min(MEMORY) as u64)),
            ("game_type", Some(2)),
            ("rule", Some(position.rule().code().into())),
            ("thread_num", limits.threads().map(|threads| threads as u64)),
            ("max_node", limits.nodes()),
            ("max_depth", limits.depth().map(|depth| depth as u64)),
        ];
        let lines = settings
            .into_iter()
            .filter_map(|(key, value)| Some(format!("INFO {key} {}\n", value?)));
        // Some programs clear a large table on hearing of their memory. The second `START` waits
        // for that, so that it is not taken from their first move.
        let request = lines.chain([format!("START {}\n", position.size())]).collect();
        self.ask(request, allowed, limits, |line| (line == "OK").then_some(()))?;
        self.is_in_game = true;
        Ok(())
    }

    /// Sends `request`, and skips lines until `read` accepts one.
    fn ask<T>(
        &self,
        request: String,
        allowed: Duration,
        limits: &Limits,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let start = Instant::now();
        self.pipes.send(request);
        // An error need not be the end: it may be about a setting that the program does not know.
        let mut complaint = String::new();
        while !limits.is_cancelled() {
            ensure!(
                start.elapsed() < allowed,
                "no answer in {}{complaint}",
                lab::text::seconds(allowed.as_secs_f64())
            );
            let line = match self.pipes.listen(POLL) {
                Heard::Line(line) => line.trim().to_ascii_uppercase(),
                Heard::Nothing => continue,
                Heard::End => bail!("the program ended{complaint}"),
            };
            if line.starts_with("ERROR") {
                complaint = format!(", after {line:?}");
            } else if let Some(answer) = read(&line) {
                return Ok(answer);
            }
        }
        bail!("interrupted")
    }
}

/// How long an answer may take, if it should take `time`.
fn allowed(time: Duration) -> Duration {
    time.saturating_mul(2).saturating_add(GRACE)
}

fn cell(position: &Position, point: Point) -> String {
    let (x, y) = position.coordinates(point);
    format!("{x},{y}")
}

fn point(position: &Position, x: i64, y: i64) -> Result<Point> {
    let point = x.try_into().ok().zip(y.try_into().ok()).and_then(|(x, y)| position.point_at(x, y));
    point.with_context(|| format!("{x},{y} is off the board"))
}

/// The cells of an answer to `SWAP2BOARD`. `SWAP` has none.
fn read_swap2(line: &str) -> Option<Vec<(i64, i64)>> {
    if line == "SWAP" {
        return Some(Vec::new());
    }
    let cells = line.split_whitespace().map(|word| read_move(word).map(|(_, x, y)| (x, y)));
    cells.collect::<Option<Vec<_>>>().filter(|cells| !cells.is_empty())
}

/// Whether the line is only a suggestion, and its coordinates.
fn read_move(line: &str) -> Option<(bool, i64, i64)> {
    let suggested = line.strip_prefix("SUGGEST");
    let (x, y) = suggested.unwrap_or(line).split_once(',')?;
    Some((suggested.is_some(), x.trim().parse().ok()?, y.trim().parse().ok()?))
}

impl Drop for Program {
    fn drop(&mut self) {
        self.pipes.send("END\n".into());
    }
}
