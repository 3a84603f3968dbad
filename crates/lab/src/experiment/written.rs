//! A comparison as an experiment file has it, and how it becomes one that can be run.

use std::fmt;
use std::num::{NonZero, NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Budget;
use super::contender::{Contender, FigureName, Sweep};
use super::dataset::{Instances, read_dataset};
use super::generator::Generator;
use crate::comparison::{Comparison, Entrant, Method};
use crate::job::{MAX_RUNS, TOO_MANY_RUNS};
use crate::outline::Outline;
use crate::program::Program;
use crate::{Inputs, Question};

/// What the comparisons of an experiment share.
pub(crate) struct Common<'a> {
    pub(crate) inputs: Inputs<'a>,
    /// Empty if the experiment names no resource.
    pub(crate) resource_digest: String,
    pub(crate) limits: Budget,
    pub(crate) repeats: Option<NonZeroU16>,
    pub(crate) threads: Option<Vec<NonZeroU16>>,
}

/// Some algorithms, all of them by default, on the instances of up to four sources.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "", rename = "Comparison")]
pub struct Written<Q: Question + Default> {
    title: Option<String>,
    #[serde(default)]
    instances: Instances<Q>,
    dataset: Option<PathBuf>,
    #[serde(default)]
    files: Vec<PathBuf>,
    generate: Option<Generator>,
    options: Option<Q::Options>,
    algorithms: Option<Vec<Sweep<Q>>>,
    #[serde(default)]
    programs: Vec<Program>,
    baseline: Option<String>,
    figures: Option<Vec<FigureName<Q>>>,
    #[serde(default)]
    limits: Budget,
    repeats: Option<NonZeroU16>,
    threads: Option<Vec<NonZeroU16>>,
    shards: Option<NonZeroU32>,
}

/// A [`Written`] comparison of any question.
pub struct Draft(pub(crate) Box<dyn Load>);

pub(crate) trait Load {
    /// The runs of its generated instances, which is known before they are made.
    fn generated_runs(&self, common: &Common<'_>) -> usize;

    /// Reads and generates the instances, and checks what the parser could not.
    fn load(self: Box<Self>, common: &Common<'_>) -> Result<Comparison>;
}

impl<Q: Question + Default + 'static> From<Written<Q>> for Draft {
    fn from(written: Written<Q>) -> Self {
        Self(Box::new(written))
    }
}

impl<Q: Question + Default + 'static> Load for Written<Q> {
    fn generated_runs(&self, common: &Common<'_>) -> usize {
        let instances = self.generate.as_ref().map_or(0, Generator::len);
        Outline { instances, ..self.outline(common) }.jobs()
    }

    fn load(self: Box<Self>, common: &Common<'_>) -> Result<Comparison> {
        let (outline, contenders) = (self.outline(common), self.contenders());
        let can_shard = |contender: &Contender<Q>| Q::SHARDING.contains(&contender.algorithm);
        ensure!(
            outline.shards == 1 || (!Q::SHARDING.is_empty() && contenders.iter().all(can_shard)),
            "{} can be split into `shards`",
            match Q::SHARDING.iter().map(|one| format!("`{one}`")).collect::<Vec<_>>() {
                able if able.is_empty() => "no run of this question".into(),
                able => format!("only a run by {}", able.join(" or ")),
            }
        );
        ensure!(outline.shards == 1 || self.programs.is_empty(), "a program cannot do `shards`");
        outline.ensure_runnable()?;

        let question = Q::default().with_inputs(&common.inputs)?;
        let algorithms = contenders.iter().map(|contender| {
            let question = contender.configure(question.clone())?;
            Ok(Entrant { question, method: Method::Search(contender.algorithm) })
        });
        let programs = self.programs.iter().map(|program| {
            let program = program.clone().within(common.inputs.folder())?;
            Ok(Entrant { question: question.clone(), method: Method::Program(program) })
        });
        let entrants = algorithms.chain(programs).collect::<Result<_>>()?;
        let limits = self.limits.within(common.limits);
        let instances = self.gather(&question, &common.inputs)?;
        if !outline.programs.is_empty() {
            question.export(&instances[0].1)?;
        }
        Comparison::new(outline, limits, entrants, instances, &common.resource_digest)
    }
}

impl<Q: Question + Default> Written<Q> {
    fn shards(&self) -> u32 {
        self.shards.map_or(1, NonZero::get)
    }

    fn contenders(&self) -> Vec<Contender<Q>> {
        let Some(sweeps) = &self.algorithms else {
            let able = if self.shards() > 1 { Q::SHARDING } else { Q::ALGORITHMS };
            return able.iter().copied().map(Contender::plain).collect();
        };
        sweeps.iter().flat_map(|sweep| sweep.0.iter().cloned()).collect()
    }

    /// With no instances yet.
    fn outline(&self, common: &Common<'_>) -> Outline {
        let (usual, limits) = (Outline::of::<Q>(), self.limits.within(common.limits));
        let threads = self.threads.as_ref().or(common.threads.as_ref());
        let figures = self.figures.as_ref();
        let programs: Vec<_> = self.programs.iter().map(|program| program.name.clone()).collect();
        Outline {
            title: self.title.clone().unwrap_or(usual.title),
            generator_seed: self.generate.as_ref().map(|generator| generator.seed),
            algorithms: self
                .contenders()
                .iter()
                .map(ToString::to_string)
                .chain(programs.clone())
                .collect(),
            programs,
            baseline: self.baseline.as_deref().map(Self::spelled),
            threads: threads.map_or(usual.threads, |all| all.iter().map(|n| n.get()).collect()),
            repeats: self.repeats.or(common.repeats).map_or(1, NonZero::get),
            shards: self.shards(),
            figures: figures
                .map_or(usual.figures, |all| all.iter().map(|name| name.0.clone()).collect()),
            ..usual
        }
        .with_limits(&limits)
    }

    /// The name of an algorithm as rows spell it.
    fn spelled(name: &str) -> String {
        match Sweep::<Q>::try_from(name.to_owned()).as_ref().map(|sweep| &sweep.0[..]) {
            Ok([only]) => only.to_string(),
            _ => name.into(),
        }
    }

    fn gather(self, question: &Q, inputs: &Inputs<'_>) -> Result<Vec<(String, Q::Instance)>> {
        let Self { instances, dataset, files, generate, options, .. } = self;
        ensure!(
            options.is_none() || generate.is_some() || !files.is_empty(),
            "`options` are for `generate` and `files`, and there is neither"
        );
        let (mut all, options) = (instances.0, options.unwrap_or_default());
        let mut add = |path: &Path, read: Vec<_>| {
            ensure!(!read.is_empty(), "{}: the file has no instances", path.display());
            all.extend(read);
            ensure!(all.len() <= MAX_RUNS, TOO_MANY_RUNS);
            Ok(())
        };
        if let Some(path) = dataset.map(|name| inputs.folder().join(name)) {
            add(&path, read_dataset::<Q>(inputs.host(), &path)?)?;
        }
        for path in files.iter().map(|name| inputs.folder().join(name)) {
            add(&path, Q::read_file(&path, &options, inputs)?)?;
        }
        if let Some(generator) = generate {
            let one = question.generator(&options, inputs).context("in `options`")?;
            all.extend(generator.make(one)?);
        }
        ensure!(
            !all.is_empty(),
            "there are no instances: give `instances`, `dataset`, `files` or `generate`"
        );
        Ok(all)
    }
}

impl<Q: Question + Default> fmt::Debug for Written<Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Written").field("title", &self.title).finish_non_exhaustive()
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draft").finish_non_exhaustive()
    }
}
