//! The words of a board, and gathering them from the paths that a search finds.

use std::cmp::Reverse;

use dict::{Dictionary, WordId};
use foldhash::HashMap;

use crate::{Board, Cell};

/// Every word of a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Words {
    /// The sum of the words' scores.
    pub total: u64,
    /// The words, best first, and equals alphabetically.
    pub words: Vec<Word>,
}

/// A word, by its best path. Of equally good paths, it has the one whose cells sort first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// The word, in lower case.
    pub word: String,
    /// Its score.
    pub score: u32,
    /// The tiles that spell it, in order.
    pub path: Vec<Cell>,
}

/// Keeps the best path of each word found so far. A path is a list of cell indices.
#[derive(Default)]
pub(crate) struct Harvest {
    best: HashMap<WordId, (u32, Vec<u8>)>,
}

impl Harvest {
    pub(crate) fn add(&mut self, word: WordId, score: u32, path: &[u8]) {
        let best = self.best.entry(word).or_default();
        if best.1.is_empty() || (Reverse(score), path) < (Reverse(best.0), &best.1) {
            best.0 = score;
            path.clone_into(&mut best.1);
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.best.values().map(|&(score, _)| u64::from(score)).sum()
    }

    pub(crate) fn into_words(self, board: &Board, dictionary: &Dictionary) -> Words {
        let total = self.total();
        let mut found = Vec::from_iter(self.best);
        found.sort_unstable_by_key(|&(id, (score, _))| (Reverse(score), id));
        let words = found.into_iter().map(|(id, (score, path))| Word {
            word: dictionary.word(id),
            score,
            path: path.into_iter().map(|index| board.cell(index.into())).collect(),
        });
        Words { total, words: words.collect() }
    }
}
