//! The hexagonal board, words and moves.

use capitals::{Board, Cell, Ending, Forecast, Game, Letters, Move, Player, Tile};
use workbench::games::capitals::{Best, FRESH, Turn, Words, percent};
use workbench::task::Run;
use workbench::text::{counted, table};

use super::{BLUE, BOLD, DIM, Draw, MARK, RED, grid, paint, wrap};

impl Draw for Words<'_> {
    fn instance(&self, letters: &Letters) -> String {
        paint(
            BOLD,
            wrap("", letters.as_slice().iter().map(|letter| letter.to_uppercase().to_string())),
        )
    }

    fn answer(&self, letters: &Letters, run: &Run<Vec<String>>) -> String {
        let length = |word: &String| word.chars().count();
        let groups = run.answer.chunk_by(|a, b| length(a) == length(b));
        let lines: Vec<_> = groups
            .map(|words| format!("{:2}  {}", length(&words[0]), wrap("    ", words)))
            .collect();
        let parts = [self.instance(letters), lines.join("\n"), counted(run.answer.len(), "word")];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    }
}

/// Each cell takes two lines, so that the short columns can sit half a cell lower. The tiles of
/// `marked` are in brackets.
fn hexagons(board: &Board, marked: &[Cell]) -> Vec<Vec<String>> {
    let draw = |cell: Cell| match board.tile(cell) {
        tile @ Tile::Letter(_) if marked.contains(&cell) => paint(MARK, format_args!(" [{tile}]")),
        tile => {
            let style = match tile {
                Tile::Territory(Player::One) => BLUE,
                Tile::Territory(Player::Two) => RED,
                Tile::Capital(Player::One) => BLUE.invert(),
                Tile::Capital(Player::Two) => RED.invert(),
                Tile::Blank | Tile::Letter(FRESH) => DIM,
                Tile::Letter(_) => BOLD,
            };
            format!("  {} ", paint(style, tile))
        }
    };
    let cell_on = |line: usize, column: usize| {
        let height = line.checked_sub(1 - column % 2).filter(|height| height % 2 == 0)?;
        Cell::new(column, height / 2)
    };
    let margin = |line: usize| {
        if line.is_multiple_of(2) { paint(DIM, format_args!("{}:", line / 2)) } else { "  ".into() }
    };
    let numbers = (0..Cell::COLUMNS).map(|column| format!("  {} ", paint(DIM, column)));
    let mut lines = vec![
        ["  ".into()].into_iter().chain(numbers).collect(),
        vec![" ".repeat(2 + 4 * Cell::COLUMNS)],
    ];
    for line in 0..13 {
        let cells = (0..Cell::COLUMNS)
            .map(|column| cell_on(line, column).map_or_else(|| "    ".into(), draw));
        lines.push([margin(line)].into_iter().chain(cells).collect());
    }
    lines
}

/// Whose turn it is, or how the game ended.
pub(crate) fn status(game: &Game<'_>) -> String {
    let player = game.to_move();
    match game.ending() {
        Some(Ending::Won(winner)) => format!("{winner} has won"),
        Some(Ending::Drawn) => "the game is drawn".into(),
        None if game.board().capital(player.opponent()).is_none() => {
            format!("{player} has an extra turn")
        }
        None => format!("{player} to move"),
    }
}

/// The board, drawn and in its notation, and whose turn it is.
pub(crate) fn position(game: &Game<'_>) -> String {
    format!("{}\n\n{}\n{}", grid(hexagons(game.board(), &[])), game.board(), status(game))
}

/// What a move does, such as `gains 7, razes 10, takes the capital`.
pub(crate) fn effects(mv: &Move) -> String {
    let counts = format!("gains {}, razes {}", mv.gained(), mv.razed());
    note(mv).map_or(counts.clone(), |note| format!("{counts}, {note}"))
}

fn note(mv: &Move) -> Option<&'static str> {
    mv.wins().then_some("wins").or(mv.takes_capital().then_some("takes the capital"))
}

pub(crate) fn cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// A risk to the capital from which the best move comes with a warning.
const WORRYING: f64 = 0.2;

impl Draw for Best<'_> {
    fn instance(&self, turn: &Turn) -> String {
        format!("{}\n\n{} to move", grid(hexagons(&turn.board, &[])), turn.player)
    }

    fn answer(&self, turn: &Turn, run: &Run<Vec<Move>>) -> String {
        let Some(best) = run.answer.first() else {
            let reason = if run.is_finished() {
                "the letters make no word, so the player must pass"
            } else {
                "no move was found so far"
            };
            return format!("{}: {reason}", self.instance(turn));
        };
        let after = turn.board.play(turn.player, best, |_| FRESH);
        let boards = hexagons(&turn.board, best.cells()).into_iter().zip(hexagons(&after, &[]));
        let boards = grid(
            boards.map(|(before, after)| before.into_iter().chain(["      ".into()]).chain(after)),
        );
        let caveat = match best.forecast().map(Forecast::capital_risk) {
            Some(risk) if risk >= WORRYING => {
                let warning = format!("After {} the capital can fall next turn", best.word());
                format!("\n\n{}, in {} of the deals.", paint(RED, warning), percent(risk))
            }
            None if run.proven == Some(false) => {
                "\n\nThe budget ran out, so there may be better moves.".into()
            }
            _ => String::new(),
        };
        format!(
            "Before and after {} plays {}:\n\n{boards}\n\n{}{caveat}",
            turn.player,
            paint(MARK, best.word()),
            moves(&run.answer)
        )
    }
}

fn moves(moves: &[Move]) -> String {
    let has_forecasts = moves.iter().any(|mv| mv.forecast().is_some());
    let mut header = vec!["word", "gained", "razed"];
    if has_forecasts {
        header.extend(["to win", "capital risk"]);
    }
    header.extend(["tiles (column,row)", ""]);
    let rows = moves.iter().map(|mv| {
        let mut row = vec![mv.word().into(), mv.gained().to_string(), mv.razed().to_string()];
        if has_forecasts {
            let share =
                |of: fn(Forecast) -> f64| mv.forecast().map(of).map(percent).unwrap_or_default();
            row.push(format!("{:>6}", share(Forecast::win_chance)));
            row.push(format!("{:>12}", share(Forecast::capital_risk)));
        }
        row.extend([cells(mv.cells()), note(mv).unwrap_or_default().into()]);
        row
    });
    table(header, &rows.collect::<Vec<_>>())
}
