//! Finding the words in some letters, by a chosen algorithm.

use std::cmp::Reverse;

use dict::Dictionary;
use search_core::{Limits, Meter, Outcome, Report, Stats, Trace};

use crate::Letters;
use crate::board::lower_case;
use crate::rules::MIN_LENGTH;
use crate::textbook::spell::Spelling;
use crate::tuned::words;

search_core::named_enum! {
    /// The ways to find the words in some letters. They all find the same ones.
    #[derive(Default)]
    pub enum WordAlgorithm as "algorithm" {
        /// Breadth-first search over sequences of letters.
        Bfs = "bfs",
        /// Depth-first search over sequences of letters.
        Dfs = "dfs",
        /// The fastest method.
        #[default]
        Tuned = "tuned",
    }
}

impl WordAlgorithm {
    /// Whether it runs on the core's generic searches, and so can be traced.
    pub fn is_textbook(self) -> bool {
        self != Self::Tuned
    }
}

/// Finds the words that some letters make.
#[derive(Clone, Copy, Debug)]
pub struct WordFinder<'d> {
    dictionary: &'d Dictionary,
    algorithm: WordAlgorithm,
    min_length: usize,
    prune: bool,
    first_letter: Option<char>,
}

impl<'d> WordFinder<'d> {
    /// A finder of words of three letters or more, by [`WordAlgorithm::Tuned`].
    pub fn new(dictionary: &'d Dictionary) -> Self {
        Self {
            dictionary,
            algorithm: WordAlgorithm::default(),
            min_length: MIN_LENGTH,
            prune: true,
            first_letter: None,
        }
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: WordAlgorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the fewest letters in a word.
    #[must_use]
    pub fn with_min_length(self, min_length: usize) -> Self {
        Self { min_length, ..self }
    }

    /// Whether the textbook algorithms cut a sequence that begins no word, as they do by default.
    #[must_use]
    pub fn with_pruning(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// Finds only the words that begin with `letter`. The textbook searches start from it.
    #[must_use]
    pub fn with_first_letter(self, letter: char) -> Self {
        Self { first_letter: Some(lower_case(letter)), ..self }
    }

    /// Every word in `letters`, longest first, and equals alphabetically. A stopped search returns
    /// the words found so far.
    pub fn find(&self, letters: &Letters, limits: &Limits) -> Report<Vec<String>> {
        self.find_traced(letters, limits, None)
    }

    /// As [`find`](Self::find), and records the steps of a textbook algorithm in `trace`.
    pub fn find_traced(
        &self,
        letters: &Letters,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Report<Vec<String>> {
        let Self { dictionary, min_length, prune, first_letter, .. } = *self;
        let letters = letters.as_slice();
        if first_letter.is_some_and(|first| !letters.contains(&first)) {
            return Report::new(Outcome::proven(Vec::new()), Stats::default());
        }
        let spelling = Spelling { dictionary, letters, min_length, prune, first_letter };
        let report = match self.algorithm {
            WordAlgorithm::Bfs => spelling.breadth_first(limits, trace),
            WordAlgorithm::Dfs => spelling.depth_first(limits, trace),
            WordAlgorithm::Tuned => {
                let _span = tracing::debug_span!("words").entered();
                let (mut meter, mut found) = (Meter::new(limits), Vec::new());
                let places = letters.iter().copied().enumerate();
                let end =
                    words::each_word(dictionary, places, min_length, &mut meter, |word, _| {
                        found.push(word);
                    });
                meter.finish(Outcome::gathered(found, end))
            }
        };
        report.map(|mut found| {
            found.sort_unstable();
            let mut words: Vec<String> =
                found.into_iter().map(|word| dictionary.word(word)).collect();
            words.retain(|word| first_letter.is_none_or(|first| word.starts_with(first)));
            words.sort_by_cached_key(|word| Reverse(word.chars().count()));
            words
        })
    }
}
