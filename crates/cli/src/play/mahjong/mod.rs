//! Mahjong Solitaire in the terminal.

mod board;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Instant;

use mahjong::{Dealt, Face, Generator, Hint, Pair};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use search_core::{Limits, Outcome};
use workbench::games::mahjong::Game;
use workbench::text::counted;

use super::{Prompt, Screen, Surround, Thinking, Typed};
use crate::draw::mahjong::lost_since;
use board::Board;

const KEYS: &[(&str, &str)] = &[
    ("←↑→↓", "move"),
    ("Enter", "or click: take"),
    ("h", "hint"),
    ("u", "undo"),
    ("s", "shuffle"),
    ("n", "new deal"),
    ("p", "pause"),
    ("w", "save"),
    ("l", "load"),
    ("q", "quit"),
];

pub(crate) struct Settings {
    pub(crate) generator: Generator,
    /// The undos of each new game.
    pub(crate) undos: Option<u32>,
    /// The limits of a hint or a deal.
    pub(crate) limits: Limits,
    /// The file that saving and loading offer.
    pub(crate) file: PathBuf,
}

pub(crate) struct Table {
    game: Game,
    settings: Settings,
    /// How many deals and shuffles the generator has been asked for.
    deals: u64,
    cursor: Option<usize>,
    selected: Option<usize>,
    hinted: Option<Pair>,
    message: String,
    mode: Mode,
    thinking: Option<Thinking<News>>,
    last_tick: Instant,
    /// Where the board was last drawn.
    area: Option<Rect>,
}

enum Mode {
    Playing,
    Paused,
    /// `n` was pressed once, in a game that could go on.
    ConfirmingNewDeal,
    Saving(Prompt),
    Loading(Prompt),
    Closed,
}

/// What work in the background comes back with.
enum News {
    Hint(Outcome<Hint>),
    Shuffle(Outcome<Dealt>),
    Deal(Outcome<Dealt>),
}

impl Table {
    pub(crate) fn new(game: Game, settings: Settings) -> Self {
        let mut table = Self {
            game,
            settings,
            deals: 0,
            cursor: None,
            selected: None,
            hinted: None,
            message: String::new(),
            mode: Mode::Playing,
            thinking: None,
            last_tick: Instant::now(),
            area: None,
        };
        table.changed("Take two free tiles that match. The digit on a tile is its level.");
        table
    }

    /// Follows any change to the tiles. `news` is shown unless the game has ended.
    fn changed(&mut self, news: &str) {
        (self.selected, self.hinted, self.thinking) = (None, None, None);
        let now = self.game.now();
        self.cursor = Board::new(now).nearest_free(self.cursor);
        self.message = if now.tile_count() == 0 {
            let [hints, shuffles] = [(self.game.hints, "hint"), (self.game.shuffles, "shuffle")]
                .map(|(count, noun)| counted(count, noun));
            format!(
                "You won in {}, with {hints} and {shuffles}. Press n for a new deal.",
                self.clock()
            )
        } else if now.pairs().is_empty() {
            "No pair is left. Press s to shuffle, n for a new deal, or u to undo.".into()
        } else {
            news.into()
        };
    }

