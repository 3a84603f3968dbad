//! The dictionary unfolded into a tree of tiles, with each word's score at its node.
//!
//! In the word graph many words share a node. Here a node is a word, so telling words apart costs
//! nothing, and on plain tiles a word's score does not depend on its path.

use dict::{Cursor, Dictionary, Letter};

use crate::board::Kind;
use crate::{Rules, Tile};

/// Only tiles with one of the first letters of the alphabet are in the trie.
pub(super) const LETTERS: usize = 28;
/// Only paths that fit on a board of this many cells are in the trie.
pub(super) const CELLS: usize = 16;

/// A node in one word: its children's letters, its score, and its first child.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node(u64);

impl Node {
    const SCORE_BITS: usize = 12;
    const INDEX_BITS: usize = 24;

    fn new(letters: u32, score: u32, first: usize) -> Option<Self> {
        let rest = (first as u64) << Self::SCORE_BITS | u64::from(score);
        (score >> Self::SCORE_BITS == 0 && first >> Self::INDEX_BITS == 0)
            .then_some(Self(rest << LETTERS | u64::from(letters)))
    }

    #[inline(always)]
    pub(super) fn letters(self) -> u32 {
        self.0 as u32 & ((1 << LETTERS) - 1)
    }

    /// Zero if the node is no word.
    #[inline(always)]
    pub(super) fn score(self) -> u32 {
        (self.0 >> LETTERS) as u32 & ((1 << Self::SCORE_BITS) - 1)
    }

    /// The child for a letter, given the mask of all letters before that one.
    #[inline(always)]
    pub(super) fn child(self, letters_before: u32) -> usize {
        (self.0 >> (LETTERS + Self::SCORE_BITS)) as usize
            + (self.0 as u32 & letters_before).count_ones() as usize
    }
}

#[derive(Debug)]
pub(crate) struct Trie {
    /// The root comes first.
    pub(super) nodes: Vec<Node>,
}

/// What the plain tile of one letter adds to a word.
struct Spelling {
    /// The letters after the tile's own: the `u` of a Boggle `q`. `None` if no word has them.
    rest: Option<Vec<Letter>>,
    value: u32,
}

struct Unfolding<'a> {
    rules: &'a Rules,
    spellings: Vec<Spelling>,
    nodes: Vec<Node>,
}

impl Trie {
    /// `None` if the dictionary or the scores are too large for a [`Node`].
    pub(crate) fn new(dictionary: &Dictionary, rules: &Rules) -> Option<Self> {
        let _span = tracing::debug_span!("trie").entered();
        let spellings = dictionary.alphabet().iter().take(LETTERS).map(|&letter| {
            let tile = Tile(Kind::Letter(letter));
            let rest =
                rules.faces(&tile)[0].chars().skip(1).map(|c| dictionary.letter(c)).collect();
            Spelling { rest, value: rules.value(&tile) }
        });
        let mut unfolding =
            Unfolding { rules, spellings: spellings.collect(), nodes: vec![Node::default()] };
        unfolding.fill(0, dictionary.cursor(), 0, 0, 0)?;
        Some(Self { nodes: unfolding.nodes })
    }
}

impl Unfolding<'_> {
    /// Writes the node at `index`, which is reached by `tiles` tiles, and all below it.
    fn fill(
        &mut self,
        index: usize,
        cursor: Cursor<'_>,
        tiles: usize,
        length: usize,
        value: u32,
    ) -> Option<()> {
        let mut letters = 0;
        if tiles < CELLS {
            for (letter, child) in cursor.children() {
                letters |= self.finish_tile(letter, child).map_or(0, |_| 1 << letter.index());
            }
        }
        let is_word = cursor.word().is_some() && length >= self.rules.min_length();
        let mut next = self.nodes.len();
        self.nodes[index] =
            Node::new(letters, if is_word { self.rules.score(length, value) } else { 0 }, next)?;
        self.nodes.resize(next + letters.count_ones() as usize, Node::default());

        for (letter, child) in cursor.children().filter(|_| letters != 0) {
            if let Some((child, added, worth)) = self.finish_tile(letter, child) {
                self.fill(next, child, tiles + 1, length + added, value + worth)?;
                next += 1;
            }
        }
        Some(())
    }

    /// Spells the rest of the tile of `letter`. Returns the cursor, the tile's length and its value.
    #[inline]
    fn finish_tile<'d>(
        &self,
        letter: Letter,
        cursor: Cursor<'d>,
    ) -> Option<(Cursor<'d>, usize, u32)> {
        let Spelling { rest, value } = self.spellings.get(letter.index())?;
        let rest = rest.as_ref()?;
        Some((rest.iter().copied().try_fold(cursor, Cursor::step)?, 1 + rest.len(), *value))
    }
}
