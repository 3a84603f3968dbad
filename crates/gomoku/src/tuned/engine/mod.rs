//! The playing engine.

mod cache;
mod opening;
mod oracle;
mod order;
mod root;
mod search;
mod transposition;
mod tuning;

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use search_core::{Limit, Limits, Meter, Outcome, Random, Report, Runner, Score};

use crate::tuned::weights::VALUE_SCALE;
use crate::tuned::{Board, Cells, Evaluation, Threat};
use crate::{GameOver, Level, Point, Position, Rule};
pub(crate) use oracle::{Claim, Oracle};
use root::{Root, RootMove, root_moves};
use search::{DECIDED, Searcher, WIN};
use transposition::TranspositionTable;
pub use tuning::Tuning;

/// The entries of the transposition table, and of the evaluation cache, for each millisecond of a search.
const NODES_A_MILLISECOND: u64 = 1500;
/// The size of the table where no limit says how long the search is.
const OPEN_ENDED_NODES: u64 = 4_000_000;
const MAX_THREADS: usize = 256;

/// A player that keeps its transposition table from one move to the next.
///
/// Its search is selective, so its wins and losses are claims; a [`Prover`](crate::Prover) gives
/// proofs. On one thread, and with no limit on time, the same calls give the same answers.
///
/// ```
/// use gomoku::{Engine, Limits, Position};
///
/// let position: Position = "h8i9g7".parse()?;
/// let report = Engine::new().with_lines(3).think(&position, &Limits::new().with_nodes(20_000))?;
/// let lines = report.outcome.solved().unwrap().lines;
/// assert!(lines.len() == 3 && lines[0].score >= lines[2].score);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    lines: usize,
    level: Level,
    seed: u64,
    hurries: bool,
    excluded: Vec<Point>,
    /// These two are the built-in ones, except in training and in matches.
    pub(crate) evaluation: Evaluation,
    pub(crate) tuning: Tuning,
    table: TranspositionTable,
    /// The size and rule for which the table holds.
    game: Option<(usize, Rule)>,
}

/// What the engine makes of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best lines, at least one. The first begins with the move to play.
    pub lines: Vec<Line>,
    /// The depth of the last pass that was finished. Forcing lines are followed much further.
    pub depth: usize,
}

impl Analysis {
    /// The move to play.
    pub fn point(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// Its score.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}

/// A move, and what is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The moves of both sides, at least one.
    pub moves: Vec<Point>,
    /// The value for the side to move. See [`win_chance`].
    pub score: Score,
}

/// The chance of winning that a score of the engine stands for. An estimate of 200 means odds of e
/// to 1, or 73 %.
pub fn win_chance(score: Score) -> f64 {
    1.0 / (1.0 + (f64::from(-score.value()) / f64::from(VALUE_SCALE)).exp())
}

impl Engine {
    /// An engine at full strength that gives one line. It allocates nothing until it thinks.
    pub fn new() -> Self {
        Self {
            lines: 1,
            level: Level::FULL,
            seed: 0,
            hurries: false,
            excluded: Vec::new(),
            evaluation: Evaluation::BuiltIn,
            tuning: Tuning::default(),
            table: TranspositionTable::default(),
            game: None,
        }
    }

    /// Gives this many best lines, each with a first move of its own. Against a threat there may be
    /// fewer, because moves that lose at once are left out.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines: lines.max(1), ..self }
    }

    /// Plays at `level`.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Seeds the mistakes of the lower levels.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether to answer at once where there is only one move to make, as suits a game in progress.
    /// The score of that move is then a shallow one. By default the engine searches on, unless it
    /// has no limit on time, nodes or depth.
    #[must_use]
    pub fn with_hurry(self, hurries: bool) -> Self {
        Self { hurries, ..self }
    }

    /// Plays none of `points` as its next move, unless there is no other.
    #[must_use]
    pub fn with_excluded(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { excluded: points.into_iter().collect(), ..self }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table = TranspositionTable::default();
    }

    /// Searches until the game is decided or a limit is reached, so give it one. Running out of
    /// time, nodes or depth is the normal end. Whatever the limits, there is a legal move to show.
    ///
    /// # Errors
    /// If the game is over.
    pub fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Report<Analysis>, GameOver> {
        self.think_aloud(position, limits, |_, _| ControlFlow::Continue(()))
    }

