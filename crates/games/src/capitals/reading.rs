//! Files of a position.

use std::path::Path;

use anyhow::{Context, Result};
use capitals::{Board, Record};
use host::Files;

/// What a file of a position holds.
#[derive(Debug)]
pub enum Position {
    /// A board, in its notation or drawn.
    Board(Board),
    /// A game in RON, which also says who is to move.
    Game(Record),
}

/// Reads a board or a game, told apart by their content.
pub fn read_position(files: &dyn Files, path: &Path) -> Result<Position> {
    let text = files.read_ron_text(path)?;
    let has_field = ["board", "version"].iter().any(|field| text.contains(field));
    if has_field && text.contains('"') && text.contains('(') {
        host::parse_ron(path, &text).map(Position::Game)
    } else {
        text.parse().map(Position::Board).with_context(|| host::name(path))
    }
}
