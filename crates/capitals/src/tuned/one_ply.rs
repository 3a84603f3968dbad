//! The best moves, one move deep, over all distinct sets of tiles.
//!
//! Anagrams have the same sets, so one word stands for each group of them. Its sets are built
//! letter by letter. Using more tiles never does less, so the effect of the tiles chosen together
//! with all that could still be chosen is a bound, which skips most sets once the list is full.

use std::cmp::Reverse;
use std::sync::Arc;

use dict::WordId;
use foldhash::HashMap;
use search_core::{Limit, Limits, Meter, Outcome, Report};

use crate::cell::{cells, lowest};
use crate::moves::Cells;
use crate::shape::Shape;
use crate::{Board, Move, Player, Ranking, Solver};

/// What a kept set takes, together with the [`Move`] that it becomes.
pub(super) const BYTES_A_MOVE: usize = 2 * size_of::<Candidate>() + size_of::<Move>();

pub(crate) fn best(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    limits: &Limits,
) -> Report<Vec<Move>> {
    let _span = tracing::debug_span!("one_ply").entered();
    let (vocabulary, dictionary) = (&solver.vocabulary, solver.vocabulary.dictionary);
    let showing: Vec<u64> = dictionary.alphabet().iter().map(|&c| board.showing(c)).collect();
    let tiles_for = |c: char| dictionary.letter(c).map_or(0, |letter| showing[letter.index()]);

    // Half of the budget is kept back, so that the words found can still be placed.
    let mut meter = Meter::new(&limits.share(2));
    let mut groups: HashMap<u64, WordId> = HashMap::default();
    let listed = vocabulary.each_word(board, &mut meter, |word, tiles| {
        let commonest = groups.entry(tiles).or_insert(word);
        if vocabulary.rarity(word) < vocabulary.rarity(*commonest) {
            *commonest = word;
        }
    });
    // Long words come first, as they are the likeliest to raise the bar. Among sets of equal rank,
    // which have equal lengths, the one met first is then also the one that sorts first.
    let mut words: Vec<_> =
        groups.iter().map(|(tiles, &word)| (Reverse(tiles.count_ones()), word)).collect();
    words.sort_unstable();
    let mut stats = meter.finish(Outcome::proven(())).stats;

    let mut sets = Sets {
        shape: board.shape,
        player,
        ranking: solver.ranking,
        top: solver.top,
        meter: Meter::new(&super::before_listing(&limits.after(&stats), solver.top)),
        kept: Vec::new(),
        floor: 0,
        slots: Vec::new(),
        word: 0,
    };
    let mut spelled: Vec<Arc<str>> = Vec::new();
    let ranked = words.into_iter().try_for_each(|(_, word)| {
        let word = dictionary.word(word);
        let end = sets.rank_word(word.chars().map(tiles_for));
        if sets.kept.last().is_some_and(|last| last.word == sets.word) {
            spelled.push(word.into());
            sets.word += 1;
        }
        end
    });
    sets.trim();

    let moves = sets.kept.iter().map(|&Candidate { word, tiles, .. }| {
        let (word, mut left) = (&spelled[word as usize], tiles);
        let take = |c| {
            let tile = lowest(left & tiles_for(c));
            left ^= tile;
            cells(tile).next()
        };
        let cells: Cells = word.chars().filter_map(take).collect();
        Move::with_effect(word.clone(), cells, board.shape.effect(player, tiles))
    });
    let outcome = Outcome::gathered(moves.collect(), ranked.and(listed));
    let report = sets.meter.finish(outcome);
    stats.absorb(&report.stats);
    stats.iterations = 1;
    Report::new(report.outcome, stats)
}

/// A set of tiles.
#[derive(Clone, Copy)]
struct Candidate {
    rank: u32,
    /// Which of the words that have had a set kept.
    word: u32,
    tiles: u64,
}

/// A letter of the word being placed.
#[derive(Clone, Copy)]
struct Slot {
    /// The tiles that show it.
    tiles: u64,
    /// The tiles that show it or a later letter.
    onward: u64,
}

struct Sets {
    shape: Shape,
    player: Player,
    ranking: Ranking,
    top: usize,
    meter: Meter,
    /// The best sets so far, and up to as many again. Equals are in the order met.
    kept: Vec<Candidate>,
    /// The rank that a set must beat to be kept.
    floor: u32,
    slots: Vec<Slot>,
    word: u32,
}

impl Sets {
    /// Ranks the sets of a word, given the tiles that show each of its letters.
    fn rank_word(&mut self, tiles: impl DoubleEndedIterator<Item = u64>) -> Result<(), Limit> {
        let mut onward = 0;
        self.slots.clear();
        self.slots.extend(tiles.rev().map(|tiles| {
            onward |= tiles;
            Slot { tiles, onward }
        }));
        self.slots.reverse();
        self.meter.reach(self.slots.len(), self.slots.len());
        self.place(0, 0)
    }

    /// Ranks the sets that have the tiles `chosen` for the letters before `slot`.
    fn place(&mut self, slot: usize, chosen: u64) -> Result<(), Limit> {
        let next = self.slots.get(slot).copied();
        if self.floor > 0 || next.is_none() {
            let effect =
                self.shape.effect(self.player, chosen | next.map_or(0, |next| next.onward));
            let rank = self.ranking.rank(effect, self.slots.len() as u32);
            if rank <= self.floor {
                self.meter.prune(u64::from(slot > 0));
                return Ok(());
            }
            if next.is_none() {
                return self.keep(Candidate { rank, word: self.word, tiles: chosen });
            }
        }
        self.meter.expand()?;
        // A repeated letter takes its tiles in order, so that each set comes up once.
        let tiles = self.slots[slot].tiles;
        let after_twins = !0 << (u64::BITS - (chosen & tiles).leading_zeros());
        cells(tiles & after_twins).try_for_each(|cell| {
            self.meter.generate(1);
            self.place(slot + 1, chosen | cell.bit())
        })
    }

    fn keep(&mut self, candidate: Candidate) -> Result<(), Limit> {
        if self.kept.len() == self.top.saturating_mul(2) {
            self.trim();
        }
        self.kept.push(candidate);
        self.meter.reserve(self.kept.len() * BYTES_A_MOVE)
    }

    /// Sorts the sets, and drops all but the best.
    fn trim(&mut self) {
        self.kept.sort_by_key(|candidate| Reverse(candidate.rank));
        self.kept.truncate(self.top);
        self.floor = self.kept.get(self.top - 1).map_or(0, |worst| worst.rank);
    }
}
