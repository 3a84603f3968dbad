//! Checking an answer, with none of the solvers' code.

use std::collections::HashSet;

use dict::Dictionary;

use crate::board::Place;
use crate::{Board, Cell, Rules, Tile, Word, Words};

/// What is wrong with a list of words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A word does not count under the rules, or is listed twice.
    #[error("`{0}` does not count, or is listed twice")]
    Word(String),
    /// A path breaks the rules, or does not spell its word.
    #[error("the path of `{0}` breaks the rules or spells something else")]
    Path(String),
    /// A word has the wrong score for its path.
    #[error("the score of `{0}` is wrong")]
    Score(String),
    /// The total is not the sum of the scores.
    #[error("the total is not the sum of the scores")]
    Total,
}

/// Checks that each of `words` can be played on `board` as given, and that the scores are right.
/// It does not look for words that are missing.
///
/// # Errors
/// The first fault found.
pub fn check(
    board: &Board,
    rules: &Rules,
    dictionary: &Dictionary,
    words: &Words,
) -> Result<(), CheckError> {
    let mut listed = HashSet::new();
    for Word { word, score, path, .. } in &words.words {
        let length = word.chars().count();
        let id = dictionary.find(word).filter(|&id| rules.admits(dictionary, id, length));
        let id =
            id.filter(|&id| listed.insert(id)).ok_or_else(|| CheckError::Word(word.clone()))?;
        let tiles = tiles_along(board, path).unwrap_or_default();
        let has_digram =
            spelling(rules, &tiles, word).ok_or_else(|| CheckError::Path(word.clone()))?;
        let value = tiles.iter().map(|tile| rules.value(tile)).sum();
        let bonus = if has_digram { rules.bonus(dictionary, id) } else { 0 };
        if *score != rules.score(length, value) + bonus {
            return Err(CheckError::Score(word.clone()));
        }
    }
    let sum: u64 = words.words.iter().map(|word| u64::from(word.score)).sum();
    if sum == words.total { Ok(()) } else { Err(CheckError::Total) }
}

fn tiles_along<'b>(board: &'b Board, path: &[Cell]) -> Option<Vec<&'b Tile>> {
    let tiles = path.iter().enumerate().map(|(place, &cell)| {
        let touches = |before: &Cell| {
            before.row.abs_diff(cell.row).max(before.column.abs_diff(cell.column)) == 1
        };
        let follows = path[..place].last().is_none_or(touches) && !path[..place].contains(&cell);
        board.tile(cell).filter(|tile| match tile.place() {
            Place::Anywhere => follows,
            Place::First => place == 0,
            Place::Last => follows && place > 0 && place + 1 == path.len(),
        })
    });
    tiles.collect()
}

/// `None` if `tiles` cannot spell `word`, and else whether they can with a face of two letters.
fn spelling(rules: &Rules, tiles: &[&Tile], word: &str) -> Option<bool> {
    let Some((first, others)) = tiles.split_first() else {
        return word.is_empty().then_some(false);
    };
    let ways = rules.faces(first).filter_map(|face| {
        let rest = word.strip_prefix(face.first)?.strip_prefix(face.rest)?;
        Some(spelling(rules, others, rest)? || face.is_digram())
    });
    ways.max()
}
