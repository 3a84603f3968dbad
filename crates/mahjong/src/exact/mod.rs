//! The exact solver: a search over pairings that learns a clause from each dead end.
//!
//! Removing a tile never blocks another. So once it is settled which tiles of each group go
//! together, the order of the moves does not matter, and playing on until nothing moves decides the
//! deal. The search therefore chooses *pairings*, each a variable of [`clauses`].
//!
//! When play is stuck, its *exits* are the pairings that would let it go on. Any solution uses one
//! of them, for its first move that touches the stuck tiles. The search chooses an exit that is
//! still open. If all are ruled out, "one of these exits" is a clause in conflict: it is shrunk,
//! learned and resolved as in a SAT solver. A conflict that rests on no choice proves the deal lost.

mod bits;
mod clauses;
mod table;

use search_core::{Limit, Limits, Meter, Outcome, Report};

use crate::{Deal, Pair};
use clauses::{Clauses, Literal, Variable};
use table::{Pairings, State, Table};

/// What a pairing's recent conflicts count for, against the weight of its tiles.
const ACTIVITY_WEIGHT: f64 = 100.0;
/// The bonus of a pairing whose tiles are the only ones of their group to have been free.
const LONE_PAIR_BONUS: f64 = 20.0;
/// The conflicts before the first restart. Each later run is half as long again.
const FIRST_RESTART: u64 = 20;

/// `None` if a group has more than eight tiles.
pub(crate) fn solve(deal: &Deal, limits: &Limits) -> Option<Report<Vec<Pair>>> {
    let _span = tracing::debug_span!("exact").entered();
    let mut meter = Meter::new(limits);
    let groups = deal.groups();
    // The sets are as short as the deal allows: `WORDS` words hold `LANE` slots for each group.
    let end = match (groups.iter().map(Vec::len).max().unwrap_or(0), groups.len()) {
        (..=4, ..=48) => Search::<3, 4>::new(deal, &groups).run(&mut meter),
        (..=4, _) => Search::<16, 4>::new(deal, &groups).run(&mut meter),
        (..=8, ..=40) => Search::<5, 8>::new(deal, &groups).run(&mut meter),
        (..=8, _) => Search::<32, 8>::new(deal, &groups).run(&mut meter),
        _ => return None,
    };
    Some(meter.finish(match end {
        Ok(Some(moves)) => Outcome::proven(moves),
        Ok(None) => Outcome::Unsolvable,
        Err(limit) => Outcome::Stopped { limit, best: None },
    }))
}

/// A variable: that the slots `slots` of a lane each go with the slot `offset` away, by XOR.
#[derive(Clone, Copy)]
struct Pairing {
    group: usize,
    offset: usize,
    slots: u8,
}

struct Search<const WORDS: usize, const LANE: usize> {
    table: Table<WORDS, LANE>,
    pairings: Vec<Pairing>,
    /// For each slot and offset, the variable that pairs it so.
    variables: Vec<[Variable; LANE]>,
    /// Every pairing that there is.
    all: Pairings<WORDS, LANE>,
    clauses: Clauses,
    /// The pairings that are not ruled out, and those that are settled, as of the first `synced`
    /// assignments.
    open: Pairings<WORDS, LANE>,
    chosen: Pairings<WORDS, LANE>,
    synced: usize,
    state: State<WORDS>,
    /// The state at each choice.
    earlier: Vec<State<WORDS>>,
}

impl<const WORDS: usize, const LANE: usize> Search<WORDS, LANE> {
    fn new(deal: &Deal, groups: &[Vec<usize>]) -> Self {
        let (table, state) = Table::new(deal, groups);
        let mut search = Self {
            table,
            pairings: Vec::with_capacity(3 * groups.len()),
            variables: vec![[0; LANE]; LANE * groups.len()],
            all: Pairings::new(),
            clauses: Clauses::default(),
            open: Pairings::new(),
            chosen: Pairings::new(),
            synced: 0,
            state,
            earlier: Vec::new(),
        };
        for (group, tiles) in groups.iter().enumerate() {
            search.add_group(group, tiles.len());
        }
        search.all = search.open;
        search
    }

    /// In a group of four, one pair settles the other, so three variables do. Larger groups have
    /// one for each pair. Each tile is in exactly one pairing.
    fn add_group(&mut self, group: usize, size: usize) {
        for first in 0..if size == 4 { 1 } else { size } {
            for second in first + 1..size {
                let (offset, slots) =
                    (first ^ second, if size == 4 { 0b1111 } else { 1 << first | 1 << second });
                let variable = self.clauses.add_variable();
                self.pairings.push(Pairing { group, offset, slots });
                self.open.set(group, offset, slots, true);
                for slot in (0..size).filter(|slot| slots >> slot & 1 == 1) {
                    self.variables[group * LANE + slot][offset] = variable;
                }
            }
        }
        for slot in 0..if size <= 4 { 1 } else { size } {
            let partners = (0..size).filter(|&partner| partner != slot);
            let variables =
                partners.map(|partner| self.variables[group * LANE + slot][slot ^ partner]);
            self.clauses.require_exactly_one(&variables.collect::<Vec<_>>());
        }
    }

