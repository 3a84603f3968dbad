//! Anagrams and patterns.

use crate::{
    Cursor, Dictionary, Letter, LetterFilter, MAX_WORD_LENGTH, Reject, WordId, fold, is_letter,
};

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
        self.search_with(query, |_, word| words.push(word.to_owned()));
        words
    }

    /// Hands the words that answer `query` to `found`, in order, and allocates nothing for them.
    pub fn search_with(&self, query: &Query, found: impl FnMut(WordId, &str)) {
        let mut speller = Speller {
            alphabet: self.alphabet(),
            min_length: query.min_length,
            prefix: String::with_capacity(MAX_WORD_LENGTH),
            found,
        };
        if let Some(stars) = query.stars {
            Pattern::new(self, &query.letters, stars).extend(&mut speller, self.cursor(), 1, 1);
        } else {
            let (mut rack, held) = Rack::new(self, &query.letters);
            rack.extend(&mut speller, self.cursor(), held, 1);
        }
    }
}

/// Keeps the prefix of a walk as text, and reports it where it is a word.
struct Speller<'d, F> {
    alphabet: &'d [char],
    min_length: usize,
    prefix: String,
    found: F,
}

impl<F: FnMut(WordId, &str)> Speller<'_, F> {
    #[inline]
    fn push(&mut self, letter: Letter) {
        self.prefix.push(self.alphabet[letter.index()]);
    }

    #[inline]
    fn report(&mut self, cursor: Cursor<'_>, length: usize) {
        if let Some(word) = cursor.word().filter(|_| length >= self.min_length) {
            (self.found)(word, &self.prefix);
        }
    }
}

/// The letters that are still to be had. A blank is spent only on a letter that is not.
struct Rack {
    counts: Vec<u8>,
    blanks: usize,
}

impl Rack {
    /// The rack, and the letters on it.
    fn new(dictionary: &Dictionary, letters: &[Option<char>]) -> (Self, LetterFilter) {
        let mut counts = vec![0; dictionary.alphabet().len()];
        let mut held = LetterFilter::default();
        for letter in letters.iter().filter_map(|&c| dictionary.letter(c?)) {
            counts[letter.index()] += 1;
            held = held.with(letter);
        }
        (Self { counts, blanks: letters.iter().filter(|c| c.is_none()).count() }, held)
    }

    /// Extends `cursor` to prefixes of `length` letters.
    fn extend(
        &mut self,
        speller: &mut Speller<'_, impl FnMut(WordId, &str)>,
        cursor: Cursor<'_>,
        held: LetterFilter,
        length: usize,
    ) {
        let (blanks, spelled) = (self.blanks, speller.prefix.len());
        for (letter, child) in cursor.children_in(if blanks > 0 { LetterFilter::ALL } else { held })
        {
            let count = self.counts[letter.index()];
            if count == 0 && blanks == 0 {
                continue;
            }
            speller.push(letter);
            speller.report(child, length);
            let held = std::hint::select_unpredictable(count == 1, held.without(letter), held);
            if blanks > 0 || child.next_letters().bits() & held.bits() != 0 {
                self.counts[letter.index()] = count.saturating_sub(1);
                self.blanks = blanks - usize::from(count == 0);
                self.extend(speller, child, held, length + 1);
                self.counts[letter.index()] = count;
            }
            speller.prefix.truncate(spelled);
        }
        self.blanks = blanks;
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

    fn extend(
        &self,
        speller: &mut Speller<'_, impl FnMut(WordId, &str)>,
        cursor: Cursor<'_>,
        states: u128,
        length: usize,
    ) {
        for (letter, child) in cursor.children() {
            let states = (states & self.advances[letter.index()]) << 1 | states & self.stars;
            if states != 0 {
                speller.push(letter);
                if states & self.end != 0 {
                    speller.report(child, length);
                }
                self.extend(speller, child, states, length + 1);
                speller.prefix.pop();
            }
        }
    }
}
