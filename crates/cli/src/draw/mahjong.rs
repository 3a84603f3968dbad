//! A deal, level by level, and its moves.

use mahjong::{Deal, Play, Position};
use search_core::Status;
use workbench::games::mahjong::Solve;
use workbench::task::Run;
use workbench::text::counted;

use super::{BOLD, DIM, Draw, grid, paint, wrap};

/// A layout that spans more half tiles than this is not drawn.
const MAX_SPAN: u16 = 100;

/// A half tile is two characters wide and one line high. Lines with no tile are left out.
fn levels(deal: &Deal) -> String {
    let positions = deal.layout().positions();
    let left = positions.iter().map(|at| at.x).min().unwrap_or(0);
    if positions.iter().any(|at| at.x - left > MAX_SPAN) {
        return counted(deal.tile_count(), "tile");
    }
    let mut tiles: Vec<(&Position, _)> = positions.iter().zip(deal.faces()).collect();
    tiles.sort_by_key(|(at, _)| (at.z, at.y, at.x));
    let levels = tiles.chunk_by(|a, b| a.0.z == b.0.z).map(|level| {
        let lines = level.chunk_by(|a, b| a.0.y == b.0.y).map(|line| {
            let mut column = 0;
            line.iter().map(move |(at, face)| {
                let end = 2 * usize::from(at.x - left) + 4;
                let width = end - std::mem::replace(&mut column, end);
                face.map_or_else(
                    || paint(DIM, format_args!("{:>width$}", ".")),
                    |face| paint(BOLD, format_args!("{face:>width$}")),
                )
            })
        });
        format!("{}\n{}", paint(DIM, format_args!("level {}", level[0].0.z)), grid(lines))
    });
    levels.collect::<Vec<_>>().join("\n")
}

impl Draw for Solve {
    fn instance(&self, deal: &Deal) -> String {
        levels(deal)
    }

    fn answer(&self, deal: &Deal, run: &Run<Option<Play>>) -> String {
        let moves = run.answer.iter().flat_map(|play| &play.moves).map(|&[first, second]| {
            let face = deal.faces()[first].map(|face| face.to_string()).unwrap_or_default();
            format!("{:11}", format!("{face}:{first}+{second}"))
        });
        let moves = wrap("", moves).lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        let verdict = match (run.status, self.brief(&run.answer)) {
            (Status::Unsolvable, _) => "This deal cannot be won.".into(),
            (_, Some(brief)) => format!("{brief}, each as its face and two positions:\n{moves}"),
            (_, None) => "It is not known whether this deal can be won.".into(),
        };
        format!("{}\n\n{verdict}", levels(deal))
    }

    fn brief(&self, play: &Option<Play>) -> Option<String> {
        play.as_ref().map(|play| match play.tiles_left {
            0 => counted(play.moves.len(), "move"),
            left => format!(
                "{} that leave {}",
                counted(play.moves.len(), "move"),
                counted(left, "tile")
            ),
        })
    }
}
