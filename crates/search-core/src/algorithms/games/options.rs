//! The options of [`Search`] that concern games.

use rustc_hash::FxHashSet as HashSet;

use crate::{GraphMode, Mode, Problem, Search, TwoPlayer};

#[derive(Clone, Debug)]
pub(crate) struct GameOptions<S> {
    pub(super) ranks: bool,
    pub(super) aspiration: Option<i32>,
    pub(super) exploration: f64,
    /// If a repetition is a draw, the states before the start.
    earlier: Option<Vec<S>>,
}

impl<S> GameOptions<S> {
    pub(crate) fn new() -> Self {
        Self {
            ranks: false,
            aspiration: None,
            exploration: std::f64::consts::SQRT_2,
            earlier: None,
        }
    }

    /// If a repetition is a draw, the keys of the game so far, that of the start included.
    pub(super) fn history<P: Problem<State = S>, M: Mode<P>>(
        &self,
        problem: &P,
        start: &S,
    ) -> Option<HashSet<M::Key>> {
        let states = self.earlier.as_ref()?.iter().chain([start]);
        Some(states.filter_map(|state| M::key(problem, state)).collect())
    }
}

impl<P: TwoPlayer, O, M> Search<'_, P, O, M> {
    /// Makes minimax, expectimax and alpha-beta find the value and the line of every move, and not
    /// only of the best, for [`Choice::ranking`](crate::Choice::ranking). Alpha-beta then cuts less,
    /// and the search is solved only once every value is exact.
    pub fn rank_moves(mut self) -> Self {
        self.game.ranks = true;
        self
    }

    /// Makes each pass of alpha-beta first look only for values within `margin` of the last pass's,
    /// which is quicker if the value is there. The value found is the same.
    pub fn aspiration(mut self, margin: u32) -> Self {
        self.game.aspiration = Some(margin.clamp(1, 1 << 30) as i32);
        self
    }

    /// Makes alpha-beta score a state as a draw if it has come before, in the line searched or among
    /// `earlier`, the states of the game before the start. Keys must tell whose move it is.
    pub fn draw_by_repetition(mut self, earlier: impl IntoIterator<Item = P::State>) -> Self
    where
        M: GraphMode<P>,
    {
        self.game.earlier = Some(earlier.into_iter().collect());
        self
    }
}

impl<P: Problem, O, M> Search<'_, P, O, M> {
    /// Sets the weight that Monte Carlo search gives to moves of which it knows little. The default
    /// is √2, for payoffs from 0 to 1. Anything below zero counts as zero.
    pub fn exploration(mut self, weight: f64) -> Self {
        self.game.exploration = weight.max(0.0);
        self
    }
}
