//! Who plays in a match, and with which settings.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gomoku::training::{self, Evaluation, Spsa, Tuning};
use gomoku::{Algorithm, Book, Engine, Level, Opening, OpeningRule, Point, Position, Solver};
use host::Files;
use lab::text;
use search_core::Limits;
use web_time::Instant;

use super::Match;
use super::program::Program;
use super::standing::Clock;
use crate::command::Host;
use crate::gomoku::records;

/// A player as a match is told of it: `NAME` or `NAME:KEY=VALUE,…`.
#[derive(Clone, Debug)]
pub struct Entrant {
    text: String,
    kind: Kind,
    time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<usize>,
    threads: usize,
    level: Level,
    evaluation: Evaluation,
    tuning: Tuning,
    book: Option<Book>,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    BuiltIn(Algorithm),
    Program(PathBuf),
}

impl Entrant {
    /// What `--help` says of it.
    pub const HELP: &str = "A player is tuned, greedy, dp, or the path of a Gomocup program. Settings may \
        follow, as in tuned:level=3,threads=2. They are time, nodes, depth and threads, and for tuned \
        also level, book, weights and tuning.";

    /// The engine, as it is or with the weights, the network or the tuning of a file.
    pub fn tuned(files: &dyn Files, file: Option<&Path>) -> Result<Self> {
        let engine = Self::parse(files, Algorithm::Tuned.name())?;
        let Some(path) = file else { return Ok(engine) };
        let engine = Self { text: host::name(path), ..engine };
        let bytes = files.read_bytes(path, host::MAX_FILE)?;
        Ok(if weights_version(&bytes).is_some() {
            Self { evaluation: read_weights(files, path)?, ..engine }
        } else {
            Self { tuning: read_tuning(files, path)?.tuning, ..engine }
        })
    }

    /// Fails if it is a program that cannot be started, or has a book for another board.
    pub(super) fn check(&self, host: &dyn Host, board: &Position) -> Result<()> {
        self.book.iter().try_for_each(|book| records::check_book(book, board))?;
        let Kind::Program(path) = &self.kind else { return Ok(()) };
        Program::start(host, path).map(drop).with_context(|| {
            format!("`{}` is not tuned, greedy or dp, nor a program that starts", path.display())
        })
    }

    /// Reads a player's description, and the files that it names.
    pub fn parse(files: &dyn Files, text: &str) -> Result<Self> {
        let (name, settings) =
            text.rsplit_once(':').filter(|(_, rest)| rest.contains('=')).unwrap_or((text, ""));
        let kind = name.parse().map_or_else(|_| Kind::Program(name.into()), Kind::BuiltIn);
        let is_tuned = kind == Kind::BuiltIn(Algorithm::Tuned);
        let (time, nodes, depth) = (None, None, None);
        let mut entrant = Self {
            text: text.into(),
            kind,
            time,
            nodes,
            depth,
            threads: 1,
            level: Level::FULL,
            evaluation: Evaluation::BuiltIn,
            tuning: Tuning::default(),
            book: None,
        };
        for setting in settings.split_terminator(',') {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            let number = || {
                value
                    .parse()
                    .ok()
                    .filter(|&number: &usize| number > 0)
                    .with_context(|| format!("`{setting}` needs a number above 0"))
            };
            match key {
                "time" => entrant.time = Some(text::parse_duration(value)?),
                "nodes" => entrant.nodes = Some(number()? as u64),
                "depth" => entrant.depth = Some(number()?),
                "threads" => entrant.threads = number()?,
                "level" if is_tuned => entrant.level = value.parse()?,
                "book" if is_tuned => {
                    entrant.book = Some(records::read_book(files, value.as_ref())?);
                }
                "weights" if is_tuned => entrant.evaluation = read_weights(files, value.as_ref())?,
                "tuning" if is_tuned => entrant.tuning = read_tuning(files, value.as_ref())?.tuning,
                _ => bail!("{name} has no setting `{key}`. {}", Self::HELP),
            }
        }
        ensure!(!name.is_empty(), "{}", Self::HELP);
        Ok(entrant)
    }
}

/// Reads a file that `cargo xtask gomoku fit` or `train` wrote.
pub fn read_weights(files: &dyn Files, path: &Path) -> Result<Evaluation> {
    let bytes = files.read_bytes(path, host::MAX_FILE)?;
    Evaluation::from_bytes(&bytes).with_context(|| {
        let cause = match weights_version(&bytes) {
            Some((found, known)) if found == known => "the weights are damaged".into(),
            Some((found, known)) => {
                format!("this is format version {found}, but this release reads version {known}")
            }
            None => "these are no weights".into(),
        };
        format!("{}: {cause}", host::name(path))
    })
}

/// The version that a file of weights or a network has in its first line, and the one that is read.
fn weights_version(bytes: &[u8]) -> Option<(String, &'static str)> {
    let header = String::from_utf8_lossy(&bytes[..bytes.len().min(40)]);
    let kind = header.lines().next()?.strip_prefix("ludic gomoku ")?;
    let version = |(name, known)| Some((kind.strip_prefix(name)?.into(), known));
    [("weights ", "1"), ("network ", "2")].into_iter().find_map(version)
}

