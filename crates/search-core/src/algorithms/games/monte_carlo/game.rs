//! The one view that Monte Carlo search has of both kinds of game.

use crate::{Ending, Multiplayer, Problem, Random, Side, TwoPlayer};

/// A [`TwoPlayer`] or a [`Multiplayer`] game. `K` says which, and the compiler works it out.
#[diagnostic::on_unimplemented(message = "`{Self}` must implement `TwoPlayer` or `Multiplayer`")]
pub trait Game<K>: Problem {
    fn count(&self) -> usize;
    /// `None` for chance.
    fn mover(&self, state: &Self::State) -> Option<usize>;
    /// The player whose payoff is the value of `state`.
    fn viewer(&self, state: &Self::State) -> usize;
    /// One payoff for each player, from 0 to 1, if the game is over.
    fn result(&self, state: &Self::State) -> Option<Vec<f64>>;
    fn odds(&self, state: &Self::State, mv: &Self::Move) -> f64;
    fn promise(&self, state: &Self::State, mv: &Self::Move) -> Option<f64>;
    fn policy(&self, state: &Self::State, random: &mut Random) -> Option<Self::Move>;

    /// The payoffs of a game that is broken off. A lone player has not won it.
    fn draw_payoffs(&self) -> Vec<f64> {
        vec![(self.count().max(2) as f64).recip(); self.count()]
    }
}

#[derive(Debug)]
pub enum Two {}

#[derive(Debug)]
pub enum Many {}

impl<P: TwoPlayer> Game<Two> for P {
    fn count(&self) -> usize {
        2
    }

    fn mover(&self, state: &P::State) -> Option<usize> {
        (!self.is_chance(state)).then(|| Game::<Two>::viewer(self, state))
    }

    fn viewer(&self, state: &P::State) -> usize {
        usize::from(self.to_move(state) == Side::Second)
    }

    fn result(&self, state: &P::State) -> Option<Vec<f64>> {
        self.ending(state).map(|ending| match ending {
            Ending::Won(Side::First) => vec![1.0, 0.0],
            Ending::Drawn => vec![0.5, 0.5],
            Ending::Won(Side::Second) => vec![0.0, 1.0],
        })
    }

    fn odds(&self, state: &P::State, mv: &P::Move) -> f64 {
        self.probability(state, mv)
    }

    fn promise(&self, state: &P::State, mv: &P::Move) -> Option<f64> {
        self.prior(state, mv)
    }

    fn policy(&self, state: &P::State, random: &mut Random) -> Option<P::Move> {
        self.playout_move(state, random)
    }
}

impl<P: Multiplayer> Game<Many> for P {
    fn count(&self) -> usize {
        self.players()
    }

    fn mover(&self, state: &P::State) -> Option<usize> {
        self.player(state)
    }

    fn viewer(&self, state: &P::State) -> usize {
        self.player(state).filter(|&player| player < self.players()).unwrap_or(0)
    }

    fn result(&self, state: &P::State) -> Option<Vec<f64>> {
        let payoffs = self.payoffs(state)?;
        let is_valid = payoffs.iter().all(|payoff| (0.0..=1.0).contains(payoff));
        assert!(
            is_valid && payoffs.len() == self.players(),
            "a game must give each player a payoff from 0 to 1, not {payoffs:?}"
        );
        Some(payoffs)
    }

    fn odds(&self, state: &P::State, mv: &P::Move) -> f64 {
        self.probability(state, mv)
    }

    fn promise(&self, state: &P::State, mv: &P::Move) -> Option<f64> {
        self.prior(state, mv)
    }

    fn policy(&self, state: &P::State, random: &mut Random) -> Option<P::Move> {
        self.playout_move(state, random)
    }
}
