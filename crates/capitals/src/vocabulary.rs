//! Which words of a dictionary may be played.

use std::collections::BTreeSet;

use dict::{Dictionary, WordId};
use search_core::{Limit, Meter};

use crate::Board;
use crate::tuned::words::each_word;

#[derive(Clone, Debug)]
pub(crate) struct Vocabulary<'d> {
    pub(crate) dictionary: &'d Dictionary,
    pub(crate) min_length: usize,
    pub(crate) common_only: bool,
    pub(crate) allows_offensive: bool,
    pub(crate) excluded: BTreeSet<WordId>,
}

impl Vocabulary<'_> {
    /// Whether a word that is long enough may be played.
    #[inline]
    pub(crate) fn allows(&self, word: WordId) -> bool {
        (!self.common_only || self.dictionary.is_common(word))
            && (self.allows_offensive || !self.dictionary.is_offensive(word))
            && !self.excluded.contains(&word)
    }

    /// A word whose rarity is not known counts as the rarest.
    #[inline]
    pub(crate) fn rarity(&self, word: WordId) -> u8 {
        self.dictionary.rarity(word).unwrap_or(u8::MAX)
    }

    /// Hands each word that may be played on `board` to `found`, in alphabetical order, with a set
    /// of tiles that spells it. Anagrams have the same set.
    pub(crate) fn each_word(
        &self,
        board: &Board,
        meter: &mut Meter,
        mut found: impl FnMut(WordId, u64),
    ) -> Result<(), Limit> {
        let tiles = crate::cell::cells(board.shape.lettered);
        let letters = tiles.map(|cell| (cell.index(), board.letter(cell)));
        each_word(self.dictionary, letters, self.min_length, meter, |word, tiles| {
            if self.allows(word) {
                found(word, tiles);
            }
        })
    }
}
