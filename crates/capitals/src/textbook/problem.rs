//! The game as a public problem of the core.

use std::fmt;

use search_core::{Chance, Describe, Ending, Evaluate, Limits, Problem, Random, Side, TwoPlayer};

use crate::lookahead::judge::FITTED;
use crate::lookahead::side;
use crate::lookahead::words::dealer;
use crate::tuned::safe;
use crate::{Board, Forecast, Move, Player, Solver, Stuck};

/// How many moves a player chooses from, unless the problem is told otherwise.
const WIDTH: usize = 16;
/// About the most sets of tiles that are visited for each of those.
const ALLOWANCE: u64 = 500;

/// Capitals as a game of chance for the algorithms of [`search_core`], or one of your own, with the
/// evaluation `E`. Player 1 is the first side.
///
/// A board has thousands of moves, so a player chooses among the safest few. After each move chance
/// deals the fresh letters. Deals are too many to list: `expectimax` and `monte_carlo` sample them,
/// and `alpha_beta` and `minimax` stop at the first.
#[derive(Clone)]
pub struct CapitalsProblem<'d, E = fn(&Board, Player) -> i32> {
    solver: Solver<'d>,
    width: usize,
    evaluation: E,
}

/// A board, and whose move it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CapitalsState {
    board: Board,
    to_move: Player,
    /// If chance is to deal: the cells, and whether it also names new capitals.
    pending: Option<(u64, bool)>,
    /// The turns since the start.
    turns: usize,
    /// The words played since then, if the rules forbid repeats.
    spent: Vec<String>,
}

/// A move of a player, or of chance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CapitalsMove {
    /// A word is played.
    Play(Move),
    /// A player who has no word passes.
    Pass,
    /// Chance deals the letters that this number decides.
    Deal(u64),
}

impl<'d> CapitalsProblem<'d> {
    /// The game with the words and the rules of `solver`, and the engine's own evaluation.
    pub fn new(solver: &Solver<'d>) -> Self {
        let evaluation = |board: &Board, mover| {
            (f64::from(FITTED.value(&board.shape, mover)) * f64::from(Forecast::SURE)) as i32
        };
        Self { solver: solver.clone(), width: WIDTH, evaluation }
    }
}

impl<'d, E> CapitalsProblem<'d, E> {
    /// Sets the evaluation: how good a board is for the player who is to move. Where a search stops
    /// before a deal, the fresh cells have stand-in letters.
    pub fn with_evaluation<F: Fn(&Board, Player) -> i32>(
        self,
        evaluation: F,
    ) -> CapitalsProblem<'d, F> {
        CapitalsProblem { solver: self.solver, width: self.width, evaluation }
    }

    /// Sets how many moves a player chooses from, at least one. The default is 16.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self { width: width.max(1), ..self }
    }

    /// The state in which `player` is to move on `board`. The rules' cap on moves counts from here.
    pub fn start(&self, board: &Board, player: Player) -> CapitalsState {
        CapitalsState {
            board: board.clone(),
            to_move: player,
            pending: None,
            turns: 0,
            spent: Vec::new(),
        }
    }
}

impl CapitalsState {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Who is to move, once any deal is done.
    pub fn to_move(&self) -> Player {
        self.to_move
    }
}

