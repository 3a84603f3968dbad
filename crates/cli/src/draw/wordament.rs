//! Wordament boards and their words.

use wordament::{Board, Cell, Words};
use workbench::games::wordament::{Instance, Solve};
use workbench::task::Run;
use workbench::text::{counted, table};

use super::{BOLD, Draw, MARK, grid, paint};

/// The board, with the tiles of `path` in colour.
fn board(board: &Board, path: &[Cell]) -> String {
    let label =
        |cell| board.tile(cell).map_or_else(|| ".".into(), |tile| tile.to_string().to_uppercase());
    let row = |row| (0..board.columns()).map(move |column| Cell::new(row, column));
    let width =
        (0..board.rows()).flat_map(row).map(|cell| label(cell).chars().count()).max().unwrap_or(1);
    let draw = |cell| {
        let (label, style) = (label(cell), if path.contains(&cell) { MARK } else { BOLD });
        format!("  {}{}", paint(style, &label), " ".repeat(width - label.chars().count()))
    };
    grid((0..board.rows()).map(|number| row(number).map(draw)))
}

impl Draw for Solve<'_> {
    fn instance(&self, instance: &Instance) -> String {
        board(&instance.board, &[])
    }

    fn answer(&self, instance: &Instance, run: &Run<Words>) -> String {
        let Words { total, words, .. } = &run.answer;
        let board = board(&instance.board, words.first().map_or(&[], |best| &best.path));
        let rows: Vec<_> = words
            .iter()
            .map(|word| {
                let path: Vec<_> = word.path.iter().map(Cell::to_string).collect();
                vec![word.score.to_string(), word.word.clone(), path.join(" ")]
            })
            .collect();
        let list = if rows.is_empty() {
            String::new()
        } else {
            table(["score", "word", "path (row,column)"], &rows) + "\n\n"
        };
        format!("{board}\n\n{list}{}, {}", counted(words.len(), "word"), counted(total, "point"))
    }
}
