//! What an audit finds.

use std::fmt;

/// A mistake in a problem, with the state that shows it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault<S, M> {
    /// Making and unmaking a move changes the state.
    #[error("making and unmaking {mv:?} turns {state:?} into {restored:?}")]
    #[non_exhaustive]
    NotRestored {
        /// The state before.
        state: S,
        /// The move.
        mv: M,
        /// The state after.
        restored: S,
    },
    /// A goal can be reached for less than the estimate.
    #[error("the estimate of {state:?} is {estimate}, but a goal can be reached for {cost}")]
    #[non_exhaustive]
    Overestimate {
        /// The state.
        state: S,
        /// Its estimate.
        estimate: f64,
        /// The cost of a path from it to a goal.
        cost: f64,
    },
    /// The estimate falls by more than the cost of a move. Searches still find a cheapest path if
    /// it never overestimates, but may have to search states again.
    #[error("{mv:?} costs {cost}, but makes the estimate of {state:?} fall by {fall}")]
    #[non_exhaustive]
    Inconsistent {
        /// The state before the move.
        state: S,
        /// The move.
        mv: M,
        /// Its cost.
        cost: f64,
        /// How far the estimate falls.
        fall: f64,
    },
    /// Two states differ but have one key. That is right only if they have the same future.
    #[error("{state:?} and {other:?} differ, but have the same key")]
    #[non_exhaustive]
    SharedKey {
        /// One of them.
        state: S,
        /// The other.
        other: S,
    },
    /// The cost of a move is negative or NaN.
    #[error("the cost of {mv:?} in {state:?} is {value}")]
    #[non_exhaustive]
    InvalidCost {
        /// The state.
        state: S,
        /// The move.
        mv: M,
        /// Its cost.
        value: f64,
    },
    /// An estimate is negative or NaN.
    #[error("the estimate of {state:?} is {value}")]
    #[non_exhaustive]
    InvalidEstimate {
        /// The state.
        state: S,
        /// Its estimate.
        value: f64,
    },
    /// [`Chance::draw`](crate::Chance::draw) gives a roll where [`is_chance`](crate::TwoPlayer::is_chance)
    /// says that a player moves. Every search but expectimax then lets a player choose the roll.
    #[error("chance moves in {state:?}, but `is_chance` does not say so")]
    #[non_exhaustive]
    UntoldChance {
        /// The state.
        state: S,
    },
    /// The probability of a roll is negative, infinite or NaN.
    #[error("the probability of {mv:?} in {state:?} is {value}")]
    #[non_exhaustive]
    InvalidProbability {
        /// The state.
        state: S,
        /// The roll.
        mv: M,
        /// Its probability.
        value: f64,
    },
}

/// The results of several checks, with states `S` and moves `M`. It prints a line for each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct AuditReport<S, M> {
    /// The checks, in the order in which they ran.
    pub checks: Vec<Check<S, M>>,
}

/// The result of one check.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Check<S, M> {
    /// The name of the method of [`Audit`](crate::Audit) that runs it alone.
    pub name: &'static str,
    /// How many cases it compared, up to the first fault. With none, it shows nothing.
    pub covered: u64,
    /// The first fault.
    pub fault: Option<Fault<S, M>>,
}

impl<S, M> AuditReport<S, M> {
    /// The faults that were found.
    pub fn faults(&self) -> impl Iterator<Item = &Fault<S, M>> {
        self.checks.iter().filter_map(|check| check.fault.as_ref())
    }
}

impl<S, M> Check<S, M> {
    /// Runs `check`, which counts its cases.
    pub(super) fn run(
        name: &'static str,
        check: impl FnOnce(&mut u64) -> Result<(), Fault<S, M>>,
    ) -> Self {
        let mut covered = 0;
        let fault = check(&mut covered).err();
        Self { name, covered, fault }
    }
}

impl<S: fmt::Debug, M: fmt::Debug> fmt::Display for AuditReport<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.checks.iter().try_for_each(|Check { name, covered, fault }| match (fault, covered) {
            (Some(fault), _) => writeln!(f, "{name}: FAULT in case {covered}: {fault}"),
            (None, 0) => writeln!(f, "{name}: nothing was compared"),
            (None, _) => writeln!(f, "{name}: no fault in {covered} cases"),
        })
    }
}
