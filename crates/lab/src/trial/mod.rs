//! A comparison that is ready to run, whatever its game.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use dict::Dictionary;
use nqueens::Shard;
use search_core::{Cancel, Limits};
use workbench::dataset;
use workbench::subject::{Named, Subject};
use workbench::task::Measures;

use crate::digest::digest;
use crate::experiment::{Budget, Comparison, Contender, Generator, describe_limits};
use crate::figure;
use crate::job::{Job, MAX_RUNS, TOO_MANY_RUNS};
use crate::outline::{Merit, Outline};
use crate::row::{Ending, Row};

/// What the comparisons of an experiment share.
pub(crate) struct Common<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) dictionary: &'static Dictionary,
    /// Empty for the embedded dictionary.
    pub(crate) dictionary_digest: String,
    pub(crate) seed: u64,
    pub(crate) limits: Budget,
    pub(crate) repeats: u16,
    pub(crate) threads: Vec<u16>,
}

/// A comparison as it is written, whatever its game.
pub(crate) trait Draft {
    /// The runs of its generated instances, which is known before they are made.
    fn generated_runs(&self, common: &Common<'_>) -> usize;

    fn load(self: Box<Self>, common: &Common<'_>) -> Result<Trial>;
}

impl<T: Subject> Draft for Comparison<T> {
    fn generated_runs(&self, common: &Common<'_>) -> usize {
        let shards = self.shards.map_or(1, |shards| shards.get() as usize);
        let factors = [
            self.generate.as_ref().map_or(0, Generator::len),
            self.algorithms.as_ref().map_or(able::<T>(shards > 1).len(), Vec::len),
            self.threads.as_ref().map_or(common.threads.len(), Vec::len),
            self.repeats.map_or(common.repeats, std::num::NonZero::get).into(),
        ];
        factors.into_iter().fold(shards, usize::saturating_mul)
    }

    fn load(self: Box<Self>, common: &Common<'_>) -> Result<Trial> {
        Trial::new(*self, common)
    }
}

/// The algorithms that can take part.
fn able<T: Subject>(in_shards: bool) -> &'static [T::Algorithm] {
    if in_shards { T::SHARDING } else { T::ALGORITHMS }
}

/// What rows say of an instance.
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) digest: String,
    size: usize,
}

pub(crate) struct Trial {
    pub(crate) outline: Outline,
    pub(crate) labels: Vec<Label>,
    limits: Limits,
    seed: u64,
    game: Box<dyn Game>,
}

impl Trial {
    /// Reads and generates the instances, and checks what the parser could not.
    fn new<T: Subject>(mut comparison: Comparison<T>, common: &Common<'_>) -> Result<Self> {
        let shards = comparison.shards.map_or(1, std::num::NonZero::get);
        let able = able::<T>(shards > 1);
        let plain = || able.iter().copied().map(Contender::plain).collect();
        let contenders: Vec<_> = comparison.algorithms.take().unwrap_or_else(plain);
        ensure!(
            !able.is_empty() && contenders.iter().all(|one| able.contains(&one.algorithm)),
            "only a count by `tuned` can be split into `shards`"
        );
        let algorithms: Vec<_> = contenders.iter().map(ToString::to_string).collect();
        ensure_distinct("algorithm", &algorithms)?;

        let baseline = comparison.baseline.as_ref().map(ToString::to_string);
        if let Some(stranger) = baseline.as_ref().filter(|name| !algorithms.contains(name)) {
            bail!("the baseline {stranger} is not among the algorithms");
        }
        let figures: Vec<_> = match &comparison.figures {
            Some(figures) => figures.iter().map(|figure| figure.0.clone()).collect(),
            None => figure::USUAL.iter().chain(T::COSTS).map(|&name| name.into()).collect(),
        };
        ensure_distinct("figure", &figures)?;

        let limits = comparison.limits.within(common.limits);
        let threads = match &comparison.threads {
            Some(threads) => threads.iter().map(|count| count.get()).collect(),
            None => common.threads.clone(),
        };
        ensure_distinct("thread count", &threads)?;
        ensure!(threads.iter().all(|&count| count <= 1024), "a run has at most 1,024 threads");
        ensure!(
            limits.nodes().is_none() || threads == [1],
            "under a node limit a search has one thread, so `threads` needs a time limit instead"
        );

        let mut outline = Outline {
            title: comparison
                .title
                .take()
                .unwrap_or_else(|| format!("{} {}", T::GAME, T::QUESTION)),
            game: T::GAME.into(),
            question: T::QUESTION.into(),
            instances: 0,
            size_unit: T::SIZE.into(),
            generator_seed: comparison.generate.as_ref().map(|generator| generator.seed),
            algorithms,
            baseline,
            threads,
            repeats: comparison.repeats.map_or(common.repeats, std::num::NonZero::get),
            shards,
            limits: describe_limits(&limits),
            figures,
            merit: T::MERIT
                .map(|merit| Merit { rank: merit.rank.into(), shown: merit.shown.into() }),
            exact: T::EXACT.iter().map(|&name| name.into()).collect(),
        };
        outline.ensure_comparable()?;
        let task = T::with_dictionary(common.dictionary);
        let (names, instances): (Vec<_>, Vec<_>) =
            gather(comparison, &task, common.folder)?.into_iter().unzip();
        ensure_distinct("instance", &names)?;
        outline.instances = instances.len();
        ensure!(outline.jobs() <= MAX_RUNS, TOO_MANY_RUNS);

        let labels = names.into_iter().zip(&instances).map(|(name, instance)| Label {
            name,
            digest: digest([T::identity(instance).as_bytes(), common.dictionary_digest.as_bytes()]),
            size: T::size(instance),
        });
        let labels = labels.collect();
        let tasks = contenders
            .iter()
            .map(|contender| Ok((contender.configure(task.clone())?, contender.algorithm)));
        let game = Box::new(Loaded { tasks: tasks.collect::<Result<_>>()?, instances });
        Ok(Self { outline, labels, limits, seed: common.seed, game })
    }

