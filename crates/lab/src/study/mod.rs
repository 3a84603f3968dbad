//! An experiment that is written in Rust: instances, closures and a checker.

mod closures;

use std::fmt::{self, Debug, Display};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use search_core::{Cancel, Limit, Limits, Outcome, Report, Stats};
use serde_json::Value;

use crate::comparison::{Comparison, Entrant, Method};
use crate::experiment::{DEFAULT_TIME, Name};
use crate::outline::{Merit, Outline};
use crate::plan::Plan;
use crate::run::{self, Order};
use crate::{Summary, command};
use closures::{Algorithm, Case, Closures, Judge, Only};

/// A comparison of algorithms that take instances of the type `I`, and give answers of the type `A`.
///
/// ```
/// use lab::Study;
///
/// let squares = (1..=20_u64).map(|root| (format!("{root} squared"), root * root));
/// let check = |&n: &u64, &root: &u64| if root * root == n { Ok(()) } else { Err("no root") };
/// let study = Study::new("roots", squares, check)
///     .with_function("counting", |&n, _| (0..=n).find(|root| root * root == n))
///     .with_function("library", |&n, _| Some(n.isqrt()));
/// # let folder = tempfile::tempdir()?;
/// let summary = study.run(&folder)?;
/// assert!(summary.faults().is_empty() && summary.report().exists());
/// # Ok::<(), lab::Error>(())
/// ```
#[must_use]
pub struct Study<I, A> {
    outline: Outline,
    instances: Vec<(String, Case<I>)>,
    algorithms: Vec<(Algorithm<I, A>, Method<Only>)>,
    judge: Judge<I, A>,
    limits: Limits,
    seed: u64,
}

impl<I: Debug + Sync + 'static, A: 'static> Study<I, A> {
    /// A study of named instances. `check` looks at each solved run's answer, and an error from it
    /// makes the run wrong. The name is also that of the folder of results.
    ///
    /// An instance is known again by its `Debug` text, which must be the same in every process. That
    /// of a `HashMap` is not.
    pub fn new<E: Display>(
        name: &str,
        instances: impl IntoIterator<Item = (impl Display, I)>,
        check: impl Fn(&I, &A) -> Result<(), E> + Send + Sync + 'static,
    ) -> Self {
        let check = move |instance: &I, answer: &A| {
            check(instance, answer).map_err(|fault| anyhow!("{fault:#}"))
        };
        let case = |instance| Case { instance, size: 0 };
        let instances = instances.into_iter().map(|(name, one)| (name.to_string(), case(one)));
        let usual = Outline::of::<Closures<I, A>>();
        Self {
            outline: Outline { title: name.into(), game: name.into(), ..usual },
            instances: instances.collect(),
            algorithms: Vec::new(),
            judge: Judge { check: Box::new(check), measures: Vec::new(), draw: None },
            limits: Limits::new(),
            seed: 0,
        }
    }

    /// Adds a search that heeds the limits and counts its work, as those of `search_core` do.
    ///
    /// Names that differ in one setting, such as `beam:width=1` and `beam:width=2`, are a sweep,
    /// which the report plots.
    pub fn with_algorithm(
        self,
        name: impl Display,
        search: impl Fn(&I, &Limits) -> Report<A> + Send + Sync + 'static,
    ) -> Self {
        self.with_seeded_algorithm(name, move |instance, limits, _| search(instance, limits))
    }

    /// The same for a search that draws lots. It also gets the seed of its run.
    pub fn with_seeded_algorithm(
        self,
        name: impl Display,
        search: impl Fn(&I, &Limits, u64) -> Report<A> + Send + Sync + 'static,
    ) -> Self {
        let search =
            move |instance: &I, limits: &Limits, seed| search(instance, limits, seed).map(Some);
        self.with_entrant(&name, Arc::new(search), Method::Search(Only))
    }

    /// Adds a plain function, which gives `None` if it gives up. It is timed, and has no other costs.
    ///
    /// Nothing can end it from outside, so it should return once the time limit has passed or the
    /// limits are cancelled. A run that returns after that counts as stopped.
    pub fn with_function(
        self,
        name: impl Display,
        function: impl Fn(&I, &Limits) -> Option<A> + Send + Sync + 'static,
    ) -> Self {
        let search = move |instance: &I, limits: &Limits, _| {
            let start = Instant::now();
            let (answer, time) = (function(instance, limits), start.elapsed());
            let outcome = match answer {
                _ if limits.time().is_some_and(|limit| time >= limit) => {
                    Outcome::Stopped { limit: Limit::Time, best: None }
                }
                Some(answer) => Outcome::unproven(Some(answer)),
                None => Outcome::GaveUp { reached: None },
            };
            Report::new(outcome, Stats::default())
        };
        self.with_entrant(&name, Arc::new(search), Method::Timed(Only))
    }

    fn with_entrant(
        mut self,
        name: &impl Display,
        search: Algorithm<I, A>,
        method: Method<Only>,
    ) -> Self {
        self.outline.algorithms.push(name.to_string());
        self.algorithms.push((search, method));
        self
    }

