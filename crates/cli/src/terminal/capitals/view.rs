//! What the screen shows.

use capitals::{Move, Player, Turn};
use games::capitals::session::View;
use games::capitals::text::percent;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{Mode, Screen, editor, hexes};
use crate::terminal::{Canvas, Surround};

const PLAYING_KEYS: &[(&str, &str)] = &[
    ("a-z", "type a word"),
    ("Tab", "other tiles"),
    ("arrows Space", "or click: tap a tile"),
    ("Enter", "play"),
    ("?", "hint"),
    ("Esc", "clear, or the menu: undo, save, edit, quit"),
];
const MENU_KEYS: &[(&str, &str)] = &[
    ("u", "undo"),
    ("p", "pass"),
    ("0-5", "level"),
    ("w", "swap sides"),
    ("e", "edit the board"),
    ("^S", "save"),
    ("^O", "open"),
    ("n", "new game"),
    ("q", "quit"),
    ("Esc", "back"),
];

/// From the left edge of one board to that of the next.
const PITCH: u16 = hexes::SIZE.0 + 2;

impl Screen {
    /// Draws everything, and returns the corner of the board if it fits.
    pub(super) fn render(&self, view: &View<'_>, canvas: &mut Canvas<'_, '_>) -> Option<Position> {
        let (title, keys, message) = match &self.mode {
            Mode::Playing => (title(view), PLAYING_KEYS, news(view)),
            Mode::Menu => (title(view), MENU_KEYS, "Menu".bold().into()),
            Mode::Editing(editor) => {
                let title = format!("Capitals: editing, with {} to move", editor.to_move);
                (title.into(), editor::KEYS, editor.message.as_str().into())
            }
        };
        let needs = (2 * PITCH, hexes::SIZE.1 + 1);
        let area = canvas.surround(Surround { title, message, keys, needs })?;
        let frame = &mut *canvas.frame;
        let (left, right) =
            (Position::new(area.x, area.y + 1), Position::new(area.x + PITCH, area.y + 1));
        let mut caption = |corner: Position, text: String| {
            frame.render_widget(text.dim(), Rect::new(corner.x, area.y, PITCH - 1, 1));
        };

        if let Mode::Editing(editor) = &self.mode {
            caption(left, format!("cell {}", editor.cursor));
            hexes::draw(frame.buffer_mut(), left, &editor.board, &[], Some(editor.cursor));
            return Some(left);
        }
        let board = view.board;
        let [one, two] = Player::BOTH.map(|player| board.tiles(player));
        caption(left, format!("tiles: {one} to {two}"));
        let last = view.history.last().and_then(|turn| Some((turn.board(), turn.played()?)));
        if let Some(preview) = &view.preview {
            caption(right, format!("after {}", preview.word));
            hexes::draw(frame.buffer_mut(), right, &preview.after, &[], None);
        } else if let Some((before, mv)) = last {
            caption(right, format!("last move: {}", mv.word()));
            hexes::draw(frame.buffer_mut(), right, before, mv.cells(), None);
        }
        hexes::draw(frame.buffer_mut(), left, board, view.chosen, Some(self.cursor));

        let turns = view.history.iter().rev().take(area.height.into()).rev().map(entry);
        let margin = Rect { x: area.x + 2 * PITCH, width: area.width - 2 * PITCH, ..area };
        frame.render_widget(Paragraph::new(turns.collect::<Vec<_>>()), margin);
        Some(left)
    }
}

fn title(view: &View<'_>) -> Line<'static> {
    let sides = match view.level {
        None => "You move both sides".to_owned(),
        Some((level, name)) => format!("You are {} against level {level} ({name})", view.you),
    };
    vec![format!("Capitals: {}. ", view.state).into(), sides.fg(hexes::colour(view.you))].into()
}

/// What the chosen tiles would do, and the latest message.
fn news<'v>(view: &View<'v>) -> Line<'v> {
    let mut line = Line::default();
    if let Some(preview) = &view.preview {
        line.extend([preview.word.to_uppercase().bold(), format!(" {}. ", preview.effects).into()]);
        line.extend(preview.risk.map(|risk| {
            if risk > 0.0 {
                format!("Risk to your capital: {}. ", percent(risk)).light_red()
            } else {
                "Your capital looks safe. ".green()
            }
        }));
    }
    line.push_span(view.message);
    line
}

fn entry(turn: &Turn) -> Line<'static> {
    let word = turn.played().map_or("(pass)", Move::word);
    format!("{} {word}", turn.player().number()).fg(hexes::colour(turn.player())).into()
}
