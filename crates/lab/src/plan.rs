//! The runs of an experiment, in the order in which they are listed.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use dict::Dictionary;
use workbench::files;

use crate::digest::digest;
use crate::experiment::{Experiment, Question};
use crate::job::{Job, MAX_RUNS, TOO_MANY_RUNS};
use crate::trial::{Common, Draft, Trial};

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) name: String,
    pub(crate) title: String,
    /// The text of the experiment's file.
    pub(crate) text: String,
    pub(crate) seed: u64,
    pub(crate) trials: Vec<Trial>,
}

impl Plan {
    /// Reads the experiment and every file that it names, so that a fault in the last costs no time.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path)?;
        let experiment: Experiment = files::parse_ron(path, &text)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let (dictionary, dictionary_digest) = match &experiment.dictionary {
            Some(name) => {
                let (dictionary, warning) = files::read_dictionary(Some(&folder.join(name)))?;
                warning.into_iter().for_each(crate::warn);
                let digest = digest([&dictionary.to_bytes()[..]]);
                // It is needed until the program ends.
                (&*Box::leak(Box::new(dictionary.into_owned())), digest)
            }
            None => (Dictionary::english(), String::new()),
        };
        let common = Common {
            folder,
            dictionary,
            dictionary_digest,
            seed: experiment.seed,
            limits: experiment.limits,
            repeats: experiment.repeats.map_or(1, std::num::NonZero::get),
            threads: experiment
                .threads
                .map_or(vec![1], |all| all.iter().map(|count| count.get()).collect()),
        };

        let drafts: Vec<_> = experiment.comparisons.into_iter().map(draft).collect();
        let ensure_bounded = |runs: usize| {
            ensure!(runs <= MAX_RUNS, "{}: {TOO_MANY_RUNS}", files::name(path));
            Ok(())
        };
        // Generating takes time and memory, so an experiment that is too large is refused first.
        ensure_bounded(
            drafts.iter().map(|draft| draft.generated_runs(&common)).fold(0, usize::saturating_add),
        )?;
        let (mut trials, mut runs) = (Vec::new(), 0);
        for (number, draft) in (1..).zip(drafts) {
            let trial = draft
                .load(&common)
                .with_context(|| format!("{}, comparison {number}", files::name(path)))?;
            runs += trial.outline.jobs();
            ensure_bounded(runs)?;
            trials.push(trial);
        }
        ensure!(!trials.is_empty(), "{}: the experiment has no comparisons", files::name(path));
        let name = experiment.name.0;
        let title = experiment.title.unwrap_or_else(|| name.clone());
        Ok(Self { name, title, text, seed: experiment.seed, trials })
    }

    #[cfg(test)]
    pub(crate) fn of(trials: Vec<Trial>) -> Self {
        Self { trials, ..Self::default() }
    }

    pub(crate) fn jobs(&self) -> impl Iterator<Item = Job> {
        self.trials.iter().enumerate().flat_map(|(comparison, Trial { outline, .. })| {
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
        self.trials.iter().flat_map(|trial| &trial.outline.threads).copied().max().unwrap_or(1)
    }
}

fn draft(question: Question) -> Box<dyn Draft> {
    match question {
        Question::CapitalsWords(comparison) => Box::new(comparison),
        Question::CapitalsBest(comparison) => Box::new(comparison),
        Question::Wordament(comparison) => Box::new(comparison),
        Question::Mahjong(comparison) => Box::new(comparison),
        Question::Gomoku(comparison) => Box::new(comparison),
        Question::NQueensSolve(comparison) => Box::new(comparison),
        Question::NQueensCount(comparison) => Box::new(comparison),
    }
}
