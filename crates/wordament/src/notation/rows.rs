//! Boards as people type them: rows of letters, or tiles with spaces between them.

use dict::{fold, is_letter};
use search_core::notation::{Token, excerpt, tokens};

use super::{BoardNote, Fault, ParseErrorKind, Spell, is_bare_run};
use crate::board::{Kind, Place, Special};
use crate::{Board, Size, Tile};

pub(super) type Reading = (Board, Vec<BoardNote>);

/// Whether two letters in a row of letters are one tile.
type Joins = fn(char, char) -> bool;

/// Room for a `/` after every tile, and for a title.
const MAX_TOKENS: usize = 3 * Board::MAX_CELLS;

pub(super) fn read(text: &str, spell: Spell<'_>) -> Result<Reading, Fault> {
    let tokens: Vec<Token<'_>> = tokens(text).take(MAX_TOKENS + 1).collect();
    match tokens.get(MAX_TOKENS) {
        Some(extra) => Err((extra.offset, ParseErrorKind::TooLarge)),
        None => read_below_title(&tokens, spell).map_or_else(|| read_sized(&tokens, spell), Ok),
    }
}

/// A title is letters, as a row is. So a first line is taken for one only if it has several words
/// or ends in a colon, stands above a square board, and has not the length of that board's rows.
fn read_below_title(tokens: &[Token<'_>], spell: Spell<'_>) -> Option<Reading> {
    let (title, rest) = tokens.split_at(1 + tokens.iter().skip(1).position(Token::starts_line)?);
    let letters = |token: &Token<'_>| token.text.chars().filter(|&c| is_letter(c)).count();
    let is_wordy = (title.len() > 1 || title[0].text.ends_with(':'))
        && title.iter().any(|token| letters(token) > 2)
        && !title.iter().any(|token| {
            token.text.contains('/') || token.text.parse::<char>().is_ok_and(is_letter)
        });
    let (board, mut notes) = is_wordy.then(|| read_sized(rest, spell))?.ok()?;
    let (side, lines) = (board.columns, rest.iter().filter(|token| token.starts_line()).count());
    let could_be_row = title.len() == side || title.iter().map(letters).sum::<usize>() == side;
    let is_square = board.size().rows() == side && side > 2 && (lines == 1 || lines == side);
    notes.push(BoardNote::Title);
    (is_square && !could_be_row).then_some((board, notes))
}

/// Reads a board whose size may stand before it, as `3 4`, `3x4` or, for a square, `4`.
fn read_sized(tokens: &[Token<'_>], spell: Spell<'_>) -> Result<Reading, Fault> {
    let is_number = |token: &&Token<'_>| token.text.starts_with(|c: char| c.is_ascii_digit());
    let (head, tiles) = tokens.split_at(tokens.iter().take(2).take_while(is_number).count());
    let size = match head {
        [rows, columns] => format!("{}x{}", rows.text, columns.text).parse::<Size>().ok(),
        [only] => only.text.parse().ok(),
        _ => None,
    };
    let Some(size) = size else { return read_tiles(tokens, None, spell) };
    let fits = |(board, _): &Reading| board.size() == size;
    let reading = read_tiles(tiles, Some(size), spell)?;
    fits(&reading)
        .then_some(reading)
        .ok_or((head[0].offset, ParseErrorKind::WrongSize(size.to_string())))
}

fn read_tiles(
    tokens: &[Token<'_>],
    size: Option<Size>,
    spell: Spell<'_>,
) -> Result<Reading, Fault> {
    let is_closed = tokens.last().is_some_and(|token| token.text.ends_with('/'));
    let start = || Rows { columns: size.map(Size::columns), ..Rows::default() };
    if size.is_some_and(|size| size.cells() == tokens.len()) || !is_compact(tokens) {
        let mut rows = start();
        rows.read_spelled(tokens, spell)?;
        let board = rows.finish(is_closed)?;
        // A colon with no value says that the runs are meant as tiles.
        let is_meant = size.is_some() || tokens.iter().any(|token| token.text.ends_with(':'));
        let runs = board.tiles.iter().flatten().filter(|tile| is_bare_run(tile)).count();
        let has_letter = board.tiles.iter().flatten().any(|tile| tile.letter().is_some());
        let may_be_rows = 2 * runs > board.tiles.len() || (runs > 0 && !has_letter);
        let note = (may_be_rows && !is_meant).then(|| BoardNote::RunsAreTiles(board.size()));
        return Ok((board, Vec::from_iter(note)));
    }

    let attempt = |joins: Joins, note: Option<BoardNote>| {
        let mut rows = start();
        rows.read_compact(tokens, joins, spell)?;
        Ok((rows.finish(is_closed)?, Vec::from_iter(note)))
    };
    // Among capitals, dice are written as they show: `Qu`, `Th`, `In`.
    let count = |wanted: &dyn Fn(&str) -> usize| -> usize {
        tokens.iter().map(|token| wanted(token.text)).sum()
    };
    let small = count(&|text| text.matches(char::is_lowercase).count());
    let has_dice = small > 0 && 2 * small < count(&|text| text.matches(char::is_uppercase).count());
    let as_dice = || attempt(|a, b| a.is_uppercase() && b.is_lowercase(), None);
    if has_dice
        && small == count(&|text| text.matches("Qu").count())
        && let Ok(reading) = as_dice()
    {
        return Ok(reading);
    }
    attempt(|_, _| false, None).or_else(|fault: Fault| {
        let is_qu = |a: char, b: char| a.eq_ignore_ascii_case(&'q') && b.eq_ignore_ascii_case(&'u');
        let dice = has_dice.then(as_dice).and_then(Result::ok);
        dice.or_else(|| attempt(is_qu, Some(BoardNote::QuIsOneTile)).ok()).ok_or(fault)
    })
}

/// Whether the tokens are rows of letters, rather than tiles.
fn is_compact(tokens: &[Token<'_>]) -> bool {
    if let [only] = tokens {
        return !only.text.contains([':', '-']);
    }
    let lengths = || {
        tokens.iter().filter(|token| token.text != "/").map(|token| {
            if token.text.parse::<char>().is_ok() { 1 } else { fold(token.text).chars().count() }
        })
    };
    let is_plain =
        tokens.iter().all(|token| !token.text.trim_end_matches('/').contains([':', '-', '/']));
    // Nobody means a board whose every tile has three letters, so those are rows, even if ragged.
    let Some(shortest @ 2..) = lengths().min() else { return false };
    let count = lengths().count();
    let one_a_row = tokens[1..].iter().all(|token| token.gap.contains([',', ';', '\n', '\r']));
    let no_rows = tokens[1..].iter().all(|token| token.gap.trim_matches([' ', '\t']).is_empty());
    is_plain && (shortest > 2 || one_a_row || (no_rows && count.isqrt().pow(2) != count))
}

/// The tiles read so far, and the rows into which they fall.
#[derive(Default)]
pub(super) struct Rows {
    tiles: Vec<Option<Tile>>,
    /// For each row after the first: its first tile, and its offset in the text.
    breaks: Vec<(usize, usize)>,
    /// The length of the rows, if it is known without any being marked.
    columns: Option<usize>,
}

impl Rows {
    fn read_compact(
        &mut self,
        tokens: &[Token<'_>],
        joins: Joins,
        spell: Spell<'_>,
    ) -> Result<(), Fault> {
        self.tiles.reserve(16);
        for token in tokens {
            let mut offset = token.offset;
            for row in token.text.split('/') {
                if let Some((at, c)) = row.char_indices().find(|&(_, c)| !is_letter(c) && c != '.')
                {
                    return Err((offset + at, ParseErrorKind::NotALetter(c)));
                }
                if !row.is_empty() {
                    self.start_row(offset);
                }
                self.read_row(row, offset, joins, spell)?;
                offset += row.len() + 1;
            }
        }
        Ok(())
    }

    /// Each letter is a tile, but for the pairs that `joins` picks. A ligature is one tile too.
    fn read_row(
        &mut self,
        mut row: &str,
        offset: usize,
        joins: Joins,
        spell: Spell<'_>,
    ) -> Result<(), Fault> {
        while !row.is_empty() {
            let long_tile = row.char_indices().find_map(|(at, c)| {
                let end = at + c.len_utf8();
                let joined = row[end..].chars().next().filter(|&next| joins(c, next));
                let is_ligature = || !c.is_ascii() && spell(&row[at..end]).chars().count() > 1;
                joined
                    .map(|next| at..end + next.len_utf8())
                    .or_else(|| is_ligature().then_some(at..end))
            });
            let long_tile = long_tile.unwrap_or(row.len()..row.len());
            for c in spell(&row[..long_tile.start]).chars() {
                self.push(offset, (c != '.').then_some(Tile::plain(c)))?;
            }
            if !long_tile.is_empty() {
                self.push(offset, read_tile(&row[long_tile.clone()], offset, spell)?)?;
            }
            row = &row[long_tile.end..];
        }
        Ok(())
    }

    fn read_spelled(&mut self, tokens: &[Token<'_>], spell: Spell<'_>) -> Result<(), Fault> {
        // A mark that stands between all tiles, as in a spreadsheet's rows, does not end rows.
        let inline = || tokens.iter().skip(1).filter(|token| !token.starts_line());
        let between_all =
            |mark: char| inline().all(|token| token.gap.contains(mark) || token.gap.contains(';'));
        let row_marks: &[char] = match (between_all(','), between_all(';')) {
            (_, true) => &['\n', '\r'],
            (true, false) => &[';', '\n', '\r'],
            (false, false) => &[',', ';', '\n', '\r'],
        };
        for token in tokens {
            if token.gap.contains(row_marks) || token.text == "/" {
                self.start_row(token.offset);
            }
            if token.text != "/" {
                self.push(token.offset, read_tile(token.text, token.offset, spell)?)?;
            }
        }
        Ok(())
    }

    pub(super) fn start_row(&mut self, offset: usize) {
        if self.tiles.len() > self.breaks.last().map_or(0, |&(first, _)| first) {
            self.breaks.push((self.tiles.len(), offset));
        }
    }

    pub(super) fn push(&mut self, offset: usize, tile: Option<Tile>) -> Result<(), Fault> {
        if self.tiles.len() == Board::MAX_CELLS {
            return Err((offset, ParseErrorKind::TooLarge));
        }
        self.tiles.push(tile);
        Ok(())
    }

    /// A last `/` closes a row, and so tells a single row from a square.
    pub(super) fn finish(self, is_closed: bool) -> Result<Board, Fault> {
        let Self { tiles, mut breaks, columns } = self;
        breaks.pop_if(|&mut (first, _)| first == tiles.len());
        if tiles.iter().all(Option::is_none) {
            return Err((0, ParseErrorKind::Empty));
        }
        let Some(&(columns, _)) = breaks.first() else {
            let side = tiles.len().isqrt();
            return if let Some(columns) =
                columns.filter(|&columns| tiles.len().is_multiple_of(columns))
            {
                Ok(Board { columns, tiles })
            } else if is_closed {
                Ok(Board { columns: tiles.len(), tiles })
            } else if side * side == tiles.len() {
                Ok(Board { columns: side, tiles })
            } else {
                Err((0, ParseErrorKind::NotSquare(tiles.len())))
            };
        };
        for (index, &(first, offset)) in breaks.iter().enumerate() {
            let found = breaks.get(index + 1).map_or(tiles.len(), |&(next, _)| next) - first;
            if found != columns {
                return Err((
                    offset,
                    ParseErrorKind::Ragged { row: index + 2, found, expected: columns },
                ));
            }
        }
        Ok(Board { columns, tiles })
    }
}

pub(super) fn read_tile(
    text: &str,
    offset: usize,
    spell: Spell<'_>,
) -> Result<Option<Tile>, Fault> {
    if text == "." {
        return Ok(None);
    }
    let (body, value) = match text.split_once(':') {
        Some((body, "")) => (body, None),
        Some((body, value)) => {
            let bad_value = |_| (offset + body.len() + 1, ParseErrorKind::BadValue(excerpt(value)));
            (body, Some(value.parse().map_err(bad_value)?))
        }
        None => (text, None),
    };
    if let Some((at, c)) = body.char_indices().find(|&(_, c)| !is_letter(c) && !"-/.".contains(c)) {
        return Err((offset + at, ParseErrorKind::NotALetter(c)));
    }
    let (letters, place) = match (body.strip_suffix('-'), body.strip_prefix('-')) {
        (Some(letters), _) => (letters, Place::First),
        (_, Some(letters)) => (letters, Place::Last),
        _ => (body, Place::Anywhere),
    };
    let faces: Vec<String> = letters.split('/').map(spell).collect();
    let is_face = |face: &String| {
        (1..=dict::MAX_WORD_LENGTH).contains(&face.chars().count()) && face.chars().all(is_letter)
    };
    if faces.len() > 2 || !faces.iter().all(is_face) {
        return Err((offset, ParseErrorKind::BadTile(excerpt(text))));
    }
    Ok(Some(Tile(match (faces[0].parse(), faces.len(), place, value) {
        (Ok(letter), 1, Place::Anywhere, None) => Kind::Letter(letter),
        _ => Kind::Special(Box::new(Special { faces, place, value })),
    })))
}
