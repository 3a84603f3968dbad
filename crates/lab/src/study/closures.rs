//! The closures of a study as a [`Question`], so that they run as the games do.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use search_core::{Limits, Report, Status, Trace};
use serde::Deserialize;
use serde_json::Value;

use crate::{Measures, Question, Run};

/// Takes an instance, the limits and a seed.
pub(super) type Algorithm<I, A> = Arc<dyn Fn(&I, &Limits, u64) -> Report<Option<A>> + Send + Sync>;
type OfAnswer<I, A, T> = Box<dyn Fn(&I, &A) -> T + Send + Sync>;

pub(super) struct Case<I> {
    pub(super) instance: I,
    pub(super) size: usize,
}

/// What is done with an answer, whichever algorithm gave it.
pub(super) struct Judge<I, A> {
    pub(super) check: OfAnswer<I, A, Result<()>>,
    pub(super) measures: Vec<(String, OfAnswer<I, A, Value>)>,
    pub(super) draw: Option<OfAnswer<I, A, String>>,
}

/// A question with one algorithm. A study has one of these for each of its own.
pub(super) struct Closures<I, A> {
    pub(super) search: Algorithm<I, A>,
    pub(super) judge: Arc<Judge<I, A>>,
    pub(super) seed: u64,
}

/// That algorithm.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub(super) struct Only;

impl fmt::Display for Only {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("closure")
    }
}

impl<I, A> Clone for Closures<I, A> {
    fn clone(&self) -> Self {
        Self { search: Arc::clone(&self.search), judge: Arc::clone(&self.judge), seed: self.seed }
    }
}

impl<I: Debug + Sync, A> Question for Closures<I, A> {
    const GAME: &'static str = "";
    const QUESTION: &'static str = "study";
    const ALGORITHMS: &'static [Only] = &[Only];

    type Algorithm = Only;
    type Instance = Case<I>;
    type Entry = NoEntry;
    type Options = ();
    /// That of a solved run. The checker is not written for partial ones.
    type Answer = Option<A>;

    fn read(entry: NoEntry) -> Result<(String, Case<I>)> {
        match entry {}
    }

    fn identity(case: &Case<I>) -> String {
        format!("{:?}", case.instance)
    }

    fn size(case: &Case<I>) -> usize {
        case.size
    }

    fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn run(
        &self,
        case: &Case<I>,
        _: Only,
        limits: &Limits,
        _: Option<&mut Trace>,
    ) -> Result<Run<Option<A>>> {
        let start = Instant::now();
        let mut report = (self.search)(&case.instance, limits, self.seed);
        // All of the closure counts, whatever it does before and after its search.
        report.stats.seconds = start.elapsed().as_secs_f64();
        let is_solved = report.outcome.status() == Status::Solved;
        Ok(Run::new(report, |answer| answer.flatten().filter(|_| is_solved)))
    }

    fn check(&self, case: &Case<I>, answer: &Option<A>) -> Result<()> {
        answer.iter().try_for_each(|answer| (self.judge.check)(&case.instance, answer))
    }

    fn measures(&self, case: &Case<I>, answer: &Option<A>, _: &Limits) -> Measures {
        let Some(answer) = answer else { return Measures::new() };
        let measures = self.judge.measures.iter();
        measures.map(|(name, measure)| (name.clone(), measure(&case.instance, answer))).collect()
    }

    fn illustration(&self, case: &Case<I>, answer: &Option<A>) -> Option<String> {
        Some(self.judge.draw.as_ref()?(&case.instance, answer.as_ref()?))
    }
}

/// A study reads no dataset.
#[derive(Deserialize)]
pub(super) enum NoEntry {}
