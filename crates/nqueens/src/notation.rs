//! A solution as text, and what can be wrong with that or with a parameter file.

use search_core::notation::{excerpt, tokens_below_title, whole_number};

use crate::{Error, Puzzle};

/// Why some text is no solution or no parameter file, and where.
pub type ParseError = search_core::notation::ParseError<ParseErrorKind>;

/// What can be wrong with the text of a solution or of a [parameter file](crate::csplib).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something is no whole number from 0.
    #[error("{0:?} is not a column, which is a whole number from 0")]
    NotAColumn(String),
    /// A line at the top has both words and numbers.
    #[error("this line may be a title or hold columns: if it is a title, begin it with #")]
    AmbiguousTitle,
    /// There is nothing between two commas.
    #[error("a column is missing before this one")]
    EmptyCell,
    /// There are more columns than the largest board has.
    #[error("there are more than {} columns", Puzzle::MAX_SIZE)]
    TooLarge,
    /// Something else stands where the syntax needs this.
    #[error("expected {expected}, but found {}", found.as_ref().map_or("the end".into(), |found| format!("{found:?}")))]
    Unexpected {
        /// What the syntax needs.
        expected: &'static str,
        /// What is there, unless the text has ended.
        found: Option<String>,
    },
    /// A parameter is given twice.
    #[error("`{0}` is given twice")]
    GivenTwice(&'static str),
    /// The size is not given.
    #[error("the size `n` is not given")]
    NoSize,
    /// No reader gives this: a size with no list is an empty board.
    #[error("none of `init`, `blocks` and `diags` is given")]
    NoList,
    /// A square is not on the board.
    #[error("[{row},{column}] is off the {size}×{size} board, whose lines count from {first} here")]
    OffBoard {
        /// The row, as written.
        row: usize,
        /// The column, as written.
        column: usize,
        /// The size of the board.
        size: usize,
        /// The number of the first row and column in this list.
        first: usize,
    },
    /// The kind of a diagonal is neither 0 nor 1.
    #[error("the kind of a diagonal is 0 or 1, not {0}")]
    DiagonalKind(usize),
    /// `numdiags` is not the number of diagonals, or more are asked for than there are.
    #[error("the file lists {listed} diagonals, not {wanted}")]
    DiagonalCount {
        /// How many there are.
        listed: usize,
        /// How many there should be.
        wanted: usize,
    },
    /// The file is well formed, but its board is not.
    #[error(transparent)]
    Puzzle(Error),
    /// A solution whose rows and columns count from 1 has a 0.
    #[error("there is no row or column 0 where they count from 1")]
    Zero,
    /// A matrix or a drawn board is not square.
    #[error("the board is not square: it has {rows} rows, and this one has {squares} squares")]
    NotSquare {
        /// The rows of the board.
        rows: usize,
        /// The squares of this row.
        squares: usize,
    },
}

/// Reads a solution: the column of each row, from 0, with white space, commas or semicolons between.
///
/// Brackets and quotes around them, `#` comments, a title, and a label such as `columns:` at the
/// start are passed over.
///
/// ```
/// assert_eq!(nqueens::parse_columns("columns: [1, 3, 0, 2]"), Ok(vec![1, 3, 0, 2]));
/// ```
///
/// # Errors
/// At the first thing that is no column.
pub fn parse_columns(text: &str) -> Result<Vec<usize>, ParseError> {
    let is_data = |word: &str| is_label(word) || whole_number::<usize>(unbracketed(word)).is_some();
    let tokens = tokens_below_title(text, is_data)
        .map_err(|offset| ParseError::new(text, offset, ParseErrorKind::AmbiguousTitle))?;
    let mut columns = Vec::new();
    for token in tokens {
        let digits = unbracketed(token.text);
        let has_hole = || !token.starts_line() && token.gap.matches([',', ';']).nth(1).is_some();
        let fault = match whole_number(digits) {
            Some(_) if token.gap.len() > 1 && !columns.is_empty() && has_hole() => {
                ParseErrorKind::EmptyCell
            }
            Some(column) if columns.len() < Puzzle::MAX_SIZE => {
                columns.push(column);
                continue;
            }
            Some(_) => ParseErrorKind::TooLarge,
            None if digits.is_empty() || (columns.is_empty() && is_label(digits)) => continue,
            None => ParseErrorKind::NotAColumn(excerpt(token.text)),
        };
        return Err(ParseError::new(text, token.offset, fault));
    }
    Ok(columns)
}

fn unbracketed(word: &str) -> &str {
    word.trim_matches(['[', ']', '(', ')', '"'])
}

fn is_label(text: &str) -> bool {
    let word = text.trim_end_matches(':');
    ["column", "columns", "queens"].iter().any(|label| word.eq_ignore_ascii_case(label))
}