    /// The row of a run, however it ends.
    pub(crate) fn run(&self, job: Job, cancel: &Cancel) -> Row {
        let Label { name, digest, size } = &self.labels[job.instance];
        let mut row = Row {
            game: self.outline.game.clone(),
            question: self.outline.question.clone(),
            comparison: job.comparison + 1,
            instance: name.clone(),
            digest: digest.clone(),
            size: *size,
            algorithm: self.outline.algorithms[job.algorithm].clone(),
            threads: job.threads,
            repeat: job.repeat,
            seed: self.seed.wrapping_add(job.repeat.into()),
            shard: job.shard.and_then(|index| Shard::new(index, self.outline.shards).ok()),
            ..Row::default()
        };
        let limits = self.limits.clone().with_threads(job.threads.into()).with_cancel(cancel);
        guard(&mut row, |row| self.game.run(job, &limits, row));
        row
    }

    /// Does a run again, for at most `time`, and draws it in SVG.
    pub(crate) fn draw(&self, job: Job, time: Duration) -> Option<(String, Measures)> {
        let time = self.limits.time().map_or(time, |own| own.min(time));
        let limits = self.limits.clone().with_time(time).with_threads(1);
        let seed = self.seed.wrapping_add(job.repeat.into());
        catch_unwind(AssertUnwindSafe(|| self.game.draw(job, seed, &limits))).ok()?
    }
}

/// Has `run` fill in `row`. If it fails or panics, the row says so.
fn guard(row: &mut Row, run: impl FnOnce(&mut Row) -> Result<()>) {
    let (status, error) = match catch_unwind(AssertUnwindSafe(|| run(row))) {
        Ok(Ok(())) => return,
        Ok(Err(error)) => (Ending::Invalid, format!("{error:#}")),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            (
                Ending::Panicked,
                text.or(panic.downcast_ref().copied()).unwrap_or("no message").into(),
            )
        }
    };
    (row.status, row.proven, row.limit, row.error) = (status, None, None, Some(error));
}

fn gather<T: Subject>(comparison: Comparison<T>, task: &T, folder: &Path) -> Result<Named<T>> {
    let Comparison { instances, dataset, files, generate, options, .. } = comparison;
    ensure!(
        options.is_none() || generate.is_some() || !files.is_empty(),
        "`options` are for `generate` and `files`, and there is neither"
    );
    let (mut all, options) = (instances.0, options.unwrap_or_default());
    let mut add = |path: &Path, read: Named<T>| {
        ensure!(!read.is_empty(), "{}: the file has no instances", path.display());
        all.extend(read);
        ensure!(all.len() <= MAX_RUNS, TOO_MANY_RUNS);
        Ok(())
    };
    if let Some(path) = dataset.map(|name| folder.join(name)) {
        add(&path, dataset::read::<T>(&path)?)?;
    }
    for path in files.iter().map(|name| folder.join(name)) {
        add(&path, T::read_file(&path, &options, folder)?)?;
    }
    if let Some(generator) = generate {
        all.extend(generator.make(task.generator(&options, folder).context("in `options`")?)?);
    }
    ensure!(
        !all.is_empty(),
        "there are no instances: give `instances`, `dataset`, `files` or `generate`"
    );
    Ok(all)
}

fn ensure_distinct<T: Eq + std::hash::Hash + std::fmt::Display>(
    what: &str,
    items: &[T],
) -> Result<()> {
    ensure!(!items.is_empty(), "no {what} is listed");
    let mut seen = HashSet::new();
    items
        .iter()
        .find(|item| !seen.insert(*item))
        .map_or(Ok(()), |item| bail!("the {what} `{item}` is listed twice"))
}

/// The part of a trial that depends on its game.
trait Game: Sync {
    fn run(&self, job: Job, limits: &Limits, row: &mut Row) -> Result<()>;

    fn draw(&self, job: Job, seed: u64, limits: &Limits) -> Option<(String, Measures)>;
}

struct Loaded<T: Subject> {
    tasks: Vec<(T, T::Algorithm)>,
    instances: Vec<T::Instance>,
}

impl<T: Subject> Game for Loaded<T> {
    fn run(&self, job: Job, limits: &Limits, row: &mut Row) -> Result<()> {
        let ((task, algorithm), whole) =
            (&self.tasks[job.algorithm], &self.instances[job.instance]);
        let share = row.shard.and_then(|shard| T::shard(whole, shard));
        let (task, instance) = (task.clone().with_seed(row.seed), share.as_ref().unwrap_or(whole));
        let run = task.run(instance, *algorithm, limits, None)?;
        row.stats = run.stats;
        if let Err(fault) = task.check(instance, &run.answer) {
            (row.status, row.error) = (Ending::Wrong, Some(format!("{fault:#}")));
            return Ok(());
        }
        (row.status, row.proven, row.limit) = (run.status.into(), run.proven, run.limit);
        row.measures = task.measures(instance, &run.answer);
        Ok(())
    }

    fn draw(&self, job: Job, seed: u64, limits: &Limits) -> Option<(String, Measures)> {
        let ((task, algorithm), instance) =
            (&self.tasks[job.algorithm], &self.instances[job.instance]);
        let task = task.clone().with_seed(seed);
        let run = task.run(instance, *algorithm, limits, None).ok()?;
        let measures =
            if run.is_finished() { task.measures(instance, &run.answer) } else { Measures::new() };
        Some((task.illustration(instance, &run.answer)?.to_string(), measures))
    }
}

#[cfg(test)]
mod tests;
