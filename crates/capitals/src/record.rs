//! A game as plain data, to be saved and taken up again.

use crate::{Board, Move, Player, Rules};

/// A position with its rules, its seed and the turns that led to it. [`Game::resume`] takes it up.
/// With `serde` it is stored with a version, and only the board and the player are needed.
///
/// [`Game::resume`]: crate::Game::resume
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) board: Board,
    pub(crate) player: Player,
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    pub(crate) history: Vec<Turn>,
}

impl Record {
    /// A position with no history, the default rules and the seed 0.
    pub fn new(board: Board, to_move: Player) -> Self {
        Self { board, player: to_move, rules: Rules::new(), seed: 0, history: Vec::new() }
    }

    /// Sets the position, and keeps the history: for mending a board that was copied wrongly.
    #[must_use]
    pub fn with_position(self, board: Board, to_move: Player) -> Self {
        Self { board, player: to_move, ..self }
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    /// Sets the seed of what is still to be dealt.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.player
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

/// A turn that has been taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub(crate) board: Board,
    pub(crate) player: Player,
    pub(crate) played: Option<Move>,
}

impl Turn {
    /// The board before it.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose turn it was.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The move, or `None` for a pass.
    pub fn played(&self) -> Option<&Move> {
        self.played.as_ref()
    }
}
