//! Playing a screen without a terminal, a disk or a clock.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Cell;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{Play, Screen};

impl<S: Screen> Play<'_, S> {
    /// What a terminal of 80 columns and 24 rows shows.
    pub(super) fn shown(&mut self) -> String {
        let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        terminal.draw(|frame| self.draw(frame)).unwrap();
        let rows = terminal.backend().buffer().content().chunks(80);
        let line =
            |row: &[Cell]| row.iter().map(Cell::symbol).collect::<String>().trim_end().to_owned();
        rows.map(line).collect::<Vec<_>>().join("\n")
    }

    /// Presses keys. Arrows stand for themselves, `\n` for Enter, `⎋` for Escape, `⌫` for Backspace,
    /// `⌦` for Delete, and `^s` for Ctrl-S.
    pub(super) fn press(&mut self, keys: &str) {
        let mut keys = keys.chars();
        while let Some(key) = keys.next() {
            self.key(match key {
                '^' => KeyEvent::new(KeyCode::Char(keys.next().unwrap()), KeyModifiers::CONTROL),
                '\n' => KeyCode::Enter.into(),
                '\t' => KeyCode::Tab.into(),
                '⎋' => KeyCode::Esc.into(),
                '⌫' => KeyCode::Backspace.into(),
                '⌦' => KeyCode::Delete.into(),
                '←' => KeyCode::Left.into(),
                '↑' => KeyCode::Up.into(),
                '→' => KeyCode::Right.into(),
                '↓' => KeyCode::Down.into(),
                other => KeyCode::Char(other).into(),
            });
        }
    }

    /// Waits for the session's searches, however long they take, and gives what is then shown.
    pub(super) fn settled(&mut self) -> String {
        use games::session::Session;

        while self.session.search().is_some() {
            self.tick(Duration::ZERO);
            std::thread::sleep(Duration::from_millis(1));
        }
        self.shown()
    }

    /// Presses keys, and asserts that the screen shows `text` once the searches are done.
    #[track_caller]
    pub(super) fn expect(&mut self, keys: &str, text: &str) {
        self.press(keys);
        let shown = if self.is_running() { self.settled() } else { self.shown() };
        assert!(shown.contains(text), "after {keys:?} there is no `{text}` in\n{shown}");
    }
}