/// Reads a file that `cargo xtask gomoku tune` wrote.
pub fn read_tuning(files: &dyn Files, path: &Path) -> Result<Spsa> {
    Spsa::parse(&files.read_text(path)?).map_err(|(line, expected)| {
        anyhow!("{}, line {line}: expected {expected}", host::name(path))
    })
}

/// A program goes by the name of its file.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = match &self.kind {
            Kind::Program(path) => path.parent().and_then(Path::to_str).unwrap_or_default(),
            Kind::BuiltIn(_) => "",
        };
        f.pad(
            self.text
                .strip_prefix(folder)
                .unwrap_or(&self.text)
                .trim_start_matches(std::path::is_separator),
        )
    }
}

/// An entrant at the board.
pub(super) struct Player<'a> {
    entrant: &'a Entrant,
    host: &'a dyn Host,
    limits: Limits,
    engine: Engine,
    seed: u64,
    program: Option<Program>,
}

impl<'a> Player<'a> {
    pub(super) fn new(
        entrant: &'a Entrant,
        terms: &Match,
        host: &'a dyn Host,
        common: &Limits,
    ) -> Self {
        // An entrant's own time or nodes replace both of the match's.
        let has_own = entrant.time.is_some() || entrant.nodes.is_some();
        let (time, nodes) =
            if has_own { (entrant.time, entrant.nodes) } else { (terms.time, terms.nodes) };
        let mut limits = common.clone().with_threads(entrant.threads);
        limits = time.into_iter().fold(limits, Limits::with_time);
        limits = nodes.into_iter().fold(limits, Limits::with_nodes);
        if entrant.kind != Kind::BuiltIn(Algorithm::Dp) {
            limits = entrant.depth.into_iter().fold(limits, Limits::with_depth);
        }
        Self { entrant, host, limits, engine: Engine::new(), seed: 0, program: None }
    }

    pub(super) fn new_game(&mut self, seed: u64) {
        let engine = training::engine(&self.entrant.evaluation, self.entrant.tuning);
        self.engine = engine.with_level(self.entrant.level).with_seed(seed).with_hurry(true);
        self.seed = seed;
        self.program.iter_mut().for_each(Program::end_game);
    }

    /// Takes its turn in an opening, or gives the reason for a forfeit. The protocol knows only
    /// Swap2, and the textbook players know no rule, so the engine decides in their place.
    pub(super) fn decide(&mut self, opening: &mut Opening) -> Result<()> {
        let decisions = match &self.entrant.kind {
            Kind::Program(path) if opening.rule() == OpeningRule::Swap2 => {
                self.ask(path, |program, limits| program.swap2(opening.position(), limits))?
            }
            _ => vec![self.engine.decide(opening, &self.limits).context("it has no decision")?],
        };
        decisions.into_iter().try_for_each(|decision| Ok(opening.decide(decision)?))
    }

    /// A program that fails is dropped, which ends it, and the next game has a new one.
    fn ask<T>(
        &mut self,
        path: &Path,
        ask: impl FnOnce(&mut Program, &Limits) -> Result<T>,
    ) -> Result<T> {
        let mut program =
            self.program.take().map_or_else(|| Program::start(self.host, path), Ok)?;
        let answer = ask(&mut program, &self.limits)?;
        self.program = Some(program);
        Ok(answer)
    }

    /// A move, which may be illegal, or the reason for a forfeit. Its time goes on the `clock`.
    pub(super) fn choose(&mut self, position: &Position, clock: &mut Clock) -> Result<Point> {
        let (start, point) = (Instant::now(), self.think(position)?);
        // A program's start and its rest are not the time of its move.
        let asked = self.program.as_ref().and_then(|program| program.asked);
        let start = asked.map_or(start, |asked| asked.max(start));
        *clock += Clock { time: start.elapsed(), moves: 1 };
        Ok(point)
    }

    fn think(&mut self, position: &Position) -> Result<Point> {
        if let Some(point) =
            self.entrant.book.as_ref().and_then(|book| book.choose(position, self.seed))
        {
            return Ok(point);
        }
        let point = match &self.entrant.kind {
            Kind::BuiltIn(Algorithm::Tuned) => self
                .engine
                .think(position, &self.limits)?
                .outcome
                .best()
                .map(|analysis| analysis.point()),
            Kind::BuiltIn(algorithm) => {
                let solver =
                    self.entrant.depth.into_iter().fold(Solver::new(), Solver::with_stages);
                let report = solver.with_algorithm(*algorithm).best(position, &self.limits)?;
                report.outcome.best().map(|choice| choice.point)
            }
            Kind::Program(path) => {
                Some(self.ask(path, |program, limits| program.choose(position, limits))?)
            }
        };
        point.context("it has no move")
    }
}
