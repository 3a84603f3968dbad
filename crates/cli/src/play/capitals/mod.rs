//! Capitals against the engine.

mod choice;
mod editor;
mod hexes;
#[cfg(test)]
mod tests;
mod view;

use std::path::Path;

use anyhow::{Result, ensure};
use capitals::{Algorithm, Cell, Dictionary, Game, Limits, Move, Player, Record, Solver};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;
use workbench::files;
use workbench::games::capitals::{self as saved, read_position};

use self::editor::Editor;
use super::{Prompt, Screen, Thinking, Typed};
use crate::draw::capitals::effects;

struct Level {
    name: &'static str,
    algorithm: Algorithm,
    common_only: bool,
}

const LEVELS: [Level; 5] = [
    Level { name: "long words", algorithm: Algorithm::Longest, common_only: true },
    Level { name: "reckless", algorithm: Algorithm::OnePly, common_only: true },
    Level { name: "careful", algorithm: Algorithm::Safe, common_only: true },
    Level { name: "looks ahead", algorithm: Algorithm::Lookahead, common_only: true },
    Level { name: "every word", algorithm: Algorithm::Lookahead, common_only: false },
];

/// The deals behind the risk that is shown for the chosen tiles.
const DEALS: usize = 200;

/// A game with its two players.
pub(crate) struct Table {
    dictionary: &'static Dictionary,
    /// Its clones share the index of the dictionary.
    solver: Solver<'static>,
    limits: Limits,
    game: Game<'static>,
    you: Player,
    /// At 0 there is no engine.
    level: usize,
    mode: Mode,
    cursor: Cell,
    chosen: Vec<Cell>,
    /// The chance of losing the capital after the chosen tiles, once it is known.
    risk: Option<f64>,
    weighing: Option<Thinking<f64>>,
    /// The search for the engine's move, or on the player's turn for a hint.
    thinking: Option<Thinking<Option<Move>>>,
    message: String,
    file: String,
    corner: Option<Position>,
    is_closed: bool,
}

enum Mode {
    Playing,
    Menu,
    Editing(Box<Editor>),
    Saving(Prompt),
    Loading(Prompt),
}

fn first_cell() -> Cell {
    Cell::new(0, 0).expect("the board has a corner")
}

impl Table {
    pub(crate) fn new(
        dictionary: &'static Dictionary,
        game: Game<'static>,
        you: Player,
        level: usize,
        limits: Limits,
    ) -> Self {
        Self {
            dictionary,
            solver: Solver::new(dictionary).with_rules(game.rules()).with_top(1),
            limits,
            cursor: game.board().capital(you).unwrap_or_else(first_cell),
            game,
            you,
            level,
            mode: Mode::Playing,
            chosen: Vec::new(),
            risk: None,
            weighing: None,
            thinking: None,
            message: "Spell a word. Its tiles become yours if they connect to your territory."
                .into(),
            file: "capitals.ron".into(),
            corner: None,
            is_closed: false,
        }
    }

