//! An index that lists the words of a board in microseconds, where a walk takes a millisecond.
//!
//! The 64 commonest of "a first e", "a second e", "a first t" and so on have a bit each, and a word
//! is the set of its bits, so that anagrams are one entry. Sorted with the rarest bits highest,
//! neighbours share those bits, and one test of what they share skips them all.
//!
//! The few words that need any other bit are left out, so the index serves to foresee replies, and
//! never to list the user's own moves.

use std::cmp::Reverse;

use dict::Cursor;

use super::stock::{Stock, places};
use crate::Board;
use crate::cell::{cells, lowest};
use crate::vocabulary::Vocabulary;

/// The entries in a group, and the groups in a section.
const FAN: usize = 16;
/// An index that would leave out more than one word in this many is not built.
const TOLERANCE: usize = 25;

#[derive(Debug)]
pub(crate) struct Index {
    /// For each letter of the dictionary, the bits of its first, second … copy, lowest first.
    copies: Vec<u64>,
    /// In order, group by group.
    entries: Vec<[u64; FAN]>,
    /// The bits that all entries of a group have.
    groups: Vec<[u64; FAN]>,
    /// The bits that all groups of a section have.
    sections: Vec<u64>,
}

impl Index {
    /// The index of a vocabulary, unless its alphabet is too large for one.
    pub(crate) fn new(vocabulary: &Vocabulary<'_>) -> Option<Self> {
        let _span = tracing::debug_span!("index").entered();
        let (root, letters) =
            (vocabulary.dictionary.cursor(), vocabulary.dictionary.alphabet().len());
        let mut census = Census { held: vec![0; letters], uses: vec![Vec::new(); letters] };
        let total = census.count(vocabulary, root, 0);

        let mut ranked: Vec<_> = (census.uses.iter().enumerate())
            .flat_map(|(letter, uses)| uses.iter().map(move |&words| (Reverse(words), letter)))
            .collect();
        ranked.sort_unstable();
        let mut copies = vec![0; letters];
        for (bit, &(_, letter)) in ranked.iter().take(64).enumerate() {
            copies[letter] |= 1 << bit;
        }

        let mut words = Vec::with_capacity(total);
        gather(vocabulary, &copies, root, 0, 0, &mut words);
        let left_out = total - words.len();
        tracing::debug!(total, left_out);
        if left_out > total / TOLERANCE {
            return None;
        }
        words.sort_unstable();
        words.dedup();
        let groups = shared(&words);
        Some(Self { copies, sections: shared(&groups), groups: runs(groups), entries: runs(words) })
    }

    /// The entry of a word's letters, if they all have bits.
    pub(crate) fn entry(&self, vocabulary: &Vocabulary<'_>, word: &str) -> Option<u64> {
        word.chars().try_fold(0, |entry, c| {
            let bit = lowest(self.copies[vocabulary.dictionary.letter(c)?.index()] & !entry);
            (bit != 0).then_some(entry | bit)
        })
    }

    /// Fills `stock` with the entries that the letters of `board` make, in order.
    pub(crate) fn fill(&self, vocabulary: &Vocabulary<'_>, board: &Board, stock: &mut Stock) {
        let mut lacking = !0;
        for cell in cells(board.shape.lettered) {
            let letter = vocabulary.dictionary.letter(board.letter(cell));
            let copies = letter.map_or(0, |letter| self.copies[letter.index()]);
            lacking ^= lowest(copies & lacking);
            stock.copies[cell.index()] = copies;
        }
        stock.words.clear();
        // Whether something fits is too hard to predict for a branch.
        let fitting = |sets: &[u64]| {
            sets.iter().rev().fold(0, |fitting, set| fitting << 1 | u64::from(set & lacking == 0))
        };
        let mut found = [0; FAN * FAN];
        for (run, sections) in self.sections.chunks(64).enumerate() {
            for section in places(fitting(sections)).map(|place| 64 * run + place) {
                let mut kept = 0;
                for group in places(fitting(&self.groups[section])) {
                    for &entry in &self.entries[section * FAN + group] {
                        found[kept % found.len()] = entry;
                        kept += usize::from(entry & lacking == 0);
                    }
                }
                stock.words.extend_from_slice(&found[..kept]);
            }
        }
    }
}

/// What all sets of each run have in common.
fn shared(sets: &[u64]) -> Vec<u64> {
    sets.chunks(FAN).map(|run| run.iter().fold(!0, |shared, set| shared & set)).collect()
}

/// `sets` in whole runs, the last filled up with sets that no board has.
fn runs(mut sets: Vec<u64>) -> Vec<[u64; FAN]> {
    sets.resize(sets.len().next_multiple_of(FAN), !0);
    sets.as_chunks().0.to_vec()
}

/// Counts how many words have a first, a second … copy of each letter.
struct Census {
    /// For each letter, its copies in the current prefix.
    held: Vec<usize>,
    uses: Vec<Vec<usize>>,
}

impl Census {
    /// Returns the number of words that begin with `prefix`.
    fn count(&mut self, vocabulary: &Vocabulary<'_>, prefix: Cursor<'_>, length: usize) -> usize {
        let mut words = usize::from(is_word(vocabulary, prefix, length));
        for (letter, child) in prefix.children() {
            let (letter, copy) = (letter.index(), self.held[letter.index()]);
            if self.uses[letter].len() == copy {
                self.uses[letter].push(0);
            }
            self.held[letter] += 1;
            let below = self.count(vocabulary, child, length + 1);
            self.held[letter] -= 1;
            self.uses[letter][copy] += below;
            words += below;
        }
        words
    }
}

fn gather(
    vocabulary: &Vocabulary<'_>,
    copies: &[u64],
    prefix: Cursor<'_>,
    entry: u64,
    length: usize,
    words: &mut Vec<u64>,
) {
    if is_word(vocabulary, prefix, length) {
        words.push(entry);
    }
    for (letter, child) in prefix.children() {
        let bit = lowest(copies[letter.index()] & !entry);
        if bit != 0 {
            gather(vocabulary, copies, child, entry | bit, length + 1, words);
        }
    }
}

#[inline]
fn is_word(vocabulary: &Vocabulary<'_>, prefix: Cursor<'_>, length: usize) -> bool {
    length >= vocabulary.min_length && prefix.word().is_some_and(|word| vocabulary.allows(word))
}
