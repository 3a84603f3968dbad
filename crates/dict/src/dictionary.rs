//! A set of words: looking them up, and numbering them.

use std::fmt;

use fearless_simd::{Level, dispatch};

use crate::alphabet::Alphabet;
use crate::graph::{Label, Node};
use crate::{Cursor, Letter, Words, fold};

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
    pub(crate) words: u32,
    /// One for each word, or none at all. Zero is "not known".
    pub(crate) rarities: Vec<u8>,
    /// A bit for each word, up to the last that is offensive.
    pub(crate) offensive: Vec<u64>,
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

impl Dictionary {
    /// The highest [rarity](Self::rarity) of a common word.
    pub const COMMON: u8 = 35;

    /// The embedded English list: a quarter of a million words from SCOWL, each with its
    /// [`rarity`](Self::rarity), and with the [offensive](Self::is_offensive) ones marked.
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
    pub fn contains(&self, word: &str) -> bool {
        // There are no vectors here: the dispatch is for POPCNT.
        dispatch!(Level::new(), _ => self.contains_inlined(word))
    }

    #[inline(always)]
    fn contains_inlined(&self, word: &str) -> bool {
        // Most words are ASCII, which needs no folding and none of the labels.
        let mut node = self.root;
        for byte in word.bytes() {
            let bit = self.alphabet.ascii_bit(byte);
            if node.letters() & bit == 0 {
                return (bit == 0 || !word.is_ascii()) && self.find(word).is_some();
            }
            node = self.nodes[node.edge(bit)];
        }
        node.ends_word()
    }

    /// The number of `word`, in whatever case it is written.
    #[inline]
    pub fn find(&self, word: &str) -> Option<WordId> {
        self.cursor().follow(&fold(word))?.word()
    }

    /// The word whose [number](WordId::index) is `index`, if there are that many.
    #[inline]
    pub fn word_id(&self, index: usize) -> Option<WordId> {
        (index < self.word_count()).then_some(WordId(index as u32))
    }

    /// Spells out the word with the number `id`.
    ///
    /// # Panics
    /// If `id` comes from a larger dictionary, and is too high for this one.
    #[track_caller]
    pub fn word(&self, id: WordId) -> String {
        assert!(id.0 < self.words, "the word is from another dictionary");
        let (mut word, mut node, mut to_pass) = (String::with_capacity(16), self.root, id.0);
        while let Some(below) = to_pass.checked_sub(node.ends_word().into()) {
            let mut edge = node.first as usize;
            while !self.labels[edge].is_last && self.labels[edge + 1].words_before <= below {
                edge += 1;
            }
            word.push(self.char_on(edge));
            (node, to_pass) = (self.nodes[edge], below - self.labels[edge].words_before);
        }
        word
    }

    /// Every word, in order, so that the nth has the number n.
    pub fn words(&self) -> Words<'_> {
        Words::new(self)
    }

    /// How rare a word is, if the dictionary knows. The embedded one uses SCOWL's sizes: up to 35
    /// is an everyday word, and 80 is known mainly to players of word games.
    #[inline]
    pub fn rarity(&self, id: WordId) -> Option<u8> {
        self.rarities.get(id.index()).copied().filter(|&rarity| rarity > 0)
    }

    /// Whether a word is known to be an everyday one, of a rarity up to [`COMMON`](Self::COMMON).
    /// An [offensive](Self::is_offensive) word never is.
    #[inline]
    pub fn is_common(&self, id: WordId) -> bool {
        self.rarity(id).is_some_and(|rarity| rarity <= Self::COMMON) && !self.is_offensive(id)
    }

    /// Whether a word is marked as a slur or an obscenity. It is still a word: every search finds
    /// it, and it is for the caller not to show or suggest it.
    #[inline]
    pub fn is_offensive(&self, id: WordId) -> bool {
        self.offensive.get(id.index() / 64).is_some_and(|bits| bits >> (id.0 % 64) & 1 != 0)
    }

    /// The same words, with these marked as [offensive](Self::is_offensive) too. Any that the
    /// dictionary lacks are ignored.
    #[must_use]
    pub fn with_offensive(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        for word in words {
            if let Some(id) = self.find(word.as_ref()) {
                self.mark_offensive(id);
            }
        }
        self
    }

    pub(crate) fn mark_offensive(&mut self, id: WordId) {
        self.offensive.resize(self.offensive.len().max(id.index() / 64 + 1), 0);
        self.offensive[id.index() / 64] |= 1 << (id.0 % 64);
    }

    pub(crate) fn offensive_ids(&self) -> impl Iterator<Item = WordId> {
        (0..64 * self.offensive.len() as u32).map(WordId).filter(|&id| self.is_offensive(id))
    }

    /// Whether the dictionary knows the rarity of any word.
    pub fn has_rarities(&self) -> bool {
        !self.rarities.is_empty()
    }

    /// The same words, each as rare as `other` says. Those that it lacks have no rarity. Those
    /// that it marks as [offensive](Self::is_offensive) are marked too.
    #[must_use]
    pub fn with_rarities_of(self, other: &Self) -> Self {
        let rarity = |word: String| other.rarity(other.find(&word)?);
        let mut rarities: Vec<u8> = self.words().map(|word| rarity(word).unwrap_or(0)).collect();
        if rarities.iter().all(|&rarity| rarity == 0) {
            rarities = Vec::new();
        }
        Self { rarities, ..self }.with_offensive(other.offensive_ids().map(|id| other.word(id)))
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dictionary").field("words", &self.words).finish_non_exhaustive()
    }
}
