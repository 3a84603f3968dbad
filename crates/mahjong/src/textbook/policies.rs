//! Playing without peeking or undoing, and the simplest ways to choose a move.
//!
//! A policy is given a view and its available pairs, of which there is at least one.

use std::cmp::Reverse;

use search_core::{Limits, Report, Search, Trace};

use super::positions::Game;
use crate::{Deal, Pair, View};

/// The core's greedy search, in which the pair that `policy` picks ranks first.
pub(crate) fn play(
    deal: &Deal,
    limits: &Limits,
    trace: Option<&mut Trace>,
    mut policy: impl FnMut(&View, &[Pair]) -> Pair,
) -> Report<Vec<Pair>> {
    let (game, table) = Game::of_deal(deal);
    let (mut view, mut chosen_at, mut choice) = (deal.view(), usize::MAX, [0; 2]);
    let report =
        Search::new(&game, table).limits(limits).observe(trace).greedy_by(|table, &pair| {
            if chosen_at != table.count_ones() {
                (chosen_at, choice) = (table.count_ones(), policy(&view, &view.pairs()));
                view.remove(deal, choice);
            }
            pair != choice
        });
    report.map(|path| path.moves)
}

/// A pair belongs to the wave after the one that freed the later of its tiles.
pub(crate) fn waves() -> impl FnMut(&View, &[Pair]) -> Pair {
    let mut stamps = Stamps::default();
    move |view, pairs| {
        stamps.note(view);
        let oldest = first_least(pairs, |pair| stamps.age(pair));
        stamps.next = stamps.age(oldest) + 1;
        oldest
    }
}

/// The pairs that the latest move opened come first.
pub(crate) fn chain() -> impl FnMut(&View, &[Pair]) -> Pair {
    let mut stamps = Stamps::default();
    move |view, pairs| {
        stamps.note(view);
        stamps.next += 1;
        first_least(pairs, |pair| Reverse(stamps.age(pair)))
    }
}

pub(crate) fn most_freed(view: &View, pairs: &[Pair]) -> Pair {
    let shape = view.layout().shape();
    let blocked: Vec<_> =
        (0..view.tiles().len()).filter(|&tile| view.has(tile) && !view.is_free(tile)).collect();
    first_least(pairs, |pair| {
        let stays = |tile| view.has(tile) && !pair.contains(&tile);
        Reverse(blocked.iter().filter(|&&tile| shape.is_free(tile, stays)).count())
    })
}

fn first_least<K: Ord>(pairs: &[Pair], rank: impl Fn(Pair) -> K) -> Pair {
    pairs.iter().copied().min_by_key(|&pair| rank(pair)).unwrap_or(pairs[0])
}

/// When each tile became free.
#[derive(Default)]
struct Stamps {
    tiles: Vec<Option<usize>>,
    next: usize,
}

impl Stamps {
    fn note(&mut self, view: &View) {
        self.tiles.resize(view.tiles().len(), None);
        for (tile, stamp) in self.tiles.iter_mut().enumerate() {
            *stamp = stamp.or_else(|| view.is_free(tile).then_some(self.next));
        }
    }

    fn age(&self, [first, second]: Pair) -> usize {
        self.tiles[first].max(self.tiles[second]).unwrap_or(0)
    }
}
