//! Playing a screen without a terminal.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Cell;
use ratatui::crossterm::event::KeyCode;

use super::Screen;

/// What a terminal of 80 columns and 24 rows shows.
pub(super) fn shown(screen: &mut impl Screen) -> String {
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| screen.draw(frame)).unwrap();
    let rows = terminal.backend().buffer().content().chunks(80);
    let line =
        |row: &[Cell]| row.iter().map(Cell::symbol).collect::<String>().trim_end().to_owned();
    rows.map(line).collect::<Vec<_>>().join("\n")
}

/// Presses keys. Arrows stand for themselves, `\n` for Enter, `⎋` for Escape, `⌫` for Backspace.
pub(super) fn press(screen: &mut impl Screen, keys: &str) {
    for key in keys.chars() {
        screen.key(match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '⎋' => KeyCode::Esc,
            '⌫' => KeyCode::Backspace,
            '←' => KeyCode::Left,
            '↑' => KeyCode::Up,
            '→' => KeyCode::Right,
            '↓' => KeyCode::Down,
            other => KeyCode::Char(other),
        });
    }
}

/// Lets the screen work until it shows `text`, and gives all that it then shows.
#[track_caller]
pub(super) fn wait_for(screen: &mut impl Screen, text: &str) -> String {
    for _ in 0..12_000 {
        screen.tick();
        let all = shown(screen);
        if all.contains(text) {
            return all;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("`{text}` never appeared in\n{}", shown(screen));
}
