//! What the screen shows.

use capitals::{Ending, Move, Player, Turn};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use workbench::games::capitals::{FRESH, percent};

use super::{LEVELS, Mode, Table, editor, hexes};
use crate::draw::capitals::{effects, status};
use crate::play::Surround;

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
    ("s", "save"),
    ("l", "load"),
    ("n", "new game"),
    ("q", "quit"),
    ("Esc", "back"),
];
const PROMPT_KEYS: &[(&str, &str)] = &[("Enter", "done"), ("Esc", "cancel")];

/// From the left edge of one board to that of the next.
const PITCH: u16 = hexes::SIZE.0 + 2;

impl Table {
    /// Draws everything, and returns the corner of the board if it fits.
    pub(super) fn render(&self, frame: &mut Frame<'_>) -> Option<Position> {
        let mv = self.chosen_move();
        let (keys, message) = match &self.mode {
            Mode::Playing => (PLAYING_KEYS, self.news(mv.as_ref())),
            Mode::Menu => (MENU_KEYS, "Menu".bold().into()),
            Mode::Editing(_) => (editor::KEYS, self.message.as_str().into()),
            Mode::Saving(prompt) | Mode::Loading(prompt) => (PROMPT_KEYS, prompt.line()),
        };
        let needs = (2 * PITCH, hexes::SIZE.1 + 1);
        let area = Surround { title: self.title(), message, keys, needs }.draw(frame)?;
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
        let board = self.game.board();
        let [one, two] = Player::BOTH.map(|player| board.tiles(player));
        caption(left, format!("tiles: {one} to {two}"));
        let last = self.game.history().last().and_then(|turn| Some((turn.board(), turn.played()?)));
        if let Some(mv) = &mv {
            caption(right, format!("after {}", mv.word()));
            let after = board.play(self.game.to_move(), mv, |_| FRESH);
            hexes::draw(frame.buffer_mut(), right, &after, &[], None);
        } else if let Some((before, mv)) = last {
            caption(right, format!("last move: {}", mv.word()));
            hexes::draw(frame.buffer_mut(), right, before, mv.cells(), None);
        }
        hexes::draw(frame.buffer_mut(), left, board, &self.chosen, Some(self.cursor));

        let turns = self.game.history().iter().rev().take(area.height.into()).rev().map(entry);
        let margin = Rect { x: area.x + 2 * PITCH, width: area.width - 2 * PITCH, ..area };
        frame.render_widget(Paragraph::new(turns.collect::<Vec<_>>()), margin);
        Some(left)
    }

    fn title(&self) -> Line<'static> {
        if let Mode::Editing(editor) = &self.mode {
            return format!("Capitals: editing, with {} to move", editor.to_move).into();
        }
        let state = match self.game.ending() {
            Some(Ending::Won(winner)) if self.level > 0 => {
                if winner == self.you { "you win" } else { "you lose" }.into()
            }
            _ => status(&self.game),
        };
        let sides = match self.level {
            0 => "You move both sides".to_owned(),
            level => {
                format!("You are {} against level {level} ({})", self.you, LEVELS[level - 1].name)
            }
        };
        vec!["Capitals: ".into(), state.into(), ". ".into(), sides.fg(hexes::colour(self.you))]
            .into()
    }

    /// The latest message, or else what the chosen tiles would do.
    fn news(&self, mv: Option<&Move>) -> Line<'_> {
        let Some(mv) = mv else { return self.message.as_str().into() };
        let mut line =
            Line::from(vec![mv.word().to_uppercase().bold(), format!(" {}. ", effects(mv)).into()]);
        match self.risk {
            Some(risk) if risk > 0.0 => {
                line.push_span(format!("Risk to your capital: {}. ", percent(risk)).light_red());
            }
            Some(_) => line.push_span("Your capital looks safe. ".green()),
            None => {}
        }
        line.push_span(self.message.as_str());
        line
    }
}

fn entry(turn: &Turn) -> Line<'static> {
    let word = turn.played().map_or("(pass)", Move::word);
    format!("{} {word}", turn.player().number()).fg(hexes::colour(turn.player())).into()
}
