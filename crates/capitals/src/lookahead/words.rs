//! Where the words of a sampled board come from.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use search_core::{Limits, Meter};

use crate::generate::Dealer;
use crate::tuned::index::Index;
use crate::tuned::stock::{Selection, Stock};
use crate::tuned::words::each_word;
use crate::vocabulary::Vocabulary;
use crate::{Board, Solver};

/// What a solver builds when it first looks ahead. It depends on the dictionary and the rules.
#[derive(Default)]
pub(crate) struct Tables {
    dealer: OnceLock<Dealer>,
    /// Of all words, and of the everyday ones.
    indexes: [OnceLock<Option<Index>>; 2],
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tables").finish_non_exhaustive()
    }
}

pub(crate) fn dealer<'a>(solver: &'a Solver<'_>) -> &'a Dealer {
    solver.tables.dealer.get_or_init(|| Dealer::new(solver.vocabulary.dictionary, &solver.rules))
}

/// The words that one player is taken to know.
pub(crate) struct Source<'a> {
    vocabulary: Vocabulary<'a>,
    index: Option<&'a Index>,
    /// The entries of the index whose words are all excluded.
    excluded: Vec<u64>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(solver: &'a Solver<'a>, common_only: bool) -> Self {
        let vocabulary = Vocabulary { common_only, ..solver.vocabulary.clone() };
        let build = || Index::new(&Vocabulary { excluded: BTreeSet::new(), ..vocabulary });
        let index = solver.tables.indexes[usize::from(common_only)].get_or_init(build).as_ref();
        let words = vocabulary.excluded.iter().map(|&word| vocabulary.dictionary.word(word));
        let excluded = (words.filter(|word| !has_anagram(&vocabulary, word)))
            .filter_map(|word| index?.entry(&vocabulary, &word))
            .collect();
        Self { vocabulary, index, excluded }
    }

    /// Fills `stock` with the words of `board`, and selects them all, if there are any.
    pub(crate) fn stock(&self, board: &Board, stock: &mut Stock) -> Option<Selection> {
        if let Some(index) = self.index {
            index.fill(&self.vocabulary, board, stock);
            for entry in &self.excluded {
                if let Ok(place) = stock.words.binary_search(entry) {
                    stock.words.remove(place);
                }
            }
        } else {
            stock.clear_for(board);
            let add = |_, tiles| stock.words.push(tiles);
            self.vocabulary.each_word(board, &mut Meter::new(&Limits::new()), add).ok()?;
        }
        stock.select_all()
    }
}

/// Whether a word that may be played has just the letters of `word`.
fn has_anagram(vocabulary: &Vocabulary<'_>, word: &str) -> bool {
    let (letters, length, mut found) = (word.chars().enumerate(), word.chars().count(), false);
    let note = |word, _| found |= vocabulary.allows(word);
    let end =
        each_word(vocabulary.dictionary, letters, length, &mut Meter::new(&Limits::new()), note);
    end.is_ok() && found
}
