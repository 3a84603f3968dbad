//! Games of self-play, with what the engine thought at each move.

use std::fmt;

use search_core::{Limits, Random};

use super::{Evaluation, Tuning, Weights};
use crate::tuned::weights::VALUE_SCALE;
use crate::tuned::{Board, Cell, Threat};
use crate::{Engine, Level, Point, Position};

/// A game is drawn after this share of the board is filled, as few are won later.
const MAX_FILL: f64 = 0.45;
/// A game ends once a side sees a win within this many plies, which need no evaluation.
const SHORT_WIN: u16 = 7;
/// The player of careless moves, and the score at which it stops.
const CARELESS_LEVEL: u8 = 5;
const CARELESS_NODES: u64 = 200;
const LOPSIDED: i32 = 400;
/// Scores beyond this are wins and losses.
const DECIDED: i32 = 1_000_000;
/// How much of a position's target comes from the next position, as in TD(λ).
const LAMBDA: f32 = 0.75;
/// One opening in this many is held out. It is odd, so that careless ones have their share.
const HELD_OUT: usize = 21;

/// One game. As a line of text it is the opening, and then each move with its score: `h8i9 g7:35 …`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    pub(super) opening: Position,
    /// Each move, and its score for the side that made it. A decided game ends with a win or a loss.
    pub(super) moves: Vec<(Point, i32)>,
}

/// What one position of a game teaches.
pub(super) struct Lesson<'a> {
    pub(super) board: &'a Board,
    /// The chance that the side to move wins.
    pub(super) target: f32,
    /// What the search made of it, in points.
    pub(super) score: i32,
    /// The candidate moves, with the chosen one first. A lost position has none.
    pub(super) moves: &'a [Cell],
}

impl SelfPlayGame {
    /// Plays the game `number` of those of `seed`, on the board `empty`.
    pub fn play(
        empty: &Position,
        evaluation: &Evaluation,
        nodes: u64,
        seed: u64,
        number: u64,
    ) -> Self {
        let opening = Self::opening(empty, evaluation, nodes, seed, number);
        Self::between(opening, [super::engine(evaluation, Tuning::default())], nodes)
    }

    /// A random even opening. Every other one goes on with some careless moves, since a search meets
    /// such positions too.
    pub(super) fn opening(
        empty: &Position,
        evaluation: &Evaluation,
        nodes: u64,
        seed: u64,
        number: u64,
    ) -> Position {
        let new_engine = || super::engine(evaluation, Tuning::default());
        let (mut engine, mut random) = (new_engine().with_hurry(true), Random::new(seed, number));
        let mut opening = empty.balanced_by(&mut engine, 2 + random.below(7), &mut random, nodes);
        if number % 2 == 1 {
            let level = Level::new(CARELESS_LEVEL).expect("there is such a level");
            let mut careless = new_engine().with_level(level).with_seed(number);
            let (limits, mut left) =
                (Limits::new().with_nodes(CARELESS_NODES), 1 + random.below(16));
            while left > 0
                && let Ok(report) = careless.think(&opening, &limits)
                && let Some(analysis) = report.outcome.best()
                && analysis.score().value().abs() <= LOPSIDED
                && opening.play(analysis.point()).is_ok()
            {
                left -= 1;
            }
        }
        opening
    }

    /// The game that `engines` play in turns from `opening`.
    pub(super) fn between<const N: usize>(
        opening: Position,
        engines: [Engine; N],
        nodes: u64,
    ) -> Self {
        let mut engines = engines.map(|engine| engine.with_hurry(true));
        let (mut position, mut moves) = (opening.clone(), Vec::new());
        let limits = Limits::new().with_nodes(nodes);
        while (position.moves().len() as f64) < MAX_FILL * position.size().pow(2) as f64
            && let Ok(report) = engines[moves.len() % N].think(&position, &limits)
            && let Some(analysis) = report.outcome.best()
            && position.play(analysis.point()).is_ok()
        {
            moves.push((analysis.point(), analysis.score().value()));
            if analysis.score().plies_to_win().is_some_and(|plies| plies <= SHORT_WIN) {
                break;
            }
        }
        Self { opening, moves }
    }

    /// 1 if the side that moved first after the opening has won, −1 if it has lost, and else 0.
    pub(super) fn result(&self) -> i32 {
        let last = self.moves.last().map_or(0, |&(_, score)| score / DECIDED).signum();
        if self.moves.len() % 2 == 1 { last } else { -last }
    }

    /// Reads a line of text, if it is a legal game on the board `empty`.
    pub fn parse(empty: &Position, line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let opening = empty.after(words.next()?).ok()?;
        let mut position = opening.clone();
        let read = |word: &str| {
            let (point, score) = word.split_once(':')?;
            let point = point.parse().ok()?;
            position.play(point).ok().and(Some((point, score.parse().ok()?)))
        };
        Some(Self { moves: words.map(read).collect::<Option<_>>()?, opening })
    }

    /// Hands `learn` each position that a search would judge.
    pub(super) fn lessons(&self, weights: &Weights, mut learn: impl FnMut(Lesson<'_>)) {
        let mut targets: Vec<_> =
            self.moves.iter().map(|&(_, score)| sigmoid(score as f32 / VALUE_SCALE)).collect();
        for later in (1..targets.len()).rev() {
            targets[later - 1] += LAMBDA * (1.0 - targets[later] - targets[later - 1]);
        }
        let mut board = Board::new(&self.opening, weights);
        for (&(point, score), target) in self.moves.iter().zip(targets) {
            if board.plies_to_end().is_none()
                && !board.can_make(board.to_move().opponent(), Threat::Five)
            {
                let others = board.candidates().iter().filter(|&cell| cell != point.into());
                let moves = [point.into()].into_iter().chain(others).filter(|_| score > -DECIDED);
                learn(Lesson { board: &board, target, score, moves: &moves.collect::<Vec<_>>() });
            }
            board.play(point.into());
        }
    }
}

/// Each game, and whether it is held out to judge the training. Games from one opening are much alike,
/// so those that follow one another go together.
pub(super) fn holding_out(games: &[SelfPlayGame]) -> impl Iterator<Item = (&SelfPlayGame, bool)> {
    let by_opening = games.chunk_by(|one, next| one.opening == next.opening).enumerate();
    by_opening.flat_map(|(at, same)| same.iter().map(move |game| (game, at % HELD_OUT == 0)))
}

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl fmt::Display for SelfPlayGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.opening.fmt(f)?;
        self.moves.iter().try_for_each(|(point, score)| write!(f, " {point}:{score}"))
    }
}
