//! The game as a problem: a state is the set of tiles left, and a move removes a pair.

use bitvec::vec::BitVec;
use search_core::{Describe, Goal, Keyed, Limits, Problem, Report, Search, Trace};

use crate::layout::Blockers;
use crate::{Deal, Pair};

pub(crate) fn depth_first(
    deal: &Deal,
    limits: &Limits,
    trace: Option<&mut Trace>,
) -> Report<Vec<Pair>> {
    let game = Game::new(deal);
    Search::new(&game, game.start())
        .limits(limits)
        .observe(trace)
        .graph()
        .depth_first()
        .map(|path| path.moves)
}

pub(crate) fn breadth_first(
    deal: &Deal,
    limits: &Limits,
    trace: Option<&mut Trace>,
) -> Report<Vec<Pair>> {
    let game = Game::new(deal);
    Search::new(&game, game.start())
        .limits(limits)
        .observe(trace)
        .graph()
        .breadth_first()
        .map(|path| path.moves)
}

pub(crate) struct Game<'a> {
    pub(crate) deal: &'a Deal,
    /// All tiles from the top left: by `y`, then `x`, and the higher first.
    reading_order: Vec<usize>,
}

/// The tiles that are left.
pub(crate) type Table = BitVec;

impl<'a> Game<'a> {
    pub(crate) fn new(deal: &'a Deal) -> Self {
        let positions = deal.layout().positions();
        let mut reading_order: Vec<_> = (0..positions.len()).collect();
        reading_order
            .sort_by_key(|&tile| (positions[tile].y, positions[tile].x, !positions[tile].z));
        Self { deal, reading_order }
    }

    pub(crate) fn start(&self) -> Table {
        self.deal.faces().iter().map(Option::is_some).collect()
    }

    /// The tiles that are left, from the top left.
    pub(crate) fn tiles(&self, table: &Table) -> impl Iterator<Item = usize> {
        self.reading_order.iter().copied().filter(|&tile| table[tile])
    }

    pub(crate) fn is_free(&self, table: &Table, tile: usize) -> bool {
        let Blockers { above, left, right } = self.deal.layout().blockers(tile);
        let are_gone = |tiles: &[usize]| tiles.iter().all(|&tile| !table[tile]);
        are_gone(above) && (are_gone(left) || are_gone(right))
    }

    pub(crate) fn matches(&self, first: usize, second: usize) -> bool {
        let group = |tile: usize| self.deal.faces()[tile].map(crate::Face::group);
        first != second && group(first) == group(second)
    }
}

impl Problem for Game<'_> {
    type State = Table;
    type Move = Pair;
    type Undo = Pair;
    type Moves = Vec<Pair>;

    /// The pairs are in the order of their top-left tile, and then of the other.
    fn moves(&self, table: &Table) -> Vec<Pair> {
        let free: Vec<_> = self.tiles(table).filter(|&tile| self.is_free(table, tile)).collect();
        let mut pairs = Vec::new();
        for (place, &first) in free.iter().enumerate() {
            let partners = free[place + 1..].iter().filter(|&&second| self.matches(first, second));
            pairs.extend(partners.map(|&second| [first.min(second), first.max(second)]));
        }
        pairs
    }

    fn make(&self, table: &mut Table, &pair: &Pair) -> Pair {
        table.set(pair[0], false);
        table.set(pair[1], false);
        pair
    }

    fn unmake(&self, table: &mut Table, pair: Pair) {
        table.set(pair[0], true);
        table.set(pair[1], true);
    }

    fn heap_bytes(&self, table: &Table) -> usize {
        // An allocator adds a header and rounds up, which matters for blocks this small.
        (size_of_val(table.as_raw_slice()) + 8).next_multiple_of(16).max(32)
    }
}

impl Goal for Game<'_> {
    fn is_goal(&self, table: &Table) -> bool {
        table.not_any()
    }
}

impl Keyed for Game<'_> {
    /// Plain words hash many times faster than a `BitVec`, which hashes bit by bit.
    type Key = Box<[usize]>;

    fn key(&self, table: &Table) -> Box<[usize]> {
        table.as_raw_slice().into()
    }
}

impl Describe for Game<'_> {
    fn describe(&self, table: &Table) -> String {
        format!("{} left", table.count_ones())
    }

    fn describe_move(&self, _: &Table, [first, second]: &Pair) -> String {
        format!("{first}+{second}")
    }
}
