//! Walking a dictionary letter by letter.

use std::fmt;

use crate::alphabet::NARROW;
use crate::graph::{Edges, Node};
use crate::{Dictionary, Letter, LetterFilter, WordId};

/// A prefix with which at least one word begins.
#[derive(Clone, Copy)]
pub struct Cursor<'d> {
    dictionary: &'d Dictionary,
    node: Node,
    /// The words that sort before the prefix. Different prefixes share nodes, but not this number.
    words_before: u32,
}

impl<'d> Cursor<'d> {
    #[inline]
    pub(crate) fn new(dictionary: &'d Dictionary) -> Self {
        Self { dictionary, node: dictionary.root, words_before: 0 }
    }

    /// The word that this prefix spells, if it is one.
    #[inline]
    pub fn word(self) -> Option<WordId> {
        self.node.ends_word().then_some(WordId(self.words_before))
    }

    /// Every word that begins with this prefix, itself included, in order. Counting them takes no
    /// longer than spelling one.
    pub fn completions(self) -> impl DoubleEndedIterator<Item = WordId> + ExactSizeIterator {
        let mut last = self;
        while let Some((_, child)) = last.children().last() {
            last = child;
        }
        let end = last.words_before + 1;
        (self.words_before..end).map(WordId)
    }

    /// A filter that passes the letters that can come next.
    #[inline]
    pub fn next_letters(self) -> LetterFilter {
        LetterFilter(self.node.letters())
    }

    /// The prefix with `letter` added, if any word begins so.
    #[inline]
    pub fn step(self, letter: Letter) -> Option<Self> {
        if self.node.letters() & letter.bit() == 0 {
            return None;
        }
        let mut edge = self.node.edge(letter.bit());
        if letter.0 >= NARROW {
            let labels = &self.dictionary.labels;
            while labels[edge].letter != letter {
                if labels[edge].is_last {
                    return None;
                }
                edge += 1;
            }
        }
        Some(self.cross(edge))
    }

    /// The prefix with `letters` added, if any word begins so. They must be [folded](crate::fold).
    #[inline]
    pub fn follow(self, letters: &str) -> Option<Self> {
        letters.chars().try_fold(self, |cursor, c| cursor.step(self.dictionary.letter(c)?))
    }

    /// Each letter that can come next, in order, with the longer prefix.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = (Letter, Self)> {
        self.children_in(LetterFilter::ALL)
    }

    /// Those of the [`children`](Self::children) that `filter` passes.
    #[inline]
    pub fn children_in(self, filter: LetterFilter) -> impl Iterator<Item = (Letter, Self)> {
        let mut edges = Edges::new(self.node, filter);
        std::iter::from_fn(move || {
            edges.next(self.dictionary).map(|(letter, edge)| (letter, self.cross(edge)))
        })
    }

    #[inline]
    fn cross(self, edge: usize) -> Self {
        let passed = u32::from(self.word().is_some()) + self.dictionary.labels[edge].words_before;
        Self { node: self.dictionary.nodes[edge], words_before: self.words_before + passed, ..self }
    }
}

impl fmt::Debug for Cursor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor").field("word", &self.word()).finish_non_exhaustive()
    }
}
