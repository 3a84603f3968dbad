//! A solution as text: the column of the queen in each row, from 0.

use search_core::notation::tokens;

use crate::Puzzle;

/// A fault in the text of a solution, and where it is.
pub type ParseError = search_core::notation::ParseError<Fault>;

/// What is wrong with the text of a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Something is no whole number from 0.
    #[error("{0:?} is not a column, which is a whole number from 0")]
    NotAColumn(String),
    /// There are more columns than the largest board has.
    #[error("there are more than {} columns", Puzzle::MAX_SIZE)]
    TooMany,
}

/// Reads columns with white space, commas or semicolons between them.
///
/// Brackets and quotes around them, `#` comments, and a label such as `columns:` at the start are
/// passed over.
///
/// ```
/// assert_eq!(nqueens::notation::parse_columns("columns: [1, 3, 0, 2]"), Ok(vec![1, 3, 0, 2]));
/// ```
///
/// # Errors
/// At the first thing that is no column.
pub fn parse_columns(text: &str) -> Result<Vec<usize>, ParseError> {
    let mut columns = Vec::new();
    for token in tokens(text) {
        let digits = token.text.trim_matches(['[', ']', '(', ')', '"']);
        let fault = match digits.parse() {
            Ok(column) if columns.len() < Puzzle::MAX_SIZE => {
                columns.push(column);
                continue;
            }
            Ok(_) => Fault::TooMany,
            Err(_) if digits.is_empty() || (columns.is_empty() && is_label(digits)) => continue,
            Err(_) => Fault::NotAColumn(excerpt(token.text)),
        };
        return Err(ParseError::new(text, token.offset, fault));
    }
    Ok(columns)
}

fn is_label(text: &str) -> bool {
    let word = text.trim_end_matches(':');
    ["column", "columns", "queens"].iter().any(|label| word.eq_ignore_ascii_case(label))
}

/// As much of some text as a message needs.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
