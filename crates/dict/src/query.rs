//! Anagrams and patterns.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};

use crate::graph::{Edges, Node};
use crate::{Dictionary, Letter, LetterFilter, MAX_WORD_LENGTH, Reject, fold, is_letter};

/// A question for [`Dictionary::search`]: the words of some letters, or those of a pattern.
///
/// Case does not matter, and spaces and commas are ignored. `?`, `.` and `_` are blanks, which
/// stand for any one letter. A query has at most 64 letters and blanks.
///
/// ```
/// use dict::{Dictionary, Query};
///
/// let dictionary: Dictionary = "ban banana band nab".parse()?;
/// assert_eq!(dictionary.search(&Query::anagram("ab?")?), ["ban", "nab"]);
/// assert_eq!(dictionary.search(&Query::from_letters("bandana")?.with_min_length(4)), ["banana", "band"]);
/// assert_eq!(dictionary.search(&Query::pattern("b*n?")?), ["banana", "band"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    /// `None` is a blank.
    letters: Vec<Option<char>>,
    /// For a pattern, bit `n` says that a `*` follows the first `n` letters.
    stars: Option<u128>,
    min_length: usize,
}

impl Query {
    /// The words that use all of `letters`.
    ///
    /// # Errors
    /// If there are no letters, too many, or other characters.
    pub fn anagram(letters: &str) -> Result<Self, Reject> {
        let query = Self::from_letters(letters)?;
        Ok(Self { min_length: query.letters.len(), ..query })
    }

    /// The words that use some or all of `letters`, none more often than it is given.
    ///
    /// # Errors
    /// As [`anagram`](Self::anagram).
    pub fn from_letters(letters: &str) -> Result<Self, Reject> {
        Self::read(letters, None)
    }

    /// The words that read as `pattern` does, where `*` is any run of letters, or none.
    ///
    /// # Errors
    /// As [`anagram`](Self::anagram).
    pub fn pattern(pattern: &str) -> Result<Self, Reject> {
        Self::read(pattern, Some(0))
    }

    /// Leaves out the words of fewer letters.
    #[must_use]
    pub fn with_min_length(self, letters: usize) -> Self {
        Self { min_length: self.min_length.max(letters), ..self }
    }

    fn read(text: &str, mut stars: Option<u128>) -> Result<Self, Reject> {
        let mut letters = Vec::with_capacity(16);
        for c in fold(text).chars().filter(|&c| !c.is_whitespace() && c != ',') {
            match (c, &mut stars) {
                ('*', Some(stars)) => *stars |= 1 << letters.len(),
                _ if letters.len() == MAX_WORD_LENGTH => return Err(Reject::TooLong),
                ('?' | '.' | '_', _) => letters.push(None),
                _ if is_letter(c) => letters.push(Some(c)),
                _ => return Err(Reject::NotALetter(c)),
            }
        }
        if letters.is_empty() && stars.unwrap_or(0) == 0 {
            return Err(Reject::Empty);
        }
        Ok(Self { letters, stars, min_length: 0 })
    }
}

impl Dictionary {
    /// The words that answer `query`, in order.
    pub fn search(&self, query: &Query) -> Vec<String> {
        let mut words = Vec::new();
        self.search_with(query, |word| words.push(word.to_owned()));
        words
    }

    /// Hands the words that answer `query` to `found`, in order, and allocates nothing for them.
    pub fn search_with(&self, query: &Query, mut found: impl FnMut(&str)) {
        let mut speller = Speller {
            dictionary: self,
            min_length: query.min_length,
            letters: [Letter(0); MAX_WORD_LENGTH],
            text: String::with_capacity(MAX_WORD_LENGTH),
            found: &mut found,
        };
        if let Some(stars) = query.stars {
            Pattern::new(self, &query.letters, stars).extend(&mut speller, self.root, 1, 0);
        } else {
            Rack::new(self, &query.letters).search(&mut speller, self.root);
        }
    }
}

/// Keeps the letters of a walk's prefix, and reports it where it is a word.
struct Speller<'a> {
    dictionary: &'a Dictionary,
    min_length: usize,
    letters: [Letter; MAX_WORD_LENGTH],
    text: String,
    found: &'a mut dyn FnMut(&str),
}

