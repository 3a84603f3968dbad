//! Capitals.

mod best;
mod matches;
mod picture;
mod subject;
mod words;

use std::path::Path;

use anyhow::{Context, Result};
use capitals::{Board, Record};

pub use self::best::{Best, Turn};
pub use self::matches::{Pairing, Played, play_match};
pub use self::picture::picture;
pub use self::words::Words;
use crate::files;

/// Stands for a letter that the game has yet to deal.
pub const FRESH: char = '?';

/// What a file of a position holds.
#[derive(Debug)]
pub enum Position {
    /// A board, in its notation or drawn.
    Board(Board),
    /// A game in RON, which also says who is to move.
    Game(Record),
}

/// Reads a board or a game, told apart by their content.
pub fn read_position(path: &Path) -> Result<Position> {
    let text = files::read_text(path)?;
    let has_field = ["board", "version"].iter().any(|field| text.contains(field));
    if has_field && text.contains('"') && text.contains('(') {
        files::parse_ron(path, &text).map(Position::Game)
    } else {
        text.parse().map(Position::Board).with_context(|| files::name(path))
    }
}

/// A share as a whole percentage, which is 0 or 100 only if it is exactly that.
pub fn percent(share: f64) -> String {
    let rounded = (share * 100.0).round();
    let rounded = if share > 0.0 && share < 1.0 { rounded.clamp(1.0, 99.0) } else { rounded };
    format!("{rounded} %")
}
