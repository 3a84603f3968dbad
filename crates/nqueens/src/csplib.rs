//! The parameter files of problems 79 and 80 of [CSPLib](https://www.csplib.org).
//!
//! | Kind | Example | Meaning |
//! |---|---|---|
//! | Completion | `letting n = 8` `letting init = [[3,1], [4,3]]` | queens, by row and column from 0 |
//! | Blocked | `letting n = 8` `letting blocks = [[1,1], [1,2]]` | blocked squares, from 1 |
//! | Excluded diagonals | `n = 8` `numdiags = 1` `diags = [[7,0]]` | number and kind: 1 rises, 0 falls |
//!
//! A file with only `n` is an empty board. The word `letting` may be left out or be `int:`,
//! and `be` may stand for `=`. Case does not matter, nor does the choice among white space, commas
//! and semicolons. `$`, `%` and `#` begin a comment, `/* */` encloses one, and a first line with no
//! `=` and no bracket, such as `language ESSENCE' 1.0`, is a title.
//!
//! ```
//! let puzzle = nqueens::csplib::parse("letting n = 8\nletting init = [[3,1], [4,3]]")?;
//! assert_eq!((puzzle.size(), puzzle.queens().len()), (8, 2));
//! # Ok::<(), nqueens::ParseError>(())
//! ```

use search_core::notation::excerpt;

use crate::{Diagonal, Error, ParseError, ParseErrorKind, Puzzle, Square};

/// Reads a file of any of the three kinds.
///
/// # Errors
/// At the first fault.
pub fn parse(text: &str) -> Result<Puzzle, ParseError> {
    read(text, None)
}

/// Reads a file of excluded diagonals, and takes only the first `count`, as the published runs do.
///
/// # Errors
/// At the first fault, or if the file has fewer.
pub fn parse_first_diagonals(text: &str, count: usize) -> Result<Puzzle, ParseError> {
    read(text, Some(count))
}

fn read(text: &str, diagonals: Option<usize>) -> Result<Puzzle, ParseError> {
    let puzzle = Reader::new(text).parameters().and_then(|parameters| parameters.puzzle(diagonals));
    puzzle.map_err(|(offset, fault)| ParseError::new(text, offset, fault))
}

/// A value, after the offset at which it stands.
type At<T> = (usize, T);
type Pairs = Vec<At<[usize; 2]>>;

#[derive(Default)]
struct Parameters {
    n: Option<At<usize>>,
    numdiags: Option<At<usize>>,
    init: Option<At<Pairs>>,
    blocks: Option<At<Pairs>>,
    diags: Option<At<Pairs>>,
}

impl Parameters {
    fn puzzle(self, wanted: Option<usize>) -> Result<Puzzle, At<ParseErrorKind>> {
        let (size_at, size) = self.n.ok_or((0, ParseErrorKind::NoSize))?;
        let [(_, init), (_, blocks), (diags_at, diags)] =
            [self.init, self.blocks, self.diags].map(Option::unwrap_or_default);
        let listed = diags.len();
        let miscount = self.numdiags.filter(|&(_, count)| count != listed);
        let shortfall = wanted.filter(|&count| count > listed).map(|count| (diags_at, count));
        if let Some((at, wanted)) = miscount.or(shortfall) {
            return Err((at, ParseErrorKind::DiagonalCount { listed, wanted }));
        }

        let squares = |pairs: &Pairs, first: usize| -> Result<Vec<_>, _> {
            let square = |&(at, [row, column]): &At<[usize; 2]>| {
                let is_on_board = row.min(column) >= first && row.max(column) - first < size;
                let square = is_on_board.then(|| Square::new(row - first, column - first));
                square.ok_or((at, ParseErrorKind::OffBoard { row, column, size, first }))
            };
            pairs.iter().map(square).collect()
        };
        let diagonal = |&(at, [number, kind]): &At<[usize; 2]>| match kind {
            0 => Ok(Diagonal::Falling(number)),
            1 => Ok(Diagonal::Rising(number)),
            _ => Err((at, ParseErrorKind::DiagonalKind(kind))),
        };
        let diagonals: Vec<_> = diags.iter().map(diagonal).collect::<Result<_, _>>()?;
        let (blocked, queens) = (squares(&blocks, 1)?, squares(&init, 0)?);
        let puzzle = Puzzle::new(size)
            .and_then(|puzzle| puzzle.with_blocked(blocked))
            .and_then(|puzzle| puzzle.with_excluded(diagonals[..wanted.unwrap_or(listed)].to_vec()))
            .and_then(|puzzle| puzzle.with_queens(queens.clone()));
        puzzle.map_err(|error| {
            let culprit = match &error {
                Error::Attack(_, queen) | Error::Blocked(queen) => {
                    queens.iter().position(|other| other == queen).map(|place| init[place].0)
                }
                Error::NoDiagonal { diagonal, .. } => {
                    diagonals.iter().position(|other| other == diagonal).map(|place| diags[place].0)
                }
                _ => None,
            };
            (culprit.unwrap_or(size_at), ParseErrorKind::Puzzle(error))
        })
    }
}

