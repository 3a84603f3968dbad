//! Carrying out commands.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use gomoku::{Analysis, Engine, Line, Point, Position};
use search_core::{Cancel, Limits, Score};

use crate::Request;
use crate::command::{Cell, Command};
use crate::game::Game;
use crate::settings::{Budget, Settings};

/// The moves among which the most even is sought.
const BALANCE_LINES: usize = 40;
/// Finding an even opening takes up to this many searches.
const OPENING_SEARCHES: u64 = 300;

pub(crate) struct Brain {
    settings: Settings,
    game: Option<Game>,
    engine: Engine,
    blocked: Vec<Point>,
}

/// What a search needs to know of the request that asked for it.
struct Asked<'a> {
    arrival: Instant,
    stop: Cancel,
    out: &'a mut (dyn Write + Send),
}

impl Brain {
    pub(crate) fn new() -> Self {
        Self {
            settings: Settings::default(),
            game: None,
            engine: Engine::new(),
            blocked: Vec::new(),
        }
    }

    /// Carries out one command, and writes its answer if it has one.
    pub(crate) fn obey(
        &mut self,
        request: Request,
        out: &mut (impl Write + Send),
    ) -> io::Result<()> {
        let Request { command, arrival, stop } = request;
        match self.answer(command, &mut Asked { arrival, stop, out }) {
            Ok(None) => Ok(()),
            Ok(Some(answer)) => writeln!(out, "{answer}"),
            Err(error) => writeln!(out, "ERROR {error:#}"),
        }
    }

    fn answer(&mut self, command: Command, asked: &mut Asked<'_>) -> Result<Option<String>> {
        Ok(Some(match command {
            Command::Start(width, height) => {
                ensure!(width == height, "the board must be square");
                self.begin(Game::new(width)?)
            }
            Command::Restart => {
                let game = self.game()?.cleared();
                self.begin(game)
            }
            Command::Begin => self.make_move(1, asked)?,
            Command::BestLines(lines) => self.make_move(lines, asked)?,
            Command::Turn(cell) => {
                self.play(cell)?;
                self.make_move(1, asked)?
            }
            Command::Board { stones, wants_move } => {
                self.game = Some(self.game()?.with_stones(&stones, wants_move)?);
                return wants_move.then(|| self.make_move(1, asked)).transpose();
            }
            Command::Swap2(cells) => self.swap2(&cells, asked)?,
            Command::Balance(moves) => self.balance(moves, asked)?,
            Command::Play(cell) => self.play(cell)?,
            Command::Takeback(cell) => {
                let point = self.game()?.point(cell)?;
                self.game()?.take_back(point).map(|()| "OK".into())?
            }
            Command::ShowForbidden => {
                let position = self.position()?;
                let points = position.points().filter(|&point| position.foul(point).is_some());
                let cells = points
                    .map(|point| position.coordinates(point))
                    .map(|(x, y)| format!("{x:02}{y:02}"));
                format!("FORBID {}.", cells.collect::<Vec<_>>().concat())
            }
            Command::About => {
                format!(
                    r#"name="Ludic", version="{}", author="The Ludic developers""#,
                    env!("CARGO_PKG_VERSION")
                )
            }
            Command::Unknown(what) => format!("UNKNOWN {what}"),
            Command::Malformed(why) => bail!(why),
            silent => return self.note(silent).map(|()| None),
        }))
    }

    /// Carries out a command that has no answer.
    fn note(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Info(key, value) => self.settings.set(&key, &value),
            Command::ShowInfo => (self.settings.is_yixin, self.settings.is_verbose) = (true, true),
            Command::ClearHash => self.engine.clear(),
            Command::Block(cells) => {
                let points = self.points(&cells)?;
                self.blocked.retain(|point| !points.contains(point));
                self.blocked.extend(points);
            }
            Command::Unblock(Some(cells)) => {
                let points = self.points(&cells)?;
                self.blocked.retain(|point| !points.contains(point));
            }
            Command::Unblock(None) => self.blocked.clear(),
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, game: Game) -> String {
        self.game = Some(game);
        self.engine.clear();
        self.blocked.clear();
        self.settings.new_game();
        "OK".into()
    }

    fn game(&mut self) -> Result<&mut Game> {
        self.game.as_mut().context("there has been no START")
    }

    fn points(&mut self, cells: &[Cell]) -> Result<Vec<Point>> {
        cells.iter().map(|&cell| self.game()?.point(cell)).collect()
    }

    fn position(&mut self) -> Result<Position> {
        let rule = self.settings.rule()?;
        self.game()?.position(rule)
    }

