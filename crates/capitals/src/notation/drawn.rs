//! Reading a board that is drawn as it looks: 13 lines that hold three and four cells in turn.

use search_core::notation::{Token, tokens};

use super::{ParseError, ParseErrorKind, put};
use crate::{Board, Cell};

const LINES: usize = 13;

/// The board drawn in `text`, or `None` if the text looks like no drawing.
///
/// Lines of anything else may stand before and after it. Of two boards side by side, before and
/// after a move, the left one is read.
pub(super) fn read(text: &str) -> Option<Result<Board, ParseError>> {
    let mut lines: Vec<Vec<(usize, char)>> = Vec::new();
    let mut words = tokens(text).peekable();
    // One line too many is enough to tell.
    while let Some(first) = words.next().filter(|_| lines.len() <= LINES) {
        let rest = std::iter::from_fn(|| words.next_if(|word| !word.starts_line()));
        let marks = std::iter::once(first).chain(rest).filter(|word| !is_label(word)).map(symbol);
        // Every word of the line is taken, whether or not it is a cell.
        let line: Vec<_> = marks.collect();
        match line.into_iter().collect::<Option<Vec<_>>>() {
            Some(line) if !line.is_empty() && !is_heading(&line) => lines.push(line),
            _ => {}
        }
    }
    (lines.len() > Cell::COLUMNS).then(|| board(text, &lines))
}

fn board(text: &str, lines: &[Vec<(usize, char)>]) -> Result<Board, ParseError> {
    let (mut board, boards) = (Board::default(), if lines[0].len() == 6 { 2 } else { 1 });
    for (number, line) in lines.iter().enumerate().take(LINES) {
        // The long columns, which are the odd ones, start half a cell higher.
        let columns = (1 - number % 2..Cell::COLUMNS).step_by(2);
        let cells: Vec<_> = columns.filter_map(|column| Cell::new(column, number / 2)).collect();
        if line.len() != boards * cells.len() {
            let (first, last) = (cells[0], cells[cells.len() - 1]);
            let (found, expected) = (line.len(), boards * cells.len());
            let kind = ParseErrorKind::DrawnLine { first, last, found, expected };
            return Err(ParseError::new(text, line[0].0, kind));
        }
        for (cell, &(offset, symbol)) in cells.into_iter().zip(line) {
            put(&mut board, cell, symbol).map_err(|kind| ParseError::new(text, offset, kind))?;
        }
    }
    if lines.len() != LINES {
        return Err(ParseError::new(
            text,
            lines[lines.len() - 1][0].0,
            ParseErrorKind::DrawnHeight,
        ));
    }
    Ok(board)
}

/// The number of a row, such as `3:`.
fn is_label(word: &Token<'_>) -> bool {
    word.text.strip_suffix(':').is_some_and(|number| number.parse::<u8>().is_ok())
}

/// The numbers of the columns.
fn is_heading(line: &[(usize, char)]) -> bool {
    line.iter().map(|&(_, symbol)| symbol).take(Cell::COLUMNS).eq('0'..='6')
}

/// A word of one character, which may be in brackets, and where it is.
fn symbol(word: Token<'_>) -> Option<(usize, char)> {
    let mut chars = word.text.trim_matches(['[', ']', '(', ')']).chars();
    chars.next().filter(|_| chars.next().is_none()).map(|symbol| (word.offset, symbol))
}
