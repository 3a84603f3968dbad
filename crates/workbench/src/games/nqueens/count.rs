//! The number of solutions, and the checkpoint file of a long count.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nqueens::{Checkpoint, CountAlgorithm, Counter, Error, Kernel, Puzzle, Shard};
use search_core::{Limits, Report, Trace};
use serde::{Deserialize, Serialize};

use super::Setup;
use crate::files;
use crate::picture::Picture;
use crate::task::{Measures, Run, Task, measures};
use crate::text::counted;

/// The pause between two writings of a checkpoint is a tenth of the time so far, within these.
const PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(10)];

/// The number of solutions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    /// The instructions to use, if not the best that there are.
    pub kernel: Option<Kernel>,
}

/// What is to be counted, and how.
#[derive(Clone, Debug)]
pub struct Census {
    /// The board.
    pub puzzle: Puzzle,
    /// Whether a symmetry class counts as one.
    pub unique: bool,
    /// The share of the count.
    pub shard: Shard,
    /// The file to go on from if it is there, and to keep up to date.
    pub checkpoint: Option<PathBuf>,
}

impl Census {
    /// All solutions of `puzzle`.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, unique: false, shard: Shard::WHOLE, checkpoint: None }
    }

    /// The whole count of a board, unless it is one that cannot be counted.
    pub(super) fn checked(puzzle: Puzzle, unique: bool) -> Result<Self> {
        let (is_empty, most) = (puzzle.is_empty(), Counter::MAX_SIZE);
        ensure!(!is_empty || puzzle.size() <= most, "an empty board is counted up to size {most}");
        ensure!(is_empty || !unique, Error::NotEmpty);
        Ok(Self { unique, ..Self::new(puzzle) })
    }
}

/// What came of counting.
#[derive(Debug)]
pub struct Total {
    /// The solutions or their classes; a lower bound if the count was stopped.
    pub count: u128,
    /// The checkpoint that the count went on from.
    pub resumed: Option<Checkpoint>,
}

/// An entry of a dataset of boards to count. The fields are those of a [`Setup`] and a [`Census`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SizeEntry {
    name: String,
    size: usize,
    #[serde(default)]
    place: Vec<(usize, usize)>,
    #[serde(default)]
    block: Vec<(usize, usize)>,
    #[serde(default)]
    unique: bool,
}

#[derive(Serialize)]
struct TotalFields {
    count: u128,
    unique: bool,
    shard: Shard,
    #[serde(skip_serializing_if = "Option::is_none")]
    resumed: Option<[u64; 2]>,
}

impl Task for Count {
    const GAME: &'static str = "nqueens";
    const QUESTION: &'static str = "count";
    const ALGORITHMS: &'static [CountAlgorithm] = CountAlgorithm::ALL;
    const EXACT: &'static [&'static str] = &["count"];

    type Algorithm = CountAlgorithm;
    type Instance = Census;
    type Entry = SizeEntry;
    type Answer = Total;

    fn read(entry: SizeEntry) -> Result<(String, Census)> {
        let SizeEntry { name, size, place, block, unique } = entry;
        let puzzle = Setup { place, block, ..Setup::default() }.on(&Puzzle::new(size)?)?;
        Ok((name, Census::checked(puzzle, unique)?))
    }

    fn run(
        &self,
        census: &Census,
        algorithm: CountAlgorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Total>> {
        let counter = Counter::new().with_unique(census.unique).with_shard(census.shard);
        let counter = counter.on_fewer_workers(|workers| {
            host::warn(format_args!(
                "not all threads fit in the memory limit, so the count goes on with at most {}; raise --memory-limit for more",
                counted(workers, "worker")
            ));
        });
        let counter =
            self.kernel.into_iter().fold(counter.with_algorithm(algorithm), Counter::with_kernel);
        let (report, resumed) = match &census.checkpoint {
            Some(path) => count_with_file(&counter, &census.puzzle, limits, path)?,
            None => (counter.count_traced(&census.puzzle, limits, trace)?, None),
        };
        Ok(Run::new(report, |count| Total { count: count.unwrap_or(0), resumed }))
    }

    /// A count has no witness, so only another algorithm's can contradict it.
    fn check(&self, _: &Census, _: &Total) -> Result<()> {
        Ok(())
    }

    fn fields(&self, &Census { unique, shard, .. }: &Census, total: &Total) -> impl Serialize {
        let resumed = total.resumed.as_ref().map(|from| [from.done(), from.branches()]);
        TotalFields { count: total.count, unique, shard, resumed }
    }

    fn measures(&self, _: &Census, total: &Total) -> Measures {
        measures! { "count": serde_json::Number::from_u128(total.count) }
    }

    fn picture(&self, census: &Census, _: &Total) -> Option<Picture> {
        super::picture(&census.puzzle, &[])
    }
}

/// Counts from the checkpoint at `path`, which is returned too, and keeps the file up to date.
fn count_with_file(
    counter: &Counter,
    puzzle: &Puzzle,
    limits: &Limits,
    path: &Path,
) -> Result<(Report<u128>, Option<Checkpoint>)> {
    ensure!(path != "-", "a checkpoint must be a file");
    let refusal = || format!("{} was left as it is", path.display());
    let from: Option<Checkpoint> = match path.metadata() {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
        Ok(file) if file.is_file() && file.len() == 0 => None,
        Ok(file) if !file.is_file() => anyhow::bail!("{} is not a file", path.display()),
        _ => Some(
            files::read_ron(path)
                .context("the checkpoint cannot be read, and was left as it is")?,
        ),
    };

    let start = Instant::now();
    let (mut due, mut latest, mut written) = (start, None, Ok(()));
    let report = counter.resume(puzzle, limits, from.as_ref(), |checkpoint| {
        latest = Some(checkpoint.clone());
        if Instant::now() >= due {
            written = files::write_ron(path, checkpoint);
            due = Instant::now() + (start.elapsed() / 10).clamp(PAUSES[0], PAUSES[1]);
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let report = match report {
        Err(Error::Checkpoint(error)) => return Err(error).with_context(refusal),
        other => other?,
    };
    written?;
    latest.iter().try_for_each(|checkpoint| files::write_ron(path, checkpoint))?;
    // A count that is stopped before it looks at the checkpoint cannot vouch for it.
    Ok((report, from.filter(|_| latest.is_some())))
}