    fn play(&mut self, cell: Cell) -> Result<String> {
        let point = self.game()?.point(cell)?;
        self.put(point)
    }

    fn put(&mut self, point: Point) -> Result<String> {
        let game = self.game()?;
        game.play(point).map(|()| game.text(point))
    }

    fn make_move(&mut self, lines: usize, asked: &mut Asked<'_>) -> Result<String> {
        let position = self.position()?;
        // A manager that plays on after the end still needs an empty cell.
        let point = if position.is_over() {
            position
                .points()
                .find(|&point| position.stone(point).is_none())
                .context("the board is full")?
        } else {
            let analysis = self.think(&position, lines, 1, asked)?;
            if lines > 1 {
                report(asked, &position, &analysis, None)?;
            }
            analysis.point()
        };
        self.settings.spend(asked.arrival.elapsed());
        self.put(point)
    }

    /// With no stones it lays an even opening. Otherwise it keeps white if white stands better.
    fn swap2(&mut self, cells: &[Cell], asked: &mut Asked<'_>) -> Result<String> {
        ensure!(matches!(cells.len(), 0 | 3 | 5), "SWAP2BOARD lists 0, 3 or 5 stones");
        self.game = Some(self.game()?.cleared());
        cells.iter().try_for_each(|&cell| self.play(cell).map(drop))?;
        let position = self.position()?;
        if cells.is_empty() {
            let limits = self.settings.budget(asked.arrival.elapsed())?.limits;
            // Even a slow machine searches 200 nodes in a millisecond.
            let by_time = limits.time().map(|time| (time.as_millis() as u64).saturating_mul(200));
            let nodes = limits.nodes().into_iter().chain(by_time).min().unwrap_or(u64::MAX);
            let seed =
                SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_nanos().into());
            let opening =
                position.after_balanced(3, seed, (nodes / OPENING_SEARCHES * 8).min(50_000));
            return Ok(opening
                .moves()
                .iter()
                .map(|&point| self.put(point))
                .collect::<Result<Vec<_>>>()?
                .join(" "));
        }
        let analysis = self.think(&position, 1, 1, asked)?;
        if analysis.score() < Score::DRAW { Ok("SWAP".into()) } else { self.put(analysis.point()) }
    }

    /// Plays `moves` moves, each the one whose score is the nearest to even.
    fn balance(&mut self, moves: usize, asked: &mut Asked<'_>) -> Result<String> {
        let played = (1..=moves).rev().map(|left| {
            let position = self.position()?;
            let analysis = self.think(&position, BALANCE_LINES, left as u32, asked)?;
            let evenest = analysis.lines.iter().min_by_key(|line| line.score.value().abs());
            self.put(evenest.map_or(analysis.point(), |line| line.moves[0]))
        });
        Ok(played.collect::<Result<Vec<_>>>()?.join(" "))
    }

    /// Searches with one of `parts` equal parts of the budget.
    fn think(
        &mut self,
        position: &Position,
        lines: usize,
        parts: u32,
        asked: &mut Asked<'_>,
    ) -> Result<Analysis> {
        self.engine = std::mem::take(&mut self.engine)
            .with_lines(lines)
            .with_level(self.settings.level())
            .with_excluded(self.blocked.iter().copied());
        let Budget { limits, enough } = self.settings.budget(asked.arrival.elapsed())?;
        let limits: Limits = limits.share(parts).with_cancel(&asked.stop);
        let is_verbose = self.settings.is_verbose;
        let report = self.engine.think_aloud(position, &limits, |analysis, nodes| {
            let is_unheard = is_verbose && report(asked, position, analysis, Some(nodes)).is_err();
            let is_enough = enough.is_some_and(|enough| asked.arrival.elapsed() > enough);
            if is_unheard || is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        report.outcome.best().context("there is no move")
    }
}

/// A `MESSAGE` for each line.
fn report(
    asked: &mut Asked<'_>,
    position: &Position,
    analysis: &Analysis,
    nodes: Option<u64>,
) -> io::Result<()> {
    let work =
        nodes.map(|nodes| format!(" nodes {nodes} time {}", asked.arrival.elapsed().as_millis()));
    for (rank, Line { moves, score, .. }) in (1..).zip(&analysis.lines) {
        let cells =
            moves.iter().map(|&point| position.coordinates(point)).map(|(x, y)| format!("{x},{y}"));
        let (work, cells) =
            (work.as_deref().unwrap_or_default(), cells.collect::<Vec<_>>().join(" "));
        writeln!(
            asked.out,
            "MESSAGE ({rank}) depth {}{work} score {score} pv {cells}",
            analysis.depth
        )?;
    }
    Ok(())
}
