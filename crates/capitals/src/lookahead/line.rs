//! What can follow a move, as a game of chance for the core's expectimax.
//!
//! A line is the move, the deal, the extra turn and its deal if the capital fell, and then the
//! opponent's best replies, which the judge values.

use std::cell::RefCell;
use std::sync::LazyLock;

use search_core::{
    Chance, Ending, Evaluate, Limits, Meter, Problem, Random, Search, Side, TwoPlayer,
};
use tracing::subscriber::NoSubscriber;
use tracing::{Dispatch, Level, dispatcher};

use super::judge::FITTED;
use super::words::{Source, dealer};
use crate::generate::Dealer;
use crate::tuned::gains::{Gain, Query, can_take_capital};
use crate::tuned::stock::Stock;
use crate::tuned::weights::Weights;
use crate::{Board, Forecast, Player, Solver, Stuck};

/// How many of a player's safest moves the judge looks at.
const REPLIES: usize = 16;
/// About the most sets of tiles that are visited to find those. It matters only on crowded boards.
const ALLOWANCE: u64 = 2000;

/// What all lines from one position share.
pub(super) struct Outset<'a> {
    board: &'a Board,
    player: Player,
    dealer: &'a Dealer,
    stuck: Stuck,
    own_words: Source<'a>,
    enemy_words: Source<'a>,
}

impl<'a> Outset<'a> {
    pub(super) fn new(solver: &'a Solver<'a>, board: &'a Board, player: Player) -> Self {
        Self {
            board,
            player,
            dealer: dealer(solver),
            stuck: solver.rules.stuck(),
            own_words: Source::new(solver, solver.vocabulary.common_only),
            enemy_words: Source::new(solver, false),
        }
    }

    /// What comes of playing `tiles` under the deals that `luck` brings, and the nodes it took.
    pub(super) fn sample(&self, tiles: u64, luck: u64, stock: &mut Stock) -> (Forecast, u64) {
        let work = Work { stock, meter: Meter::new(&Limits::new()), is_threatened: false };
        let line = Line { outset: self, tiles, work: RefCell::new(work) };
        let start = State { board: self.board.clone(), to_move: self.player, phase: Phase::Start };
        // Only the start uses up depth: the line itself says where it is quiet enough to end.
        let search = Search::new(&line, start).limits(&Limits::new().with_depth(1)).seed(luck);
        let report = unlogged(|| search.expectimax(1));
        let value = report.outcome.best().map_or(0, |choice| choice.score.value());
        let Work { meter, is_threatened, .. } = line.work.into_inner();
        let total = value.clamp(-Forecast::SURE, Forecast::SURE).into();
        let nodes = report.stats.expanded + meter.stats().expanded;
        (Forecast { samples: 1, threats: is_threatened.into(), total }, nodes)
    }
}

/// Runs `search` without its spans: there are thousands of lines to one search of ours.
fn unlogged<T>(search: impl FnOnce() -> T) -> T {
    // `Dispatch::none` is not registered, and could switch the core's spans off for good.
    static DEAF: LazyLock<Dispatch> = LazyLock::new(|| Dispatch::new(NoSubscriber::new()));
    if tracing::enabled!(Level::DEBUG) { dispatcher::with_default(&DEAF, search) } else { search() }
}

struct Line<'a> {
    outset: &'a Outset<'a>,
    /// The move in question.
    tiles: u64,
    work: RefCell<Work<'a>>,
}

struct Work<'a> {
    stock: &'a mut Stock,
    meter: Meter,
    /// Whether the opponent had a word that takes the capital.
    is_threatened: bool,
}

#[derive(Clone)]
struct State {
    board: Board,
    to_move: Player,
    phase: Phase,
}

#[derive(Clone, Copy)]
enum Phase {
    Start,
    /// Chance is to deal letters to these cells, and new capitals unless an extra turn follows.
    Deal {
        fresh: u64,
        is_extra_turn: bool,
    },
    Choose,
    End,
}

#[derive(Clone, Copy)]
enum Step {
    Play(u64),
    Deal(u64),
    Pass,
}