struct Reader<'a> {
    text: &'a str,
    /// The next word, number or sign, which is empty at the end.
    token: &'a str,
    offset: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = Self { text, token: "", offset: 0 };
        reader.advance();
        let line = text[reader.offset..].split(['\n', '\r']).next().unwrap_or_default();
        let is_statement = ["letting", "n", "numdiags", "init", "blocks", "diags"]
            .iter()
            .any(|word| reader.token.eq_ignore_ascii_case(word));
        let is_hyphenated = line[reader.token.len()..].starts_with('-');
        if (!is_statement || is_hyphenated) && !line.contains(['=', '[']) {
            reader.token = line;
            reader.advance();
        }
        reader
    }

    fn advance(&mut self) {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
        let mut rest = self.text[self.offset + self.token.len()..].trim_start_matches(is_separator);
        while let Some(after) = after_comment(rest) {
            rest = after.trim_start_matches(is_separator);
        }
        let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let sign = rest.chars().next().map_or(0, char::len_utf8);
        (self.offset, self.token) = (self.text.len() - rest.len(), &rest[..word.max(sign)]);
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next = self.token.eq_ignore_ascii_case(word);
        if is_next {
            self.advance();
        }
        is_next
    }

    fn unexpected(&self, expected: &'static str) -> At<ParseErrorKind> {
        let found = (!self.token.is_empty()).then(|| excerpt(self.token));
        (self.offset, ParseErrorKind::Unexpected { expected, found })
    }

    fn expect(&mut self, sign: &str, expected: &'static str) -> Result<(), At<ParseErrorKind>> {
        if self.take(sign) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn parameters(mut self) -> Result<Parameters, At<ParseErrorKind>> {
        let mut all = Parameters::default();
        while !self.token.is_empty() {
            self.take("letting");
            if self.take("int") {
                self.expect(":", "`:`")?;
            }
            match self.token.to_ascii_lowercase().as_str() {
                "n" => self.assign("n", &mut all.n, Self::number),
                "numdiags" => self.assign("numdiags", &mut all.numdiags, Self::number),
                "init" => self.assign("init", &mut all.init, Self::pairs),
                "blocks" => self.assign("blocks", &mut all.blocks, Self::pairs),
                "diags" => self.assign("diags", &mut all.diags, Self::pairs),
                _ => Err(self.unexpected("`n`, `init`, `blocks`, `numdiags` or `diags`")),
            }?;
        }
        Ok(all)
    }

    fn assign<T>(
        &mut self,
        name: &'static str,
        slot: &mut Option<At<T>>,
        value: fn(&mut Self) -> Result<T, At<ParseErrorKind>>,
    ) -> Result<(), At<ParseErrorKind>> {
        if slot.is_some() {
            return Err((self.offset, ParseErrorKind::GivenTwice(name)));
        }
        self.advance();
        if !self.take("be") {
            self.expect("=", "`=`")?;
        }
        *slot = Some((self.offset, value(self)?));
        Ok(())
    }

    fn number(&mut self) -> Result<usize, At<ParseErrorKind>> {
        let number = self.token.parse().map_err(|_| self.unexpected("a whole number from 0"))?;
        self.advance();
        Ok(number)
    }

    fn pairs(&mut self) -> Result<Pairs, At<ParseErrorKind>> {
        self.expect("[", "`[`")?;
        let mut pairs = Vec::new();
        while !self.take("]") {
            let at = self.offset;
            self.expect("[", "`[` or `]`")?;
            pairs.push((at, [self.number()?, self.number()?]));
            self.expect("]", "`]` after two numbers")?;
        }
        Ok(pairs)
    }
}

/// What follows the comment with which `text` begins, if it does.
fn after_comment(text: &str) -> Option<&str> {
    if text.starts_with(['$', '%', '#']) {
        return Some(&text[text.find(['\n', '\r']).unwrap_or(text.len())..]);
    }
    Some(text.strip_prefix("/*")?.split_once("*/")?.1)
}
