//! What a search returns.

use std::fmt;

use crate::{CostError, Limit, Stats};

/// The result of a search, with the work that it took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Report<T> {
    /// How the search ended.
    pub outcome: Outcome<T>,
    /// What it did on the way.
    pub stats: Stats,
}

impl<T> Report<T> {
    /// Joins an outcome and its statistics.
    pub fn new(outcome: Outcome<T>, stats: Stats) -> Self {
        Self { outcome, stats }
    }

    /// Converts the answer, whether whole or partial.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Report<U> {
        Report::new(self.outcome.map(convert), self.stats)
    }
}

/// The four ways in which a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T> {
    /// There is an answer. An enumeration that found nothing has one too: zero.
    Solved {
        /// The answer.
        answer: T,
        /// Whether no better answer exists, by the measure that the algorithm documents.
        proven: bool,
    },
    /// It is proven that there is no answer.
    Unsolvable,
    /// A limit ended the search. Nothing follows about whether there is an answer.
    Stopped {
        /// The limit that was reached.
        limit: Limit,
        /// The best answer so far, or as much of it as was found.
        best: Option<T>,
    },
    /// An incomplete method, such as a greedy one, came to a dead end.
    GaveUp {
        /// How far it got.
        reached: T,
    },
}

impl<T> Outcome<T> {
    /// An answer that is exact or proven best.
    pub fn proven(answer: T) -> Self {
        Self::Solved { answer, proven: true }
    }

    /// An answer that is valid, but not known to be the best.
    pub fn unproven(answer: T) -> Self {
        Self::Solved { answer, proven: false }
    }

    /// The outcome of a search that builds up one answer: whole if it ran to its `end`.
    pub fn gathered(answer: T, end: Result<(), Limit>) -> Self {
        match end {
            Ok(()) => Self::proven(answer),
            Err(limit) => Self::Stopped { limit, best: Some(answer) },
        }
    }

    /// Which of the four this is.
    pub fn status(&self) -> Status {
        match self {
            Self::Solved { .. } => Status::Solved,
            Self::Unsolvable => Status::Unsolvable,
            Self::Stopped { .. } => Status::Stopped,
            Self::GaveUp { .. } => Status::GaveUp,
        }
    }

    /// Whether this is a solution that is proven best.
    pub fn is_proven(&self) -> bool {
        matches!(self, Self::Solved { proven: true, .. })
    }

    /// The limit that stopped the search, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Stopped { limit, .. } => Some(*limit),
            _ => None,
        }
    }

    /// The answer, only if the search solved the problem.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved { answer, .. } => Some(answer),
            _ => None,
        }
    }

    /// The answer, or else whatever a stopped or stuck search had to show.
    pub fn best(self) -> Option<T> {
        match self {
            Self::Solved { answer, .. } | Self::GaveUp { reached: answer } => Some(answer),
            Self::Stopped { best, .. } => best,
            Self::Unsolvable => None,
        }
    }

    /// Borrows the answer.
    pub fn as_ref(&self) -> Outcome<&T> {
        match self {
            Self::Solved { answer, proven } => Outcome::Solved { answer, proven: *proven },
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Stopped { limit, best } => {
                Outcome::Stopped { limit: *limit, best: best.as_ref() }
            }
            Self::GaveUp { reached } => Outcome::GaveUp { reached },
        }
    }

    /// Converts the answer, whether whole or partial.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved { answer, proven } => Outcome::Solved { answer: convert(answer), proven },
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Stopped { limit, best } => Outcome::Stopped { limit, best: best.map(convert) },
            Self::GaveUp { reached } => Outcome::GaveUp { reached: convert(reached) },
        }
    }

    /// For a problem in which no solution is better than another: marks any as proven.
    #[must_use]
    pub fn any_is_best(self) -> Self {
        match self {
            Self::Solved { answer, .. } => Self::proven(answer),
            other => other,
        }
    }

    /// For a search that is meant to use up its budget: takes the best so far as an unproven
    /// answer if nodes, time or depth ran out. Any other stop stays a stop.
    #[must_use]
    pub fn within_budget(self) -> Self {
        match self {
            Self::Stopped {
                limit: Limit::Nodes | Limit::Time | Limit::Depth,
                best: Some(best),
            } => Self::unproven(best),
            other => other,
        }
    }
}

/// Why a search that is read as an iterator cannot give its next item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// It reached a limit.
    #[error("the search stopped: {0}")]
    Limit(Limit),
    /// The costs allow no answer.
    #[error(transparent)]
    Cost(#[from] CostError),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Halt {
    /// What a search returns that halted so, with `best` to show.
    pub(crate) fn outcome<T>(self, best: Option<T>) -> Result<Outcome<T>, CostError> {
        match self {
            Self::Limit(limit) => Ok(Outcome::Stopped { limit, best }),
            Self::Cost(error) => Err(error),
        }
    }
}

/// An [`Outcome`] without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Status {
    /// See [`Outcome::Solved`].
    Solved,
    /// See [`Outcome::Unsolvable`].
    Unsolvable,
    /// See [`Outcome::Stopped`].
    Stopped,
    /// See [`Outcome::GaveUp`].
    GaveUp,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
            Self::GaveUp => "gave up",
        })
    }
}

/// A path from the start. `C` is its cost, or `()` from an algorithm that ignores costs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<S, M, C = ()> {
    /// The moves, in the order of play.
    pub moves: Vec<M>,
    /// The state that they lead to.
    pub state: S,
    /// The sum of their costs.
    pub cost: C,
}
