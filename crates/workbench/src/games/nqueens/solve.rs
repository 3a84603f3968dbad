//! One solution.

use anyhow::Result;
use nqueens::{Algorithm, Puzzle, Solver, Status, Tally};
use search_core::{Limits, Trace};
use serde::{Deserialize, Serialize};

use super::Setup;
use crate::picture::Picture;
use crate::task::{Measures, Run, Task, measures};

/// One solution.
#[derive(Clone, Debug, Default)]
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

/// An entry of a dataset of boards to solve. The fields are those of a [`Setup`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleEntry {
    name: String,
    size: usize,
    first: Option<(usize, usize)>,
    #[serde(default)]
    place: Vec<(usize, usize)>,
    #[serde(default)]
    block: Vec<(usize, usize)>,
    random_queens: Option<usize>,
    #[serde(default)]
    seed: u64,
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

    fn read(entry: PuzzleEntry) -> Result<(String, Puzzle)> {
        let PuzzleEntry { name, size, first, place, block, random_queens, seed } = entry;
        let setup = Setup { first, place, block, random: random_queens.map(|count| (count, seed)) };
        Ok((name, setup.on(&Puzzle::new(size)?)?))
    }

    fn run(
        &self,
        puzzle: &Puzzle,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Solution>> {
        let attempt =
            self.solver.clone().with_algorithm(algorithm).solve_tallied(puzzle, limits, trace)?;
        let (is_solved, tally) = (attempt.report.outcome.status() == Status::Solved, attempt.tally);
        Ok(Run::new(attempt.report, |queens| Solution {
            queens: queens.filter(|_| is_solved),
            tally,
        }))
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

    fn picture(&self, puzzle: &Puzzle, solution: &Solution) -> Option<Picture> {
        super::picture(puzzle, solution.queens.as_deref().unwrap_or_default())
    }
}