    fn clock(&self) -> String {
        let seconds = self.game.time.as_secs();
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    fn take(&mut self, tile: usize) {
        let now = self.game.now();
        if !now.is_free(tile) {
            self.message =
                "That tile is blocked: it needs nothing on it, and one side open.".into();
            return;
        }
        self.cursor = Some(tile);
        let group = |tile: usize| now.faces()[tile].map(Face::group);
        match self.selected.take() {
            Some(first) if first == tile => {}
            Some(first) if group(first) == group(tile) => {
                let played = self.game.play(&[[first.min(tile), first.max(tile)]]);
                self.changed(&played.err().map(|error| error.to_string()).unwrap_or_default());
            }
            other => {
                self.selected = Some(tile);
                self.message = other.map_or("", |_| "Those two do not match.").into();
            }
        }
    }

    fn think(&mut self, doing: &str, work: impl FnOnce(&Limits) -> News + Send + 'static) {
        self.message = doing.into();
        self.thinking = Some(Thinking::start(&self.settings.limits, work));
    }

    fn ask_for_hint(&mut self) {
        let game = self.game.clone();
        self.think("Thinking…", move |limits| {
            let report = game.start().hint(game.moves(), limits);
            News::Hint(report.map_or(Outcome::Unsolvable, |report| report.outcome))
        });
    }

    fn ask_for_tiles(&mut self, is_new: bool) {
        self.deals += 1;
        let (generator, now, number) =
            (self.settings.generator.clone(), self.game.now().clone(), self.deals);
        self.think("Dealing…", move |limits| {
            if is_new {
                News::Deal(generator.deal(now.layout(), number, limits).outcome)
            } else {
                News::Shuffle(generator.shuffle(&now, number, limits).outcome)
            }
        });
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Hint(outcome) => {
                let is_complete = outcome.is_proven();
                self.show_hint(&outcome.best().unwrap_or_default(), is_complete);
            }
            News::Shuffle(Outcome::Unsolvable) => {
                self.message = "No shuffle can help these tiles. Press u or n.".into();
            }
            News::Deal(Outcome::Unsolvable) => {
                self.message = "No deal on this layout can be won.".into();
            }
            News::Shuffle(Outcome::Stopped { limit, best: None })
            | News::Deal(Outcome::Stopped { limit, best: None }) => {
                self.message = format!("The {limit} came before a deal that can be won.");
            }
            News::Shuffle(outcome) => {
                outcome.best().into_iter().for_each(|dealt| self.game.shuffle(dealt.deal));
                self.changed("Shuffled: the game can be won from here.");
            }
            News::Deal(outcome) => {
                if let Some(dealt) = outcome.best() {
                    self.game = Game::new(dealt.deal.with_names(), self.settings.undos);
                }
                self.changed("A new deal, which can be won.");
            }
        }
    }

    /// Asking again gives the next good pair.
    fn show_hint(&mut self, hint: &Hint, is_complete: bool) {
        let shown = hint.winning.iter().position(|&pair| Some(pair) == self.hinted);
        let next = shown.map_or(0, |place| (place + 1) % hint.winning.len());
        self.game.hints = self.game.hints.saturating_add(u32::from(shown.is_none()));
        self.hinted = hint.winning.get(next).copied();
        self.message = match (self.hinted, hint.is_winnable) {
            (Some(pair), _) => {
                (self.cursor, self.selected) = (Some(pair[0]), None);
                let all = hint.winning.len() + hint.losing.len() + hint.undecided.len();
                let good = hint.winning.len();
                format!(
                    "The pair marked ! keeps the game winnable. {good} of {all} available pairs do."
                )
            }
            (None, Some(false)) => {
                let since = lost_since(hint, is_complete, self.game.moves().len());
                format!("{since} You can undo, shuffle, or take a new deal.")
            }
            (None, _) => "The solver found no answer within its limits.".into(),
        };
    }

    fn command(&mut self, key: KeyCode, was_confirming: bool) {
        let (now, file) = (self.game.now(), self.settings.file.display().to_string());
        let step = |direction| self.cursor.map(|from| Board::new(now).step(from, direction));
        let is_over = now.tile_count() == 0;
        match key {
            KeyCode::Left => self.cursor = step((-1, 0)),
            KeyCode::Right => self.cursor = step((1, 0)),
            KeyCode::Up => self.cursor = step((0, -1)),
            KeyCode::Down => self.cursor = step((0, 1)),
            KeyCode::Tab => self.cursor = Board::new(now).next_free(self.cursor),
            KeyCode::Enter | KeyCode::Char(' ') => {
                self.cursor.into_iter().for_each(|at| self.take(at));
            }
            KeyCode::Esc => self.selected = None,
            KeyCode::Char('h') if !is_over => self.ask_for_hint(),
            KeyCode::Char('u') => match self.game.undo() {
                Ok(()) => self.changed(""),
                Err(error) => self.message = error.to_string(),
            },
            KeyCode::Char('s') if !is_over => self.ask_for_tiles(false),
            KeyCode::Char('n') if was_confirming || now.pairs().is_empty() => {
                self.ask_for_tiles(true);
            }
            KeyCode::Char('n') => self.mode = Mode::ConfirmingNewDeal,
            KeyCode::Char('p') => self.mode = Mode::Paused,
            KeyCode::Char('w') => self.mode = Mode::Saving(Prompt::new("Save as", file)),
            KeyCode::Char('l') => self.mode = Mode::Loading(Prompt::new("Load", file)),
            KeyCode::Char('q') => self.mode = Mode::Closed,
            _ => {}
        }
    }

