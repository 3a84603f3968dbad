//! The best moves, one move deep, over all distinct sets of tiles.
//!
//! Anagrams have the same sets, so one word stands for each group of them. Its sets are built
//! letter by letter. Using more tiles never does less, so the effect of the tiles chosen together
//! with all that could still be chosen is a bound, which skips most sets once the list is full.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dict::WordId;
use foldhash::HashMap;
use search_core::{Limit, Limits, Meter, Outcome, Report};

use super::words::each_word;
use crate::cell::cells;
use crate::{Board, Move, Player, Solver};

pub(crate) fn best(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    limits: &Limits,
) -> Report<Vec<Move>> {
    let _span = tracing::debug_span!("one_ply").entered();
    let dictionary = solver.dictionary;
    let showing: Vec<u64> =
        dictionary.alphabet().iter().map(|&letter| board.showing(letter)).collect();
    let tiles_for = |c: char| dictionary.letter(c).map_or(0, |letter| showing[letter.index()]);
    let mut meter = Meter::new(limits);

    let mut groups: HashMap<u64, WordId> = HashMap::default();
    let listed = each_word(
        dictionary,
        board.letters().as_slice(),
        solver.min_length,
        &mut meter,
        |word, places| {
            let rarity = |word| dictionary.rarity(word).unwrap_or(u8::MAX);
            let commonest = groups.entry(places).or_insert(word);
            if rarity(word) < rarity(*commonest) {
                *commonest = word;
            }
        },
    );
    // Long words come first, as they are the likeliest to raise the bar.
    let mut words: Vec<_> =
        groups.iter().map(|(places, &word)| (Reverse(places.count_ones()), word)).collect();
    words.sort_unstable();

    let mut sets =
        Sets { solver, board, player, meter, kept: BinaryHeap::new(), slots: Vec::new() };
    let end = listed.and_then(|()| {
        words.into_iter().try_for_each(|(_, word)| {
            sets.rank_word(word, dictionary.word(word).chars().map(tiles_for))
        })
    });

    let moves =
        sets.kept.into_sorted_vec().into_iter().map(|Candidate { word, mut tiles, .. }| {
            let word = dictionary.word(word);
            let take = |c| cells(tiles & tiles_for(c)).next().inspect(|cell| tiles &= !cell.bit());
            let cells = word.chars().filter_map(take).collect();
            Move::new(board, player, word, cells)
        });
    sets.meter.finish(Outcome::gathered(moves.collect(), end))
}

/// A set of tiles. The better of two is the lesser.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    rank: Reverse<u32>,
    word: WordId,
    /// The sets of a word are met in the order of their cells.
    met: u64,
    tiles: u64,
}

/// What a kept set takes once it is a [`Move`], with its word and cells on the heap.
const BYTES_A_MOVE: usize = size_of::<Candidate>() + size_of::<Move>() + 64;

/// A letter of the word being placed.
#[derive(Clone, Copy)]
struct Slot {
    /// The tiles that show it.
    tiles: u64,
    /// The tiles that show it or a later letter.
    onward: u64,
}

struct Sets<'a> {
    solver: &'a Solver<'a>,
    board: &'a Board,
    player: Player,
    meter: Meter,
    /// The best sets so far, the worst of them on top.
    kept: BinaryHeap<Candidate>,
    slots: Vec<Slot>,
}

impl Sets<'_> {
    fn rank_word(
        &mut self,
        word: WordId,
        tiles: impl DoubleEndedIterator<Item = u64>,
    ) -> Result<(), Limit> {
        let mut onward = 0;
        self.slots.clear();
        self.slots.extend(tiles.rev().map(|tiles| {
            onward |= tiles;
            Slot { tiles, onward }
        }));
        self.slots.reverse();
        self.meter.reach(self.slots.len(), self.slots.len());
        self.place(word, 0, 0)
    }

    /// Ranks the sets that have the tiles `chosen` for the letters before `slot`.
    fn place(&mut self, word: WordId, slot: usize, chosen: u64) -> Result<(), Limit> {
        let next = self.slots.get(slot).copied();
        let is_full = self.kept.len() == self.solver.top;
        if is_full || next.is_none() {
            let effect =
                self.board.effect(self.player, chosen | next.map_or(0, |next| next.onward));
            let rank = Reverse(self.solver.ranking.rank(effect, self.slots.len() as u32));
            if is_full
                && self.kept.peek().is_none_or(|worst| (rank, word) >= (worst.rank, worst.word))
            {
                self.meter.prune(u64::from(slot > 0));
                return Ok(());
            }
            if next.is_none() {
                if is_full {
                    self.kept.pop();
                }
                self.kept.push(Candidate {
                    rank,
                    word,
                    met: self.meter.stats().generated,
                    tiles: chosen,
                });
                return self.meter.reserve(self.kept.len() * BYTES_A_MOVE);
            }
        }
        self.meter.expand()?;
        // A repeated letter takes its tiles in order, so that each set comes up once.
        let tiles = self.slots[slot].tiles;
        let after_twins = !0 << (u64::BITS - (chosen & tiles).leading_zeros());
        cells(tiles & after_twins).try_for_each(|cell| {
            self.meter.generate(1);
            self.place(word, slot + 1, chosen | cell.bit())
        })
    }
}
