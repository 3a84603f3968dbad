//! The keys of Capitals.

mod editor;
mod hexes;
#[cfg(test)]
mod tests;
mod view;

use capitals::Cell;
use games::capitals::session::{Action, Session};
use games::session::Session as _;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;

use self::editor::Editor;
use super::{Canvas, Intent};

pub(super) struct Screen {
    mode: Mode,
    cursor: Cell,
    /// Where the board was drawn.
    corner: Option<Position>,
}

enum Mode {
    Playing,
    Menu,
    Editing(Box<Editor>),
}

fn first_cell() -> Cell {
    Cell::new(0, 0).expect("the board has a corner")
}

impl Screen {
    pub(super) fn new(session: &Session, is_editing: bool) -> Self {
        let view = session.view();
        Self {
            mode: if is_editing { Mode::Editing(Editor::new(&view).into()) } else { Mode::Playing },
            cursor: view.board.capital(view.you).unwrap_or_else(first_cell),
            corner: None,
        }
    }

    fn playing_key(&mut self, session: &mut Session, key: KeyCode) {
        match key {
            KeyCode::Esc if session.view().chosen.is_empty() => self.mode = Mode::Menu,
            KeyCode::Esc => session.act(Action::Clear),
            KeyCode::Char(' ') => session.act(Action::Tap(self.cursor)),
            KeyCode::Char('?') => session.act(Action::Hint),
            KeyCode::Char(letter) => session.act(Action::Type(letter)),
            KeyCode::Tab => session.act(Action::NextPlacement),
            KeyCode::Backspace => session.act(Action::Erase),
            KeyCode::Enter => session.act(Action::Play),
            arrow => self.cursor = hexes::step(self.cursor, arrow),
        }
    }

    fn menu_key(&mut self, session: &mut Session, key: KeyCode) -> Option<Intent> {
        self.mode = Mode::Playing;
        match key.as_char()?.to_ascii_lowercase() {
            'u' => session.act(Action::Undo),
            'p' => session.act(Action::Pass),
            digit @ '0'..='5' => session.act(Action::Level(digit as u8 - b'0')),
            'w' => session.act(Action::SwapSides),
            'e' => self.mode = Mode::Editing(Editor::new(&session.view()).into()),
            's' => return Some(Intent::Save),
            'l' => return Some(Intent::Open),
            'n' => return Some(Intent::NewGame),
            'q' => return Some(Intent::Quit),
            _ => self.mode = Mode::Menu,
        }
        None
    }
}

impl super::Screen for Screen {
    type Session = Session;

    fn draw(&mut self, session: &Session, canvas: &mut Canvas<'_, '_>) {
        self.corner = self.render(&session.view(), canvas);
    }

    fn key(&mut self, session: &mut Session, key: KeyCode) -> Option<Intent> {
        match (&mut self.mode, key) {
            (Mode::Playing, _) => self.playing_key(session, key),
            (Mode::Menu, _) => return self.menu_key(session, key),
            (Mode::Editing(_), KeyCode::Esc) => self.mode = Mode::Playing,
            (Mode::Editing(editor), KeyCode::Enter) => {
                let before = session.revision();
                session.act(Action::SetUp(editor.board.clone().into(), editor.to_move));
                if session.revision() == before {
                    editor.message = session.view().message.into();
                } else {
                    self.mode = Mode::Playing;
                }
            }
            (Mode::Editing(editor), _) => {
                editor.message = editor.key(key).err().unwrap_or_default();
            }
        }
        None
    }

    fn click(&mut self, session: &mut Session, at: Position) {
        let Some(cell) = self.corner.and_then(|corner| hexes::cell_at(corner, at)) else { return };
        match &mut self.mode {
            Mode::Editing(editor) => editor.cursor = cell,
            Mode::Playing => {
                self.cursor = cell;
                session.act(Action::Tap(cell));
            }
            Mode::Menu => {}
        }
    }

    fn is_paused(&self) -> bool {
        !matches!(self.mode, Mode::Playing)
    }
}
