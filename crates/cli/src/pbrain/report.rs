//! What the manager is told of a search.

use std::fmt;
use std::time::Duration;

use gomoku::{Analysis, Line, Point, Position, win_chance};

/// The largest table that Yixin-Board is to offer, as a power of two of KiB. This is 1 GiB.
const MAX_HASH_SIZE: u32 = 20;

/// Each style has the lines of the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Style {
    /// A `MESSAGE` for people to read.
    Plain,
    /// `MESSAGE REALTIME`, by which Yixin-Board marks the best move.
    Realtime,
    /// `INFO`, by which dhbloo's fork writes each move's chance on the board.
    Info,
}

/// The lines for one pass of a search.
pub(crate) struct Report<'a> {
    pub(crate) position: &'a Position,
    pub(crate) analysis: &'a Analysis,
    /// The nodes and the time so far.
    pub(crate) work: Option<(u64, Duration)>,
    pub(crate) style: Style,
}

/// The answer to `YXSHOWINFO`, without which Yixin-Board offers one thread.
pub(crate) fn abilities() -> String {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    format!("MESSAGE INFO MAX_THREAD_NUM {threads}\nMESSAGE INFO MAX_HASH_SIZE {MAX_HASH_SIZE}")
}

impl Report<'_> {
    fn cells(&self, moves: &[Point]) -> String {
        let cells = moves.iter().map(|&point| self.position.coordinates(point));
        cells.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
    }

    fn realtime(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Line { moves, score, .. } = &self.analysis.lines[0];
        // This line is shown as it is. Yixin-Board takes a cell's first number for the row.
        let names = moves.iter().filter_map(|&point| {
            let (row, column) = self.position.coordinates(point);
            Some(self.position.point_at(column, row)?.to_string())
        });
        writeln!(f, "MESSAGE REALTIME BEST {}", self.cells(&moves[..1]))?;
        writeln!(f, "MESSAGE REALTIME VAL {}", score.value())?;
        writeln!(f, "MESSAGE REALTIME PV {}", names.collect::<Vec<_>>().join(" "))
    }

    fn info(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Analysis { lines, depth, .. } = self.analysis;
        for (index, Line { moves, score, .. }) in lines.iter().enumerate() {
            let value = match (score.plies_to_win(), score.plies_to_loss()) {
                (Some(plies), _) => format!("+M{plies}"),
                (_, Some(plies)) => format!("-M{plies}"),
                _ => score.value().to_string(),
            };
            writeln!(f, "INFO PV {index}\nINFO NUMPV {}\nINFO DEPTH {depth}", lines.len())?;
            writeln!(f, "INFO EVAL {value}\nINFO WINRATE {:.4}", win_chance(*score))?;
            writeln!(f, "INFO BESTLINE {}\nINFO PV DONE", self.cells(moves))?;
        }
        Ok(())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let work =
            self.work.map(|(nodes, time)| format!(" nodes {nodes} time {}", time.as_millis()));
        let (work, depth) = (work.unwrap_or_default(), self.analysis.depth);
        for (rank, Line { moves, score, .. }) in (1..).zip(&self.analysis.lines) {
            writeln!(
                f,
                "MESSAGE ({rank}) depth {depth}{work} score {score} pv {}",
                self.cells(moves)
            )?;
        }
        if self.style >= Style::Realtime {
            self.realtime(f)?;
        }
        if self.style >= Style::Info {
            self.info(f)?;
        }
        Ok(())
    }
}
