//! `cargo xtask run`: runs an experiment and reports on it.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use search_core::{Limits, Meter, Runner};
use workbench::comparison::Comparison as Table;
use workbench::games::{capitals, gomoku, mahjong, nqueens, wordament};
use workbench::results::{self, Row};
use workbench::task::Task;
use workbench::text::counted;
use workbench::{dataset, files};

use crate::experiment::{Comparison, Experiment, Question};
use crate::{Faults, in_checkout};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The experiment [default: data/experiments/compare.ron]
    #[arg(value_name = "EXPERIMENT.ron")]
    experiment: Option<PathBuf>,
    /// Where the results go [default: target/experiments/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many runs go on at once; 1 gives undisturbed timings [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub(crate) fn run(args: &Args) -> Result<Faults> {
    let path =
        args.experiment.clone().unwrap_or_else(|| in_checkout("data/experiments/compare.ron"));
    let experiment: Experiment = files::read_ron(&path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let (dictionary, warning) = files::read_dictionary(
        experiment.dictionary.as_ref().map(|name| folder.join(name)).as_deref(),
    )?;
    if let Some(warning) = warning {
        eprintln!("warning: {warning}");
    }

    // Every file is read before anything runs, so that a fault in the last costs no time.
    let loader = Loader { experiment: &experiment, folder };
    let trials = experiment.comparisons.iter().map(|question| match question {
        Question::CapitalsWords(comparison) => {
            loader.load(capitals::Words::new(&dictionary), comparison)
        }
        Question::CapitalsBest(comparison) => {
            loader.load(capitals::Best::new(&dictionary, 0), comparison)
        }
        Question::Wordament(comparison) => {
            loader.load(wordament::Solve::new(&dictionary), comparison)
        }
        Question::Mahjong(comparison) => loader.load(mahjong::Solve::default(), comparison),
        Question::Gomoku(comparison) => loader.load(gomoku::Best::default(), comparison),
        Question::NQueensSolve(comparison) => loader.load(nqueens::Solve::default(), comparison),
        Question::NQueensCount(comparison) => loader.load(nqueens::Count, comparison),
    });
    let trials = trials.collect::<Result<Vec<_>>>()?;
    ensure!(!trials.is_empty(), "{}: the experiment has no comparisons", files::name(&path));

    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or(0).into()).build()?;
    let (mut rows, mut faults) = (Vec::new(), Faults::new());
    for trial in &trials {
        let summary = pool.install(|| trial.run(&mut rows, &mut faults))?;
        // The results are still worth writing if nobody reads on.
        drop(writeln!(io::stdout(), "{summary}"));
    }
    let out = args
        .out
        .clone()
        .unwrap_or_else(|| in_checkout("target/experiments").join(&experiment.name.0));
    results::write_jsonl(&out.join("results.jsonl"), &rows)?;
    results::write_csv(&out.join("results.csv"), &rows)?;
    drop(writeln!(
        io::stdout(),
        "Wrote {} to results.jsonl and results.csv in {}",
        counted(rows.len(), "run"),
        out.display()
    ));
    Ok(faults)
}

struct Loader<'a> {
    experiment: &'a Experiment,
    folder: &'a Path,
}

impl Loader<'_> {
    /// `S` is `T`, but for the lifetime of its dictionary.
    fn load<'t, T, S>(&self, task: T, comparison: &Comparison<S>) -> Result<Box<dyn Runnable + 't>>
    where
        T: Task + 't,
        S: Task<Algorithm = T::Algorithm>,
    {
        let mut algorithms = Vec::new();
        for &algorithm in comparison.algorithms.as_deref().unwrap_or(T::ALGORITHMS) {
            ensure!(
                !algorithms.contains(&algorithm),
                "the algorithm {algorithm} is listed twice for {}",
                comparison.dataset.display()
            );
            algorithms.push(algorithm);
        }
        ensure!(
            !algorithms.is_empty(),
            "no algorithm is listed for {}",
            comparison.dataset.display()
        );
        Ok(Box::new(Trial {
            task,
            instances: dataset::read::<T>(&self.folder.join(&comparison.dataset))?,
            algorithms,
            limits: comparison.limits.within(self.experiment.limits),
            repeats: self.experiment.repeats.map_or(1, |repeats| repeats.get().into()),
        }))
    }
}

/// A comparison that is ready to run.
struct Trial<T: Task> {
    task: T,
    instances: Vec<(String, T::Instance)>,
    algorithms: Vec<T::Algorithm>,
    limits: Limits,
    repeats: usize,
}

trait Runnable: Sync {
    /// Adds a row for each run and whatever the checks find, and returns the summary.
    fn run(&self, rows: &mut Vec<Row>, faults: &mut Faults) -> Result<String>;
}

impl<T: Task> Trial<T> {
    /// The row of the run with this number, and what its checker says.
    fn run_one(&self, number: usize) -> Result<(Row, Result<()>)> {
        let (number, repeat) = (number / self.repeats, number % self.repeats);
        let (name, instance) = &self.instances[number / self.algorithms.len()];
        let algorithm = self.algorithms[number % self.algorithms.len()];
        let place = || format!("{} `{name}` by {algorithm}", T::GAME);
        let run = self.task.run(instance, algorithm, &self.limits, None).with_context(place)?;
        let mut row = Row::new(&self.task, (name, instance), algorithm, &run);
        row.repeat = repeat;
        Ok((row, self.task.check(instance, &run.answer).with_context(place)))
    }
}

impl<T: Task> Runnable for Trial<T> {
    fn run(&self, rows: &mut Vec<Row>, faults: &mut Faults) -> Result<String> {
        let (first, mut results) = (rows.len(), Vec::new());
        let mut runner = Runner::new(self.instances.len() * self.algorithms.len() * self.repeats);
        let job = |(): &mut (), number, _: &mut Meter| Ok(self.run_one(number));
        let end = runner.run(
            &mut Meter::new(&Limits::new()),
            || (),
            job,
            |_, result| {
                results.push(result);
                ControlFlow::Continue(())
            },
        );
        ensure!(end.is_ok(), "the runs were stopped");
        for result in results {
            let (row, check) = result?;
            rows.push(row);
            faults.extend(check.err().map(|fault| format!("{fault:#}")));
        }
        faults.extend(results::disagreements::<T>(&rows[first..]));
        let title =
            format!("{} {}: {}", T::GAME, T::QUESTION, counted(self.instances.len(), "instance"));
        Ok(format!("== {title} ==\n\n{}", Table::new(&rows[first..], T::MERIT)))
    }
}
