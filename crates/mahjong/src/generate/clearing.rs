//! Clearing a table of blank tiles two at a time, or proving that it cannot be done.
//!
//! Random play does it on all usual shapes. For the others, it is scheduling on two processors: a
//! tile that others wait for has a *deadline*, as Garey and Johnson define it. Where tiles only
//! cover one another, deadlines decide the question, and the earliest go first. Sides, of which
//! either will do, can need a search, which the deadlines guide and prune.

use bitvec::vec::BitVec;
use search_core::{Goal, Keyed, Limit, Meter, Outcome, Problem, Prune, Random, Search};

use crate::deal::pair;
use crate::shape::Shape;
use crate::wiring::Wiring;
use crate::{Deal, Pair};

/// The random attempts before a search.
const ATTEMPTS: usize = 40;

pub(super) struct Clearer<'a> {
    shape: &'a Shape,
    wiring: Wiring,
    /// For each position, the fewest moves that must follow the one that removes its tile. It is
    /// empty until a search needs it.
    tails: Vec<usize>,
}

impl<'a> Clearer<'a> {
    pub(super) fn new(deal: &'a Deal) -> Self {
        let shape = deal.layout().shape();
        Self { shape, wiring: Wiring::new(shape, |tile| deal.has(tile)), tails: Vec::new() }
    }

    /// Random moves that clear the table, or `None` if no moves do.
    pub(super) fn clear(
        &mut self,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Pair>>, Limit> {
        for _ in 0..ATTEMPTS {
            meter.expand()?;
            if let Some(moves) = self.attempt(random) {
                return Ok(Some(moves));
            }
        }
        self.search(random, meter)
    }

    fn attempt(&self, random: &mut Random) -> Option<Vec<Pair>> {
        let (mut taken, mut free) = (self.wiring.taken.clone(), self.wiring.free.clone());
        let mut moves = Vec::with_capacity(self.wiring.tiles.len() / 2);
        while free.len() >= 2 {
            let [first, second] = [(); 2].map(|()| free.swap_remove(random.below(free.len())));
            for tile in [first, second] {
                self.wiring.remove(&mut taken, tile, |freed| free.push(freed));
            }
            moves.push(pair(first, second));
        }
        (2 * moves.len() == self.wiring.tiles.len()).then_some(moves)
    }

    fn search(
        &mut self,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Pair>>, Limit> {
        if self.tails.is_empty() {
            self.tails = tails(&self.wiring);
        }
        let mut order = self.wiring.tiles.clone();
        random.shuffle(&mut order);
        order.sort_by_key(|&tile| !self.tails[tile]);
        let mut table = BitVec::repeat(false, self.tails.len());
        for &tile in &order {
            table.set(tile, true);
        }
        let blanks = Blanks { clearer: self, order };
        if !blanks.is_on_time(&table, &[]) {
            return Ok(None);
        }
        let limits = meter.limits().after(meter.stats());
        let report = Search::new(&blanks, table).limits(&limits).graph().depth_first();
        meter.generate(report.stats.generated);
        let counted = meter.expand_many(report.stats.expanded);
        match report.outcome {
            Outcome::Stopped { limit, .. } => counted.and(Err(limit)),
            outcome => Ok(outcome.solved().map(|path| path.moves)),
        }
    }
}

/// If `k` of the tiles that wait for a tile each have `t` moves after theirs, it has `t + ⌈k / 2⌉`.
fn tails(wiring: &Wiring) -> Vec<usize> {
    let mut waiting: Vec<_> =
        wiring.tiles.iter().map(|&tile| (tile, wiring.blocked_by(&[tile]))).collect();
    waiting.sort_by_key(|(_, others)| others.len());
    let mut tails = vec![0; wiring.taken.len()];
    for (tile, mut others) in waiting {
        others.sort_by_key(|&other| !tails[other]);
        let bounds = others.iter().enumerate().map(|(place, &other)| tails[other] + place / 2 + 1);
        tails[tile] = bounds.max().unwrap_or(0);
    }
    tails
}

/// The game in which any two free tiles match.
struct Blanks<'a> {
    clearer: &'a Clearer<'a>,
    /// The tiles, the most urgent first.
    order: Vec<usize>,
}

impl Blanks<'_> {
    /// Whether the tiles that are left after `going` can all meet their deadlines.
    fn is_on_time(&self, table: &BitVec, going: &[usize]) -> bool {
        let moves = (table.count_ones() - going.len()) / 2;
        let left = self.order.iter().filter(|&tile| table[*tile] && !going.contains(tile));
        left.enumerate().all(|(place, &tile)| place / 2 + self.clearer.tails[tile] < moves)
    }