    /// As [`think`](Self::think), and after each pass hands `passed` the analysis so far and the
    /// nodes of the first thread. If that breaks, the search ends.
    ///
    /// # Errors
    /// If the game is over.
    pub fn think_aloud(
        &mut self,
        position: &Position,
        limits: &Limits,
        passed: impl FnMut(&Analysis, u64) -> ControlFlow<()> + Send,
    ) -> Result<Report<Analysis>, GameOver> {
        GameOver::check(position)?;
        let _span = tracing::debug_span!("think").entered();
        let limits = self.level.cap(limits);
        let mut meter = Meter::new(&limits);
        let mut board = self.evaluation.board(position);
        let mut random = Random::new(self.seed, board.hash());
        let has_three = board.can_make(board.to_move(), Threat::OpenFour);
        let overlooks = self.level.overlooks_three(has_three, &mut random);
        let blunders = if overlooks { ignoring_three(&board) } else { Cells::default() };
        let moves = root_moves(&mut board, blunders, &self.excluded);
        let wanted = self.lines.max(self.level.choices()).min(moves.len());
        let is_endless = (limits.time(), limits.nodes(), limits.depth()) == (None, None, None);
        let mut root = Root { moves, wanted, depth: 0, hurries: self.hurries || is_endless };

        let mut end = Ok(());
        // A search would find the three that is overlooked.
        if root.moves[0].score < DECIDED && !blunders.contains(root.moves[0].line[0]) {
            self.prepare_table(position, &limits);
            (root, end) = self.search(&board, &root, &mut meter, passed);
        }
        // A pass that was cut short may have left them out of order.
        root.moves[..wanted].sort_by_key(|mv| Reverse(mv.score));
        let chosen = self.level.choose(root.moves[..wanted].iter().map(|mv| mv.score), &mut random);
        root.moves[..=chosen].rotate_right(1);
        let answer = self.analysis(&root);
        Ok(meter.finish(match end {
            Err(limit @ Limit::Cancelled) => Outcome::Stopped { limit, best: Some(answer) },
            _ => Outcome::Solved {
                proven: position.would_win(answer.point(), position.to_move()),
                answer,
            },
        }))
    }

    /// Thinks on the opponent's time, in the `position` after its own move, until the game is decided
    /// or `limits` stop it. What it learns stays in its table for the next move. It does nothing below
    /// full strength, or before it has thought in this game.
    pub fn ponder(&mut self, position: &Position, limits: &Limits) {
        let is_ready =
            self.game == Some((position.size(), position.rule())) && self.table.bytes() > 0;
        if is_ready && self.level == Level::FULL && !position.is_over() {
            let mut board = self.evaluation.board(position);
            let moves = root_moves(&mut board, Cells::default(), &[]);
            if moves[0].score < DECIDED {
                let root = Root { moves, wanted: 1, depth: 0, hurries: false };
                drop(self.search(&board, &root, &mut Meter::new(limits), |_, _| {
                    ControlFlow::Continue(())
                }));
            }
        }
    }

    /// Lazy SMP: every thread searches the whole tree, and they help one another through the
    /// transposition table. The first gives the answer.
    fn search(
        &self,
        board: &Board,
        root: &Root,
        meter: &mut Meter,
        passed: impl FnMut(&Analysis, u64) -> ControlFlow<()> + Send,
    ) -> (Root, Result<(), Limit>) {
        let mut result = (root.clone(), meter.reserve(self.table.bytes()));
        let passed = Mutex::new(passed);
        let job = |(): &mut (), thread: usize, meter: &mut Meter| {
            let mut root = root.clone();
            let mut searcher =
                Searcher::new(board.clone(), &self.evaluation, self.tuning, &self.table, meter);
            let end = searcher.deepen(&mut root, 1 + thread % 2, |root, nodes| match thread {
                0 => passed.lock().unwrap_or_else(PoisonError::into_inner)(
                    &self.analysis(root),
                    nodes,
                ),
                _ => ControlFlow::Continue(()),
            });
            // A helper that has reached a limit keeps further ones from starting.
            if thread == 0 { Ok((root, end)) } else { end.map(|()| (root, end)) }
        };
        let keep = |_, first| {
            result = first;
            ControlFlow::Break(())
        };
        Runner::new(MAX_THREADS).run(meter, || (), job, keep).expect("the first job never fails");
        result
    }

    fn prepare_table(&mut self, position: &Position, limits: &Limits) {
        let game = (position.size(), position.rule());
        if self.game.replace(game) != Some(game) {
            self.clear();
        }
        let by_time =
            limits.time().map(|time| (time.as_millis() as u64).saturating_mul(NODES_A_MILLISECOND));
        let nodes = limits.nodes().into_iter().chain(by_time).min().unwrap_or(OPEN_ENDED_NODES);
        self.table.prepare(nodes.min(8 * OPEN_ENDED_NODES), limits.memory());
    }

    fn analysis(&self, root: &Root) -> Analysis {
        let line = |RootMove { line, score, .. }: &RootMove| Line {
            moves: line.iter().map(|&cell| cell.into()).collect(),
            score: match *score {
                score if score > DECIDED => Score::win_in((WIN - score) as u16),
                score if score < -DECIDED => -Score::win_in((WIN + score) as u16),
                score => Score::estimate(score),
            },
        };
        Analysis {
            lines: root.moves.iter().take(self.lines).map(line).collect(),
            depth: root.depth,
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// The moves of a player who has not seen its own three, or else the opponent's. There are none if
/// neither has a three, or if there is a four to block.
fn ignoring_three(board: &Board) -> Cells {
    let (own, other) = (board.to_move(), board.to_move().opponent());
    let answers = if board.can_make(other, Threat::Five) {
        return Cells::default();
    } else if board.can_make(own, Threat::OpenFour) {
        board.cells(own, Threat::Four)
    } else if board.can_make(other, Threat::OpenFour) {
        board.candidates()
    } else {
        return Cells::default();
    };
    board.near_stones().iter().filter(|&cell| !answers.contains(cell)).collect()
}
