//! The keys and looks of Mahjong Solitaire.

mod board;
#[cfg(test)]
mod tests;

use games::mahjong::session::{Action, Session, View};
use games::session::Session as _;
use lab::text::counted;
use mahjong::Pair;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};

use self::board::{Board, Marks};
use super::{Canvas, Intent, Surround};

const KEYS: &[(&str, &str)] = &[
    ("←↑→↓", "move"),
    ("Enter", "or click: take"),
    ("h", "hint"),
    ("u", "undo"),
    ("s", "shuffle"),
    ("n", "new deal"),
    ("p", "pause"),
    ("^S", "save"),
    ("^O", "open"),
    ("q", "quit"),
];

#[derive(Default)]
pub(super) struct Screen {
    cursor: Option<usize>,
    /// The hint that the cursor has followed.
    hinted: Option<Pair>,
    is_paused: bool,
    /// Where the board was last drawn.
    area: Option<Rect>,
}

impl Screen {
    /// Keeps the cursor on a free tile, and takes it to a new hint.
    fn follow(&mut self, view: &View<'_>) {
        let new_hint = view.hinted.filter(|_| view.hinted != self.hinted).map(|pair| pair[0]);
        let cursor = self.cursor.filter(|&tile| tile < view.deal.faces().len());
        self.cursor = new_hint.or_else(|| Board::new(view.deal).nearest_free(cursor));
        self.hinted = view.hinted;
    }
}

impl super::Screen for Screen {
    type Session = Session;

    fn draw(&mut self, session: &Session, canvas: &mut Canvas<'_, '_>) {
        let view = session.view();
        self.follow(&view);
        let board = Board::new(view.deal);
        let message = if self.is_paused { "Paused. Press any key." } else { view.message }.into();
        let surround =
            Surround { title: title(&view).into(), message, keys: KEYS, needs: board.size() };
        self.area =
            canvas.surround(surround).filter(|_| !self.is_paused).map(|room| board.centred(room));
        if let Some(area) = self.area {
            let marks = Marks { cursor: self.cursor, selected: view.selected, hinted: view.hinted };
            board.draw(canvas.frame.buffer_mut(), area, &marks);
        }
    }

    fn key(&mut self, session: &mut Session, key: KeyCode) -> Option<Intent> {
        if std::mem::take(&mut self.is_paused) {
            return None;
        }
        self.follow(&session.view());
        let (board, cursor) = (Board::new(session.view().deal), self.cursor);
        let step = |direction| cursor.map(|from| board.step(from, direction));
        match key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase())) {
            KeyCode::Left => self.cursor = step((-1, 0)),
            KeyCode::Right => self.cursor = step((1, 0)),
            KeyCode::Up => self.cursor = step((0, -1)),
            KeyCode::Down => self.cursor = step((0, 1)),
            KeyCode::Tab => self.cursor = board.next_free(cursor),
            KeyCode::Enter | KeyCode::Char(' ') => session.act(Action::Take(cursor?)),
            KeyCode::Esc => session.act(Action::Clear),
            KeyCode::Char('h') => session.act(Action::Hint),
            KeyCode::Char('u') => session.act(Action::Undo),
            KeyCode::Char('s') => session.act(Action::Shuffle),
            KeyCode::Char('p') => self.is_paused = true,
            KeyCode::Char('n') => return Some(Intent::NewGame),
            KeyCode::Char('w') => return Some(Intent::Save),
            KeyCode::Char('l') => return Some(Intent::Open),
            KeyCode::Char('q') => return Some(Intent::Quit),
            _ => {}
        }
        None
    }

    fn click(&mut self, session: &mut Session, at: Position) {
        let deal = session.view().deal;
        if let Some(tile) = self.area.and_then(|area| Board::new(deal).tile_at(area, at)) {
            self.cursor = Some(tile).filter(|&tile| deal.is_free(tile)).or(self.cursor);
            session.act(Action::Take(tile));
        }
    }

    fn is_paused(&self) -> bool {
        self.is_paused
    }
}

fn title(view: &View<'_>) -> String {
    let View { deal, clock, undos_left, .. } = view;
    let counts = [counted(deal.tile_count(), "tile"), counted(deal.pairs().len(), "pair")];
    let undos = undos_left.map(|left| counted(left, "undo") + " left");
    let parts = [deal.layout().name().into(), clock.clone()].into_iter().chain(counts).chain(undos);
    parts.collect::<Vec<String>>().join("   ")
}
