//! The hexagonal board, words and moves.

use capitals::{Board, Cell, Letters, Move, Player, Tile};
use workbench::games::capitals::{Best, Turn, Words};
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
    let numbers = (0..Cell::COLUMNS).map(|column| format!("  {} ", paint(DIM, column))).collect();
    let lines = (0..13).map(|line| {
        (0..Cell::COLUMNS)
            .map(|column| cell_on(line, column).map_or_else(|| "    ".into(), draw))
            .collect()
    });
    [numbers, vec!["    ".into(); Cell::COLUMNS]].into_iter().chain(lines).collect()
}

/// Stands for a letter that the game has yet to deal.
const FRESH: char = '?';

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
        let boards = hexagons(&turn.board, &best.cells).into_iter().zip(hexagons(&after, &[]));
        let boards = grid(
            boards
                .map(|(before, after)| before.into_iter().chain(["        ".into()]).chain(after)),
        );
        let rows = run.answer.iter().map(|mv| {
            let note = if mv.wins {
                "wins"
            } else if mv.takes_capital {
                "takes the capital"
            } else {
                ""
            };
            let cells = mv.cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
            vec![mv.word.clone(), mv.gained.to_string(), mv.razed.to_string(), cells, note.into()]
        });
        let moves =
            table(["word", "gained", "razed", "tiles (column,row)", ""], &rows.collect::<Vec<_>>());
        let caveat = if run.proven == Some(false) {
            "\n\nThe budget ran out, so there may be better moves."
        } else {
            ""
        };
        format!(
            "Before and after {} plays {}:\n\n{boards}\n\n{moves}{caveat}",
            turn.player,
            paint(MARK, &best.word)
        )
    }
}
