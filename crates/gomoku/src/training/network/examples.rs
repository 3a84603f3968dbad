//! Positions in the form in which the trainer reads them.

use std::collections::HashMap;

use crate::Rule;
use crate::training::SelfPlayGame;
use crate::training::self_play::Lesson;
use crate::tuned::network::features::{self, CONTEXT, Parts};
use crate::tuned::network::{ONE, lines};
use crate::tuned::weights::VALUE_SCALE;
use crate::tuned::{Cell, Cells, Weights};

/// One position, as the side to move sees it.
pub(super) struct Example {
    /// The candidate moves, the chosen one first, and then all other points that have a stone in sight.
    pub(super) points: Box<[Point]>,
    /// How many lines the board has.
    pub(super) lines: usize,
    /// The linear priority of each candidate.
    pub(super) priorities: Box<[i16]>,
    pub(super) context: [f32; CONTEXT],
    /// The logit of the linear value.
    pub(super) value: f32,
    /// The chance of winning.
    pub(super) target: f32,
    /// The logit of the search's score.
    pub(super) score: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) rows: [u16; 4],
    pub(super) lines: [u8; 4],
}

/// Gives a number to each row that occurs, whatever the rule and the colour. Row 0 is all zeros.
#[derive(Default)]
pub(super) struct Catalogue {
    /// The parts of each row from 1 on: those for the side to move, and for its opponent.
    pub(super) rows: Vec<[Parts; 2]>,
    numbers: HashMap<[Parts; 2], u16>,
    /// By rule and by the number of a window.
    windows: HashMap<Rule, Vec<Window>>,
}

struct Window {
    parts: Option<[Parts; 2]>,
    /// By the side to move, once it has occurred.
    rows: [Option<u16>; 2],
}

impl Catalogue {
    /// Adds the positions of `game` to `examples`.
    pub(super) fn read(&mut self, game: &SelfPlayGame, examples: &mut Vec<Example>) {
        let (rule, Self { rows, numbers, windows }) = (game.opening.rule(), self);
        let windows = windows.entry(rule).or_insert_with(|| {
            features::windows(rule).map(|parts| Window { parts, rows: [None; 2] }).collect()
        });
        game.lessons(Weights::of(rule), |Lesson { board, target, score, moves }| {
            let own = board.to_move() as usize;
            let mut row = |window: u16| {
                let Window { parts, rows: known } = &mut windows[usize::from(window)];
                *known[own].get_or_insert_with(|| {
                    let Some(parts) = parts.map(|parts| [parts[own], parts[1 - own]]) else {
                        return 0;
                    };
                    *numbers.entry(parts).or_insert_with(|| {
                        rows.push(parts);
                        u16::try_from(rows.len()).expect("all the rules have fewer rows")
                    })
                })
            };
            let mut point = |cell: Cell| Point {
                rows: board.windows(cell).map(&mut row),
                lines: lines::through(cell.into(), board.size()),
            };
            let mut points: Vec<_> = moves.iter().map(|&cell| point(cell)).collect();
            let listed: Cells = moves.iter().copied().collect();
            let others = board.empty().iter().filter(|&cell| !listed.contains(cell));
            points.extend(others.map(point).filter(|point| point.rows != [0; 4]));
            examples.push(Example {
                points: points.as_slice().into(),
                lines: lines::count(board.size()),
                priorities: moves.iter().map(|&cell| board.priority(cell) as i16).collect(),
                context: features::context(board).map(|input| f32::from(input) / f32::from(ONE)),
                value: board.value() as f32 / VALUE_SCALE,
                target,
                score: score as f32 / VALUE_SCALE,
            });
        });
    }
}
