//! Checking answers cell by cell, with none of the solvers' code.

use dict::Dictionary;

use crate::{Board, Cell, Letters, Move, Player, Tile};

/// What is wrong with a word or a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The word is not in the dictionary.
    #[error("`{0}` is not in the dictionary")]
    NotAWord(String),
    /// The letters or tiles do not make the word.
    #[error("the tiles do not spell `{0}`")]
    Spelling(String),
    /// The move does not do what it claims.
    #[error("the move `{0}` does not gain, raze or win as it says")]
    Effect(String),
}

/// Checks that `word` is a word, and can be made of `letters`.
///
/// # Errors
/// The first fault found.
pub fn check_word(
    letters: &Letters,
    dictionary: &Dictionary,
    word: &str,
) -> Result<(), CheckError> {
    let available = |c: char| letters.as_slice().iter().filter(|&&letter| letter == c).count();
    if !dictionary.contains(word) {
        Err(CheckError::NotAWord(word.into()))
    } else if word.chars().any(|c| word.matches(c).count() > available(c)) {
        Err(CheckError::Spelling(word.into()))
    } else {
        Ok(())
    }
}

/// Checks that `player` can play `mv` on `board`, and that it does what it says.
///
/// # Errors
/// The first fault found.
pub fn check(
    board: &Board,
    player: Player,
    dictionary: &Dictionary,
    mv: &Move,
) -> Result<(), CheckError> {
    check_word(&board.letters(), dictionary, mv.word())?;
    let cells = mv.cells();
    let repeats = (0..cells.len()).any(|place| cells[..place].contains(&cells[place]));
    if repeats
        || !cells.iter().map(|&cell| board.tile(cell)).eq(mv.word().chars().map(Tile::Letter))
    {
        return Err(CheckError::Spelling(mv.word().into()));
    }

    let owned_by = |owner| -> Vec<Cell> {
        let tiles = [Tile::Territory(owner), Tile::Capital(owner)];
        Cell::all().filter(|&cell| tiles.contains(&board.tile(cell))).collect()
    };
    let (own, enemy) = (owned_by(player), owned_by(player.opponent()));
    let mut gained = Vec::new();
    while let Some(&cell) = cells
        .iter()
        .find(|&&cell| !gained.contains(&cell) && (touches(cell, &own) || touches(cell, &gained)))
    {
        gained.push(cell);
    }
    let razed: Vec<Cell> = enemy.iter().copied().filter(|&cell| touches(cell, &gained)).collect();
    let takes_capital = razed.iter().any(|&cell| matches!(board.tile(cell), Tile::Capital(_)));
    if (mv.gained(), mv.razed(), mv.takes_capital(), mv.wins())
        == (gained.len(), razed.len(), takes_capital, razed == enemy)
    {
        Ok(())
    } else {
        Err(CheckError::Effect(mv.word().into()))
    }
}

fn touches(cell: Cell, others: &[Cell]) -> bool {
    // Heights are in half cells, the short columns being lower by one.
    let height = |cell: Cell| 2 * cell.row() + 1 - cell.column() % 2;
    others.iter().any(|&other| {
        matches!(
            (cell.column().abs_diff(other.column()), height(cell).abs_diff(height(other))),
            (0, 2) | (1, 1)
        )
    })
}
