//! What can be wrong with a move, with rules, or with a saved game.

use crate::{Cell, Player};

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// No cell was given.
    #[error("a move needs at least one tile")]
    NoTiles,
    /// The cell is blank or a player's.
    #[error("cell {0} shows no letter, so no word can use it")]
    NoLetter(Cell),
    /// The cell was given twice.
    #[error("cell {0} is used twice")]
    UsedTwice(Cell),
    /// The word has no use for one of the tiles.
    #[error("`{word}` does not use the {letter:?} at cell {cell}")]
    UnusedTile {
        /// The tile.
        cell: Cell,
        /// The letter that it shows.
        letter: char,
        /// The word.
        word: String,
    },
    /// A letter of the word has no tile.
    #[error("`{word}` lacks a tile for {letter:?}")]
    MissingTile {
        /// The letter.
        letter: char,
        /// The word.
        word: String,
    },
    /// The word is shorter than the rules allow.
    #[error("`{word}` is too short: a word has {min_length} letters or more")]
    TooShort {
        /// The word.
        word: String,
        /// The fewest letters in a word.
        min_length: usize,
    },
    /// The dictionary does not have the word.
    #[error("`{0}` is not in the dictionary")]
    NotAWord(String),
    /// The rules allow each word once.
    #[error("`{0}` has been played already")]
    Repeated(String),
    /// The letters shown are not one for each cell that gets a new one.
    #[error("the move needs {} fresh letters, not {found}, for the cells {}", cells.len(), list(cells))]
    FreshLetters {
        /// The cells that get a new letter, in order.
        cells: Vec<Cell>,
        /// How many letters were given.
        found: usize,
    },
    /// The cell shown as the new capital cannot be that.
    #[error("cell {0} is no tile of a player who gets a new capital after this move")]
    NewCapital(Cell),
}

fn list(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// What is wrong with a setting of the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No board could hold a word of that length, or it is zero.
    #[error("the shortest word must have 1 to 43 letters, not {0}")]
    MinLength(usize),
    /// The cap on moves is zero, or above 10,000.
    #[error("the cap on moves must be 1 to 10,000, not {0}")]
    MaxMoves(usize),
    /// A character with a weight is no letter.
    #[error("{0:?} is not a letter")]
    NotALetter(char),
    /// A letter has two weights.
    #[error("the letter {0:?} is given twice")]
    LetterTwice(char),
    /// No letter could ever be dealt.
    #[error("some letter must have a weight above 0")]
    NoLetters,
}

/// There is no move to find, because a player has already lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over: {} has no tiles", winner.opponent())]
#[non_exhaustive]
pub struct GameOver {
    /// The player who still has tiles.
    pub winner: Player,
}