    fn use_file(&mut self, name: &str, is_saving: bool) {
        let path = PathBuf::from(name.trim());
        let done = match name.trim() {
            "" | "-" => return self.message = "That is not the name of a file.".into(),
            _ if is_saving => {
                self.game.save(&path).map(|()| self.message = format!("Saved {name}."))
            }
            _ => Game::load(&path).map(|game| {
                (self.game, self.cursor) = (game, None);
                self.changed(&format!("Loaded {name}."));
            }),
        };
        match done {
            Ok(()) => self.settings.file = path,
            Err(error) => self.message = format!("{error:#}").replace(char::is_control, " "),
        }
    }

    fn title(&self) -> String {
        let now = self.game.now();
        let counts = [counted(now.tile_count(), "tile"), counted(now.pairs().len(), "pair")];
        let undos = self.game.undos_left.map(|left| counted(left, "undo") + " left");
        let parts =
            [now.layout().name().into(), self.clock()].into_iter().chain(counts).chain(undos);
        parts.collect::<Vec<String>>().join("   ")
    }
}

impl Screen for Table {
    fn draw(&mut self, frame: &mut Frame<'_>) {
        let board = Board::new(self.game.now());
        let message = match &self.mode {
            Mode::Saving(prompt) | Mode::Loading(prompt) => prompt.line(),
            Mode::Paused => "Paused. Press any key.".into(),
            Mode::ConfirmingNewDeal => "Press n again to give up this game.".into(),
            Mode::Playing | Mode::Closed => Line::from(&*self.message),
        };
        let surround =
            Surround { title: self.title().into(), message, keys: KEYS, needs: board.size() };
        let room = surround.draw(frame).filter(|_| !matches!(self.mode, Mode::Paused));
        self.area = room.map(|room| board.centred(room));
        let Some(area) = self.area else { return };
        let marks =
            board::Marks { cursor: self.cursor, selected: self.selected, hinted: self.hinted };
        board.draw(frame.buffer_mut(), area, &marks);
    }

    fn key(&mut self, key: KeyCode) {
        let is_saving = matches!(self.mode, Mode::Saving(_));
        if let Mode::Saving(prompt) | Mode::Loading(prompt) = &mut self.mode {
            let Some(typed) = prompt.key(key) else { return };
            self.mode = Mode::Playing;
            if let Typed::Entered(name) = typed {
                self.use_file(&name, is_saving);
            }
            return;
        }
        let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        match std::mem::replace(&mut self.mode, Mode::Playing) {
            Mode::Paused => {}
            mode => self.command(key, matches!(mode, Mode::ConfirmingNewDeal)),
        }
    }

    fn click(&mut self, at: Position) {
        if let (Mode::Playing | Mode::ConfirmingNewDeal, Some(area)) = (&self.mode, self.area) {
            self.mode = Mode::Playing;
            if let Some(tile) = Board::new(self.game.now()).tile_at(area, at) {
                self.take(tile);
            }
        }
    }

    fn tick(&mut self) {
        let now = Instant::now();
        let passed = now - std::mem::replace(&mut self.last_tick, now);
        if self.game.now().tile_count() > 0 && !matches!(self.mode, Mode::Paused) {
            self.game.time += passed;
        }
        if let Some(news) = self.thinking.as_mut().and_then(Thinking::take) {
            self.hear(news);
        }
    }

    fn is_closed(&self) -> bool {
        matches!(self.mode, Mode::Closed)
    }
}
