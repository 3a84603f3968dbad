//! What the readers of boards and positions share: tokens, and errors that name their place.

use std::fmt;

/// A fault in a text, and where it is. `K` is the reader's own list of faults.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError<K> {
    line: usize,
    column: usize,
    kind: K,
}

impl<K> ParseError<K> {
    /// The fault `kind` at byte `offset` of `text`.
    pub fn new(text: &str, offset: usize, kind: K) -> Self {
        let before = text[..text.floor_char_boundary(offset)].trim_start_matches(BOM);
        let last_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Self { line: line_ends + 1, column: last_line.chars().count() + 1, kind }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong.
    pub fn kind(&self) -> &K {
        &self.kind
    }
}

impl<K: fmt::Display> fmt::Display for ParseError<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 1 {
            write!(f, "line {}, ", self.line)?;
        }
        write!(f, "column {}: {}", self.column, self.kind)
    }
}

impl<K: fmt::Debug + fmt::Display> std::error::Error for ParseError<K> {}

/// A run of characters between separators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// The characters.
    pub text: &'a str,
    /// Where they start in the whole text, in bytes.
    pub offset: usize,
    /// The separators and comments between the token before and this one.
    pub gap: &'a str,
}

impl Token<'_> {
    /// Whether a line ends between the token before and this one.
    pub fn starts_line(&self) -> bool {
        self.gap.contains(['\n', '\r'])
    }
}

const BOM: char = '\u{feff}';

/// Splits `text` at white space, commas and semicolons, skipping a BOM and `#` comments.
///
/// ```
/// let tokens = search_core::notation::tokens("a, b # two\r\nc");
/// assert_eq!(tokens.map(|token| token.text).collect::<Vec<_>>(), ["a", "b", "c"]);
/// ```
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | BOM);
    let mut end = 0;
    std::iter::from_fn(move || {
        let mut rest = text[end..].trim_start_matches(is_separator);
        while rest.starts_with('#') {
            rest = rest[rest.find(['\n', '\r'])?..].trim_start_matches(is_separator);
        }
        let offset = text.len() - rest.len();
        let gap = &text[end..offset];
        end = offset + rest.find(|c| is_separator(c) || c == '#').unwrap_or(rest.len());
        (end > offset).then(|| Token { text: &text[offset..end], offset, gap })
    })
}

/// The [`tokens`] of `text` below its title, which is up to five lines that each begin with a word
/// and hold no token that `is_data`. The last line is never a title.
///
/// ```
/// use search_core::notation::tokens_below_title;
///
/// let is_number = |word: &str| word.parse::<u8>().is_ok();
/// assert_eq!(tokens_below_title("My numbers\n1 2", is_number).map(Iterator::count), Ok(2));
/// assert_eq!(tokens_below_title("Numbers: 1\n2", is_number).map(Iterator::count), Err(0));
/// ```
///
/// # Errors
/// The offset of a line that begins as a title does but holds data, and so may be either.
pub fn tokens_below_title(
    text: &str,
    is_data: impl Fn(&str) -> bool,
) -> Result<impl Iterator<Item = Token<'_>>, usize> {
    let (mut ahead, mut skipped) = (tokens(text).peekable(), 0);
    for _ in 0..5 {
        let is_opening = |token: &Token<'_>| is_word(token.text) && !is_data(token.text);
        let Some(first) = ahead.next_if(is_opening) else { break };
        let rest = std::iter::from_fn(|| ahead.next_if(|token| !token.starts_line()));
        let (length, has_data) =
            rest.fold((1, false), |(length, has), token| (length + 1, has || is_data(token.text)));
        // Two letters by themselves are likelier a slip of the hand.
        if ahead.peek().is_none() || (length == 1 && first.text.len() < 3) {
            break;
        } else if has_data {
            return Err(first.offset);
        }
        skipped += length;
    }
    Ok(tokens(text).skip(skipped))
}

fn is_word(text: &str) -> bool {
    let word = text.trim_matches(['"', ':']);
    word.len() > 1 && word.chars().all(char::is_alphabetic)
}

/// Reads a whole number, which a spreadsheet may have written as `"12"`, `12.0` or `1.2E+01`.
pub fn whole_number<T: TryFrom<i64>>(word: &str) -> Option<T> {
    let word = word.trim_matches('"');
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    let rounded = || word.contains(['.', '+']).then(|| word.parse().ok().filter(is_whole))?;
    word.parse().ok().or_else(|| rounded().map(|number| number as i64))?.try_into().ok()
}

/// As much of a word as an error message needs: 24 characters, none of them a control character.
pub fn excerpt(word: &str) -> String {
    let shown = word.chars().take(24).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(word.chars().nth(24).and(Some('…'))).collect()
}
