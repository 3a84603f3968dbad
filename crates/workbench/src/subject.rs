//! What an experiment needs of a [`Task`] besides running it: settings, and sources of instances.

use std::any::Any;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use dict::Dictionary;
use lab::Inputs;
use nqueens::Shard;
use search_core::{Limits, Outcome, Report, Status, Trace};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::files::{self, Lines};
use crate::picture::Picture;
use crate::task::Task;

/// The most instances of a plain file or a generator.
pub const MAX_INSTANCES: usize = 1_000_000;

/// Instances with their names.
pub type Named<T> = Vec<(String, <T as Task>::Instance)>;

/// A question that can be the subject of an experiment.
pub trait Subject: Task + Clone + 'static {
    /// What the size of an instance counts.
    const SIZE: &'static str;
    /// The settings of its algorithms. None changes the question, so exact ones must still agree.
    const SETTINGS: &'static [Setting<Self>];
    /// Those of its measures that are costs, to be compared as time is.
    const COSTS: &'static [&'static str] = &[];
    /// The algorithms that can do a [share](Self::shard) of an instance.
    const SHARDING: &'static [Self::Algorithm] = &[];

    /// What generated instances and those of plain files have in common, such as the rules.
    type Options: Default + DeserializeOwned;

    /// With the default settings.
    fn with_dictionary(dictionary: &'static Dictionary) -> Self;

    /// The same task, with whatever is random in its algorithms drawn from `seed`.
    #[must_use]
    fn with_seed(self, _seed: u64) -> Self {
        self
    }

    /// A maker of instances from a size and a seed. Paths in `options` start from `folder`.
    fn generator(
        &self,
        options: &Self::Options,
        folder: &Path,
    ) -> Result<impl Fn(usize, u64) -> Result<Self::Instance>>;

    /// The instances of a file in the game's own notation.
    fn read_file(path: &Path, options: &Self::Options, folder: &Path) -> Result<Named<Self>>;

    /// The size of an instance.
    fn size(instance: &Self::Instance) -> usize;

    /// A text that is the same for two instances just if they are.
    fn identity(instance: &Self::Instance) -> String;

    /// A share of an instance, if it can be split so that the shares' measures add up.
    fn shard(_instance: &Self::Instance, _shard: Shard) -> Option<Self::Instance> {
        None
    }

    /// The instance with its solution, for a report.
    fn illustration(&self, instance: &Self::Instance, answer: &Self::Answer) -> Option<Picture> {
        self.picture(instance, answer)
    }
}

/// Something that an experiment can set, as in `dp:depth=2`.
#[derive(Debug)]
pub struct Setting<T: Task + 'static> {
    /// The name before the `=`.
    pub name: &'static str,
    /// The algorithms that heed it.
    pub algorithms: &'static [T::Algorithm],
    /// Sets it from the text after the `=`.
    pub apply: fn(T, &str) -> Result<T>,
}

/// Reads the value of a setting.
pub(crate) fn value<V: FromStr<Err: Display>>(text: &str) -> Result<V> {
    text.to_lowercase().parse().map_err(|error| anyhow!("{error}"))
}

/// The instances of a file that has one a line, each named after the file and its line.
pub(crate) fn read_lines<I>(
    path: &Path,
    parse: impl Fn(&str) -> Result<I>,
) -> Result<Vec<(String, I)>> {
    // Counting first refuses a file that is too long before it has filled the memory.
    let (mut lines, mut count) = (Lines::open(path)?, 0);
    while let Some(batch) = lines.next_batch()? {
        count += batch.len();
        ensure!(
            count <= MAX_INSTANCES,
            "{}: a file has at most a million instances",
            files::name(path)
        );
    }
    let (mut lines, stem, mut instances) = (Lines::open(path)?, files::stem(path), Vec::new());
    while let Some(batch) = lines.next_batch()? {
        for line in batch {
            let place = || format!("{}, line {}", files::name(path), line.number);
            instances
                .push((format!("{stem}:{}", line.number), parse(line.text).with_context(place)?));
        }
    }
    Ok(instances)
}

/// A [`Subject`] as a question of the lab.
#[derive(Clone, Debug)]
pub struct Bridge<T>(T);

impl<T: Subject> Default for Bridge<T> {
    fn default() -> Self {
        Self(T::with_dictionary(Dictionary::english()))
    }
}

