//! `ludic mahjong play`.

use anyhow::Result;
use clap::Args;
use mahjong::Difficulty;
use serde::{Deserialize, Serialize};

use super::dealing;
use super::inputs::GameArgs;
use crate::command::{Context, Exit, OneOf};
use crate::mahjong::session::Session;

/// The start of a game.
#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Play {
    #[command(flatten)]
    #[serde(flatten)]
    game: GameArgs,
    /// How hard new deals are. All of them can be won
    #[arg(long, value_parser = OneOf(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// Allow only this many undos a game
    #[arg(long, value_name = "N")]
    undos: Option<u32>,
}

impl Play {
    /// The game before its first action, or the exit if there is no deal that can be won.
    pub fn start(&self, context: &Context<'_>) -> Result<Result<Session, Exit>> {
        let Self { game: given, difficulty, undos } = self;
        let generator = dealing::generator(context.announced_seed(), *difficulty);
        let mut game = if given.is_given() {
            given.read(context)?
        } else {
            let layout = given.layout.read(context)?;
            let outcome =
                generator.deal(&layout, 0, &context.limits(dealing::DEALING_TIME)).outcome;
            let Some(dealt) = outcome.as_ref().best() else {
                return Ok(Err(dealing::complain(&outcome, context)));
            };
            given.begin(dealt.deal.clone().with_names(), context)?
        };
        game.undos_left = undos.or(game.undos_left);
        let file = given.load.as_deref().map_or("mahjong.ron".into(), host::name);
        Ok(Ok(Session::new(game, generator, file)))
    }
}
