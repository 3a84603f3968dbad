//! The letters of a dictionary, and their numbers.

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LetterFilter(pub(crate) u32);

impl LetterFilter {
    /// The filter that passes every letter.
    pub const ALL: Self = Self(u32::MAX);

    /// The filter as a mask, for tables of your own. Each letter has one bit, and a filter is the
    /// union of its letters' bits. Which bit a letter has may change between releases.
    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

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
    /// For each ASCII letter in either case, its mask bit, if it has one to itself. Else zero.
    ascii_bits: [u32; 256],
}

impl Alphabet {
    pub(crate) const MAX_LETTERS: usize = 1 << 15;

    pub(crate) fn new(chars: Vec<char>) -> Self {
        let ascii = std::array::from_fn(|code| search(&chars, char::from(code as u8)));
        let ascii_bits = std::array::from_fn(|byte| {
            let letter = ascii.get(usize::from((byte as u8).to_ascii_lowercase())).copied();
            letter.flatten().filter(|letter: &Letter| letter.0 < NARROW).map_or(0, Letter::bit)
        });
        Self { chars, ascii, ascii_bits }
    }

    #[inline]
    pub(crate) fn ascii_bit(&self, byte: u8) -> u32 {
        self.ascii_bits[usize::from(byte)]
    }

    #[inline]
    pub(crate) fn letter(&self, c: char) -> Option<Letter> {
        self.ascii.get(c as usize).copied().unwrap_or_else(|| search(&self.chars, c))
    }
}

fn search(chars: &[char], c: char) -> Option<Letter> {
    chars.binary_search(&c).ok().map(|index| Letter(index as u16))
}
