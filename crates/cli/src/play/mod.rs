//! Playing in the terminal: the loop and the frame that all games share.
//!
//! A game is a [`Screen`], which touches no terminal itself and so can be tested with none.

pub(crate) mod capitals;
pub(crate) mod gomoku;
pub(crate) mod mahjong;
mod prompt;
#[cfg(test)]
mod testing;
mod thinking;
pub(crate) mod wordament;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Result, ensure};
use ratatui::Frame;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers,
    MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::crossterm::execute;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use prompt::{Prompt, Typed};
use thinking::Thinking;

/// The longest wait between two calls of [`Screen::tick`].
const TICK: Duration = Duration::from_millis(50);

/// A game as it is played in the terminal.
pub(crate) trait Screen {
    /// Draws everything. It may note where things went, for `click`.
    fn draw(&mut self, frame: &mut Frame<'_>);

    /// Takes a key that was pressed without Ctrl or Alt.
    fn key(&mut self, key: KeyCode);

    /// Takes a click of the left button.
    fn click(&mut self, _at: Position) {}

    /// Looks at clocks, and at work in the background.
    fn tick(&mut self) {}

    /// Whether the player has asked to leave.
    fn is_closed(&self) -> bool;
}

/// Shows `screen` until it closes or Ctrl-C is pressed, and then puts the terminal back.
pub(crate) fn run(screen: &mut impl Screen) -> Result<()> {
    ensure!(io::stdout().is_terminal(), "`play` needs a terminal");
    let _restore = Restore;
    let mut terminal = ratatui::try_init()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    while !screen.is_closed() {
        terminal.draw(|frame| screen.draw(frame))?;
        if event::poll(TICK)? {
            match event::read()? {
                Event::Key(key) if key.is_release() => {}
                Event::Key(KeyEvent { code, modifiers, .. }) => {
                    // AltGr, with which some keyboards type letters, arrives as both.
                    match modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) {
                        KeyModifiers::CONTROL if code == KeyCode::Char('c') => break,
                        KeyModifiers::CONTROL | KeyModifiers::ALT => {}
                        _ => screen.key(code),
                    }
                }
                Event::Mouse(MouseEvent {
                    kind: MouseEventKind::Down(MouseButton::Left),
                    column,
                    row,
                    ..
                }) => screen.click(Position::new(column, row)),
                _ => {}
            }
        }
        screen.tick();
    }
    Ok(())
}

/// Puts the terminal back however the game ends.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        drop(execute!(io::stdout(), DisableMouseCapture));
        ratatui::restore();
    }
}

/// What stands around every board: a title above; a message and the keys below.
struct Surround<'a> {
    title: Line<'a>,
    /// The latest news, or an open [`Prompt::line`]. It may take two lines.
    message: Line<'a>,
    /// Each key, and what it does.
    keys: &'a [(&'a str, &'a str)],
    /// The columns and rows that the board needs.
    needs: (u16, u16),
}

impl Surround<'_> {
    /// Draws it, and gives the room for the board. If that is too small, it says so instead.
    fn draw(self, frame: &mut Frame<'_>) -> Option<Rect> {
        let keys = key_lines(self.keys, frame.area().width.into());
        let heights = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(2),
            Constraint::Length(keys.len() as u16),
        ];
        let around = 3 + keys.len() as u16;
        let [title, board, message, help] = Layout::vertical(heights).areas(frame.area());
        let wrapped = |line| Paragraph::new(line).wrap(Wrap { trim: false });
        frame.render_widget(self.title.bold(), title);
        frame.render_widget(wrapped(self.message), message);
        frame.render_widget(Paragraph::new(keys), help);

        let (columns, rows) = self.needs;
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
