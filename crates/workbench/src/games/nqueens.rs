//! N-Queens.

use anyhow::{Context, Result};
use nqueens::{Algorithm, CountAlgorithm, Counter, Puzzle, Solver, Square, Tally};
use search_core::{Limits, Trace};
use serde::{Deserialize, Serialize};

use crate::task::{Measures, Run, Task, measures};

/// A board of `size` whose first queen, if given, is in column `x` and row `y`, both from 1.
pub fn puzzle(size: usize, first: Option<(usize, usize)>) -> Result<Puzzle> {
    let puzzle = Puzzle::new(size)?;
    let Some((x, y)) = first else { return Ok(puzzle) };
    let square = Square::new(y.wrapping_sub(1), x.wrapping_sub(1));
    puzzle.with_first(square).with_context(|| format!("{x},{y} (column and row count from 1)"))
}

/// One solution.
#[derive(Debug, Default)]
pub struct Solve {
    /// The settings, but for the algorithm.
    pub solver: Solver,
}

/// What came of solving.
#[derive(Debug)]
pub struct Solution {
    /// The column of the queen in each row, if there is a solution.
    pub queens: Option<Vec<usize>>,
    /// The published figures, from a textbook algorithm.
    pub tally: Option<Tally>,
}

/// An entry of a dataset of boards to solve. `first` is column and row, from 1.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleEntry {
    name: String,
    size: usize,
    first: Option<(usize, usize)>,
}

#[derive(Serialize)]
struct SolutionFields<'a> {
    queens: Option<&'a [usize]>,
    #[serde(flatten)]
    tally: Measures,
}

impl Task for Solve {
    const GAME: &'static str = "nqueens";
    const QUESTION: &'static str = "solve";
    const ALGORITHMS: &'static [Algorithm] = Algorithm::ALL;

    type Algorithm = Algorithm;
    type Instance = Puzzle;
    type Entry = PuzzleEntry;
    type Answer = Solution;

    fn read(entry: PuzzleEntry) -> Result<Vec<(String, Puzzle)>> {
        Ok(vec![(entry.name, puzzle(entry.size, entry.first)?)])
    }

    fn run(
        &self,
        puzzle: &Puzzle,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Solution>> {
        let attempt =
            self.solver.clone().with_algorithm(algorithm).solve_traced(puzzle, limits, trace)?;
        Ok(Run::new(attempt.report, |queens| Solution { queens, tally: attempt.tally }))
    }

    fn check(&self, puzzle: &Puzzle, solution: &Solution) -> Result<()> {
        Ok(solution.queens.iter().try_for_each(|queens| nqueens::check(puzzle, queens))?)
    }

    fn fields(&self, puzzle: &Puzzle, solution: &Solution) -> impl Serialize {
        let tally = solution.tally.map(|_| self.measures(puzzle, solution)).unwrap_or_default();
        SolutionFields { queens: solution.queens.as_deref(), tally }
    }

    fn measures(&self, _: &Puzzle, Solution { tally, .. }: &Solution) -> Measures {
        measures! { "nodes": tally.map(|tally| tally.nodes), "heuristic": tally.map(|tally| tally.heuristic) }
    }
}

/// The number of solutions.
#[derive(Debug)]
pub struct Count;

/// An entry of a dataset of boards to count.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SizeEntry {
    name: String,
    size: usize,
}

impl Task for Count {
    const GAME: &'static str = "nqueens";
    const QUESTION: &'static str = "count";
    const ALGORITHMS: &'static [CountAlgorithm] = CountAlgorithm::ALL;
    const EXACT: &'static [&'static str] = &["count"];

    type Algorithm = CountAlgorithm;
    type Instance = usize;
    type Entry = SizeEntry;
    type Answer = u128;

    fn read(SizeEntry { name, size }: SizeEntry) -> Result<Vec<(String, usize)>> {
        anyhow::ensure!(size <= Counter::MAX_SIZE, "`size` is at most {}", Counter::MAX_SIZE);
        Ok(vec![(name, size)])
    }

    fn run(
        &self,
        &size: &usize,
        algorithm: CountAlgorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<u128>> {
        Ok(Run::new(
            Counter::new().with_algorithm(algorithm).count_traced(size, limits, trace)?,
            Option::unwrap_or_default,
        ))
    }

    /// A count has no witness, so only another algorithm's can contradict it.
    fn check(&self, _: &usize, _: &u128) -> Result<()> {
        Ok(())
    }

    fn fields(&self, _: &usize, &count: &u128) -> impl Serialize {
        std::collections::BTreeMap::from([("count", count)])
    }

    fn measures(&self, _: &usize, &count: &u128) -> Measures {
        measures! { "count": serde_json::Number::from_u128(count) }
    }
}
