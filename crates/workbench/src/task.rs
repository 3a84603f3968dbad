//! The one interface through which the programs ask a game a question.

use std::fmt::Display;

use anyhow::Result;
use search_core::{Limit, Limits, Report, Stats, Status, Trace};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::picture::Picture;

/// A game's own figures for one run, by name.
pub type Measures = serde_json::Map<String, Value>;

/// A question that a game answers by one of several algorithms, with its settings.
pub trait Task: Sync {
    /// The game's name.
    const GAME: &'static str;
    /// The question's name, which is that of its command.
    const QUESTION: &'static str;
    /// The algorithms, in the order in which they are compared. The first is a textbook one.
    const ALGORITHMS: &'static [Self::Algorithm];
    /// What makes one answer better than another, if anything does.
    const MERIT: Option<Merit> = None;
    /// The measures on which all algorithms that solve an input must agree.
    const EXACT: &'static [&'static str] = &[];

    /// An algorithm. The default is the tuned one, which has no trace.
    type Algorithm: Copy + Default + Display + PartialEq + DeserializeOwned + Send + Sync + 'static;
    /// An input.
    type Instance: Sync;
    /// An input, as a dataset holds it.
    type Entry: DeserializeOwned;
    /// What a run gives, however it ended.
    type Answer;

    /// The name and the input of a dataset's entry.
    fn read(entry: Self::Entry) -> Result<(String, Self::Instance)>;

    /// Runs one algorithm. It fails only if the input allows no such question.
    fn run(
        &self,
        instance: &Self::Instance,
        algorithm: Self::Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Self::Answer>>;

    /// Has the game's independent checker look at an answer.
    fn check(&self, instance: &Self::Instance, answer: &Self::Answer) -> Result<()>;

    /// The answer's fields in JSON.
    fn fields(&self, instance: &Self::Instance, answer: &Self::Answer) -> impl Serialize;

    /// The figures for a row of results.
    fn measures(&self, instance: &Self::Instance, answer: &Self::Answer) -> Measures;

    /// The input with the answer drawn on it, for a question that has a board.
    fn picture(&self, _instance: &Self::Instance, _answer: &Self::Answer) -> Option<Picture> {
        None
    }
}

/// The measures by which answers are ranked.
#[derive(Clone, Copy, Debug)]
pub struct Merit {
    /// A number, of which more is better.
    pub rank: &'static str,
    /// What people are shown of it, which may be the same measure.
    pub shown: &'static str,
}

/// How a run ended, and its answer.
#[derive(Clone, Debug, Serialize)]
pub struct Run<A> {
    /// Which of the four outcomes it had.
    pub status: Status,
    /// For a solved run, whether the answer is proven best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proven: Option<bool>,
    /// For a stopped run, the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// The answer, whole or partial.
    #[serde(flatten)]
    pub answer: A,
    /// The work done.
    pub stats: Stats,
}

impl<A> Run<A> {
    /// Takes a report apart. `answer` gets whatever the search had to show.
    pub fn new<T>(report: Report<T>, answer: impl FnOnce(Option<T>) -> A) -> Self {
        let Report { outcome, stats, .. } = report;
        let status = outcome.status();
        let proven = (status == Status::Solved).then(|| outcome.is_proven());
        Self { status, proven, limit: outcome.limit(), answer: answer(outcome.best()), stats }
    }

    /// The same run with another view of its answer.
    pub fn with<B>(&self, answer: B) -> Run<B> {
        Run {
            status: self.status,
            proven: self.proven,
            limit: self.limit,
            answer,
            stats: self.stats,
        }
    }

    /// Whether it ended with an answer, or with proof that there is none.
    pub fn is_finished(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Unsolvable)
    }

    /// How it ended, in words.
    pub fn ending(&self) -> String {
        match self.limit {
            Some(Limit::Cancelled) => "interrupted".into(),
            Some(limit) => format!("stopped at the {limit}"),
            None => self.status.to_string(),
        }
    }
}

/// Builds [`Measures`] as `json!` builds an object.
macro_rules! measures {
    ($($name:literal: $value:expr),* $(,)?) => {
        $crate::task::Measures::from_iter([$(($name.to_owned(), serde_json::json!($value))),*])
    };
}
pub(crate) use measures;
