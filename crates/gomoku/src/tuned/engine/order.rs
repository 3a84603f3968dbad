//! The order in which moves are tried.

use super::tuning::{self, Tuning};
use crate::tuned::network::Judge;
use crate::tuned::{Board, Cell, Threat};

/// The history and countermove heuristics, which add to the priorities of the weights.
pub(super) struct History {
    /// By colour, and by whether the move is a threat.
    scores: Box<[[[i16; Cell::COUNT]; 2]; 2]>,
    /// By colour, the move that last refuted each move.
    countermoves: Box<[[Cell; Cell::COUNT]; 2]>,
    /// How much of a score counts, in 256ths.
    weight: i32,
    countermove_bonus: i32,
    /// Room for the candidates of one node, with their linear priorities.
    candidates: Vec<Ranked>,
}

/// Which of a node's candidates to list. The network's priority costs five times the linear one, and
/// most candidates are never tried, so it is first asked only about the likelier ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Shortlist,
    Rest,
}

/// The highest score. At full weight, `HISTORY_GRAIN` of it add one to a priority.
const MAX_HISTORY: i32 = 150 * HISTORY_GRAIN;
const HISTORY_GRAIN: i32 = 64;

impl History {
    pub(super) fn new(tuning: &Tuning) -> Self {
        let (weight, countermove_bonus) = tuning.history();
        Self {
            weight,
            countermove_bonus,
            candidates: Vec::new(),
            scores: Box::new([[[0; Cell::COUNT]; 2]; 2]),
            countermoves: Box::new([[Cell::NONE; Cell::COUNT]; 2]),
        }
    }

    /// Adds those candidates of the side to move to `list` that belong to `stage` at this `depth`,
    /// and gives the highest priority among them.
    #[inline]
    pub(super) fn list(
        &mut self,
        board: &Board,
        judge: Option<&mut Judge>,
        (stage, depth): (Stage, f32),
        list: &mut Vec<Ranked>,
    ) -> i32 {
        let candidates = &mut self.candidates;
        candidates.clear();
        candidates
            .extend(board.candidates().iter().map(|cell| Ranked::new(cell, board.priority(cell))));
        let likeliest = candidates.iter().map(|ranked| ranked.priority()).max().unwrap_or(0);
        let least = likeliest - tuning::shortlist_gap(depth, candidates.len());
        // There is no branch, as it could not be foreseen.
        let (all, mut count) = (candidates.as_mut_slice(), 0);
        for place in 0..all.len() {
            all[count] = all[place];
            count += usize::from((all[place].priority() >= least) == (stage == Stage::Shortlist));
        }

        let colour = board.to_move();
        let countermove = self.countermoves[colour as usize][board.last().index()];
        let mut highest = i32::MIN;
        priorities(
            board,
            judge,
            all[..count].iter().map(|ranked| ranked.cell()),
            |cell, priority| {
                let is_threat = board.makes(cell, colour, Threat::Three);
                let score = self.scores[colour as usize][usize::from(is_threat)][cell.index()];
                let bonus = i32::from(score) * self.weight / (256 * HISTORY_GRAIN)
                    + i32::from(cell == countermove) * self.countermove_bonus;
                let priority = priority + bonus;
                highest = highest.max(priority);
                list.push(Ranked::new(cell, priority));
            },
        );
        highest
    }

    /// Notes that `best` refuted the last move at `depth`, after the moves `tried` had failed to.
    pub(super) fn reward(&mut self, board: &Board, best: Cell, tried: &[Cell], depth: f32) {
        let colour = board.to_move();
        let bonus = ((depth * (depth + 8.0) * 24.0) as i32).min(MAX_HISTORY / 2);
        for (cell, bonus) in tried.iter().map(|&cell| (cell, -bonus)).chain([(best, bonus)]) {
            let is_threat = board.makes(cell, colour, Threat::Three);
            let score = &mut self.scores[colour as usize][usize::from(is_threat)][cell.index()];
            // The nearer a score is to its limit, the less it moves that way.
            *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
        }
        self.countermoves[colour as usize][board.last().index()] = best;
    }
}

/// Hands `keep` each of the empty `cells` with its priority, by the network if there is one.
#[inline]
pub(super) fn priorities(
    board: &Board,
    judge: Option<&mut Judge>,
    cells: impl Iterator<Item = Cell>,
    mut keep: impl FnMut(Cell, i32),
) {
    match judge {
        Some(judge) => judge.priorities(board, cells, keep),
        None => cells.for_each(|cell| keep(cell, board.priority(cell))),
    }
}

/// A move with its priority, in one number that sorts by the priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i32);

impl Ranked {
    #[inline]
    fn new(cell: Cell, priority: i32) -> Self {
        Self(priority << 10 | cell.index() as i32)
    }

    #[inline]
    pub(super) fn cell(self) -> Cell {
        Cell::new(self.0 as usize)
    }

    #[inline]
    pub(super) fn priority(self) -> i32 {
        self.0 >> 10
    }
}

/// Takes the best move out of `list[from..]`. Most nodes want only a few, so it is never sorted.
#[inline]
pub(super) fn take_best(list: &mut Vec<Ranked>, from: usize) -> Option<Ranked> {
    let best = Ranked(list[from..].iter().map(|ranked| ranked.0).max()?);
    let place = list[from..].iter().position(|&ranked| ranked == best)?;
    Some(list.swap_remove(from + place))
}
