//! Drawing a round: the board on the left, and the entries or the words missed on the right.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, List, ListState, Paragraph};
use unicode_width::UnicodeWidthStr;
use wordament::dict::written;
use wordament::{Cell, Verdict, Word};
use workbench::text::{counted, grouped};

use super::{Game, Phase};
use crate::draw::wordament::{Spot, spots};
use crate::play::Surround;

/// The columns that the list beside the board needs.
const LIST: u16 = 30;

pub(super) fn draw(game: &Game<'_>, frame: &mut Frame<'_>) {
    let (words, found) = (game.round.words(), game.round.found().count());
    let score = format!(
        "{} of {}   {found} of {}",
        grouped(game.round.total()),
        counted(words.total, "point"),
        counted(words.words.len(), "word")
    );
    let small = Grid::new(game, false);
    let needs = (small.width() + LIST, small.height());
    let surround = if game.phase == Phase::Running {
        let left = game.time_left().as_secs_f64().ceil() as u64;
        let clock = format!("{}:{:02}", left / 60, left % 60);
        let clock = if left <= 10 { clock.red() } else { clock.into() };
        let title = Line::from(vec![clock, "   ".into(), score.into()]);
        let keys = &[("Enter", "try the word"), ("Esc", "clear it, or end the round")];
        Surround { title, message: game.prompt.line(), keys, needs }
    } else {
        let keys = &[("↑↓", "show a word"), ("Tab", "new board"), ("Esc", "leave")];
        Surround { title: score.into(), message: "The round is over.".into(), keys, needs }
    };
    let Some(room) = surround.draw(frame) else { return };

    let large = Grid::new(game, true);
    let fits = large.width() + LIST <= room.width && large.height() <= room.height;
    let grid = if fits { large } else { small };
    let widths = [Constraint::Length(grid.width()), Constraint::Fill(1)];
    let [left, right] = Layout::horizontal(widths).spacing(3).areas(room);
    let (word, colour) = match game.phase {
        Phase::Over(chosen) => (draw_missed(game, chosen, frame, right), Color::Cyan),
        _ => draw_entries(game, frame, right),
    };
    grid.draw(game, word.map_or(&[], |word| &word.path), colour, frame, left);
}

fn colour(verdict: Verdict) -> Color {
    match verdict {
        Verdict::New(_) => Color::Green,
        Verdict::Repeated => Color::Yellow,
        Verdict::Invalid => Color::Red,
    }
}

/// Lists the entries, the latest first. Returns the word to show on the board, and its colour.
fn draw_entries<'g>(
    game: &'g Game<'_>,
    frame: &mut Frame<'_>,
    room: Rect,
) -> (Option<&'g Word>, Color) {
    let lines = game.entries.iter().rev().take(room.height.into()).map(|(word, verdict)| {
        let word = &written(word);
        let text = match verdict {
            Verdict::New(score) => format!("{word} +{score}"),
            Verdict::Repeated => format!("{word} was already found"),
            Verdict::Invalid => {
                format!("{word} {}", game.table.rules.miss(game.table.dictionary, word))
            }
        };
        Line::from(text).fg(colour(*verdict))
    });
    frame.render_widget(List::new(lines), room);
    match game.entries.last().filter(|_| game.prompt.text().is_empty()) {
        Some((word, verdict)) => (game.round.words().get(word), colour(*verdict)),
        None => (None, Color::Reset),
    }
}

/// Lists the words missed, and returns the one that is chosen.
fn draw_missed<'g>(
    game: &'g Game<'_>,
    chosen: usize,
    frame: &mut Frame<'_>,
    room: Rect,
) -> Option<&'g Word> {
    let (missed, is_rated) = (game.missed(), game.table.dictionary.has_rarities());
    let lines = missed.iter().map(|word| {
        let note = if is_rated && !word.is_common { " (uncommon)" } else { "" };
        format!("{:>4} {}{note}", word.score, written(&word.word))
    });
    let title = if missed.is_empty() { "No word was missed" } else { "The best words missed" };
    let list = List::new(lines)
        .block(Block::new().title(title.bold()))
        .highlight_symbol(">")
        .highlight_style(Color::Cyan);
    frame.render_stateful_widget(list, room, &mut ListState::default().with_selected(Some(chosen)));
    missed.get(chosen).copied()
}

/// Where the tiles go. A gap of one character lies between them, for the arrows of a path.
struct Grid {
    tile: (u16, u16),
    tiles: (u16, u16),
}

impl Grid {
    fn new(game: &Game<'_>, is_framed: bool) -> Self {
        let tiles = game.board.cells().filter_map(|cell| game.board.tile(cell));
        let widest =
            tiles.map(|tile| game.table.rules.label(tile).width()).max().unwrap_or(1) as u16;
        let size = game.board.size();
        Self {
            tile: if is_framed { (widest.max(3) + 4, 3) } else { (widest + 2, 1) },
            tiles: (size.columns() as u16, size.rows() as u16),
        }
    }

    fn width(&self) -> u16 {
        self.tiles.0 * (self.tile.0 + 1) - 1
    }

    fn height(&self) -> u16 {
        self.tiles.1 * (self.tile.1 + 1) - 1
    }

    fn draw(
        &self,
        game: &Game<'_>,
        path: &[Cell],
        colour: Color,
        frame: &mut Frame<'_>,
        room: Rect,
    ) {
        // The start and the length of a row or a column of spots.
        let span = |spot: u16, tile: u16| match spot % 2 {
            0 => (spot / 2 * (tile + 1), tile),
            _ => (spot / 2 * (tile + 1) + tile, 1),
        };
        for (row, spots) in (0..).zip(spots(&game.board, path)) {
            for (column, spot) in (0..).zip(spots) {
                let ((x, width), (y, height)) = (span(column, self.tile.0), span(row, self.tile.1));
                let area = Rect::new(room.x + x, room.y + y, width, height);
                match spot {
                    Spot::Gap(arrow) => {
                        let middle = area.centered_vertically(Constraint::Length(1));
                        frame.render_widget(Line::from(arrow.fg(colour)).centered(), middle);
                    }
                    Spot::Tile(cell) => {
                        let style = if path.contains(&cell) { colour.into() } else { Style::new() };
                        draw_tile(game, cell, style, frame, area);
                    }
                }
            }
        }
    }
}

fn draw_tile(game: &Game<'_>, cell: Cell, style: Style, frame: &mut Frame<'_>, area: Rect) {
    let (Some(tile), rules) = (game.board.tile(cell), &game.table.rules) else { return };
    let mut drawn = Paragraph::new(rules.label(tile).bold()).centered().style(style);
    if area.height > 1 {
        let value = if rules.uses_values() { rules.value(tile).to_string() } else { String::new() };
        let block = Block::bordered().border_type(BorderType::Rounded);
        drawn = drawn.block(block.title_bottom(Line::from(value).right_aligned()));
    }
    frame.render_widget(drawn, area);
}
