//! The root of the search: deepening, aspiration windows and several best lines.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use search_core::Limit;

use super::order::priorities;
use super::search::{DECIDED, Searcher, WIN};
use crate::Point;
use crate::tuned::{Board, Cell, Cells, Threat};

pub(super) const MAX_DEPTH: usize = 60;
/// An engine that hurries searches its only move this deep, for the sake of a rough score.
const FORCED_DEPTH: usize = 4;
/// A win or a loss is final once this many passes in a row have found it.
const CONFIRMATIONS: usize = 4;

/// A move of the root, and the latest that is known about it.
#[derive(Clone, Debug)]
pub(super) struct RootMove {
    /// The move, and what is expected to follow.
    pub(super) line: Vec<Cell>,
    pub(super) score: i32,
    pub(super) priority: i32,
}

/// The moves of the root, best first. The first `wanted` have exact scores.
#[derive(Clone, Debug)]
pub(super) struct Root {
    pub(super) moves: Vec<RootMove>,
    pub(super) wanted: usize,
    /// The depth of the last pass that was finished.
    pub(super) depth: usize,
    /// Whether only the move matters, and not its score.
    pub(super) hurries: bool,
}

/// The legal moves worth a search, the likeliest first. There is at least one. They are among
/// `preferred` if any of those may be played, and there is no five to make.
pub(super) fn root_moves(board: &mut Board, preferred: Cells, excluded: &[Point]) -> Vec<RootMove> {
    let (own, other) = (board.to_move(), board.to_move().opponent());
    let fallbacks = [
        board.cells(own, Threat::Five),
        preferred,
        board.first_move().map_or_else(|| board.candidates(), |cell| Cells::from_iter([cell])),
        // The game is lost, but a block is what a person would play.
        board.cells(other, Threat::Five),
        board.cells(other, Threat::OpenFour),
        board.near_stones(),
        board.empty(),
    ];
    let choices = fallbacks.into_iter().map(|cells| (cells, excluded));
    let choices = choices.chain([(board.empty(), &[][..])]);
    let mut lists = choices.map(|(cells, excluded)| {
        let is_allowed = |&cell: &Cell| !excluded.contains(&cell.into()) && board.is_legal(cell);
        cells.iter().filter(is_allowed).collect::<Vec<_>>()
    });
    let mut cells = lists.find(|cells| !cells.is_empty()).expect("the game is not over");
    cells
        .sort_by_key(|&cell| Reverse((board.makes(cell, own, Threat::Five), board.priority(cell))));
    let score = |cell| {
        if board.makes(cell, own, Threat::Five) {
            WIN - 1
        } else {
            board.value().clamp(-1000, 1000)
        }
    };
    cells
        .into_iter()
        .map(|cell| RootMove {
            line: vec![cell],
            score: score(cell),
            priority: board.priority(cell),
        })
        .collect()
}

impl Searcher<'_> {
    /// Sorts the moves by the priorities of this search, which may have a network.
    pub(super) fn rank(&mut self, moves: &mut [RootMove]) {
        let (cells, mut by_cell) = (moves.iter().map(|mv| mv.line[0]), [0; Cell::COUNT]);
        priorities(&self.board, self.judge.as_mut(), cells, |cell, priority| {
            by_cell[cell.index()] = priority;
        });
        for mv in &mut *moves {
            mv.priority = by_cell[mv.line[0].index()];
        }
        moves.sort_by_key(|mv| Reverse(mv.priority));
    }

    /// Searches ever deeper, `stride` plies at a time, and calls `passed` after each pass.
    pub(super) fn deepen(
        &mut self,
        root: &mut Root,
        stride: usize,
        mut passed: impl FnMut(&Root, u64) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        let limit = self.meter.limits().depth().unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let is_forced = root.hurries && root.moves.len() == 1;
        let limit = if is_forced { limit.min(FORCED_DEPTH) } else { limit };
        let mut decided = 0;
        self.rank(&mut root.moves);
        for depth in (1..=limit).step_by(stride) {
            let _span = tracing::debug_span!("iteration", depth).entered();
            if depth > 1 {
                self.meter.restart();
            }
            for first in 0..root.wanted {
                self.aspire(&mut root.moves[first..], depth, WIN)?;
                root.moves[..=first].sort_by_key(|mv| Reverse(mv.score));
            }
            root.depth = depth;
            let is_decided = root.moves[..root.wanted].iter().all(|mv| mv.score.abs() > DECIDED);
            decided = if is_decided { decided + 1 } else { 0 };
            if passed(root, self.meter.stats().expanded).is_break() || decided == CONFIRMATIONS {
                break;
            }
        }
        Ok(())
    }

    /// Brings the best move to the front, in a window round its last score that widens as needed.
    /// Any move that reaches `enough` will do.
    pub(super) fn aspire(
        &mut self,
        moves: &mut [RootMove],
        depth: usize,
        enough: i32,
    ) -> Result<(), Limit> {
        let (guess, mut width) = (moves[0].score, self.tuning.aspiration());
        let (mut alpha, mut beta) = if depth < 4 || guess.abs() > DECIDED {
            (-WIN, enough)
        } else {
            (guess - width, guess + width)
        };
        loop {
            let score = self.try_root_moves(moves, alpha, beta, depth as f32)?;
            width = if score.abs() > DECIDED { 2 * WIN } else { 2 * width };
            if score <= alpha {
                alpha = (score - width).max(-WIN);
            } else if score >= beta && score < enough {
                beta = (score + width).min(enough);
            } else {
                return Ok(());
            }
        }
    }

    /// A move goes to the front as soon as it proves better, so a pass that is cut short still counts.
    fn try_root_moves(
        &mut self,
        moves: &mut [RootMove],
        mut alpha: i32,
        beta: i32,
        depth: f32,
    ) -> Result<i32, Limit> {
        let highest = moves.iter().map(|mv| mv.priority).max().unwrap_or(0);
        let mut best = -WIN;
        for place in 0..moves.len() {
            let cell = moves[place].line[0];
            let gap = (highest - moves[place].priority) as f32;
            let reduction = self.tuning.late_move_reduction(depth, place + 1, gap);
            let (window, is_first) = ((alpha, beta), place == 0);
            let score =
                self.try_move::<true>(cell, window, false, is_first, depth - 1.0, reduction)?;
            best = best.max(score);
            if score > alpha {
                self.extend_line(cell);
                moves[place] = RootMove { line: self.lines[0].clone(), score, ..moves[place] };
                moves[..=place].rotate_right(1);
                alpha = score;
            }
            if score >= beta {
                break;
            }
        }
        Ok(best)
    }
}
