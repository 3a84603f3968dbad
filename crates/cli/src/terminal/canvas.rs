//! The frame that all games share.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

/// Each key, and what it does.
pub(super) type Keys<'a> = &'a [(&'a str, &'a str)];

/// The terminal's frame, with what the game's own message and keys must give way to.
pub(super) struct Canvas<'c, 'f> {
    pub(super) frame: &'c mut Frame<'f>,
    pub(super) message: Option<Line<'c>>,
    pub(super) keys: Option<Keys<'c>>,
}

/// What stands around every board: a title above; a message and the keys below.
pub(super) struct Surround<'a> {
    pub(super) title: Line<'a>,
    /// The latest news. It may take two lines.
    pub(super) message: Line<'a>,
    pub(super) keys: Keys<'a>,
    /// The columns and rows that the board needs.
    pub(super) needs: (u16, u16),
}

impl Canvas<'_, '_> {
    /// Draws the surround, and gives the room for the board. If that is too small, it says so instead.
    pub(super) fn surround(&mut self, surround: Surround<'_>) -> Option<Rect> {
        let frame = &mut *self.frame;
        let keys = key_lines(self.keys.unwrap_or(surround.keys), frame.area().width.into());
        let heights = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(2),
            Constraint::Length(keys.len() as u16),
        ];
        let around = 3 + keys.len() as u16;
        let [title, board, message, help] = Layout::vertical(heights).areas(frame.area());
        let wrapped = |line| Paragraph::new(line).wrap(Wrap { trim: false });
        frame.render_widget(surround.title.bold(), title);
        frame.render_widget(wrapped(self.message.take().unwrap_or(surround.message)), message);
        frame.render_widget(Paragraph::new(keys), help);

        let (columns, rows) = surround.needs;
        let fits = board.width >= columns && board.height >= rows;
        if !fits {
            let rows = rows.saturating_add(around);
            let advice = format!("Make the window {columns} columns by {rows} rows, or larger.");
            frame.render_widget(wrapped(advice.into()), board);
        }
        fits.then_some(board)
    }
}

/// The help, in lines that break only between keys.
fn key_lines<'a>(keys: &[(&'a str, &'a str)], width: usize) -> Vec<Line<'a>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for &(key, action) in keys {
        let item = Line::from(vec![key.bold(), " ".into(), Span::from(action).dim()]);
        match lines.last_mut().filter(|line| line.width() + 2 + item.width() <= width) {
            Some(line) => line.spans.extend(["  ".into()].into_iter().chain(item)),
            None => lines.push(item),
        }
    }
    lines
}
