//! The keys of Wordament.

#[cfg(test)]
mod tests;
mod view;

use games::session::Session as _;
use games::wordament::session::{Action, Session};
use ratatui::crossterm::event::KeyCode;

use super::prompt::{Prompt, Typed};
use super::{Canvas, Intent};

pub(super) struct Screen {
    prompt: Prompt,
    /// The word missed whose path is shown.
    chosen: usize,
}

impl Screen {
    pub(super) fn new() -> Self {
        Self { prompt: Prompt::new("Word", ""), chosen: 0 }
    }
}

impl super::Screen for Screen {
    type Session = Session;

    fn draw(&mut self, session: &Session, canvas: &mut Canvas<'_, '_>) {
        view::draw(self, &session.view(), canvas);
    }

    fn key(&mut self, session: &mut Session, key: KeyCode) -> Option<Intent> {
        let view = session.view();
        if view.seconds_left > 0 {
            let was_empty = self.prompt.text().is_empty();
            match self.prompt.key(if key == KeyCode::Char(' ') { KeyCode::Enter } else { key }) {
                Some(Typed::Entered(word)) if !was_empty => session.act(Action::Enter(word)),
                Some(Typed::Cancelled) if was_empty => session.act(Action::GiveUp),
                _ => {}
            }
            return None;
        }
        // No letter does anything once the round is over, for the player may still be typing.
        match key {
            KeyCode::Up => self.chosen = self.chosen.saturating_sub(1),
            KeyCode::Down => self.chosen = view.missed.len().saturating_sub(1).min(self.chosen + 1),
            KeyCode::Tab => {
                *self = Self::new();
                return Some(Intent::NewGame);
            }
            KeyCode::Esc => return Some(Intent::Quit),
            _ => {}
        }
        None
    }
}