impl<E> Problem for CapitalsProblem<'_, E> {
    type State = CapitalsState;
    type Move = CapitalsMove;
    type Undo = CapitalsState;
    type Moves = Vec<CapitalsMove>;

    fn moves(&self, state: &CapitalsState) -> Vec<CapitalsMove> {
        if state.pending.is_some() || self.ending(state).is_some() {
            return Vec::new();
        }
        let CapitalsState { board, to_move: player, spent, .. } = state;
        let solver = self.solver.clone().with_excluded(spent);
        let allowance = ALLOWANCE.saturating_mul(self.width as u64);
        let plays =
            safe::list(&solver, board, *player, self.width, allowance, &Limits::new()).plays;
        // With no moves the game is a draw.
        if plays.is_empty() && solver.rules.stuck() != Stuck::Draw {
            return vec![CapitalsMove::Pass];
        }
        plays
            .into_iter()
            .map(|play| CapitalsMove::Play(play.to_move(&solver, board, *player)))
            .collect()
    }

    fn make(&self, state: &mut CapitalsState, mv: &CapitalsMove) -> CapitalsState {
        let (before, dealer, rules) = (state.clone(), dealer(&self.solver), &self.solver.rules);
        let (shape, mover) = (state.board.shape, state.to_move);
        let (fresh, next) = match mv {
            CapitalsMove::Play(mv) => {
                let effect = shape.effect(mover, mv.tiles());
                state.board.reshape(shape.after(mover, effect));
                state.spent.extend((!rules.repeats()).then(|| mv.word().to_owned()));
                (shape.refreshed(mv.tiles(), effect), effect.next(mover))
            }
            CapitalsMove::Pass if rules.stuck() == Stuck::Redeal => (shape.lettered, mover),
            CapitalsMove::Pass => (shape.lettered, mover.opponent()),
            &CapitalsMove::Deal(luck) => {
                let (fresh, names_capitals) = state.pending.take().unwrap_or_default();
                dealer.deal(&mut state.board, fresh, luck);
                if names_capitals {
                    dealer.name_capitals(&mut state.board, luck);
                }
                return before;
            }
        };
        dealer.deal(&mut state.board, fresh, 0);
        (state.to_move, state.pending) = (next, Some((fresh, next != mover)));
        state.turns += 1;
        before
    }

    fn unmake(&self, state: &mut CapitalsState, before: CapitalsState) {
        *state = before;
    }

    fn heap_bytes(&self, state: &CapitalsState) -> usize {
        state.spent.iter().map(|word| size_of::<String>() + word.len()).sum()
    }

    fn move_heap_bytes(&self, mv: &CapitalsMove) -> usize {
        // A shared string has two counts before its text.
        if let CapitalsMove::Play(mv) = mv { 2 * size_of::<usize>() + mv.word().len() } else { 0 }
    }
}

impl<E> TwoPlayer for CapitalsProblem<'_, E> {
    fn to_move(&self, state: &CapitalsState) -> Side {
        side(state.to_move)
    }

    fn ending(&self, state: &CapitalsState) -> Option<Ending> {
        let won = state.board.loser().map(|loser| Ending::Won(side(loser.opponent())));
        won.or((state.turns >= self.solver.rules.max_moves()).then_some(Ending::Drawn))
    }

    fn is_chance(&self, state: &CapitalsState) -> bool {
        state.pending.is_some()
    }

    fn playout_move(&self, state: &CapitalsState, random: &mut Random) -> Option<CapitalsMove> {
        self.draw(state, random)
    }
}

impl<E> Chance for CapitalsProblem<'_, E> {
    fn draw(&self, state: &CapitalsState, random: &mut Random) -> Option<CapitalsMove> {
        self.is_chance(state).then(|| CapitalsMove::Deal(random.next_u64()))
    }
}

impl<E: Fn(&Board, Player) -> i32> Evaluate for CapitalsProblem<'_, E> {
    fn evaluate(&self, state: &CapitalsState) -> i32 {
        (self.evaluation)(&state.board, state.to_move)
    }

    fn is_quiet(&self, state: &CapitalsState) -> bool {
        !self.is_chance(state)
    }
}

impl<E> Describe for CapitalsProblem<'_, E> {
    fn describe(&self, state: &CapitalsState) -> String {
        state.board.to_string()
    }

    fn describe_move(&self, _: &CapitalsState, mv: &CapitalsMove) -> String {
        match mv {
            CapitalsMove::Play(mv) => mv.word().into(),
            CapitalsMove::Pass => "(pass)".into(),
            CapitalsMove::Deal(_) => "(deal)".into(),
        }
    }
}

impl<E> fmt::Debug for CapitalsProblem<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CapitalsProblem").field("width", &self.width).finish_non_exhaustive()
    }
}