    pub(crate) fn game(&self) -> &Game<'static> {
        &self.game
    }

    /// Opens the board editor.
    pub(crate) fn edit(&mut self) {
        self.start_afresh("Type the board column by column, each from the top.");
        let (board, to_move) = (self.game.board().clone(), self.game.to_move());
        self.mode = Mode::Editing(Box::new(Editor { board, to_move, cursor: first_cell() }));
    }

    fn is_your_turn(&self) -> bool {
        self.game.ending().is_none() && (self.level == 0 || self.game.to_move() == self.you)
    }

    fn chosen_move(&self) -> Option<Move> {
        Move::new(self.game.board(), self.game.to_move(), &self.chosen).ok()
    }

    /// Drops whatever was chosen or being thought about, since the game has changed.
    fn start_afresh(&mut self, message: impl Into<String>) {
        self.thinking = None;
        self.choose(Vec::new());
        self.message = message.into();
    }

    fn choose(&mut self, cells: Vec<Cell>) {
        (self.chosen, self.risk, self.weighing) = (cells, None, None);
        self.message.clear();
        let is_word = |mv: &Move| self.game.clone().play(mv).is_ok() && !mv.wins();
        if let Some(mv) = self.chosen_move().filter(is_word) {
            let (solver, game) = (self.solver(), self.game.clone());
            let weigh = move |_: &Limits| {
                solver.forecast(game.board(), game.to_move(), &mv, DEALS).capital_risk()
            };
            self.weighing = Some(Thinking::start(&self.limits, weigh));
        }
    }

    fn solver(&self) -> Solver<'static> {
        self.solver.clone().with_excluded(self.game.spent_words())
    }

    fn think(&mut self, &Level { algorithm, common_only, .. }: &Level) {
        let (solver, game) = (self.solver(), self.game.clone());
        let common_only = common_only && self.dictionary.has_rarities();
        self.thinking = Some(Thinking::start(&self.limits, move |limits| {
            let best = |solver: Solver<'_>, limits: &Limits| {
                solver.best(game.board(), game.to_move(), limits).ok()?.outcome.best()?.pop()
            };
            // Neither a lack of everyday words nor a tiny budget is a reason to pass.
            let first = solver.clone().with_algorithm(algorithm).with_common_only(common_only);
            best(first, limits)
                .or_else(|| best(solver.with_algorithm(Algorithm::Safe), &Limits::new()))
        }));
    }

    fn play(&mut self, mv: Option<&Move>) {
        let player = self.game.to_move();
        let played = match mv {
            Some(mv) => self
                .game
                .play(mv)
                .map(|()| format!("played {}: {}", mv.word().to_uppercase(), effects(mv))),
            None => self.game.pass().map(|()| "passed, and the letters were dealt afresh".into()),
        };
        match played {
            Ok(news) => self.start_afresh(format!("Player {} {news}.", player.number())),
            Err(error) => self.message = format!("{error}."),
        }
    }

    fn playing_key(&mut self, key: KeyCode) {
        let (board, player) = (self.game.board(), self.game.to_move());
        let word = self.chosen_move().map(|mv| mv.word().to_owned()).unwrap_or_default();
        match key {
            KeyCode::Esc if self.chosen.is_empty() => self.mode = Mode::Menu,
            KeyCode::Esc => self.choose(Vec::new()),
            KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right => {
                self.cursor = hexes::step(self.cursor, key);
            }
            _ if !self.is_your_turn() => {}
            KeyCode::Char(' ') => self.tap(self.cursor),
            KeyCode::Char('?') => {
                self.start_afresh("Looking for a hint…");
                self.think(&LEVELS[LEVELS.len() - 1]);
            }
            KeyCode::Char(letter) => {
                let word = capitals::dict::fold(&format!("{word}{letter}")).into_owned();
                match choice::placements(board, player, &word).first() {
                    Some(mv) => self.choose(mv.cells().to_vec()),
                    None => self.message = format!("There is no free {letter:?}."),
                }
            }
            KeyCode::Tab => {
                let ways = choice::placements(board, player, &word);
                let is_chosen =
                    |mv: &Move| mv.cells().iter().all(|cell| self.chosen.contains(cell));
                if let Some(place) = ways.iter().position(is_chosen) {
                    let next = (place + 1) % ways.len();
                    self.choose(ways[next].cells().to_vec());
                    self.message = format!("Placement {} of {}.", next + 1, ways.len());
                }
            }
            KeyCode::Backspace => {
                self.choose(self.chosen[..self.chosen.len().saturating_sub(1)].to_vec());
            }
            KeyCode::Enter => self.chosen_move().iter().for_each(|mv| self.play(Some(mv))),
            _ => {}
        }
    }

    fn tap(&mut self, cell: Cell) {
        let mut chosen = self.chosen.clone();
        choice::tap(&mut chosen, self.game.board(), cell);
        self.choose(chosen);
    }

    fn menu_key(&mut self, key: KeyCode) {
        self.mode = Mode::Playing;
        let KeyCode::Char(key) = key else { return };
        match key.to_ascii_lowercase() {
            'u' => self.undo(),
            'p' if self.is_your_turn() => self.play(None),
            digit @ '0'..='5' => {
                self.level = digit as usize - '0' as usize;
                self.start_afresh("");
            }
            'w' => {
                self.you = self.you.opponent();
                self.start_afresh("");
            }
            'e' => self.edit(),
            's' => self.mode = Mode::Saving(Prompt::new("Save to", &self.file)),
            'l' => self.mode = Mode::Loading(Prompt::new("Load from", &self.file)),
            'n' => {
                self.game = self.game.restarted(self.game.record().seed().wrapping_add(1));
                self.start_afresh("A new game.");
            }
            'q' => self.is_closed = true,
            _ => self.mode = Mode::Menu,
        }
    }

    /// Goes back to before the player's last move.
    fn undo(&mut self) {
        let (you, level) = (self.you, self.level);
        let Some(last) =
            self.game.history().iter().rposition(|turn| level == 0 || turn.player() == you)
        else {
            self.message = "There is no move of yours to take back.".into();
            return;
        };
        while self.game.history().len() > last {
            self.game.undo();
        }
        self.start_afresh("Taken back.");
    }

    fn resume(&mut self, record: Record, message: impl Into<String>) {
        self.solver = self.solver.clone().with_rules(record.rules());
        self.game = Game::resume(self.dictionary, record);
        self.mode = Mode::Playing;
        self.start_afresh(message);
    }

    fn save(&mut self, file: &str) -> Result<()> {
        let path = Path::new(file);
        let is_game = || matches!(read_position(path), Ok(saved::Position::Game(_)));
        ensure!(!path.exists() || is_game(), "{file} is not a saved game, so it is left alone");
        files::write_ron(path, self.game.record())?;
        self.message = format!("Saved to {file}.");
        Ok(())
    }

    /// The player takes the side that is to move.
    fn load(&mut self, file: &str) -> Result<()> {
        let record = match read_position(file.as_ref())? {
            saved::Position::Game(record) => record,
            saved::Position::Board(board) => {
                Record::new(board, self.you).with_rules(self.game.rules())
            }
        };
        self.you = record.to_move();
        self.resume(record, format!("Loaded {file}."));
        Ok(())
    }

    fn use_file(&mut self, typed: Typed, action: fn(&mut Self, &str) -> Result<()>) {
        self.mode = Mode::Playing;
        // A lone hyphen would mean standard input, which is the keyboard.
        if let Typed::Entered(file) = typed
            && !matches!(file.trim(), "" | "-")
        {
            match action(self, file.trim()) {
                Ok(()) => self.file = file,
                Err(error) => self.message = format!("{error:#}"),
            }
        }
    }
}