impl<T: Subject> lab::Question for Bridge<T> {
    const GAME: &'static str = T::GAME;
    const QUESTION: &'static str = T::QUESTION;
    const ALGORITHMS: &'static [T::Algorithm] = T::ALGORITHMS;
    const SIZE: &'static str = T::SIZE;
    const MERIT: Option<lab::Merit> = match T::MERIT {
        Some(merit) => Some(lab::Merit::new(merit.rank, merit.shown)),
        None => None,
    };
    const EXACT: &'static [&'static str] = T::EXACT;
    const COSTS: &'static [&'static str] = T::COSTS;
    const SHARDING: &'static [T::Algorithm] = T::SHARDING;

    type Algorithm = T::Algorithm;
    type Instance = T::Instance;
    type Entry = T::Entry;
    type Options = T::Options;
    type Answer = T::Answer;

    fn read(entry: T::Entry) -> Result<(String, T::Instance)> {
        T::read(entry)
    }

    fn identity(instance: &T::Instance) -> String {
        T::identity(instance)
    }

    fn run(
        &self,
        instance: &T::Instance,
        algorithm: T::Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<lab::Run<T::Answer>> {
        let old = self.0.run(instance, algorithm, limits, trace)?;
        let report = Report::new(Outcome::<()>::Unsolvable, old.stats);
        let mut run = lab::Run::new(report, |_| old.answer);
        (run.status, run.proven, run.limit) = (old.status, old.proven, old.limit);
        Ok(run)
    }

    fn check(&self, instance: &T::Instance, answer: &T::Answer) -> Result<()> {
        self.0.check(instance, answer)
    }

    fn size(instance: &T::Instance) -> usize {
        T::size(instance)
    }

    fn measures(&self, instance: &T::Instance, answer: &T::Answer, _: &Limits) -> lab::Measures {
        self.0.measures(instance, answer)
    }

    fn illustration(&self, instance: &T::Instance, answer: &T::Answer) -> Option<String> {
        self.0.illustration(instance, answer).map(|picture| picture.to_string())
    }

    fn with_inputs(self, inputs: &Inputs<'_>) -> Result<Self> {
        let dictionary = inputs.resource::<&'static Dictionary>();
        Ok(dictionary.map_or(self, |dictionary| Self(T::with_dictionary(dictionary))))
    }

    fn with_seed(self, seed: u64) -> Self {
        Self(self.0.with_seed(seed))
    }

    fn settings(algorithm: T::Algorithm) -> &'static [&'static str] {
        let heeded = T::SETTINGS.iter().filter(|setting| setting.algorithms.contains(&algorithm));
        heeded.map(|setting| setting.name).collect::<Vec<_>>().leak()
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let setting = T::SETTINGS.iter().find(|setting| setting.name == name);
        self.0 = (setting.context("there is no such setting")?.apply)(self.0.clone(), value)?;
        Ok(())
    }

    fn generator(
        &self,
        options: &T::Options,
        inputs: &Inputs<'_>,
    ) -> Result<impl FnMut(usize, u64) -> Result<T::Instance>> {
        self.0.generator(options, inputs.folder())
    }

    fn read_file(path: &Path, options: &T::Options, inputs: &Inputs<'_>) -> Result<Named<T>> {
        T::read_file(path, options, inputs.folder())
    }

    /// Only for `NQueensSolve`.
    fn export(&self, instance: &T::Instance) -> Result<lab::Measures> {
        let puzzle = (instance as &dyn Any).downcast_ref::<nqueens::Puzzle>();
        let puzzle = puzzle.context("this question cannot hand its instances to programs")?;
        let pair = |square: nqueens::Square| [square.row, square.column];
        let place: Vec<_> = puzzle.queens().iter().copied().map(pair).collect();
        let block: Vec<_> = puzzle.blocked().map(pair).collect();
        Ok(lab::measures! { "size": puzzle.size(), "place": place, "block": block })
    }

    fn read_answer(&self, _: &T::Instance, _: Status, mut fields: Value) -> Result<T::Answer> {
        let queens = Some(serde_json::from_value(fields["queens"].take())?);
        let answer: Box<dyn Any> =
            Box::new(crate::games::nqueens::Solution { queens, tally: None });
        Ok(*answer.downcast().ok().context("this question cannot read programs' answers")?)
    }

    fn shard(instance: &T::Instance, shard: lab::Shard) -> Option<T::Instance> {
        T::shard(instance, Shard::new(shard.index(), shard.count()).ok()?)
    }
}
