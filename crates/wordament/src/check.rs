//! Checking an answer, with none of the solvers' code.

use std::collections::HashSet;

use dict::Dictionary;

use crate::board::Place;
use crate::{Board, Cell, Rules, Tile, Word, Words};

/// What is wrong with a list of words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A word is too short, not in the dictionary, or listed twice.
    #[error("`{0}` is too short, not in the dictionary, or listed twice")]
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
    for Word { word, score, path } in &words.words {
        let length = word.chars().count();
        if length < rules.min_length() || !dictionary.contains(word) || !listed.insert(word) {
            return Err(CheckError::Word(word.clone()));
        }
        let tiles = tiles_along(board, path).filter(|tiles| spells(rules, tiles, word));
        let tiles = tiles.ok_or_else(|| CheckError::Path(word.clone()))?;
        if *score != rules.score(length, tiles.iter().map(|tile| rules.value(tile)).sum()) {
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
            Place::First => place == 0 && path.len() > 1,
            Place::Last => follows && place > 0 && place + 1 == path.len(),
        })
    });
    tiles.collect()
}

fn spells(rules: &Rules, tiles: &[&Tile], word: &str) -> bool {
    let Some((first, rest)) = tiles.split_first() else { return word.is_empty() };
    rules
        .faces(first)
        .iter()
        .filter_map(|face| word.strip_prefix(face))
        .any(|word| spells(rules, rest, word))
}
