//! An outside program that speaks the Gomocup protocol.

use std::fmt::Write as _;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gomoku::{Point, Position};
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
    last_move: Option<Instant>,
}

impl Program {
    pub(super) fn start(host: &dyn Host, path: &Path) -> Result<Self> {
        Ok(Self { pipes: host.start_program(path)?, is_in_game: false, last_move: None })
    }

    pub(super) fn end_game(&mut self) {
        self.is_in_game = false;
    }

    /// Its move in `position`, which is one move on from its last in the same game.
    pub(super) fn choose(&mut self, position: &Position, limits: &Limits) -> Result<Point> {
        let cell = |point| {
            let (x, y) = position.coordinates(point);
            format!("{x},{y}")
        };
        self.pipes
            .rest(self.last_move.map_or(Duration::ZERO, |at| REST.saturating_sub(at.elapsed())));
        let (time, mut request) = (limits.time().unwrap_or(OPEN_TIME), String::new());
        if let Some(&last) = position.moves().last().filter(|_| self.is_in_game) {
            writeln!(request, "INFO time_left {}\nTURN {}", i32::MAX, cell(last))?;
        } else {
            self.begin_game(position, limits, time)?;
            writeln!(request, "INFO time_left {}\nBOARD", i32::MAX)?;
            for &point in position.moves() {
                let owner = if position.stone(point) == Some(position.to_move()) { 1 } else { 2 };
                writeln!(request, "{},{owner}", cell(point))?;
            }
            request.push_str("DONE\n");
        }
        let allowed = time.saturating_mul(2).saturating_add(GRACE);
        let (is_suggestion, x, y) = self.ask(request, allowed, limits, read_move)?;
        let point =
            x.try_into().ok().zip(y.try_into().ok()).and_then(|(x, y)| position.point_at(x, y));
        let point = point.with_context(|| format!("{x},{y} is off the board"))?;
        if is_suggestion {
            self.ask(format!("PLAY {x},{y}\n"), allowed, limits, read_move)?;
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