    /// Each choice counts as an expanded node, and each conflict as a pruned one.
    fn run(mut self, meter: &mut Meter) -> Result<Option<Vec<Pair>>, Limit> {
        let (mut conflicts, mut restart_at) = (0, FIRST_RESTART);
        loop {
            let is_consistent = if let Some(conflict) = self.clauses.propagate() {
                self.resolve(conflict, false)
            } else {
                self.sync();
                self.table.play(&mut self.state, &self.chosen);
                if self.state.is_cleared() {
                    return Ok(Some(self.table.moves(&self.chosen)));
                }
                if let Some(exit) = self.best_open_exit() {
                    meter.expand()?;
                    meter.generate(1);
                    self.earlier.push(self.state);
                    meter.reach(self.earlier.len(), self.earlier.len());
                    self.clauses.choose(exit);
                    continue;
                }
                let exits = self.needed_exits();
                self.resolve(exits, true)
            };
            if !is_consistent {
                return Ok(None);
            }
            meter.prune(1);
            conflicts += 1;
            if conflicts >= restart_at {
                restart_at += restart_at / 2;
                meter.restart();
                self.rewind(0);
                self.clauses.forget_long_clauses();
            }
            meter.reserve(self.clauses.bytes())?;
        }
    }

    /// Learns from a clause that is false, and goes back to where the lesson applies. Returns
    /// whether the deal can still be won.
    fn resolve(&mut self, conflict: Vec<Literal>, is_new: bool) -> bool {
        let Some(lesson) = self.clauses.analyse(conflict, is_new) else { return false };
        self.rewind(lesson.level);
        self.clauses.learn(lesson);
        true
    }

    /// Takes back all but the first `level` choices.
    fn rewind(&mut self, level: usize) {
        let Some(&state) = self.earlier.get(level) else { return };
        let kept = self.clauses.assignments_up_to(level).min(self.synced);
        for &literal in &self.clauses.assignments()[kept..self.synced] {
            let Pairing { group, offset, slots } = self.pairings[literal.variable()];
            self.open.set(group, offset, slots, true);
            self.chosen.set(group, offset, slots, false);
        }
        (self.synced, self.state) = (kept, state);
        self.earlier.truncate(level);
        self.clauses.rewind(level);
    }

    fn sync(&mut self) {
        for &literal in &self.clauses.assignments()[self.synced..] {
            let Pairing { group, offset, slots } = self.pairings[literal.variable()];
            self.open.set(group, offset, slots, literal.is_positive());
            self.chosen.set(group, offset, slots, literal.is_positive());
        }
        self.synced = self.clauses.assignments().len();
    }

    /// Calls `visit` with each exit of `state` that is among `among`. It may come up more than once.
    #[inline]
    fn each_exit(
        &self,
        state: &State<WORDS>,
        among: &Pairings<WORDS, LANE>,
        mut visit: impl FnMut(Variable),
    ) {
        Table::each_exit(state, among, |slot, offset| visit(self.variables[slot][offset]));
    }

    fn best_open_exit(&self) -> Option<Variable> {
        let mut best = None;
        self.each_exit(&self.state, &self.open, |variable| {
            let Pairing { group, offset, slots } = self.pairings[usize::from(variable)];
            let (weight, is_lone) = self.table.judge(&self.state, group, offset, slots);
            let merit = ACTIVITY_WEIGHT * self.clauses.activity(variable)
                + f64::from(weight)
                + if is_lone { LONE_PAIR_BONUS } else { 0.0 };
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, variable));
            }
        });
        best.map(|(_, variable)| variable)
    }

    /// The clause of a dead end. Each exit, the latest ruled out first, is opened again in turn. If
    /// even hopeful play is then still stuck, it is stuck on fewer tiles, whose exits will do.
    fn needed_exits(&self) -> Vec<Literal> {
        let (mut state, mut open) = (self.state, self.open);
        let mut untried = self.all;
        loop {
            let mut latest = None;
            self.each_exit(&state, &untried, |exit| {
                latest = latest.max(Some((self.clauses.assigned_at(exit), exit)));
            });
            let Some((_, exit)) = latest else { break };
            let Pairing { group, offset, slots } = self.pairings[usize::from(exit)];
            untried.set(group, offset, slots, false);
            open.set(group, offset, slots, true);
            let mut further = state;
            self.table.play(&mut further, &open);
            if further.is_cleared() {
                open.set(group, offset, slots, false);
            } else {
                state = further;
            }
        }
        let mut exits = Vec::new();
        self.each_exit(&state, &self.all, |exit| exits.push(Literal::positive(exit)));
        exits.sort_unstable();
        exits.dedup();
        exits
    }
}
