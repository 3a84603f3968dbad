//! The words of a board, and gathering them from the paths that a search finds.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use arrayvec::ArrayVec;
use dict::{Dictionary, MAX_WORD_LENGTH, WordId};
use foldhash::HashMap;

use crate::{Board, Cell, Rules};

/// Every word of a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Words {
    /// The sum of the words' scores.
    pub total: u64,
    /// The words, best first, and equals alphabetically.
    pub words: Vec<Word>,
}

impl Words {
    /// The entry for `word`, in whatever case it is written.
    pub fn get(&self, word: &str) -> Option<&Word> {
        let word = dict::fold(word);
        self.words.iter().find(|listed| listed.word == word)
    }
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
    /// Whether the dictionary knows it as [common](Dictionary::is_common).
    pub is_common: bool,
    /// Whether the dictionary marks it as [offensive](Dictionary::is_offensive). It scores as any
    /// other word does.
    pub is_offensive: bool,
}

impl Word {
    /// A word as another solver gives it, to [`check`](crate::check()). It has no marks.
    pub fn new(word: &str, score: u32, path: Vec<Cell>) -> Self {
        Self { word: dict::fold(word).into(), score, path, is_common: false, is_offensive: false }
    }
}

/// Keeps the best path of each word found so far. A path is a list of cell indices.
#[derive(Default)]
pub(crate) struct Harvest {
    /// Where each word is in `found`.
    places: HashMap<WordId, u32>,
    found: Vec<Found>,
}

struct Found {
    word: WordId,
    score: u32,
    path: ArrayVec<u8, MAX_WORD_LENGTH>,
}

impl Harvest {
    /// With room for the words that `board` is likely to have.
    pub(crate) fn for_board(board: &Board) -> Self {
        let mut harvest = Self::default();
        harvest.places.reserve(24 * board.tiles.len());
        harvest.found.reserve(24 * board.tiles.len());
        harvest
    }

    #[inline]
    pub(crate) fn add(&mut self, word: WordId, score: u32, path: &[u8]) {
        let found = || Found { word, score, path: path.try_into().unwrap_or_default() };
        match self.places.entry(word) {
            Entry::Vacant(place) => {
                place.insert(self.found.len() as u32);
                self.found.push(found());
            }
            Entry::Occupied(place) => {
                let best = &mut self.found[*place.get() as usize];
                if (Reverse(score), path) < (Reverse(best.score), &best.path) {
                    *best = found();
                }
            }
        }
    }

    /// Adds the words of `other`, and leaves it empty. The order of such merges makes no difference.
    pub(crate) fn merge(&mut self, other: &mut Self) {
        other.places.clear();
        other.found.drain(..).for_each(|found| self.add(found.word, found.score, &found.path));
    }

    /// The memory that it holds.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.found.capacity() * size_of::<Found>()
            + self.places.capacity() * size_of::<(WordId, u32)>()
    }

    pub(crate) fn total(&self) -> u64 {
        self.found.iter().map(|found| u64::from(found.score)).sum()
    }

    pub(crate) fn to_words(&self, board: &Board, rules: &Rules, dictionary: &Dictionary) -> Words {
        // Spelling a word from its tiles is quicker than from its number, but needs one face a tile.
        let cells: Vec<_> = board.cells().collect();
        let sole_face = |tile| {
            let mut faces = rules.faces(tile);
            faces.next().filter(|_| faces.next().is_none())
        };
        let faces: Vec<_> = board.tiles.iter().map(|tile| sole_face(tile.as_ref()?)).collect();
        let spell = |path: &[u8]| {
            let mut word = String::with_capacity(16);
            for &index in path {
                let face = faces[usize::from(index)]?;
                word.push(face.first);
                if !face.rest.is_empty() {
                    word.push_str(face.rest);
                }
            }
            Some(word)
        };

        let rank = |found: &Found| u64::from(!found.score) << 32 | found.word.index() as u64;
        let mut ranked: Vec<_> = self.found.iter().map(|found| (rank(found), found)).collect();
        ranked.sort_unstable_by_key(|&(rank, _)| rank);
        let words = ranked.into_iter().map(|(_, Found { word, score, path })| Word {
            word: spell(path).unwrap_or_else(|| dictionary.word(*word)),
            score: *score,
            path: path.iter().map(|&index| cells[usize::from(index)]).collect(),
            is_common: dictionary.is_common(*word),
            is_offensive: dictionary.is_offensive(*word),
        });
        Words { total: self.total(), words: words.collect() }
    }
}
