//! The best sets of tiles to gain, found from the board rather than from the words.
//!
//! What a move does depends only on its tiles that connect. Such sets are grown outward from the
//! mover's territory, a tile at a time, for as long as some word has all their letters. They are
//! far fewer than the sets of tiles that spell a word, and a bound skips most of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::{Limit, Meter};

use super::stock::{Selection, Stock};
use super::weights::Weights;
use crate::Player;
use crate::cell::{SLOTS, around, cells, flood};
use crate::shape::Shape;

/// A set of tiles that some word gains, and no others with it. The better of two is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Gain {
    pub(crate) score: Reverse<i32>,
    /// Ties go to the set that was met first.
    met: u64,
    pub(crate) gained: u64,
    /// The place in the stock of the first word that gains it.
    pub(crate) word: usize,
}

impl Gain {
    /// All the tiles of its word.
    pub(crate) fn tiles(&self, stock: &Stock, shape: &Shape, player: Player) -> u64 {
        stock.complete(self.word, self.gained, apart(shape, player, self.gained))
    }
}

/// The letter tiles that a word can use without gaining more than `gained`.
#[inline]
fn apart(shape: &Shape, player: Player, gained: u64) -> u64 {
    shape.lettered & !gained & !around(shape.territory(player) | gained)
}

/// What to look for.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) player: Player,
    pub(crate) weights: &'a Weights,
    /// How many sets to keep.
    pub(crate) keep: usize,
    /// About the most sets to visit. Where there are more, each branch gets a part of what is
    /// left, so that the sets visited are spread over the board.
    pub(crate) allowance: u64,
}

impl Query<'_> {
    /// The best sets that the words `all` gain, best first, and whether a limit cut the search.
    pub(crate) fn run(
        self,
        stock: &mut Stock,
        all: Selection,
        meter: &mut Meter,
    ) -> (Vec<Gain>, Result<(), Limit>) {
        let Self { shape, player, .. } = self;
        let open = flood(around(shape.territory(player)) & shape.lettered, shape.lettered);
        let mut growth = Growth {
            query: self,
            stock,
            meter,
            promise: promise(shape, player),
            kept: BinaryHeap::new(),
            floor: i32::MIN,
            visited: 0,
        };
        let end = growth.visit(0, open, all, self.allowance);
        (growth.kept.into_sorted_vec(), end)
    }
}

/// For each letter tile, how early to try it: by what it razes, and how near the capital it is.
fn promise(shape: &Shape, player: Player) -> [u8; SLOTS] {
    let (enemy, mut promise) = (player.opponent(), [0; SLOTS]);
    for cell in cells(around(shape.territory(enemy)) & shape.lettered) {
        promise[cell.index()] =
            2 * (around(cell.bit()) & shape.territory(enemy)).count_ones() as u8;
    }
    let mut near = shape.capital(enemy);
    for _ in 0..6 {
        near |= around(near) & shape.lettered;
        cells(near).for_each(|cell| promise[cell.index()] += 1);
    }
    promise
}

struct Growth<'a> {
    query: Query<'a>,
    stock: &'a mut Stock,
    meter: &'a mut Meter,
    promise: [u8; SLOTS],
    /// The best sets so far, the worst of them on top.
    kept: BinaryHeap<Gain>,
    /// The score that a set must beat to be kept.
    floor: i32,
    visited: u64,
}

impl Growth<'_> {
    /// Visits `gained`, and the sets that add tiles of `open` to it. `words` have its letters.
    fn visit(
        &mut self,
        gained: u64,
        mut open: u64,
        words: Selection,
        allowance: u64,
    ) -> Result<(), Limit> {
        let Query { shape, player, weights, .. } = self.query;
        self.meter.expand()?;
        self.visited += 1;
        let last = self.visited.saturating_add(allowance);

        for cell in cells(open) {
            if !self.stock.can_add(words, cell) {
                open ^= cell.bit();
            }
        }
        let border = around(shape.territory(player) | gained);
        while let Some(cell) = cells(border & open).max_by_key(|cell| self.promise[cell.index()]) {
            open = flood(border & open, open);
            self.meter.generate(1);
            if weights.attack(shape.gaining(player, gained | open)) <= self.floor {
                self.meter.prune(1);
                break;
            }
            open ^= cell.bit();
            if let Some(words) = self.stock.add(words, cell) {
                self.visit(
                    gained | cell.bit(),
                    open,
                    words,
                    last.saturating_sub(self.visited) / 2,
                )?;
            }
            if self.visited >= last {
                break;
            }
        }
        // Larger sets come first, since they raise the floor sooner.
        self.offer(gained, words)
    }

    #[inline]
    fn offer(&mut self, gained: u64, words: Selection) -> Result<(), Limit> {
        let Query { shape, player, weights, keep, .. } = self.query;
        let effect = shape.gaining(player, gained);
        let attack = weights.attack(effect);
        if attack <= self.floor {
            return Ok(());
        }
        let score = attack - weights.penalty(shape, player, effect);
        if score <= self.floor {
            return Ok(());
        }
        let Some(word) = self.stock.first_within(words, apart(shape, player, gained)) else {
            return Ok(());
        };
        if self.kept.len() == keep {
            self.kept.pop();
        }
        self.kept.push(Gain { score: Reverse(score), met: self.visited, gained, word });
        if let Some(worst) = self.kept.peek().filter(|_| self.kept.len() == keep) {
            self.floor = worst.score.0;
        }
        self.meter.reach(gained.count_ones() as usize, self.kept.len());
        self.meter.reserve(self.stock.bytes() + self.kept.len() * super::one_ply::BYTES_A_MOVE)
    }
}

/// Whether one of the words `all` lets `player` raze the enemy's capital. It does if it has the
/// letters of a path from the capital to the player's territory, wherever its other letters go.
pub(crate) fn can_take_capital(
    stock: &mut Stock,
    all: Selection,
    shape: &Shape,
    player: Player,
) -> bool {
    fn leads_on(stock: &mut Stock, words: Selection, tip: u64, open: u64, ends: u64) -> bool {
        // A path that comes back beside an earlier tile has a shorter one within it.
        let (steps, beyond) = (around(tip) & open, open & !around(tip));
        if cells(steps & ends).any(|cell| stock.can_add(words, cell)) {
            return true;
        }
        cells(steps & !ends & around(flood(ends & beyond, beyond))).any(|cell| {
            stock
                .add(words, cell)
                .is_some_and(|words| leads_on(stock, words, cell.bit(), beyond, ends))
        })
    }
    let capital = shape.capital(player.opponent());
    leads_on(stock, all, capital, shape.lettered, around(shape.territory(player)))
}
