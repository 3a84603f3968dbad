//! Victory by continuous fours: an exhaustive depth-first search.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use search_core::{Limit, Meter};

use crate::Rule;
use crate::proof::Attack;
use crate::tuned::{Board, Cell, Cells, Threat, slot_of};

/// More moves than any board has room for.
pub(super) const ANY_LENGTH: u8 = u8::MAX;

/// The search, and the steps of every win that it has found.
pub(super) struct Fours<'a> {
    pub(super) board: Board,
    pub(super) meter: &'a mut Meter,
    pub(super) steps: Vec<Attack>,
    /// The place of each step, by its hash, so that none is kept twice.
    places: FxHashMap<u64, usize>,
    /// The replies of all the steps.
    replies: usize,
    /// Positions with no win: the hash, and in its low byte the length that was allowed.
    failures: Vec<u64>,
    /// How often a length has been too short, which tells a failure that is final.
    cuts: u64,
}

impl<'a> Fours<'a> {
    /// A search that remembers up to `failures` positions.
    pub(super) fn new(board: Board, meter: &'a mut Meter, failures: usize) -> Self {
        let failures = failures.min(meter.limits().memory() / 16).max(1);
        let (steps, places) = Default::default();
        Self { board, meter, steps, places, replies: 0, failures: vec![0; failures], cuts: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.failures)
            + self.steps.capacity() * 2 * size_of::<Attack>()
            + (self.places.capacity() + self.replies) * 2 * size_of::<(u64, usize)>()
    }

    /// The first step of a shortest win in at most `length` moves, the five included.
    pub(super) fn shortest(&mut self, length: u8) -> Result<Option<usize>, Limit> {
        for length in 1..=length {
            let cuts = self.cuts;
            let win = self.attack(length)?;
            if win.is_some() || cuts == self.cuts {
                return Ok(win);
            }
        }
        Ok(None)
    }

    /// The first step of some win in at most `length` moves.
    pub(super) fn attack(&mut self, length: u8) -> Result<Option<usize>, Limit> {
        let own = self.board.to_move();
        if !self.board.can_make(own, Threat::Four) {
            return Ok(None);
        }
        if let Some(five) = self.first(Threat::Five) {
            return Ok(Some(self.add(five, Vec::new(), None)));
        }
        // Only in renju can a single four win, where its block is forbidden.
        let is_too_short = length < 2
            || (length == 2
                && self.board.rule() != Rule::Renju
                && !self.board.can_make(own, Threat::OpenFour));
        let hash = self.board.hash();
        let slot = slot_of((hash >> 8) as u32, self.failures.len());
        let failed =
            if (self.failures[slot] ^ hash) >> 8 == 0 { self.failures[slot] as u8 } else { 0 };
        if is_too_short || failed >= length {
            self.cuts += u64::from(failed != ANY_LENGTH);
            return Ok(None);
        }
        self.meter.expand()?;
        let cuts = self.cuts;
        let (mut left, last) = (self.fours(), self.board.before_last());
        // Strong fours go first, and then those that follow on from the last.
        for turn in 0..3 {
            for cell in left.iter() {
                let is_due = match turn {
                    0 => self.board.makes(cell, own, Threat::FourThree),
                    1 => cell.is_in_line_with(last),
                    _ => true,
                };
                if is_due {
                    left.remove(cell);
                    if let Some(step) = self.begin_with(cell, length)? {
                        return Ok(Some(step));
                    }
                }
            }
        }
        self.failures[slot] =
            hash >> 8 << 8 | u64::from(if cuts == self.cuts { ANY_LENGTH } else { length });
        Ok(None)
    }

    /// The fours and fives of the side to move that leave its opponent no five.
    pub(super) fn fours(&self) -> Cells {
        let (own, other) = (self.board.to_move(), self.board.to_move().opponent());
        let fours = self.board.cells(own, Threat::Four);
        if self.board.can_make(other, Threat::Five) {
            fours & self.board.defences(Threat::Five) | self.board.cells(own, Threat::Five)
        } else {
            fours
        }
    }

    /// The first step of a win that begins with one of the [`fours`](Self::fours).
    pub(super) fn begin_with(&mut self, cell: Cell, length: u8) -> Result<Option<usize>, Limit> {
        let own = self.board.to_move();
        if !self.board.is_legal(cell) {
            return Ok(None);
        }
        if self.board.makes(cell, own, Threat::Five) {
            return Ok(Some(self.add(cell, Vec::new(), None)));
        }
        self.play(cell);
        let (mut replies, mut holds) = (Vec::new(), true);
        let is_plainly_won = self.board.plies_to_end() == Some(2);
        let blocks =
            if is_plainly_won { Cells::default() } else { self.board.defences(Threat::Five) };
        for block in blocks.iter() {
            if holds && self.board.is_legal(block) {
                self.play(block);
                let next = self.attack(length - 1)?;
                self.board.undo();
                replies.extend(next.map(|next| (block, next)));
                holds = next.is_some();
            }
        }
        // Black draws by having no legal move at all.
        holds &= !replies.is_empty() || self.board.has_legal_move();
        self.board.undo();
        Ok(holds.then(|| self.add(cell, replies, None)))
    }

    pub(super) fn add(
        &mut self,
        cell: Cell,
        replies: Vec<(Cell, usize)>,
        otherwise: Option<usize>,
    ) -> usize {
        let replies = replies.into_iter().map(|(reply, next)| (reply.into(), next)).collect();
        let step = Attack { point: cell.into(), replies, otherwise };
        let place = self.places.entry(FxBuildHasher.hash_one(&step)).or_insert(usize::MAX);
        if self.steps.get(*place) != Some(&step) {
            (*place, self.replies) = (self.steps.len(), self.replies + step.replies.len());
            self.steps.push(step);
        }
        *place
    }

    pub(super) fn play(&mut self, cell: Cell) {
        self.board.play(cell);
        self.meter.generate(1);
        self.meter.reach(self.board.ply(), self.board.ply());
    }

    fn first(&self, threat: Threat) -> Option<Cell> {
        let own = self.board.to_move();
        self.board.can_make(own, threat).then(|| self.board.cells(own, threat).iter().next())?
    }

    /// The cells on which a stone of the defender could upset the win that begins at `step`. After
    /// a stone anywhere else the same moves still win.
    ///
    /// Those are the cells of the win itself, and every cell that would at some stage give the
    /// defender a four. Where the win turns on a foul or on caro's blocked ends, a stone can matter
    /// from further off, so all cells are given. So they are if the win is not by fours alone.
    pub(super) fn zone(&mut self, step: usize) -> Cells {
        let (all, start) = (self.board.empty(), self.board.ply());
        let (attacker, defender) = (self.board.to_move(), self.board.to_move().opponent());
        let (mut zone, mut is_fragile) = (Cells::default(), self.board.rule().is_caro());
        let mut next = Some(step);
        while let Some(step) = next.filter(|_| !is_fragile).map(|next| &self.steps[next]) {
            let cell = step.point.into();
            is_fragile |= step.otherwise.is_some() || self.board.may_be_forbidden(cell);
            zone = zone | self.board.four_shapes(defender);
            zone.insert(cell);
            self.board.play(cell);
            zone = zone | self.board.cells(attacker, Threat::Five);
            next = step.replies.first().map(|&(block, next)| {
                self.board.play(block.into());
                next
            });
        }
        is_fragile |= self.board.count(attacker, Threat::Five) < 2;
        while self.board.ply() > start {
            self.board.undo();
        }
        if is_fragile { all } else { zone & all }
    }
}
