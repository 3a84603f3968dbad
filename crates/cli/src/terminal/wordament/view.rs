//! Drawing a round: the board on the left, and the entries or the words missed on the right.

use games::wordament::session::{EntryKind, View};
use games::wordament::text::{Spot, spots};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, List, ListState, Paragraph};
use unicode_width::UnicodeWidthStr;
use wordament::Cell;

use super::Screen;
use crate::terminal::{Canvas, Surround};

/// The columns that the list beside the board needs.
const LIST: u16 = 30;

pub(super) fn draw(screen: &Screen, view: &View<'_>, canvas: &mut Canvas<'_, '_>) {
    let (score, left) = (view.score.as_str(), view.seconds_left);
    let small = Grid::new(view, false);
    let needs = (small.width() + LIST, small.height());
    let surround = if left > 0 {
        let clock = format!("{}:{:02}", left / 60, left % 60);
        let clock = if left <= 10 { clock.red() } else { clock.into() };
        let title = Line::from(vec![clock, "   ".into(), score.into()]);
        let keys = &[("Enter", "try the word"), ("Esc", "clear it, or end the round")];
        Surround { title, message: screen.prompt.line(), keys, needs }
    } else {
        let keys = &[("↑↓", "show a word"), ("Tab", "new board"), ("Esc", "leave")];
        Surround { title: score.into(), message: view.message.into(), keys, needs }
    };
    let Some(room) = canvas.surround(surround) else { return };

    let large = Grid::new(view, true);
    let fits = large.width() + LIST <= room.width && large.height() <= room.height;
    let grid = if fits { large } else { small };
    let widths = [Constraint::Length(grid.width()), Constraint::Fill(1)];
    let [board, list] = Layout::horizontal(widths).spacing(3).areas(room);
    let frame = &mut *canvas.frame;
    let (path, colour) = if left > 0 {
        draw_entries(view, frame, list);
        let latest = view.entries.last().filter(|_| screen.prompt.text().is_empty());
        latest.map(|entry| (&entry.path, colour(entry.kind))).unzip()
    } else {
        draw_missed(view, screen.chosen, frame, list);
        view.missed.get(screen.chosen).map(|word| (&word.path, Color::Cyan)).unzip()
    };
    let path: Vec<_> =
        path.into_iter().flatten().map(|&[row, column]| Cell::new(row, column)).collect();
    grid.draw(view, &path, colour.unwrap_or_default(), frame, board);
}

fn colour(kind: EntryKind) -> Color {
    match kind {
        EntryKind::New => Color::Green,
        EntryKind::Repeated => Color::Yellow,
        EntryKind::Invalid => Color::Red,
    }
}

/// Lists the entries, the latest first.
fn draw_entries(view: &View<'_>, frame: &mut Frame<'_>, room: Rect) {
    let entries = view.entries.iter().rev().take(room.height.into());
    let lines = entries.map(|entry| Line::from(entry.text.as_str()).fg(colour(entry.kind)));
    frame.render_widget(List::new(lines), room);
}

fn draw_missed(View { missed, .. }: &View<'_>, chosen: usize, frame: &mut Frame<'_>, room: Rect) {
    let lines = missed.iter().map(|word| {
        let note = if word.is_uncommon { " (uncommon)" } else { "" };
        format!("{:>4} {}{note}", word.score, word.word)
    });
    let title = if missed.is_empty() { "No word was missed" } else { "The best words missed" };
    let list = List::new(lines)
        .block(Block::new().title(title.bold()))
        .highlight_symbol(">")
        .highlight_style(Color::Cyan);
    frame.render_stateful_widget(list, room, &mut ListState::default().with_selected(Some(chosen)));
}

/// Where the tiles go. A gap of one character lies between them, for the arrows of a path.
struct Grid {
    tile: (u16, u16),
    tiles: (u16, u16),
}

impl Grid {
    fn new(view: &View<'_>, is_framed: bool) -> Self {
        let tiles = view.board.cells().filter_map(|cell| view.board.tile(cell));
        let widest = tiles.map(|tile| view.rules.label(tile).width()).max().unwrap_or(1) as u16;
        let size = view.board.size();
        Self {
            tile: if is_framed { (widest.max(3) + 4, 3) } else { (widest + 2, 1) },
            tiles: (size.columns() as u16, size.rows() as u16),
        }
    }

    fn width(&self) -> u16 {
        self.tiles.0 * (self.tile.0 + 1) - 1
    }

    fn height(&self) -> u16 {
        self.tiles.1 * (self.tile.1 + 1) - 1
    }

    fn draw(
        &self,
        view: &View<'_>,
        path: &[Cell],
        colour: Color,
        frame: &mut Frame<'_>,
        room: Rect,
    ) {
        // The start and the length of a row or a column of spots.
        let span = |spot: u16, tile: u16| match spot % 2 {
            0 => (spot / 2 * (tile + 1), tile),
            _ => (spot / 2 * (tile + 1) + tile, 1),
        };
        for (row, spots) in (0..).zip(spots(view.board, path)) {
            for (column, spot) in (0..).zip(spots) {
                let ((x, width), (y, height)) = (span(column, self.tile.0), span(row, self.tile.1));
                let area = Rect::new(room.x + x, room.y + y, width, height);
                match spot {
                    Spot::Gap(arrow) => {
                        let middle = area.centered_vertically(Constraint::Length(1));
                        frame.render_widget(Line::from(arrow.fg(colour)).centered(), middle);
                    }
                    Spot::Tile(cell) => {
                        let style = if path.contains(&cell) { colour.into() } else { Style::new() };
                        draw_tile(view, cell, style, frame, area);
                    }
                }
            }
        }
    }
}

fn draw_tile(view: &View<'_>, cell: Cell, style: Style, frame: &mut Frame<'_>, area: Rect) {
    let (Some(tile), rules) = (view.board.tile(cell), view.rules) else { return };
    let mut drawn = Paragraph::new(rules.label(tile).bold()).centered().style(style);
    if area.height > 1 {
        let value = if rules.uses_values() { rules.value(tile).to_string() } else { String::new() };
        let block = Block::bordered().border_type(BorderType::Rounded);
        drawn = drawn.block(block.title_bottom(Line::from(value).right_aligned()));
    }
    frame.render_widget(drawn, area);
}
