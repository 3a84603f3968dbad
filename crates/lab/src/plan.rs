//! The runs of an experiment, in the order in which they are listed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::comparison::Comparison;
use crate::digest::digest;
use crate::experiment::Common;
use crate::job::{Job, MAX_RUNS, TOO_MANY_RUNS};
use crate::{Inputs, Registry};

pub(crate) struct Plan {
    pub(crate) name: String,
    pub(crate) title: String,
    /// The experiment's file, unless it is built in.
    pub(crate) file: Option<PathBuf>,
    /// Its text, unless it is a study in Rust.
    pub(crate) text: Option<String>,
    pub(crate) seed: u64,
    pub(crate) comparisons: Vec<Comparison>,
}

impl Plan {
    /// The experiment at `path`, or else the registry's own.
    pub(crate) fn open(registry: &Registry, path: Option<&Path>) -> Result<Self> {
        if let Some(path) = path {
            return Ok(Self { file: Some(path.into()), ..Self::read(registry, host::DISK, path)? });
        }
        let (name, _) = registry.embedded.first().context("give an experiment file")?;
        let memory = host::Memory::default();
        registry.embedded.iter().for_each(|(name, text)| memory.insert(name, text));
        Self::read(registry, &memory, name.as_ref())
    }

    /// Reads the experiment and every file that it names, so that a fault in the last costs no time.
    fn read(registry: &Registry, files: &dyn host::Files, path: &Path) -> Result<Self> {
        let (text, file) = (files.read_ron_text(path)?, host::name(path));
        let experiment = (registry.parse)(path, &text)?;
        let mut common = Common {
            inputs: Inputs::new(files, path.parent().unwrap_or(Path::new(""))),
            resource_digest: String::new(),
            limits: experiment.limits,
            repeats: experiment.repeats,
            threads: experiment.threads,
        };
        if let Some(name) = &experiment.resource {
            let read = registry.read_resource.as_ref().with_context(|| {
                format!("{file}: this program's questions have no use for {}", name.display())
            })?;
            let (resource, bytes) = read(&common.inputs.folder().join(name), &common.inputs)?;
            (common.inputs.resource, common.resource_digest) = (Some(resource), digest([&*bytes]));
        }

        // Generating takes time and memory, so an experiment that is too large is refused first.
        let generated = experiment.comparisons.iter().map(|draft| draft.0.generated_runs(&common));
        ensure!(generated.fold(0, usize::saturating_add) <= MAX_RUNS, "{file}: {TOO_MANY_RUNS}");
        let (mut comparisons, mut runs) = (Vec::new(), 0);
        for (number, draft) in (1..).zip(experiment.comparisons) {
            let comparison =
                draft.0.load(&common).with_context(|| format!("{file}, comparison {number}"))?;
            runs += comparison.outline.jobs();
            ensure!(runs <= MAX_RUNS, "{file}: {TOO_MANY_RUNS}");
            comparisons.push(comparison);
        }
        ensure!(!comparisons.is_empty(), "{file}: the experiment has no comparisons");
        let name = experiment.name.0;
        let title = experiment.title.unwrap_or_else(|| name.clone());
        Ok(Self { name, title, file: None, text: Some(text), seed: experiment.seed, comparisons })
    }

    pub(crate) fn jobs(&self) -> impl Iterator<Item = Job> {
        self.comparisons.iter().enumerate().flat_map(|(comparison, Comparison { outline, .. })| {
            // A job's number has one digit for each of its fields, the shard lowest.
            (0..outline.jobs()).map(move |mut number| {
                let mut digit = |base: usize| {
                    let digit = number % base;
                    number /= base;
                    digit
                };
                let shard =
                    Some(digit(outline.shards as usize) as u32).filter(|_| outline.shards > 1);
                let threads = outline.threads[digit(outline.threads.len())];
                let algorithm = digit(outline.algorithms.len());
                let repeat = digit(outline.repeats.into()) as u16;
                Job { comparison, instance: number, repeat, algorithm, threads, shard }
            })
        })
    }

    /// The most threads of any run.
    pub(crate) fn most_threads(&self) -> u16 {
        self.comparisons
            .iter()
            .flat_map(|comparison| &comparison.outline.threads)
            .copied()
            .max()
            .unwrap_or(1)
    }
}