    fn is_free(&self, table: &BitVec, tile: usize) -> bool {
        table[tile] && self.clearer.shape.is_free(tile, |other| table[other])
    }

    /// Whether the tile is free and in the way of none. Any such tile is as good as another.
    fn is_idle(&self, table: &BitVec, tile: usize) -> bool {
        let is_unharmed = |other: usize| !table[other] || self.is_free(table, other);
        self.is_free(table, tile)
            && self.clearer.wiring.blocks(tile).iter().all(|link| is_unharmed(link.tile()))
    }
}

impl Problem for Blanks<'_> {
    type State = BitVec;
    type Move = Pair;
    type Undo = Pair;
    type Moves = Box<dyn Iterator<Item = Pair>>;

    fn moves(&self, table: &BitVec) -> Self::Moves {
        let free = self.order.iter().copied().filter(|&tile| self.is_free(table, tile));
        let (idle, mut tiles): (Vec<_>, Vec<_>) = free.partition(|&tile| self.is_idle(table, tile));
        tiles.extend(idle.iter().take(2));
        let count = tiles.len();
        let places =
            (0..count).flat_map(move |first| (first + 1..count).map(move |to| (first, to)));
        Box::new(places.map(move |(first, second)| pair(tiles[first], tiles[second])))
    }

    fn make(&self, table: &mut BitVec, &pair: &Pair) -> Pair {
        for tile in pair {
            table.set(tile, false);
        }
        pair
    }

    fn unmake(&self, table: &mut BitVec, pair: Pair) {
        for tile in pair {
            table.set(tile, true);
        }
    }

    fn prune(&self, table: &BitVec, pair: &Pair) -> Option<Prune> {
        (!self.is_on_time(table, pair)).then_some(Prune::Cut)
    }

    fn heap_bytes(&self, table: &BitVec) -> usize {
        size_of_val(table.as_raw_slice()) + 16
    }
}

impl Goal for Blanks<'_> {
    fn is_goal(&self, table: &BitVec) -> bool {
        table.not_any()
    }
}

impl Keyed for Blanks<'_> {
    /// How many tiles are left, and which of them are not idle.
    type Key = (usize, Vec<usize>);

    fn key(&self, table: &BitVec) -> Self::Key {
        let mut busy = table.clone();
        table.iter_ones().for_each(|tile| busy.set(tile, !self.is_idle(table, tile)));
        (table.count_ones(), busy.into_vec())
    }
}

#[cfg(test)]
mod tests {
    use search_core::Limits;

    use super::*;
    use crate::{Algorithm, Cover, Face, Layout, Position, Solver};

    #[test]
    fn the_search_alone_agrees_with_a_search_over_all_positions() {
        let mut counts = [0; 2];
        for seed in 0..1500 {
            let mut random = Random::new(seed, 0);
            let mut positions: Vec<Position> = Vec::new();
            while positions.len() < 12 {
                let [x, y, z] = [7, 2, 9].map(|bound| random.below(bound) as u16);
                if positions.iter().all(|old| old.z != z || old.x.abs_diff(x) > 1) {
                    positions.push(Position::new(x, y, z));
                }
            }
            let layout = Layout::new(positions).unwrap().with_cover(Cover::ALL[random.below(2)]);
            let blank = Deal::new(&layout, vec![Some(Face::new(0)); 12]).unwrap();
            let found = Clearer::new(&blank).search(&mut random, &mut Meter::new(&Limits::new()));
            let plain = Solver::new().with_algorithm(Algorithm::Dfs).solve(&blank, &Limits::new());
            let left = found.unwrap().map(|moves| blank.after(&moves).unwrap().tile_count());
            assert_eq!(left, plain.outcome.solved().map(|_| 0), "seed {seed}");
            counts[usize::from(left.is_some())] += 1;
        }
        assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    }
}
