//! Why a word or a dictionary is refused.

/// Why there is no dictionary.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is not one usable word.
    #[error("the dictionary is empty: it needs words of letters only, one a line")]
    Empty,
    /// There are more than 32,768 different letters, or more than 100 million words.
    #[error("the dictionary is too large: the limits are 32,768 letters and 100 million words")]
    TooLarge,
    /// Frequencies were asked for, but no word has a number beside it.
    #[error("the list has no frequencies: it needs a number beside each word")]
    NoFrequencies,
    /// The list begins as JSON does but is none, or is too large as JSON.
    #[error("the list cannot be read as JSON: {0}")]
    Json(String),
    /// The bytes do not begin as a compiled dictionary does.
    #[error("this is not a compiled dictionary")]
    NotCompiled,
    /// The compiled dictionary comes from a later release.
    #[error("the compiled dictionary has format version {0}, which needs a newer release")]
    Version(u32),
    /// The compiled dictionary is cut off or was changed.
    #[error("the compiled dictionary is damaged ({0}): compile it again")]
    Damaged(&'static str),
}

/// Why some text is not taken as a word, or as a [`Query`](crate::Query).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Reject {
    /// It has no letters.
    #[error("has no letters")]
    Empty,
    /// It holds an apostrophe, a hyphen, a digit or the like.
    #[error("holds {0:?}, which is not a letter")]
    NotALetter(char),
    /// It is longer than [`MAX_WORD_LENGTH`](crate::MAX_WORD_LENGTH).
    #[error("has more than {} letters", crate::MAX_WORD_LENGTH)]
    TooLong,
    /// It is two words, in a list whose other entries are single ones.
    #[error("is two words")]
    Phrase,
    /// It is the title of a list, or names its columns.
    #[error("looks like a heading")]
    Heading,
    /// It holds a capital, and [names](crate::ListOptions::with_names) are not wanted.
    #[error("holds a capital")]
    Capitalised,
}