impl Speller<'_> {
    /// Reports the prefix whose last letter is at `place`.
    #[inline(always)]
    fn report(&mut self, node: Node, place: usize) {
        if node.ends_word() && place + 1 >= self.min_length {
            self.text.clear();
            for letter in &self.letters[..=place] {
                self.text.push(self.dictionary.alphabet()[letter.index()]);
            }
            (self.found)(&self.text);
        }
    }
}

/// Letters to spell with. A set of them is a mask of their places, of which the blanks have the
/// highest, so that a blank is spent only on a letter that has run out.
struct Rack {
    /// For each letter of the dictionary, the places that hold it.
    places: Vec<u64>,
    blanks: u64,
    held: LetterFilter,
}

/// A prefix, and what is left to extend it with.
#[derive(Clone, Copy)]
struct Prefix {
    edges: Edges,
    free: u64,
    held: LetterFilter,
}

impl Rack {
    fn new(dictionary: &Dictionary, letters: &[Option<char>]) -> Self {
        let blanks = letters.iter().filter(|c| c.is_none()).count();
        let blanks = !u64::MAX.unbounded_shr(blanks as u32);
        let (mut places, mut held) =
            (vec![0; dictionary.alphabet().len()], LetterFilter::default());
        for (place, letter) in letters.iter().filter_map(|&c| dictionary.letter(c?)).enumerate() {
            places[letter.index()] |= 1 << place;
            held = held.with(letter);
        }
        Self { places, blanks, held }
    }

    fn search(&self, speller: &mut Speller<'_>, root: Node) {
        // There are no vectors here: the dispatch is for POPCNT and BMI.
        dispatch!(Level::new(), _ => self.search_inlined(speller, root));
    }

    #[inline(always)]
    fn search_inlined(&self, speller: &mut Speller<'_>, root: Node) {
        let dictionary = speller.dictionary;
        let mut prefix = self.prefix(root, u64::MAX, self.held);
        let (mut shorter, mut length) = ([prefix; MAX_WORD_LENGTH], 0);
        loop {
            while let Some((letter, edge)) = prefix.edges.next(dictionary) {
                let own = self.places[letter.index()] & prefix.free;
                let fitting = own | self.blanks & prefix.free;
                if fitting == 0 {
                    continue;
                }
                let child = dictionary.nodes[edge];
                speller.letters[length] = letter;
                speller.report(child, length);
                let is_last = own & own.wrapping_sub(1) == 0;
                let held = select_unpredictable(is_last, prefix.held.without(letter), prefix.held);
                let longer = self.prefix(child, prefix.free ^ 1 << fitting.trailing_zeros(), held);
                if !longer.edges.is_empty() {
                    shorter[length] = std::mem::replace(&mut prefix, longer);
                    length += 1;
                }
            }
            let Some(below) = length.checked_sub(1) else { return };
            (prefix, length) = (shorter[below], below);
        }
    }

    #[inline(always)]
    fn prefix(&self, node: Node, free: u64, held: LetterFilter) -> Prefix {
        let open = if self.blanks & free == 0 { held } else { LetterFilter::ALL };
        Prefix { edges: Edges::new(node, open), free, held }
    }
}

/// A pattern as an automaton. Bit `n` of a set of states says that the prefix can be read as the
/// first `n` letters, so a prefix is visited once however many stars there are.
struct Pattern {
    /// For each letter, the states that it leads on from.
    advances: Vec<u128>,
    stars: u128,
    end: u128,
}

impl Pattern {
    fn new(dictionary: &Dictionary, letters: &[Option<char>], stars: u128) -> Self {
        let advance = |&c: &char| {
            let fitting = (0..letters.len()).filter(|&at| letters[at].is_none_or(|own| own == c));
            fitting.map(|at| 1_u128 << at).sum()
        };
        let advances = dictionary.alphabet().iter().map(advance).collect();
        Self { advances, stars, end: 1 << letters.len() }
    }

    fn extend(&self, speller: &mut Speller<'_>, node: Node, states: u128, length: usize) {
        let mut edges = Edges::new(node, LetterFilter::ALL);
        while let Some((letter, edge)) = edges.next(speller.dictionary) {
            let states = (states & self.advances[letter.index()]) << 1 | states & self.stars;
            if states != 0 {
                let child = speller.dictionary.nodes[edge];
                speller.letters[length] = letter;
                if states & self.end != 0 {
                    speller.report(child, length);
                }
                self.extend(speller, child, states, length + 1);
            }
        }
    }
}
