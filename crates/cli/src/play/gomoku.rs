//! Gomoku against the engine.

use std::path::Path;

use anyhow::Result;
use gomoku::{Analysis, Colour, Engine, Level, Point, Position, Record};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{self, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use search_core::Limits;
use workbench::games::gomoku::records;

use super::{Prompt, Screen, Surround, Thinking, Typed};

const KEYS: &[(&str, &str)] = &[
    ("←↑↓→", "move"),
    ("Enter", "or click: play"),
    ("h", "hint"),
    ("u", "undo"),
    ("+ -", "level"),
    ("c", "change sides"),
    ("n", "new"),
    ("s", "save"),
    ("o", "open"),
    ("q", "quit"),
];
/// The columns of the row numbers, and of each point.
const LABEL: u16 = 3;
const CELL: u16 = 2;

pub(crate) struct Table {
    position: Position,
    player: Colour,
    level: Level,
    limits: Limits,
    seed: u64,
    cursor: Point,
    hint: Option<Point>,
    /// The engine's move if it is its turn, and else a hint.
    thinking: Option<Thinking<Option<Analysis>>>,
    prompt: Option<(Prompt, FileAction)>,
    file: String,
    message: String,
    /// Where the board was drawn.
    area: Rect,
    is_closed: bool,
}

type FileAction = fn(&mut Table, &Path) -> Result<()>;

impl Table {
    pub(crate) fn new(
        position: Position,
        player: Colour,
        level: Level,
        limits: Limits,
        seed: u64,
    ) -> Self {
        let mut table = Self {
            cursor: position.centre(),
            position,
            player,
            level,
            limits,
            seed,
            hint: None,
            thinking: None,
            prompt: None,
            file: "gomoku.sgf".into(),
            message: String::new(),
            area: Rect::ZERO,
            is_closed: false,
        };
        table.go_on("");
        table
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// Takes up the game after any change to it.
    fn go_on(&mut self, news: &str) {
        (self.hint, self.thinking) = (None, None);
        let state = match self.position.winner() {
            Some(winner) if winner == self.player => "You win!",
            Some(_) => "The engine wins.",
            None if self.position.is_over() => "It is a draw.",
            None if self.position.to_move() == self.player => "Your move.",
            None => {
                self.think(self.level);
                "Thinking…"
            }
        };
        self.message = format!("{news}{state}");
    }

    fn think(&mut self, level: Level) {
        let (position, mut engine) =
            (self.position.clone(), Engine::new().with_level(level).with_seed(self.seed));
        let search = move |limits: &Limits| engine.think(&position, limits).ok()?.outcome.best();
        self.thinking = Some(Thinking::start(&self.limits, search));
    }

    fn is_players_turn(&self) -> bool {
        self.position.to_move() == self.player && !self.position.is_over()
    }

    fn play(&mut self) {
        if self.is_players_turn() {
            match self.position.play(self.cursor) {
                Ok(()) => self.go_on(""),
                Err(illegal) => self.message = format!("{illegal}."),
            }
        }
    }

    /// Goes back to before the player's last move.
    fn undo(&mut self) {
        let has_moved = self
            .position
            .moves()
            .iter()
            .any(|&point| self.position.stone(point) == Some(self.player));
        if has_moved {
            while self.position.undo().is_some() && self.position.to_move() != self.player {}
            self.go_on("Taken back. ");
        }
    }

    fn step(&mut self, right: isize, down: isize) {
        let (x, y) = self.position.coordinates(self.cursor);
        let next =
            self.position.point_at(x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        self.cursor = next.unwrap_or(self.cursor);
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let mut record = Record::new(self.position.clone());
        let name = |colour| {
            if colour == self.player {
                "Player".into()
            } else {
                format!("Ludic, level {}", self.level)
            }
        };
        (record.black, record.white) = (name(Colour::Black), name(Colour::White));
        records::write(path, &[record])?;
        self.message = format!("Saved in {}.", path.display());
        Ok(())
    }

    fn open(&mut self, path: &Path) -> Result<()> {
        self.position = records::read(path, None, None)?.swap_remove(0).position;
        (self.player, self.cursor) = (self.position.to_move(), self.position.centre());
        self.go_on(&format!("Opened {}. ", path.display()));
        Ok(())
    }

    fn cell(&self, point: Point) -> Span<'static> {
        let is_forbidden = self.player == Colour::Black && self.position.foul(point).is_some();
        let cell = match self.position.stone(point) {
            Some(Colour::Black) => "X".light_blue(),
            Some(Colour::White) => "O".light_red(),
            None if self.hint == Some(point) => "*".green().bold(),
            None if is_forbidden => "!".yellow(),
            None => "·".dim(),
        };
        let cell = if self.position.moves().last() == Some(&point) {
            cell.bold().underlined()
        } else {
            cell
        };
        if point == self.cursor { cell.reversed() } else { cell }
    }
}

impl Screen for Table {
    fn draw(&mut self, frame: &mut Frame<'_>) {
        let (size, stone) =
            (self.position.size(), if self.player == Colour::Black { "X" } else { "O" });
        let title = format!(
            "Gomoku, {}   you: {} ({stone})   level {}   at {}",
            self.position.rule(),
            self.player,
            self.level,
            self.cursor
        );
        let surround = Surround {
            title: title.into(),
            message: self
                .prompt
                .as_ref()
                .map_or_else(|| self.message.as_str().into(), |(prompt, _)| prompt.line()),
            keys: KEYS,
            needs: (LABEL + CELL * size as u16, size as u16 + 1),
        };
        self.area = surround.draw(frame).unwrap_or(Rect::ZERO);
        let points: Vec<_> = self.position.points().collect();
        let rows = points.chunks(size).map(|row| {
            let cells = row.iter().flat_map(|&point| [self.cell(point), " ".into()]);
            [format!("{:2} ", row[0].row() + 1).dim()]
                .into_iter()
                .chain(cells)
                .collect::<Line<'_>>()
        });
        let letters: String = ('a'..).take(size).flat_map(|letter| [' ', letter]).collect();
        let lines: Vec<_> = rows.chain([format!("  {letters}").dim().into()]).collect();
        frame.render_widget(Paragraph::new(lines), self.area);
    }

    fn key(&mut self, key: KeyCode) {
        if let Some((mut prompt, action)) = self.prompt.take() {
            match prompt.key(key) {
                Some(Typed::Entered(file)) => {
                    if let Err(error) = action(self, file.as_ref()) {
                        self.message = format!("{error:#}");
                    }
                    self.file = file;
                }
                Some(Typed::Cancelled) => {}
                None => self.prompt = Some((prompt, action)),
            }
            return;
        }
        match key {
            KeyCode::Left => self.step(-1, 0),
            KeyCode::Right => self.step(1, 0),
            KeyCode::Up => self.step(0, -1),
            KeyCode::Down => self.step(0, 1),
            KeyCode::Enter | KeyCode::Char(' ') => self.play(),
            KeyCode::Char('h') if self.is_players_turn() => {
                self.think(Level::FULL);
                self.message = "Looking for a hint…".into();
            }
            KeyCode::Char('u') => self.undo(),
            KeyCode::Char('+' | '=') => {
                self.level = Level::new(self.level.number() + 1).unwrap_or(self.level);
            }
            KeyCode::Char('-') => {
                self.level = Level::new(self.level.number() - 1).unwrap_or(self.level);
            }
            KeyCode::Char('c') => {
                self.player = self.player.opponent();
                self.go_on("");
            }
            KeyCode::Char('n') => {
                (self.position, self.seed) = (self.position.start(), self.seed.wrapping_add(1));
                self.go_on("A new game. ");
            }
            KeyCode::Char('s') => {
                self.prompt = Some((Prompt::new("Save as", &self.file), Self::save));
            }
            KeyCode::Char('o') => self.prompt = Some((Prompt::new("Open", &self.file), Self::open)),
            KeyCode::Char('q') => self.is_closed = true,
            _ => {}
        }
    }

    fn click(&mut self, at: layout::Position) {
        let x =
            at.x.checked_sub(self.area.x + LABEL)
                .filter(|_| self.area.contains(at) && self.prompt.is_none());
        if let Some(point) =
            x.and_then(|x| self.position.point_at((x / CELL).into(), (at.y - self.area.y).into()))
        {
            self.cursor = point;
            self.play();
        }
    }

    fn tick(&mut self) {
        let Some(analysis) = self.thinking.as_mut().and_then(Thinking::take).flatten() else {
            return;
        };
        let point = analysis.point();
        if self.is_players_turn() {
            (self.hint, self.cursor) = (Some(point), point);
            self.message = format!("Hint: {point}, score {}.", analysis.score());
        } else if self.position.play(point).is_ok() {
            self.go_on(&format!("The engine played {point}. "));
        }
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }
}

#[cfg(test)]
mod tests {
    use gomoku::Rule;

    use super::super::testing::{press, shown, wait_for};
    use super::*;

    fn table(rule: Rule, moves: &str) -> Table {
        let position = Position::new(15, rule).unwrap().after(moves).unwrap();
        Table::new(position, Colour::Black, Level::FULL, Limits::new().with_nodes(5000), 0)
    }

    #[test]
    fn keys_and_clicks_play_and_a_saved_game_opens_again() {
        let mut table = table(Rule::Standard, "");
        press(&mut table, "→↑\n");
        wait_for(&mut table, "The engine played");
        table.click(layout::Position::new(LABEL, 1));
        wait_for(&mut table, "The engine played");
        let game = table.position.clone();
        assert_eq!([0, 2].map(|ply| game.moves()[ply].to_string()), ["i9", "a15"]);

        let folder = tempfile::tempdir().unwrap();
        table.file = folder.path().join("game.sgf").display().to_string();
        press(&mut table, "s\nu");
        assert_eq!(table.position.moves(), &game.moves()[..2]);
        press(&mut table, "no\n");
        assert_eq!(table.position, game);
    }

    #[test]
    fn hints_win_and_a_forbidden_point_is_refused() {
        let mut table = table(Rule::Renju, "f8a1g8a3h6a5h7a7");
        press(&mut table, "\n");
        assert!(shown(&mut table).contains("h8 is forbidden: double three"));

        table.position = table.position.start().after("h8a1i8a3j8a5").unwrap();
        for news in ["Your move", "You win!"] {
            press(&mut table, "h");
            wait_for(&mut table, "Hint: ");
            press(&mut table, "\n");
            wait_for(&mut table, news);
        }
    }
}
