//! A line that the player types, such as a word or the name of a file.

use ratatui::crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::Line;

pub(super) struct Prompt {
    label: &'static str,
    text: String,
}

/// How a prompt ended.
pub(super) enum Typed {
    Entered(String),
    Cancelled,
}

impl Prompt {
    /// A prompt with `text` already typed.
    pub(super) fn new(label: &'static str, text: impl Into<String>) -> Self {
        Self { label, text: text.into() }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Takes a key. Enter and Escape end the line, and leave the prompt empty for another.
    pub(super) fn key(&mut self, key: KeyCode) -> Option<Typed> {
        match key {
            KeyCode::Char(c) if !c.is_control() => self.text.push(c),
            KeyCode::Backspace => drop(self.text.pop()),
            KeyCode::Enter => return Some(Typed::Entered(std::mem::take(&mut self.text))),
            KeyCode::Esc => {
                self.text.clear();
                return Some(Typed::Cancelled);
            }
            _ => {}
        }
        None
    }

    /// The label, the text and a cursor.
    pub(super) fn line(&self) -> Line<'_> {
        Line::from(vec![self.label.bold(), ": ".into(), self.text().into(), "_".slow_blink()])
    }
}
