//! Letters: what counts as one, its one spelling, and its number in a dictionary.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Whether `c` can be part of a word: a letter of any script, or a mark that goes with one.
#[inline]
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || (!c.is_ascii() && is_combining_mark(c))
}

/// The spelling under which a dictionary knows `text`: composed (NFC) and in lower case.
///
/// Accents stay, and a letter stays one letter: `ẞ` becomes `ß`, `İ` becomes `i`, `ς` becomes `σ`.
///
/// ```
/// assert_eq!(dict::fold("Abgru\u{308}nde"), "abgründe");
/// ```
#[inline]
pub fn fold(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() {
        let lower = |c: char| if c == 'ς' { 'σ' } else { c.to_lowercase().next().unwrap_or(c) };
        Cow::Owned(text.nfc().map(lower).collect())
    } else if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        Cow::Owned(text.to_ascii_lowercase())
    } else {
        Cow::Borrowed(text)
    }
}

/// A letter of one dictionary's alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(pub(crate) u16);

/// The letters before this one have a bit each in a mask. All others share the next bit.
pub(crate) const NARROW: u16 = 30;

impl Letter {
    /// Its place in [`Dictionary::alphabet`](crate::Dictionary::alphabet).
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(crate) fn bit(self) -> u32 {
        1 << self.0.min(NARROW)
    }
}

/// A one-word set of letters, with which a [`Cursor`](crate::Cursor) skips children unseen.
///
/// It always passes the letters that were put in. It is exact for the first 30 letters of an
/// alphabet; any later letter lets all later ones pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LetterFilter(pub(crate) u32);

impl LetterFilter {
    /// The filter that passes every letter.
    pub const ALL: Self = Self(u32::MAX);

    /// This filter, passing `letter` too.
    #[inline]
    #[must_use]
    pub fn with(self, letter: Letter) -> Self {
        Self(self.0 | letter.bit())
    }

    /// This filter, no longer passing `letter` if it is one of the first 30.
    #[inline]
    #[must_use]
    pub fn without(self, letter: Letter) -> Self {
        Self(self.0 & (!letter.bit() | 1 << NARROW))
    }
}

impl FromIterator<Letter> for LetterFilter {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters.into_iter().fold(Self::default(), Self::with)
    }
}

/// The letters of a dictionary, in the order of their code points.
#[derive(Clone)]
pub(crate) struct Alphabet {
    pub(crate) chars: Vec<char>,
    ascii: [Option<Letter>; 128],
}

impl Alphabet {
    pub(crate) const MAX_LETTERS: usize = 1 << 15;

    pub(crate) fn new(chars: Vec<char>) -> Self {
        let ascii = std::array::from_fn(|code| search(&chars, char::from(code as u8)));
        Self { chars, ascii }
    }

    #[inline]
    pub(crate) fn letter(&self, c: char) -> Option<Letter> {
        self.ascii.get(c as usize).copied().unwrap_or_else(|| search(&self.chars, c))
    }
}

fn search(chars: &[char], c: char) -> Option<Letter> {
    chars.binary_search(&c).ok().map(|index| Letter(index as u16))
}
