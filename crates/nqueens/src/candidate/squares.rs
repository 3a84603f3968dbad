//! Lists of squares: pairs of numbers, and the notation of chess.

use search_core::notation::{tokens, whole_number};

use super::{CLOSERS, Candidate, CandidateWarning, OPENERS, bracketed, is_digit, lines, zero_in};
use crate::{ParseError, Square};

/// `None` if the text is no such list.
pub(super) fn read(text: &str, first: usize) -> Option<Result<Candidate, ParseError>> {
    if let Some(queens) = chess_squares(text) {
        return Some(Ok(Candidate::of_squares(queens.len(), &queens, Vec::new())));
    }
    let is_data = |line: &&str| tokens(line).filter(|t| t.text.contains(is_digit)).nth(1).is_some();
    let is_column_first = lines(text).take_while(|line| !is_data(line)).filter_map(header).last();
    let pairs = match bracketed(text).and_then(|records| records.map(pair).collect()) {
        Some(pairs) => pairs,
        None => by_line(lines(text).skip_while(|line| !is_data(line)))?,
    };
    let size = pairs.len();
    if size < 2 && is_column_first.is_none() {
        return None;
    }
    let has = |number| pairs.as_flattened().contains(&number);
    if first == 1 && has(0) {
        return Some(Err(zero_in(text)));
    }
    let guesses_one = first == 0 && !has(0) && has(size);
    let first = first + usize::from(guesses_one);
    let square = |&[a, b]: &[usize; 2]| match is_column_first {
        Some(true) => Square::new(b - first, a - first),
        _ => Square::new(a - first, b - first),
    };
    let queens: Vec<_> = pairs.iter().map(square).collect();
    let warnings = [
        is_column_first.is_none().then_some(CandidateWarning::PairOrder),
        guesses_one.then_some(CandidateWarning::FromOne),
    ];
    Some(Ok(Candidate::of_squares(size, &queens, warnings.into_iter().flatten().collect())))
}

/// Each line is a pair, or several that are written as `0,1 1,3`.
fn by_line<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Vec<[usize; 2]>> {
    let mut pairs = Vec::new();
    for line in lines.filter(|line| tokens(line).next().is_some()) {
        if let Some(only) = pair(line) {
            pairs.push(only);
            continue;
        }
        let words = line.split('#').next()?.split(|c: char| c.is_whitespace() || c == ';');
        for word in words.filter(|word| !word.is_empty()) {
            pairs.push(pair(word)?);
        }
    }
    (!pairs.is_empty()).then_some(pairs)
}

fn pair(text: &str) -> Option<[usize; 2]> {
    let mut numbers = tokens(text).map(|token| whole_number(unbracketed(token.text)));
    let pair = [numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(pair)
}

/// Whether a line that names the two numbers of a pair has the column first.
fn header(line: &str) -> Option<bool> {
    let is_column = |word: &str| match &*word.to_ascii_lowercase() {
        "column" | "columns" | "col" | "c" | "x" => Some(true),
        "row" | "rows" | "r" | "y" => Some(false),
        _ => None,
    };
    let mut names = line.split(|c: char| !c.is_alphanumeric()).filter_map(is_column);
    let (one, other) = (names.next()?, names.next()?);
    (one != other).then_some(one)
}

/// Squares such as `b4` or `Qb4`, whose ranks count from 1 at the bottom.
fn chess_squares(text: &str) -> Option<Vec<Square>> {
    let file_and_rank = |word: &str| {
        let (letters, rank) = word.split_at(word.find(is_digit)?);
        let ([file] | [b'Q', file]) = letters.as_bytes() else { return None };
        let file = file.is_ascii_alphabetic().then(|| file.to_ascii_lowercase() - b'a')?;
        Some((usize::from(file), rank.parse::<usize>().ok().filter(|&rank| rank > 0)?))
    };
    let words = tokens(text).map(|token| unbracketed(token.text));
    let words = words.skip_while(|word| !word.contains(is_digit));
    let squares: Vec<_> = words.map(file_and_rank).collect::<Option<_>>()?;
    let square = |&(file, rank)| Some(Square::new(squares.len().checked_sub(rank)?, file));
    squares.iter().map(square).collect::<Option<Vec<_>>>().filter(|queens| !queens.is_empty())
}

fn unbracketed(word: &str) -> &str {
    word.trim_matches(|c| OPENERS.contains(&c) || CLOSERS.contains(&c) || matches!(c, '"' | '\''))
}
