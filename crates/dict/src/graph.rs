//! The word graph in memory: its parts, and laying it out from stored edges.

use crate::alphabet::{Alphabet, NARROW};
use crate::{Dictionary, Error, Letter, LetterFilter, MAX_WORD_LENGTH};

#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    /// The bits of the letters that can follow, and [`Node::ENDS_WORD`].
    mask: u32,
    /// The first edge out.
    pub(crate) first: u32,
}

impl Node {
    const ENDS_WORD: u32 = 1 << 31;

    #[inline]
    pub(crate) fn ends_word(self) -> bool {
        self.mask & Self::ENDS_WORD != 0
    }

    #[inline]
    pub(crate) fn letters(self) -> u32 {
        self.mask & !Self::ENDS_WORD
    }

    /// The first edge out whose letter has the mask bit `bit`.
    #[inline]
    pub(crate) fn edge(self, bit: u32) -> usize {
        (self.first + (self.mask & (bit - 1)).count_ones()) as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub(crate) letter: Letter,
    pub(crate) is_last: bool,
    /// The words through the earlier edges of the same node.
    pub(crate) words_before: u32,
}

/// The edges out of a node that are still to come.
#[derive(Clone, Copy)]
pub(crate) struct Edges {
    node: Node,
    /// Their bits in the mask.
    pending: u32,
    /// How many of the letters that share a bit have come.
    wide_seen: u32,
}

impl Edges {
    #[inline]
    pub(crate) fn new(node: Node, filter: LetterFilter) -> Self {
        Self { node, pending: node.letters() & filter.0, wide_seen: 0 }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.pending == 0
    }

    /// The next edge, with its letter.
    #[inline(always)]
    pub(crate) fn next(&mut self, dictionary: &Dictionary) -> Option<(Letter, usize)> {
        let bit = self.pending & self.pending.wrapping_neg();
        if bit == 0 {
            return None;
        }
        let edge = self.node.edge(bit);
        if bit != 1 << NARROW {
            self.pending ^= bit;
            return Some((Letter(bit.trailing_zeros() as u16), edge));
        }
        let edge = edge + self.wide_seen as usize;
        let label = dictionary.labels[edge];
        self.wide_seen += 1;
        if label.is_last {
            self.pending = 0;
        }
        Some((label.letter, edge))
    }
}

/// An edge as it is built and stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub(crate) letter: Letter,
    pub(crate) ends_word: bool,
    /// Whether it is the last edge out of its node.
    pub(crate) is_last: bool,
    /// One more than the first edge out of the node that it leads to; 0 if there is none.
    pub(crate) target: u32,
}

/// What is known of a node once all its edges have been read.
#[derive(Clone, Copy, Default)]
struct Summary {
    mask: u32,
    words: u32,
    height: u8,
}

pub(crate) const MAX_WORDS: u32 = 100_000_000;

impl Dictionary {
    /// Lays out `edges`, whose last node is the root, and checks everything that a walk relies on.
    pub(crate) fn from_edges(
        alphabet: Alphabet,
        edges: impl ExactSizeIterator<Item = Edge>,
        rarities: Vec<u8>,
    ) -> Result<Self, Error> {
        let mut nodes = Vec::with_capacity(edges.len());
        let mut labels: Vec<Label> = Vec::with_capacity(edges.len());
        // Indexed by `Edge::target`. Only the first edge of a finished node has one.
        let mut summaries = vec![Summary::default(); edges.len() + 1];
        let (mut open, mut open_first, mut root) = (Summary::default(), 0, 0);

        for Edge { letter, ends_word, is_last, target } in edges {
            let below = summaries.get(target as usize).copied().unwrap_or_default();
            let in_order = labels[open_first..].last().is_none_or(|last| last.letter < letter);
            let leads_on = if target == 0 { ends_word } else { below.words > 0 };
            if !in_order || !leads_on || letter.index() >= alphabet.chars.len() {
                return Err(Error::Damaged("an edge is out of place"));
            }
            let mask = below.mask | if ends_word { Node::ENDS_WORD } else { 0 };
            nodes.push(Node { mask, first: target.saturating_sub(1) });
            labels.push(Label { letter, is_last, words_before: open.words });
            open.mask |= letter.bit();
            open.words += below.words + u32::from(ends_word);
            open.height = open.height.max(below.height + 1);
            if open.words > MAX_WORDS || usize::from(open.height) > MAX_WORD_LENGTH {
                return Err(Error::TooLarge);
            }
            if is_last {
                summaries[open_first + 1] = std::mem::take(&mut open);
                root = std::mem::replace(&mut open_first, labels.len());
            }
        }
        let Some(&Summary { mask, words, .. }) = summaries.get(root + 1) else {
            return Err(Error::Empty);
        };
        if open_first != labels.len() || !(rarities.is_empty() || rarities.len() == words as usize)
        {
            return Err(Error::Damaged("the counts do not agree"));
        }
        Ok(Self {
            alphabet,
            nodes,
            labels,
            root: Node { mask, first: root as u32 },
            words,
            rarities,
            offensive: Vec::new(),
        })
    }

    pub(crate) fn edges(&self) -> impl DoubleEndedIterator<Item = Edge> + ExactSizeIterator {
        self.nodes.iter().zip(&self.labels).map(|(node, label)| Edge {
            letter: label.letter,
            ends_word: node.ends_word(),
            is_last: label.is_last,
            target: if node.letters() == 0 { 0 } else { node.first + 1 },
        })
    }

    #[inline]
    pub(crate) fn char_on(&self, edge: usize) -> char {
        self.alphabet.chars[self.labels[edge].letter.index()]
    }
}
