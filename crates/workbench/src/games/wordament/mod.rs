//! Wordament and Boggle.

pub mod picture;
mod subject;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use search_core::{Limits, Status, Trace};
use serde::{Deserialize, Serialize};
use wordament::{
    Algorithm, Backtracking, Board, Cell, Dictionary, RuleSet, Rules, Solver, Word, Words,
};

use crate::files;
use crate::picture::Picture;
use crate::task::{Measures, Run, Task, measures};
use crate::text::counted;

/// The built-in rules of this name, or else those in the RON file at this path.
pub fn read_rules(name: &str) -> Result<Rules> {
    match name.parse::<RuleSet>() {
        Ok(set) => Ok(set.into()),
        Err(unknown) if name != "-" && !Path::new(name).exists() => {
            bail!("{unknown}, and there is no such file")
        }
        Err(_) => files::read_ron(name.as_ref()),
    }
}

/// The text of a file that [`read_rules`] reads.
pub fn rules_as_ron(rules: &Rules) -> Result<String> {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    Ok(ron::ser::to_string_pretty(rules, style)?)
}

/// A word in capitals, with its score.
pub fn describe(word: &Word) -> String {
    format!("{}, {}", dict::upper(&word.word), counted(word.score, "point"))
}

/// Every word of a board.
#[derive(Clone, Debug)]
pub struct Solve<'d> {
    /// The words that count.
    pub dictionary: &'d Dictionary,
    /// The options of backtracking, but for its start.
    pub backtracking: Backtracking,
    /// The one tile from which backtracking starts.
    pub start: Option<Cell>,
    /// The word that is asked for. A board without it is unsolvable.
    pub word: Option<String>,
    /// Whether text and pictures show the words that are marked as offensive.
    pub shows_offensive: bool,
}

impl<'d> Solve<'d> {
    /// With the default options.
    pub fn new(dictionary: &'d Dictionary) -> Self {
        let backtracking = Backtracking::new();
        Self { dictionary, backtracking, start: None, word: None, shows_offensive: false }
    }

    /// The words that are listed for people, best first.
    pub fn listed<'w>(&self, words: &'w Words) -> impl Iterator<Item = &'w Word> {
        words.words.iter().filter(|word| self.shows_offensive || !word.is_offensive)
    }

    /// The word whose path is drawn: the one asked for, or else the best that is listed.
    pub fn shown<'w>(&self, words: &'w Words) -> Option<&'w Word> {
        self.word.as_ref().map_or_else(|| self.listed(words).next(), |word| words.get(word))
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

    fn read(Entry { name, board, rules }: Entry) -> Result<(String, Instance)> {
        Ok((name, Instance { board, rules: rules.into() }))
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
        let solver = Solver::new(self.dictionary)
            .with_rules(&instance.rules)
            .with_algorithm(algorithm)
            .with_backtracking(backtracking);
        let report = solver.solve_traced(&instance.board, limits, trace);
        let run = Run::new(report, Option::unwrap_or_default);
        let is_missing =
            run.is_finished() && self.word.is_some() && self.shown(&run.answer).is_none();
        Ok(if is_missing { Run { status: Status::Unsolvable, proven: None, ..run } } else { run })
    }

    fn check(&self, instance: &Instance, words: &Words) -> Result<()> {
        Ok(wordament::check(&instance.board, &instance.rules, self.dictionary, words)?)
    }

    fn fields(&self, _: &Instance, words: &Words) -> impl Serialize {
        let entry = |word: &Word| {
            let path: Vec<_> = word.path.iter().map(|cell| [cell.row, cell.column]).collect();
            measures! {
                "word": dict::written(&word.word), "score": word.score, "path": path,
                "offensive": word.is_offensive
            }
        };
        let listed: Vec<_> = words.words.iter().map(entry).collect();
        let mut fields = measures! { "total": words.total };
        if self.word.is_some() {
            fields.insert("word".into(), self.shown(words).map(entry).into());
        }
        fields.insert("words".into(), listed.into());
        fields
    }

    fn measures(&self, _: &Instance, words: &Words) -> Measures {
        measures! { "words": words.words.len(), "total": words.total }
    }

    fn picture(&self, Instance { board, rules }: &Instance, words: &Words) -> Option<Picture> {
        let word = self.shown(words);
        let title = word.map_or_else(|| counted(words.words.len(), "word"), describe);
        Some(picture::draw(board, rules, title, word))
    }
}
