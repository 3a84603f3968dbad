//! Whole boards: matrices of 0 and 1, and drawings.

use search_core::notation::{tokens, whole_number};

use super::{CLOSERS, Candidate, CandidateWarning, OPENERS, bracketed, is_digit, lines};
use crate::{ParseError, ParseErrorKind, Square};

/// The marks that may stand for a queen. The first of them that a board has does so, and the others
/// are then empty squares, as is the `x` of an attacked square.
const QUEENS: [&str; 6] = ["Qq♛♕👑", "1", "Xx", "*", "@", "Oo"];
const EMPTY: &str = "0.-_#·•□■▢⬜⬛";
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// More rows than the text of any board has.
const MAX_ROWS: usize = 20_000;

/// A line or a pair of brackets, and for each of its squares a place in [`QUEENS`] or [`NO_QUEEN`].
struct Row<'a> {
    text: &'a str,
    marks: Vec<u8>,
}

const NO_QUEEN: u8 = u8::MAX;
const ONE: u8 = 1;

/// `None` if the text is no board at all.
pub(super) fn read(text: &str) -> Option<Result<Candidate, ParseError>> {
    let by_brackets = bracketed(text).and_then(|records| board(text, records));
    by_brackets.or_else(|| board(text, lines(text)))
}

fn board<'a>(
    text: &str,
    records: impl Iterator<Item = &'a str>,
) -> Option<Result<Candidate, ParseError>> {
    let (mut rows, mut has_numbers, mut has_text_below) = (Vec::new(), false, false);
    for record in records {
        let uncommented = record.split('#').next().unwrap_or_default();
        match marks(record).or_else(|| marks(uncommented)) {
            Some(marks) if marks.is_empty() => {}
            Some(_) if rows.len() == MAX_ROWS => return None,
            Some(marks) => {
                rows.push(Row { text: record, marks });
                has_text_below = false;
            }
            None if is_frame(record) => {}
            None => {
                let is_number = |word: &str| whole_number::<usize>(word).is_some();
                has_numbers |= record.split(is_separator).filter(|w| !w.is_empty()).all(is_number);
                has_text_below = true;
            }
        }
    }
    let queen = rows.iter().flat_map(|row| row.marks.iter().copied()).min()?;
    let is_numeric = rows.iter().all(|row| row.text.contains(is_digit)) && queen >= ONE;
    if let [only] = &rows[..] {
        // All rows on one line.
        let size = only.marks.len().isqrt();
        if size * size != only.marks.len() || (is_numeric && size < 4) {
            return None;
        }
        let row = |marks: &[u8]| Row { text: only.text, marks: marks.to_vec() };
        rows = only.marks.chunks(size).map(row).collect();
    }
    if queen == NO_QUEEN && !is_numeric && rows.len() < 3 {
        return None;
    }
    let size = rows.iter().find(|row| row.marks.contains(&queen))?.marks.len();
    // Lines of numbers beside a drawing label its columns. Beside anything less, they are the data.
    let is_slight = is_numeric || size < 4;
    if (has_numbers && is_slight) || (is_numeric && size < 3) || (size == 1 && queen > 0) {
        return None;
    }
    if rows.len() > size {
        // Such lines were rules, then, and not empty rows.
        rows.retain(|row| !row.text.chars().all(|c| is_separator(c) || "-_#".contains(c)));
    }
    let odd = rows.iter().find(|row| row.marks.len() != size);
    if let Some(row) = odd.or(rows.last().filter(|_| rows.len() != size)) {
        let kind = ParseErrorKind::NotSquare { rows: rows.len(), squares: row.marks.len() };
        return Some(Err(ParseError::new(
            text,
            row.text.as_ptr().addr() - text.as_ptr().addr(),
            kind,
        )));
    }
    // Two queens in a row are as wrong as any more.
    let in_row = |(row, Row { marks, .. }): (usize, &Row<'_>)| -> Vec<_> {
        let columns = (0..size).filter(|&column| marks[column] == queen && queen != NO_QUEEN);
        columns.take(2).map(|column| Square::new(row, column)).collect()
    };
    let queens: Vec<_> = rows.iter().enumerate().flat_map(in_row).collect();
    let warnings = has_text_below.then_some(CandidateWarning::TextBelow).into_iter().collect();
    Some(Ok(Candidate::of_squares(size, &queens, warnings)))
}

/// The squares of a row, or `None` if this is something else.
fn marks(row: &str) -> Option<Vec<u8>> {
    // A drawn row may have its number on either side.
    let is_drawn = row.contains(|c: char| mark(c) == Some(0))
        && !row.split(is_separator).skip(1).any(|word| word == "0");
    let is_label = |c: char| is_digit(c) || matches!(c, ' ' | ':');
    let row = if is_drawn && row.contains(is_digit) { row.trim_matches(is_label) } else { row };

    // Where only the queens are written, the squares are the fields between bars or commas.
    if row.chars().all(|c| is_separator(c) || mark(c).is_some_and(|mark| mark != NO_QUEEN)) {
        let framed = row.trim().strip_prefix(BARS).and_then(|row| row.strip_suffix(BARS));
        let is_delimiter = |c: char| BARS.contains(&c) || matches!(c, ',' | ';' | '\t');
        let field = |field: &str| field.chars().find_map(mark).unwrap_or(NO_QUEEN);
        let fields: Vec<_> = framed.unwrap_or(row).split(is_delimiter).map(field).collect();
        if fields.len() > 2 && (framed.is_some() || fields.iter().any(|&mark| mark != NO_QUEEN)) {
            return Some(fields);
        }
    }

    let mut marks = Vec::new();
    let mut words = row.split(is_separator).filter(|word| !word.is_empty()).peekable();
    while let Some(word) = words.next() {
        let is_alone = marks.is_empty() && words.peek().is_none();
        let number = whole_number::<u8>(word).filter(|_| word.contains('.') && !is_alone);
        match (number, word) {
            (Some(0), _) | (_, "false" | "False" | "FALSE") => marks.push(NO_QUEEN),
            (Some(1), _) | (_, "true" | "True" | "TRUE") => marks.push(ONE),
            // Such a word is likelier a column, as in `10 11 1`, than some squares.
            _ if matches!(word.len(), 2 | 3) && !is_alone && word.chars().all(is_digit) => {
                return None;
            }
            _ => word.chars().try_for_each(|c| mark(c).map(|mark| marks.push(mark)))?,
        }
    }
    Some(marks)
}

fn mark(c: char) -> Option<u8> {
    let queen = QUEENS.iter().position(|marks| marks.contains(c));
    queen.map(|place| place as u8).or_else(|| EMPTY.contains(c).then_some(NO_QUEEN))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '"' | '\'' | '/' | '\u{fe0f}')
        || BARS.contains(&c)
        || OPENERS.contains(&c)
        || CLOSERS.contains(&c)
}

/// Whether a line is a rule, or the letters of the columns.
fn is_frame(line: &str) -> bool {
    let is_rule = |c: char| is_separator(c) || "+-=:".contains(c) || ('─'..='╿').contains(&c);
    let is_letter = |word: &str| word.len() == 1 && word.chars().all(char::is_alphabetic);
    line.chars().all(is_rule) || tokens(line).all(|token| is_letter(token.text))
}
