//! `ludic capitals show`.

use std::fmt;

use anyhow::Result;
use capitals::{Board, Ending, Game, Player};
use clap::Args;
use serde::{Deserialize, Serialize};

use super::setup::Setup;
use crate::capitals::{picture, text};
use crate::command::{Context, Reply, SaveFile};
use crate::picture::Picture;

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Show {
    #[arg(required = true, help = super::BOARD_HELP)]
    board: Vec<String>,
    /// Write the game to this file
    #[arg(long, value_name = "FILE")]
    save: Option<SaveFile>,
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,
}

impl Show {
    pub(super) fn run(self, context: &Context<'_>) -> Result<Shown> {
        let record = self.setup.record(&self.board, Some(Player::One), context)?;
        let game = Game::resume(self.setup.lexicon.dictionary.load(context)?, record);
        if let Some(path) = &self.save {
            context.write(path, host::to_ron(game.record())?)?;
        }
        Ok(Shown::of(&game))
    }
}

/// The position of a game.
#[derive(Serialize)]
pub(in crate::capitals) struct Shown {
    pub(super) board: Board,
    pub(super) to_move: Option<Player>,
    winner: Option<Player>,
    /// Whose turn it is or would be.
    #[serde(skip)]
    turn: Player,
    #[serde(skip)]
    status: String,
}

impl Shown {
    pub(in crate::capitals) fn of(game: &Game<'_>) -> Self {
        let (to_move, winner) = match game.ending() {
            None => (Some(game.to_move()), None),
            Some(Ending::Won(winner)) => (None, Some(winner)),
            Some(Ending::Drawn) => (None, None),
        };
        let (board, turn) = (game.board().clone(), game.to_move());
        Self { board, to_move, winner, turn, status: text::status(game) }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}\n{}", text::board(&self.board), self.board, self.status)
    }
}

impl Reply for Shown {
    fn picture(&self) -> Option<Picture> {
        Some(picture::board(&self.board, self.turn, None))
    }
}