impl Screen for Table {
    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.corner = self.render(frame);
    }

    fn key(&mut self, key: KeyCode) {
        match (&mut self.mode, key) {
            (Mode::Playing, _) => self.playing_key(key),
            (Mode::Menu, _) => self.menu_key(key),
            (Mode::Editing(_), KeyCode::Esc) => self.resume(self.game.record().clone(), ""),
            (Mode::Editing(editor), KeyCode::Enter) => {
                if let Some(player) = editor.board.loser() {
                    self.message = format!("Give {player} at least one tile.");
                } else {
                    let record = self
                        .game
                        .record()
                        .clone()
                        .with_position(editor.board.clone(), editor.to_move);
                    // Whoever enters a position wants to study it, not to see the engine move.
                    self.you = record.to_move();
                    self.resume(record, "The board is set: ? gives a hint.");
                }
            }
            (Mode::Editing(editor), _) => self.message = editor.key(key).err().unwrap_or_default(),
            (Mode::Saving(prompt), _) => {
                prompt.key(key).into_iter().for_each(|typed| self.use_file(typed, Self::save));
            }
            (Mode::Loading(prompt), _) => {
                prompt.key(key).into_iter().for_each(|typed| self.use_file(typed, Self::load));
            }
        }
    }

    fn click(&mut self, at: Position) {
        let Some(cell) = self.corner.and_then(|corner| hexes::cell_at(corner, at)) else { return };
        if let Mode::Editing(editor) = &mut self.mode {
            editor.cursor = cell;
        } else if matches!(self.mode, Mode::Playing) && self.is_your_turn() {
            self.cursor = cell;
            self.tap(cell);
        }
    }

    fn tick(&mut self) {
        self.risk = self.weighing.as_mut().and_then(Thinking::take).or(self.risk);
        if !matches!(self.mode, Mode::Playing) || self.game.ending().is_some() {
            return;
        }
        match self.thinking.as_mut().map(Thinking::take) {
            None if !self.is_your_turn() => self.think(&LEVELS[self.level - 1]),
            None | Some(None) => {}
            Some(Some(mv)) if !self.is_your_turn() => self.play(mv.as_ref()),
            Some(Some(None)) => {
                self.start_afresh("The letters make no word: pass, with Esc and p.");
            }
            Some(Some(Some(hint))) => {
                self.thinking = None;
                self.choose(hint.cells().to_vec());
                self.message = "That is the hint: Enter plays it.".into();
            }
        }
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }
}
