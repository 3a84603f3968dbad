//! The word graph in memory.

use std::fmt;

use crate::alphabet::Alphabet;
use crate::{Cursor, Error, Letter, MAX_WORD_LENGTH, fold};

/// A set of words, held as a minimal graph in which words share both beginnings and endings.
///
/// It is never empty. Words are in the order of their code points, which for a–z is alphabetical.
#[derive(Clone)]
pub struct Dictionary {
    pub(crate) alphabet: Alphabet,
    /// For each edge, what a walk needs of the node that it leads to. The edges out of a node are
    /// adjacent, in the order of their letters, and come before every edge into it.
    pub(crate) nodes: Vec<Node>,
    /// For each edge, what only numbering and wide alphabets need.
    pub(crate) labels: Vec<Label>,
    pub(crate) root: Node,
    words: u32,
    /// One for each word, or none at all. Zero is "not known".
    pub(crate) rarities: Vec<u8>,
}

/// The number of a word in its dictionary, counted from 0 in alphabetical order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(pub(crate) u32);

impl WordId {
    /// The number, which is below [`Dictionary::word_count`].
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    /// The bits of the letters that can follow, and [`Node::ENDS_WORD`].
    pub(crate) mask: u32,
    /// The first edge out.
    pub(crate) first: u32,
}

impl Node {
    pub(crate) const ENDS_WORD: u32 = 1 << 31;
}

#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub(crate) letter: Letter,
    pub(crate) is_last: bool,
    /// The words through the earlier edges of the same node.
    pub(crate) words_before: u32,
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

const MAX_WORDS: u32 = 100_000_000;

impl Dictionary {
    /// The embedded English list: 254,614 words from SCOWL, each with its [`rarity`](Self::rarity).
    #[cfg(feature = "english")]
    #[allow(clippy::missing_panics_doc, reason = "the embedded file is checked by a test")]
    pub fn english() -> &'static Self {
        static ENGLISH: std::sync::LazyLock<Dictionary> = std::sync::LazyLock::new(|| {
            Dictionary::from_bytes(include_bytes!("../english/english.ludict"))
                .expect("the embedded dictionary is sound")
        });
        &ENGLISH
    }

    /// How many words there are.
    pub fn word_count(&self) -> usize {
        self.words as usize
    }

    /// The letters that the words use, in order.
    pub fn alphabet(&self) -> &[char] {
        &self.alphabet.chars
    }

    /// The letter for `c`, if any word uses it. `c` must already be [folded](fold).
    #[inline]
    pub fn letter(&self, c: char) -> Option<Letter> {
        self.alphabet.letter(c)
    }

    /// A cursor at the empty prefix.
    #[inline]
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(self)
    }

    /// Whether `word` is in the dictionary, in whatever case it is written.
    #[inline]
    pub fn contains(&self, word: &str) -> bool {
        self.find(word).is_some()
    }

    /// The number of `word`, in whatever case it is written.
    #[inline]
    pub fn find(&self, word: &str) -> Option<WordId> {
        self.cursor().follow(&fold(word))?.word()
    }

    /// Spells out the word with the number `id`.
    ///
    /// # Panics
    /// It may, if `id` comes from another dictionary.
    #[track_caller]
    pub fn word(&self, id: WordId) -> String {
        let (mut word, mut cursor) = (String::new(), self.cursor());
        while cursor.word() != Some(id) {
            let children = cursor.children().take_while(|(_, child)| child.first_word() <= id);
            let (letter, child) = children.last().expect("the word is from this dictionary");
            word.push(self.alphabet()[letter.index()]);
            cursor = child;
        }
        word
    }

    /// Every word, in order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = String> {
        (0..self.words).map(|id| self.word(WordId(id)))
    }

    /// How rare a word is, if the dictionary knows. The embedded one uses SCOWL's sizes: up to 35
    /// is an everyday word, and 80 is known mainly to players of word games.
    #[inline]
    pub fn rarity(&self, id: WordId) -> Option<u8> {
        self.rarities.get(id.index()).copied().filter(|&rarity| rarity > 0)
    }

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
        })
    }

    pub(crate) fn edges(&self) -> impl DoubleEndedIterator<Item = Edge> + ExactSizeIterator {
        self.nodes.iter().zip(&self.labels).map(|(node, label)| Edge {
            letter: label.letter,
            ends_word: node.mask & Node::ENDS_WORD != 0,
            is_last: label.is_last,
            target: if node.mask & !Node::ENDS_WORD == 0 { 0 } else { node.first + 1 },
        })
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dictionary").field("words", &self.words).finish_non_exhaustive()
    }
}
