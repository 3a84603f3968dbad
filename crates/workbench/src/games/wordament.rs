//! Wordament and Boggle.

use anyhow::{Result, ensure};
use search_core::{Limits, Trace};
use serde::{Deserialize, Serialize};
use wordament::{Algorithm, Backtracking, Board, Cell, Dictionary, Rules, Solver, Words};

use crate::task::{Measures, Run, Task, measures};

search_core::named_enum! {
    /// The built-in rules.
    #[derive(Default)]
    pub enum RuleSet as "rules" {
        /// [`Rules::wordament`].
        #[default]
        Wordament = "wordament",
        /// [`Rules::boggle`].
        Boggle = "boggle",
    }
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Self {
        match set {
            RuleSet::Wordament => Self::wordament(),
            RuleSet::Boggle => Self::boggle(),
        }
    }
}

/// Every word of a board.
#[derive(Debug)]
pub struct Solve<'d> {
    /// The words that count.
    pub dictionary: &'d Dictionary,
    /// The options of backtracking, but for its start.
    pub backtracking: Backtracking,
    /// The one tile from which backtracking starts.
    pub start: Option<Cell>,
}

impl<'d> Solve<'d> {
    /// With the default options.
    pub fn new(dictionary: &'d Dictionary) -> Self {
        Self { dictionary, backtracking: Backtracking::new(), start: None }
    }
}

/// A board and its rules.
#[derive(Debug)]
pub struct Instance {
    /// The board.
    pub board: Board,
    /// The rules.
    pub rules: Rules,
}

/// An entry of a dataset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    name: String,
    board: Board,
    #[serde(default)]
    rules: RuleSet,
}

impl Task for Solve<'_> {
    const GAME: &'static str = "wordament";
    const QUESTION: &'static str = "solve";
    const ALGORITHMS: &'static [Algorithm] = Algorithm::ALL;
    const EXACT: &'static [&'static str] = &["words", "total"];

    type Algorithm = Algorithm;
    type Instance = Instance;
    type Entry = Entry;
    type Answer = Words;

    fn read(Entry { name, board, rules }: Entry) -> Result<Vec<(String, Instance)>> {
        Ok(vec![(name, Instance { board, rules: rules.into() })])
    }

    fn run(
        &self,
        instance: &Instance,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Words>> {
        let mut backtracking = self.backtracking.clone();
        if let Some(start) = self.start {
            ensure!(
                instance.board.tile(start).is_some(),
                "there is no tile at row,column {start} to start from"
            );
            backtracking = backtracking.with_start(start);
        }
        let solver = Solver::new(self.dictionary, instance.rules.clone())
            .with_algorithm(algorithm)
            .with_backtracking(backtracking);
        Ok(Run::new(solver.solve_traced(&instance.board, limits, trace), Option::unwrap_or_default))
    }

    fn check(&self, instance: &Instance, words: &Words) -> Result<()> {
        Ok(wordament::check(&instance.board, &instance.rules, self.dictionary, words)?)
    }

    fn fields(&self, _: &Instance, words: &Words) -> impl Serialize {
        let listed = words.words.iter().map(|word| {
            let path: Vec<_> = word.path.iter().map(|cell| [cell.row, cell.column]).collect();
            measures! { "word": word.word, "score": word.score, "path": path }
        });
        measures! { "total": words.total, "words": listed.collect::<Vec<_>>() }
    }

    fn measures(&self, _: &Instance, words: &Words) -> Measures {
        measures! { "words": words.words.len(), "total": words.total }
    }
}
