//! The engine: the core's alpha-beta on a [`board`] of incremental [`patterns`].
//!
//! It searches twice. The first search plays only threats and tries every defence, so a win that
//! it finds is a proof. The second looks at the most promising moves of both sides, and judges.

mod board;
mod patterns;

use std::cmp::Reverse;

use search_core::{
    Ending, Evaluate, Keyed, Limits, Outcome, Problem, Report, Search, Side, TwoPlayer,
};

use crate::{Choice, Colour, Position};
use board::{Board, Cell};
use patterns::Threat;

/// The search for a proof gets one part in this many of the budget.
const PROOF_SHARE: u32 = 5;
/// How many moves are tried where nothing is threatened.
const WIDTH: usize = 16;
/// The depth of the search when there is only one move to consider, which needs just a score.
const FORCED_DEPTH: usize = 4;

pub(crate) fn best(position: &Position, limits: &Limits) -> Report<Choice> {
    let board = Board::new(position);
    let search = |game: &Game, limits: &Limits| {
        Search::new(game, board.clone()).limits(limits).graph().alpha_beta()
    };

    let Report { outcome, mut stats, .. } =
        search(&Game::Proof(position.to_move()), &limits.share(PROOF_SHARE));
    let outcome = if let Some(win) =
        outcome.best().filter(|choice| choice.score.plies_to_win().is_some())
    {
        Outcome::proven(win)
    } else {
        let mut left = limits.after(&stats);
        if Game::Play.moves(&board).len() == 1 {
            left = left
                .with_depth(limits.depth().map_or(FORCED_DEPTH, |depth| depth.min(FORCED_DEPTH)));
        }
        let report = search(&Game::Play, &left);
        stats.absorb(&report.stats);
        match report.outcome.within_budget() {
            Outcome::Solved { answer, .. } => Outcome::unproven(answer),
            other => other,
        }
    };
    Report::new(outcome, stats).map(|choice| {
        let line: Vec<_> = choice.line.into_iter().map(Cell::point).collect();
        Choice { point: line[0], score: choice.score, line, plan: None }
    })
}

enum Game {
    /// This colour must threaten with every move. Once it does not, the game counts as drawn.
    Proof(Colour),
    Play,
}

/// The threat that leaves the side to move one sensible move, and whose threat it is: make five,
/// else block a five, else make a four that cannot be blocked.
#[inline]
fn compulsion(board: &Board) -> Option<(Colour, Threat)> {
    let (own, other) = (board.to_move, board.to_move.opponent());
    let in_order = [(own, Threat::Five), (other, Threat::Five), (own, Threat::OpenFour)];
    in_order.into_iter().find(|&(colour, threat)| board.offers(colour, threat))
}

impl Problem for Game {
    type State = Board;
    type Move = Cell;
    type Undo = Cell;
    type Moves = Vec<Cell>;

    fn moves(&self, board: &Board) -> Vec<Cell> {
        let (own, other) = (board.to_move, board.to_move.opponent());
        let threat = |cell, colour| board.prospect(cell, colour).threat;
        let find =
            |colour, wanted| board.empty_cells().find(|&cell| threat(cell, colour) == wanted);
        if let Some((colour, wanted)) = compulsion(board) {
            return Vec::from_iter(find(colour, wanted));
        }

        let danger =
            board.offers(other, Threat::OpenFour).then(|| find(other, Threat::OpenFour)).flatten();
        let (mut cells, width): (Vec<Cell>, _) = match (danger, self) {
            // An open four is stopped only on its own point or on one of the two that would complete
            // it, where the opponent would make a four too. Or it is put off by a four of one's own.
            (Some(danger), _) => {
                let defends = |cell: Cell| {
                    threat(cell, other) >= Threat::Four && cell.is_in_line_with(danger)
                };
                (
                    board
                        .empty_cells()
                        .filter(|&cell| defends(cell) || threat(cell, own) >= Threat::Four)
                        .collect(),
                    usize::MAX,
                )
            }
            (None, Self::Proof(attacker)) if *attacker == own => (
                board.empty_cells().filter(|&cell| threat(cell, own) >= Threat::Three).collect(),
                usize::MAX,
            ),
            (None, Self::Proof(_)) => return Vec::new(),
            (None, Self::Play) => {
                (board.empty_cells().collect(), if board.key == 0 { 1 } else { WIDTH })
            }
        };
        let promise = |&cell: &Cell| {
            Reverse(5 * board.prospect(cell, own).value + 4 * board.prospect(cell, other).value)
        };
        if cells.len() > width {
            let mut promises: Vec<_> = cells.iter().map(promise).collect();
            let least = *promises.select_nth_unstable(width - 1).1;
            cells.retain(|cell| promise(cell) <= least);
        }
        cells.sort_by_key(promise);
        cells.truncate(width);
        cells
    }

    #[inline]
    fn make(&self, board: &mut Board, &cell: &Cell) -> Cell {
        board.place(cell);
        cell
    }

    #[inline]
    fn unmake(&self, board: &mut Board, cell: Cell) {
        board.lift(cell);
    }
}

fn side(colour: Colour) -> Side {
    if colour == Colour::Black { Side::First } else { Side::Second }
}

impl TwoPlayer for Game {
    #[inline]
    fn to_move(&self, board: &Board) -> Side {
        side(board.to_move)
    }

    #[inline]
    fn ending(&self, board: &Board) -> Option<Ending> {
        board
            .winner
            .map(|winner| Ending::Won(side(winner)))
            .or((board.empty == 0).then_some(Ending::Drawn))
    }
}

impl Evaluate for Game {
    /// The side to move gets to use its points first, so they count for more.
    #[inline]
    fn evaluate(&self, board: &Board) -> i32 {
        match self {
            Self::Proof(_) => 0,
            Self::Play => {
                board.value(board.to_move) * 9 / 8 - board.value(board.to_move.opponent())
            }
        }
    }

    #[inline]
    fn is_quiet(&self, board: &Board) -> bool {
        compulsion(board).is_none()
    }
}

impl Keyed for Game {
    type Key = u64;

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        board.key
    }
}
