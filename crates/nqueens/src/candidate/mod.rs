//! A proposed solution, in whichever form another program or a person wrote it.

mod grid;
mod squares;
mod table;

use std::fmt;

use bitvec::vec::BitVec;
use search_core::notation::tokens;

use crate::{CheckError, ParseError, ParseErrorKind, Puzzle, Square, check, parse_columns};

/// Queens that are said to be a solution, read from text.
///
/// | Form | Example |
/// |---|---|
/// | The column of each row, as for [`parse_columns`] | `1 3 0 2` |
/// | A matrix of 0 and 1, a row in each line or pair of brackets | `[[0,1,0,0], [0,0,0,1], …]` |
/// | A drawn board | `. Q . .` and three more lines |
/// | Pairs of row and column, in any order, perhaps below a header | `(0,1) (1,3) (2,0) (3,2)` |
/// | Squares as in chess | `a2 b4 c1 d3` |
///
/// ```
/// use nqueens::{Candidate, Puzzle};
///
/// let candidate = Candidate::parse(".Q..\n...Q\nQ...\n..Q.")?;
/// assert_eq!(candidate.columns(), Some(&[1, 3, 0, 2][..]));
/// assert_eq!(candidate.check(&Puzzle::new(candidate.size())?), Ok(()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    size: usize,
    /// Or why there is not one queen in each row.
    columns: Result<Vec<usize>, CheckError>,
    warnings: Vec<CandidateWarning>,
}

/// What was guessed or passed over in reading a [`Candidate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CandidateWarning {
    /// Pairs with no header were taken as row and column.
    PairOrder,
    /// Pairs were taken to count from 1, since they reach the size of the board and never 0.
    FromOne,
    /// Numbers that are laid out as a table, but are no matrix or pairs, were taken as columns.
    TableAsColumns,
    /// There is text below a board.
    TextBelow,
    /// The first row or column of a table was taken to number the others.
    Labels,
}

impl Candidate {
    /// Reads a text in which rows and columns count from 0.
    ///
    /// # Errors
    /// If it has none of the forms.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::read(text, 0)
    }

    /// Reads a text in which rows and columns count from 1.
    ///
    /// # Errors
    /// If it has none of the forms, or names a row or column 0.
    pub fn parse_from_one(text: &str) -> Result<Self, ParseError> {
        Self::read(text, 1)
    }

    /// The rows of a board, or the queens of a list.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The column of the queen in each row, from 0, if each row has one queen.
    pub fn columns(&self) -> Option<&[usize]> {
        self.columns.as_deref().ok()
    }

    /// What was guessed or passed over.
    pub fn warnings(&self) -> &[CandidateWarning] {
        &self.warnings
    }

    /// Checks that it solves `puzzle`.
    ///
    /// # Errors
    /// The first fault found.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), CheckError> {
        if self.size != puzzle.size() {
            return Err(CheckError::Count { queens: self.size, rows: puzzle.size() });
        }
        check(puzzle, self.columns.as_ref().map_err(|&fault| fault)?)
    }

    fn read(text: &str, first: usize) -> Result<Self, ParseError> {
        match table::unlabelled(text).map(|table| Self::read_bare(&table, first)) {
            Some(Ok(mut read)) => {
                read.warnings.insert(0, CandidateWarning::Labels);
                Ok(read)
            }
            _ => Self::read_bare(text, first),
        }
    }

    /// The columns of a solution all differ, and the numbers of its matrix or pairs do not. So no
    /// solution in one form is taken for another form.
    fn read_bare(text: &str, first: usize) -> Result<Self, ParseError> {
        let (columns, is_nested) = (parse_columns(text), text.matches(OPENERS).nth(1).is_some());
        let mut warnings = Vec::new();
        if is_nested || !columns.as_deref().is_ok_and(is_permutation) {
            if let Some(read) = grid::read(text).or_else(|| squares::read(text, first)) {
                return read;
            }
            let (mut starts, mut others) = (0, 0);
            tokens(text).skip_while(|token| !token.text.contains(is_digit)).skip(1).for_each(
                |token| *(if token.starts_line() { &mut starts } else { &mut others }) += 1,
            );
            warnings.extend((starts > 0 && others > 0).then_some(CandidateWarning::TableAsColumns));
        }
        let mut columns = columns?;
        for column in &mut columns {
            *column = column.checked_sub(first).ok_or_else(|| zero_in(text))?;
        }
        Ok(Self { size: columns.len(), columns: Ok(columns), warnings })
    }

    fn of_squares(size: usize, queens: &[Square], warnings: Vec<CandidateWarning>) -> Self {
        Self { size, columns: by_row(size, queens), warnings }
    }
}

impl fmt::Display for CandidateWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PairOrder => {
                "each pair was read as row and column; a first line `row,column` or `column,row` settles the order"
            }
            Self::FromOne => "the rows and columns were read as counting from 1",
            Self::TableAsColumns => {
                "these numbers are no matrix of 0 and 1 and no pairs, so they were read as one list of columns"
            }
            Self::Labels => "the numbers above or beside the table were taken for labels, and not read",
            Self::TextBelow => "the text below the board was not read",
        })
    }
}

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}

/// What each innermost pair of brackets holds, if there are several and no number between them.
fn bracketed(text: &str) -> Option<impl Iterator<Item = &str>> {
    let parts = text.split(CLOSERS).map(|part| match part.rsplit_once(OPENERS) {
        Some((outside, inside)) => (outside, Some(inside)),
        None => (part, None),
    });
    let is_bare = |(outside, _): (&str, _)| !tokens(outside).any(|t| t.text.contains(is_digit));
    let is_list = text.matches(OPENERS).nth(1).is_some() && parts.clone().skip(1).all(is_bare);
    is_list.then(|| parts.filter_map(|(_, inside)| inside))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether these could be the columns of a solution, from 0 or from 1.
fn is_permutation(columns: &[usize]) -> bool {
    let mut seen: BitVec = BitVec::repeat(false, columns.len() + 1);
    !columns.is_empty() && columns.iter().all(|&c| c < seen.len() && !seen.replace(c, true))
}

fn by_row(size: usize, queens: &[Square]) -> Result<Vec<usize>, CheckError> {
    let mut columns = vec![None; size];
    for &queen in queens {
        let slot = columns.get_mut(queen.row).ok_or(CheckError::OffBoard(queen))?;
        if let Some(other) = slot.replace(queen.column) {
            return Err(CheckError::Attack(Square::new(queen.row, other), queen));
        }
    }
    let column = |(row, column): (_, Option<_>)| column.ok_or(CheckError::EmptyRow(row));
    columns.into_iter().enumerate().map(column).collect()
}

/// The fault at the first 0 of a text that counts from 1.
fn zero_in(text: &str) -> ParseError {
    let is_zero = |word: &str| word.trim_matches(|c| !is_digit(c)).parse() == Ok(0.0);
    let offset = tokens(text).find(|token| is_zero(token.text)).map_or(0, |token| token.offset);
    ParseError::new(text, offset, ParseErrorKind::Zero)
}
