//! Every word in some letters.

use anyhow::Result;
use capitals::{Dictionary, Letters, WordAlgorithm, WordFinder};
use search_core::{Limits, Trace};
use serde::{Deserialize, Serialize};

use crate::task::{Measures, Run, Task, measures};

/// Every word in some letters.
#[derive(Clone, Debug)]
pub struct Words<'d> {
    pub(super) dictionary: &'d Dictionary,
    /// The settings, but for the algorithm.
    pub finder: WordFinder<'d>,
}

impl<'d> Words<'d> {
    /// With the default settings.
    pub fn new(dictionary: &'d Dictionary) -> Self {
        Self { dictionary, finder: WordFinder::new(dictionary) }
    }
}

/// An entry of a dataset of letters.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LettersEntry {
    name: String,
    letters: Letters,
}

impl Task for Words<'_> {
    const GAME: &'static str = "capitals";
    const QUESTION: &'static str = "words";
    const ALGORITHMS: &'static [WordAlgorithm] = WordAlgorithm::ALL;
    const EXACT: &'static [&'static str] = &["words", "longest"];

    type Algorithm = WordAlgorithm;
    type Instance = Letters;
    type Entry = LettersEntry;
    type Answer = Vec<String>;

    fn read(entry: LettersEntry) -> Result<(String, Letters)> {
        Ok((entry.name, entry.letters))
    }

    fn run(
        &self,
        letters: &Letters,
        algorithm: WordAlgorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Vec<String>>> {
        Ok(Run::new(
            self.finder.with_algorithm(algorithm).find_traced(letters, limits, trace),
            Option::unwrap_or_default,
        ))
    }

    fn check(&self, letters: &Letters, words: &Vec<String>) -> Result<()> {
        Ok(words
            .iter()
            .try_for_each(|word| capitals::check_word(letters, self.dictionary, word))?)
    }

    fn fields(&self, _: &Letters, words: &Vec<String>) -> impl Serialize {
        measures! { "words": words }
    }

    fn measures(&self, _: &Letters, words: &Vec<String>) -> Measures {
        measures! { "words": words.len(), "longest": words.first() }
    }
}
