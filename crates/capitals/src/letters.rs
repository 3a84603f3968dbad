//! The letters from which words are made.

/// Up to 64 letters, in the order given, each of which a word may use once. Get them by parsing
/// (`"coatrqivnbyo"`, in any case, with or without separators) or from a [`Board`](crate::Board).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Letters(pub(crate) Vec<char>);

impl Letters {
    /// The most letters.
    pub const MAX: usize = 64;

    /// The letters, in lower case.
    pub fn as_slice(&self) -> &[char] {
        &self.0
    }
}
