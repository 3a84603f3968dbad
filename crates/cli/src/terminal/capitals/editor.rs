//! Typing in a board, cell by cell.

use capitals::{Board, Cell, Player, Tile};
use games::capitals::session::View;
use ratatui::crossterm::event::KeyCode;

use super::hexes;

pub(super) const KEYS: &[(&str, &str)] = &[
    ("a-z", "letter"),
    ("1 2", "territory"),
    ("B R", "capital"),
    (".", "blank"),
    ("arrows", "move"),
    ("Del", "clear all"),
    ("Tab", "who moves"),
    ("Enter", "done"),
    ("Esc", "cancel"),
];

/// Each tile typed moves the cursor on, so that typing a board's notation enters that board.
pub(super) struct Editor {
    pub(super) board: Board,
    pub(super) to_move: Player,
    pub(super) cursor: Cell,
    pub(super) message: String,
}

impl Editor {
    pub(super) fn new(view: &View<'_>) -> Self {
        let message = "Type the board column by column, each from the top.".into();
        Self {
            board: view.board.clone(),
            to_move: view.to_move,
            cursor: super::first_cell(),
            message,
        }
    }

    /// Takes a key, and says what is wrong with it, if anything.
    pub(super) fn key(&mut self, key: KeyCode) -> Result<(), String> {
        match key {
            KeyCode::Char(' ') => {}
            KeyCode::Char(symbol) => {
                let tile = Tile::from_symbol(symbol);
                let tile = tile
                    .ok_or_else(|| format!("{symbol:?} is no tile: letters are in lower case."))?;
                self.board.set(self.cursor, tile);
                self.cursor = Cell::all().find(|&cell| cell > self.cursor).unwrap_or(self.cursor);
            }
            KeyCode::Backspace => {
                self.cursor =
                    Cell::all().filter(|&cell| cell < self.cursor).last().unwrap_or(self.cursor);
                self.board.set(self.cursor, Tile::Blank);
            }
            KeyCode::Delete => {
                self.board = Board::default();
                self.cursor = super::first_cell();
            }
            KeyCode::Tab => self.to_move = self.to_move.opponent(),
            _ => self.cursor = hexes::step(self.cursor, key),
        }
        Ok(())
    }
}
