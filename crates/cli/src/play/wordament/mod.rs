//! Rounds of Wordament against the clock.

#[cfg(test)]
mod tests;
mod view;

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use search_core::Limits;
use serde::Serialize;
use wordament::{Board, Dictionary, Generator, Round, Rules, Solver, Verdict, Word, dict};
use workbench::text::{counted, grouped};

use super::{Prompt, Screen, Typed};

/// What is the same in every round.
pub(crate) struct Table<'d> {
    pub(crate) dictionary: &'d Dictionary,
    pub(crate) rules: Rules,
    pub(crate) generator: Generator<'d>,
    pub(crate) seed: u64,
    pub(crate) time: Duration,
    /// For making a board, and for solving it.
    pub(crate) limits: Limits,
    /// Whether the words missed include those that are marked as offensive.
    pub(crate) shows_offensive: bool,
}

/// How a round went.
#[derive(Serialize)]
pub(crate) struct Played {
    board: Board,
    seed: u64,
    total: u64,
    possible: u64,
    found: Vec<String>,
    /// The best of them.
    missed: Vec<String>,
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (points, words) = (counted(self.possible, "point"), counted(self.found.len(), "word"));
        write!(f, "{}: {} of {points} in {words}", self.board, grouped(self.total))?;
        if self.missed.is_empty() {
            Ok(())
        } else {
            write!(f, "; missed {}", self.missed.join(", "))
        }
    }
}

impl Table<'_> {
    /// Plays rounds until the player leaves.
    pub(crate) fn play(&self, first: Option<Board>) -> Result<Vec<Played>> {
        let mut game = Game::new(self, first, 0)?;
        let mut played = Vec::new();
        loop {
            super::run(&mut game)?;
            played.push(game.played());
            if game.phase != Phase::Again {
                return Ok(played);
            }
            game = Game::new(self, None, played.len() as u64)?;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Running,
    /// The words missed are shown, and one of them is chosen.
    Over(usize),
    /// The player wants another round.
    Again,
    Closed,
}

/// One round.
struct Game<'t> {
    table: &'t Table<'t>,
    board: Board,
    round: Round,
    phase: Phase,
    started: Instant,
    prompt: Prompt,
    entries: Vec<(String, Verdict)>,
}

impl<'t> Game<'t> {
    fn new(table: &'t Table<'_>, board: Option<Board>, number: u64) -> Result<Self> {
        let Table { dictionary, rules, generator, seed, limits, .. } = table;
        let board = board.or_else(|| generator.board(*seed, number, limits).outcome.best());
        let board = board.context("no board could be made")?;
        let outcome = Solver::new(dictionary).with_rules(rules).solve(&board, limits).outcome;
        if let Some(limit) = outcome.limit() {
            bail!("the words of {board} could not all be found ({limit})");
        }
        Ok(Self {
            table,
            board,
            round: Round::new(outcome.solved().unwrap_or_default()),
            phase: Phase::Running,
            started: Instant::now(),
            prompt: Prompt::new("Word", ""),
            entries: Vec::new(),
        })
    }

    fn time_left(&self) -> Duration {
        self.table.time.saturating_sub(self.started.elapsed())
    }

    /// The words missed: the common ones, best first, and then the others.
    fn missed(&self) -> Vec<&Word> {
        let is_shown = |word: &&Word| self.table.shows_offensive || !word.is_offensive;
        let mut missed: Vec<_> = self.round.missed().filter(is_shown).collect();
        missed.sort_by_key(|word| !word.is_common);
        missed
    }

    fn played(&self) -> Played {
        Played {
            board: self.board.clone(),
            seed: self.table.seed,
            total: self.round.total(),
            possible: self.round.words().total,
            found: self.round.found().map(|word| dict::written(&word.word).into()).collect(),
            missed: self
                .missed()
                .iter()
                .take(5)
                .map(|word| dict::written(&word.word).into())
                .collect(),
        }
    }

    fn type_key(&mut self, key: KeyCode) {
        let was_empty = self.prompt.text().is_empty();
        match self.prompt.key(if key == KeyCode::Char(' ') { KeyCode::Enter } else { key }) {
            Some(Typed::Entered(word)) if !was_empty => {
                let word = dict::Orthography::of(self.table.dictionary).respell(&word);
                self.entries.push((dict::fold(&word).into_owned(), self.round.enter(&word)));
                if self.missed().is_empty() {
                    self.phase = Phase::Over(0);
                }
            }
            Some(Typed::Cancelled) if was_empty => self.phase = Phase::Over(0),
            _ => {}
        }
    }
}

impl Screen for Game<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>) {
        view::draw(self, frame);
    }

    /// No letter does anything once the round is over, for the player may still be typing.
    fn key(&mut self, key: KeyCode) {
        self.tick();
        let Phase::Over(chosen) = self.phase else { return self.type_key(key) };
        let last = self.missed().len().saturating_sub(1);
        self.phase = match key {
            KeyCode::Up => Phase::Over(chosen.saturating_sub(1)),
            KeyCode::Down => Phase::Over(last.min(chosen + 1)),
            KeyCode::Tab => Phase::Again,
            KeyCode::Esc => Phase::Closed,
            _ => self.phase,
        };
    }

    fn tick(&mut self) {
        if self.phase == Phase::Running && self.time_left().is_zero() {
            self.phase = Phase::Over(0);
        }
    }

    fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Again | Phase::Closed)
    }
}
