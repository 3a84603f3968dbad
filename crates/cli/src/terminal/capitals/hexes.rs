//! The board as coloured hexagons, and finding one's way on it.

use capitals::{Board, Cell, Player, Tile};
use games::capitals::FRESH;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

/// The columns and rows of a drawn board.
pub(super) const SIZE: (u16, u16) = (29, 15);

pub(super) fn colour(player: Player) -> Color {
    match player {
        Player::One => Color::Blue,
        Player::Two => Color::Red,
    }
}

/// The inside of a cell's hexagon, on a board drawn from `corner`.
fn inside(corner: Position, cell: Cell) -> Rect {
    let (column, row) = (cell.column() as u16, cell.row() as u16);
    Rect::new(corner.x + 4 * column + 1, corner.y + 2 * row + 2 - column % 2, 3, 2)
}

/// The cell under a click.
pub(super) fn cell_at(corner: Position, at: Position) -> Option<Cell> {
    Cell::all().find(|&cell| inside(corner, cell).contains(at))
}

/// Where an arrow key takes the cursor. It stays put at the edge, and for any other key.
pub(super) fn step(cursor: Cell, key: KeyCode) -> Cell {
    let (column, row) = (cursor.column(), cursor.row());
    let sideways = |column| Cell::new(column, row).or(Cell::new(column, row.saturating_sub(1)));
    let next = match key {
        KeyCode::Up => Cell::new(column, row.saturating_sub(1)),
        KeyCode::Down => Cell::new(column, row + 1),
        KeyCode::Left => sideways(column.saturating_sub(1)),
        KeyCode::Right => sideways(column + 1),
        _ => None,
    };
    next.unwrap_or(cursor)
}

/// Draws `board`, with the tiles `chosen` numbered in order and the cursor in brackets.
pub(super) fn draw(
    buffer: &mut Buffer,
    corner: Position,
    board: &Board,
    chosen: &[Cell],
    cursor: Option<Cell>,
) {
    let outline = Style::new().dark_gray();
    for cell in Cell::all() {
        let Rect { x, y, .. } = inside(corner, cell);
        if cell.row() == 0 {
            buffer.set_string(x, y - 1, "___", outline);
        }
        buffer.set_string(x - 1, y, "/   \\", outline);
        buffer.set_string(x - 1, y + 1, "\\___/", outline);

        let (tile, place) = (board.tile(cell), chosen.iter().position(|&other| other == cell));
        let style = match tile {
            Tile::Letter(_) if place.is_some() => Style::new().black().on_green().bold(),
            Tile::Blank | Tile::Letter(FRESH) => outline,
            Tile::Letter(_) => Style::new().bold(),
            Tile::Territory(owner) => Style::new().gray().bg(colour(owner)),
            Tile::Capital(owner) => Style::new().light_yellow().bg(colour(owner)).bold(),
        };
        let face = match tile {
            _ if cursor == Some(cell) => format!("[{tile}]"),
            Tile::Capital(_) => format!("*{tile}*"),
            _ => format!(" {tile} "),
        };
        // The cell is reset first, so that the outline's colour does not stay on its face.
        buffer.set_stringn(x, y, face, 3, Style::reset().patch(style));
        if let Some(place) = place {
            buffer.set_string(x, y + 1, format!("{:_^3}", place + 1), style);
        } else if let Some(fill) = style.bg {
            buffer.set_string(x, y + 1, "___", Style::new().black().bg(fill));
        }
    }
}
