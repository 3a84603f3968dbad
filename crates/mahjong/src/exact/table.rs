//! Playing on bit sets, all groups at once.
//!
//! Tiles are renumbered into *slots*: group `g` has the lane of `LANE` slots from `g * LANE`. A
//! partner is then an XOR with a small offset, and swapping bits by that offset lines every tile up
//! with its partner.

use super::bits::Bits;
use crate::layout::Blockers;
use crate::{Deal, Pair};

#[derive(Clone, Copy)]
pub(super) struct State<const WORDS: usize> {
    remaining: Bits<WORDS>,
    /// The tiles that are free or were so when removed, and the slots with no tile.
    reached: Bits<WORDS>,
}

impl<const WORDS: usize> State<WORDS> {
    pub(super) fn is_cleared(&self) -> bool {
        self.remaining.is_empty()
    }
}

/// For each offset, the slots that may go with the slot that far away.
#[derive(Clone, Copy)]
pub(super) struct Pairings<const WORDS: usize, const LANE: usize>([Bits<WORDS>; LANE]);

impl<const WORDS: usize, const LANE: usize> Pairings<WORDS, LANE> {
    pub(super) fn new() -> Self {
        Self([Bits::EMPTY; LANE])
    }

    #[inline]
    pub(super) fn set(&mut self, group: usize, offset: usize, slots: u8, is_in: bool) {
        self.0[offset].set_from(group * LANE, slots, is_in);
    }
}

#[derive(Clone, Copy)]
struct Slot<const WORDS: usize> {
    above: Bits<WORDS>,
    left: Bits<WORDS>,
    right: Bits<WORDS>,
    /// The slots that this one helps to block.
    blocks: Bits<WORDS>,
}

pub(super) struct Table<const WORDS: usize, const LANE: usize> {
    slots: Vec<Slot<WORDS>>,
    /// For each slot, its position in the layout and the weight of that.
    tiles: Vec<(usize, u32)>,
    start: State<WORDS>,
}

impl<const WORDS: usize, const LANE: usize> Table<WORDS, LANE> {
    pub(super) fn new(deal: &Deal, groups: &[Vec<usize>]) -> (Self, State<WORDS>) {
        let none = Bits::EMPTY;
        let mut slots =
            vec![Slot { above: none, left: none, right: none, blocks: none }; LANE * groups.len()];
        let mut tiles = vec![(0, 0); slots.len()];
        let mut slot_of = vec![None; deal.faces().len()];
        let mut remaining = none;
        for (group, members) in groups.iter().enumerate() {
            for (slot, &tile) in (group * LANE..).zip(members) {
                (slot_of[tile], tiles[slot]) = (Some(slot), (tile, deal.layout().weight(tile)));
                remaining.insert(slot);
            }
        }
        remaining.each(|slot| {
            let Blockers { above, left, right } = deal.layout().blockers(tiles[slot].0);
            let [above, left, right] = [above, left, right].map(|blockers| {
                let mut set = none;
                for blocker in blockers.iter().filter_map(|&tile| slot_of[tile]) {
                    set.insert(blocker);
                    slots[blocker].blocks.insert(slot);
                }
                set
            });
            slots[slot] = Slot { above, left, right, ..slots[slot] };
        });
        let mut start = State { remaining, reached: !remaining };
        let mut table = Self { slots, tiles, start };
        table.note_free(&mut start, remaining);
        table.start = start;
        (table, start)
    }

    /// Removes each free tile whose partner under one of `pairings` has been reached, and each group
    /// that is wholly reached, until there is none.
    ///
    /// With one pairing a tile at most, this is real play. With more it is hopeful play, in which a
    /// tile can go alone, so that what is left is stuck under all of them.
    #[inline]
    pub(super) fn play(&self, state: &mut State<WORDS>, pairings: &Pairings<WORDS, LANE>) {
        loop {
            let (mut partnered, mut whole) = (Bits::EMPTY, state.reached);
            for offset in 1..LANE {
                let partner_reached = state.reached.swapped(offset);
                partnered = partnered | partner_reached & pairings.0[offset];
                whole = whole & partner_reached;
            }
            let going = state.remaining & state.reached & (partnered | whole);
            if going.is_empty() {
                return;
            }
            self.remove(state, going);
        }
    }

    /// Calls `visit` with each free slot and offset that lead to a reached partner under `among`.
    #[inline]
    pub(super) fn each_exit(
        state: &State<WORDS>,
        among: &Pairings<WORDS, LANE>,
        mut visit: impl FnMut(usize, usize),
    ) {
        for offset in 1..LANE {
            let exits =
                state.remaining & state.reached & state.reached.swapped(offset) & among.0[offset];
            exits.each(|slot| visit(slot, offset));
        }
    }

    /// The weight of the tiles that a pairing would remove now, and whether just two tiles of their
    /// group are free.
    #[inline]
    pub(super) fn judge(
        &self,
        state: &State<WORDS>,
        group: usize,
        offset: usize,
        slots: u8,
    ) -> (u32, bool) {
        let free =
            (state.reached & state.remaining).byte_from(group * LANE) & (u8::MAX >> (8 - LANE));
        let goes = |slot: &usize| (free & slots) >> slot & free >> (slot ^ offset) & 1 == 1;
        (
            (0..LANE).filter(goes).map(|slot| self.tiles[group * LANE + slot].1).sum(),
            free.count_ones() == 2,
        )
    }

    /// The moves of real play under `chosen`, which must clear the table.
    pub(super) fn moves(&self, chosen: &Pairings<WORDS, LANE>) -> Vec<Pair> {
        let mut partners = vec![None; self.slots.len()];
        let mut unpaired = None;
        self.start.remaining.each(|slot| {
            if let Some(offset) = (1..LANE).find(|&offset| chosen.0[offset].contains(slot)) {
                partners[slot] = Some(slot ^ offset);
            } else if let Some(earlier) = unpaired.take() {
                // These went with the rest of their group, so any two of them will do.
                (partners[slot], partners[earlier]) = (Some(earlier), Some(slot));
            } else {
                unpaired = Some(slot);
            }
        });
        let (mut state, mut moves) = (self.start, Vec::new());
        loop {
            let (free, mut going) = (state.remaining & state.reached, Bits::EMPTY);
            free.each(|slot| {
                if let Some(partner) = partners[slot].filter(|&partner| free.contains(partner)) {
                    going.insert(slot);
                    moves.extend(
                        (slot < partner).then_some([self.tiles[slot].0, self.tiles[partner].0]),
                    );
                }
            });
            if going.is_empty() {
                return moves;
            }
            self.remove(&mut state, going);
        }
    }

    #[inline]
    fn remove(&self, state: &mut State<WORDS>, going: Bits<WORDS>) {
        state.remaining = state.remaining & !going;
        let mut touched = Bits::EMPTY;
        going.each(|slot| touched = touched | self.slots[slot].blocks);
        self.note_free(state, touched & !state.reached);
    }

    #[inline]
    fn note_free(&self, state: &mut State<WORDS>, candidates: Bits<WORDS>) {
        for (index, mut word) in candidates.0.into_iter().enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros();
                word &= word - 1;
                let slot = &self.slots[64 * index + bit as usize];
                let [above, left, right] = [slot.above, slot.left, slot.right]
                    .map(|set| u64::from((set & state.remaining).is_empty()));
                state.reached.0[index] |= (above & (left | right)) << bit;
            }
        }
    }
}