    /// Sets the heading of the report.
    pub fn with_title(mut self, title: &str) -> Self {
        self.outline.title = title.into();
        self
    }

    /// Gives each instance a size, against which the costs are plotted. `unit` is what it counts.
    pub fn with_size(mut self, unit: &str, size: impl Fn(&I) -> usize) -> Self {
        self.outline.size_unit = unit.into();
        for (_, case) in &mut self.instances {
            case.size = size(&case.instance);
        }
        self
    }

    /// Adds a figure of each solved run to its row.
    pub fn with_measure<V: Into<Value>>(
        mut self,
        name: &str,
        measure: impl Fn(&I, &A) -> V + Send + Sync + 'static,
    ) -> Self {
        let measure = move |instance: &I, answer: &A| measure(instance, answer).into();
        self.judge.measures.push((name.into(), Box::new(measure)));
        self
    }

    /// Adds a measure on which all algorithms must agree, such as the length of a shortest path.
    pub fn with_exact_measure<V: Into<Value>>(
        mut self,
        name: &str,
        measure: impl Fn(&I, &A) -> V + Send + Sync + 'static,
    ) -> Self {
        self.outline.exact.push(name.into());
        self.with_measure(name, measure)
    }

    /// Ranks answers by a measure of which more is better. That counts before any cost.
    pub fn with_merit(
        mut self,
        name: &str,
        merit: impl Fn(&I, &A) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.outline.merit = Some(Merit { rank: name.into(), shown: name.into() });
        self.with_measure(name, merit)
    }

    /// Draws an instance with its answer in SVG, for the report's example.
    pub fn with_picture(mut self, draw: impl Fn(&I, &A) -> String + Send + Sync + 'static) -> Self {
        self.judge.draw = Some(Box::new(draw));
        self
    }

    /// Sets the costs to compare: statistics such as `seconds` and `expanded`, or measures of which
    /// less is better. The first decides.
    pub fn with_figures(mut self, figures: &[&str]) -> Self {
        self.outline.figures = figures.iter().map(|&name| name.into()).collect();
        self
    }

    /// Sets the algorithm against which ratios are given, in place of the winner.
    pub fn with_baseline(mut self, name: &str) -> Self {
        self.outline.baseline = Some(name.into());
        self
    }

    /// Sets the limits of each run. With neither time nor nodes, a run gets 5 s.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Does each run so many times. Repeat *k* has the seed plus *k*.
    pub fn with_repeats(mut self, repeats: u16) -> Self {
        self.outline.repeats = repeats;
        self
    }

    /// Sets the seed, which is 0 by default.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the thread counts to compare. A run has a rayon pool of that size, and it is in its limits.
    pub fn with_threads(mut self, threads: &[u16]) -> Self {
        self.outline.threads = threads.into();
        self
    }

    /// Is the whole of a program's `main`, with the arguments and the exit codes of `ludic run`:
    /// `--out`, `--jobs`, `--fresh`, `--slurm` and the rest. `report` compares folders of results.
    pub fn main(self) -> ExitCode {
        command::main(|file| {
            ensure!(file.is_none(), "this program has its study built in, and reads no file");
            self.plan()
        })
    }

    /// Does the runs that the folder lacks on all cores, and writes the report into it. It reads no
    /// arguments, and catches no signals.
    pub fn run(self, folder: impl AsRef<Path>) -> Result<Summary> {
        run::run(&self.plan()?, &Order::plain(folder.as_ref()), &Cancel::new())
    }

    fn plan(self) -> Result<Plan> {
        let Self { outline, instances, algorithms, judge, mut limits, seed } = self;
        if limits.time().is_none() && limits.nodes().is_none() {
            limits = limits.with_time(DEFAULT_TIME);
        }
        let mut outline = outline.with_limits(&limits);
        let is_counted = algorithms.iter().any(|(_, method)| matches!(method, Method::Search(_)));
        let known: Vec<_> = crate::figure::names()
            .map(String::from)
            .chain(judge.measures.iter().map(|(name, _)| name.clone()))
            .collect();
        for name in &outline.figures {
            let listed = known.join(", ");
            ensure!(known.contains(name), "unknown figure `{name}`: the known ones are {listed}");
        }
        if !is_counted && outline.figures == crate::figure::USUAL {
            outline.figures.truncate(1);
        }
        outline.ensure_runnable()?;

        let (Name(name), title) = (outline.game.clone().try_into()?, outline.title.clone());
        let (has_pictures, judge) = (judge.draw.is_some(), Arc::new(judge));
        let entrants = algorithms.into_iter().map(|(search, method)| Entrant {
            question: Closures { search, judge: Arc::clone(&judge), seed },
            method,
        });
        let mut comparison = Comparison::new(outline, limits, entrants.collect(), instances, "")?;
        comparison.has_pictures = has_pictures;
        Ok(Plan { name, title, file: None, text: None, seed, comparisons: vec![comparison] })
    }
}

impl<I, A> Debug for Study<I, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Study")
            .field("name", &self.outline.game)
            .field("instances", &self.instances.len())
            .field("algorithms", &self.outline.algorithms)
            .finish_non_exhaustive()
    }
}