impl Line<'_> {
    /// The opponent's likeliest replies, or the one move that the judge likes for the extra turn.
    fn choices(&self, state: &State) -> Vec<Step> {
        let State { board, to_move: player, .. } = state;
        let Work { stock, meter, is_threatened } = &mut *self.work.borrow_mut();
        let (shape, player, is_reply) = (&board.shape, *player, *player != self.outset.player);
        let source = if is_reply { &self.outset.enemy_words } else { &self.outset.own_words };
        let Some(all) = source.stock(board, stock) else {
            // With no moves the line is a draw.
            return if self.outset.stuck == Stuck::Draw { Vec::new() } else { vec![Step::Pass] };
        };
        let query =
            Query { shape, player, weights: &Weights::TUNED, keep: REPLIES, allowance: ALLOWANCE };
        // The meter only counts, and so never stops the search.
        let (gains, _) = query.run(stock, all, meter);
        if is_reply {
            *is_threatened = can_take_capital(stock, all, shape, player);
            // No deal follows, so the tiles that do not connect make no difference.
            return gains.iter().map(|gain| Step::Play(gain.gained)).collect();
        }
        let valued = gains.iter().map(|gain| (FITTED.value_of(shape, player, gain.gained), gain));
        let best = valued.max_by(|a: &(f32, &Gain), b| a.0.total_cmp(&b.0));
        best.map(|(_, gain)| Step::Play(gain.tiles(stock, shape, player))).into_iter().collect()
    }
}

impl Problem for Line<'_> {
    type State = State;
    type Move = Step;
    type Undo = State;
    type Moves = Vec<Step>;

    fn moves(&self, state: &State) -> Vec<Step> {
        match state.phase {
            Phase::Start => vec![Step::Play(self.tiles)],
            Phase::Choose => self.choices(state),
            Phase::Deal { .. } | Phase::End => Vec::new(),
        }
    }

    fn make(&self, state: &mut State, &step: &Step) -> State {
        let (before, mover) = (state.clone(), state.to_move);
        match (step, state.phase) {
            (Step::Play(tiles), _) => {
                let shape = state.board.shape;
                let effect = shape.effect(mover, tiles);
                state.board.reshape(shape.after(mover, effect));
                state.to_move = effect.next(mover);
                state.phase = if mover == self.outset.player {
                    let fresh = shape.refreshed(tiles, effect);
                    Phase::Deal { fresh, is_extra_turn: effect.takes_capital }
                } else {
                    Phase::End
                };
            }
            (Step::Deal(luck), Phase::Deal { fresh, is_extra_turn }) => {
                self.outset.dealer.deal(&mut state.board, fresh, luck);
                if !is_extra_turn {
                    self.outset.dealer.name_capitals(&mut state.board, luck);
                }
                state.phase = Phase::Choose;
            }
            (Step::Deal(_) | Step::Pass, _) => {
                if self.outset.stuck == Stuck::Pass {
                    state.to_move = mover.opponent();
                }
                state.phase = Phase::End;
            }
        }
        before
    }

    fn unmake(&self, state: &mut State, before: State) {
        *state = before;
    }
}

pub(crate) fn side(player: Player) -> Side {
    match player {
        Player::One => Side::First,
        Player::Two => Side::Second,
    }
}

impl TwoPlayer for Line<'_> {
    fn to_move(&self, state: &State) -> Side {
        side(state.to_move)
    }

    fn ending(&self, state: &State) -> Option<Ending> {
        state.board.loser().map(|loser| Ending::Won(side(loser.opponent())))
    }

    fn is_chance(&self, state: &State) -> bool {
        matches!(state.phase, Phase::Deal { .. })
    }
}

impl Evaluate for Line<'_> {
    fn evaluate(&self, state: &State) -> i32 {
        (f64::from(FITTED.value(&state.board.shape, state.to_move)) * f64::from(Forecast::SURE))
            as i32
    }

    fn is_quiet(&self, state: &State) -> bool {
        matches!(state.phase, Phase::Start | Phase::End)
    }
}

impl Chance for Line<'_> {
    fn draw(&self, state: &State, random: &mut Random) -> Option<Step> {
        self.is_chance(state).then(|| Step::Deal(random.next_u64()))
    }
}
