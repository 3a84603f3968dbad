//! Three ways to play without undoing. Each is the core's greedy search with its own ranking.

use std::cmp::Reverse;

use bitvec::vec::BitVec;
use search_core::{Goal, Keyed, Limits, Problem, Report, Search, Stats, Trace};

use super::positions::{Game, Table};
use crate::layout::reachable;
use crate::{Deal, Pair};

/// A pair belongs to the wave after the one that freed the later of its tiles.
pub(crate) fn waves(deal: &Deal, limits: &Limits, trace: Option<&mut Trace>) -> Report<Vec<Pair>> {
    let mut wave = 0;
    play(
        deal,
        limits,
        trace,
        by_age(deal, move |ages| {
            let oldest = ages.iter().copied().enumerate().min_by_key(|&(_, age)| age);
            wave = oldest.map_or(wave, |(_, age)| age);
            (oldest.map(|(place, _)| place), wave + 1)
        }),
    )
}

/// The pairs that the latest move opened come first.
pub(crate) fn chain(deal: &Deal, limits: &Limits, trace: Option<&mut Trace>) -> Report<Vec<Pair>> {
    let mut moves = 0;
    play(
        deal,
        limits,
        trace,
        by_age(deal, move |ages| {
            moves += 1;
            ((0..ages.len()).min_by_key(|&place| Reverse(ages[place])), moves)
        }),
    )
}

pub(crate) fn greedy(deal: &Deal, limits: &Limits, trace: Option<&mut Trace>) -> Report<Vec<Pair>> {
    let mut planning = Stats::default();
    let mut report = play(deal, limits, trace, |game, table| highest(game, table, &mut planning));
    report.stats.expanded += planning.expanded;
    report.stats.generated += planning.generated;
    report.stats.pruned += planning.pruned;
    report
}

/// Plays the pair that `choose` picks, which is asked once for each table.
fn play(
    deal: &Deal,
    limits: &Limits,
    trace: Option<&mut Trace>,
    mut choose: impl FnMut(&Game<'_>, &Table) -> Option<Pair>,
) -> Report<Vec<Pair>> {
    let game = Game::new(deal);
    let mut choice = (usize::MAX, None);
    let report =
        Search::new(&game, game.start()).limits(limits).observe(trace).greedy_by(|table, &pair| {
            if choice.0 != table.count_ones() {
                choice = (table.count_ones(), choose(&game, table));
            }
            Some(pair) != choice.1
        });
    report.map(|path| path.moves)
}

/// A policy that stamps each tile when it becomes free, the first free tiles with 0. `choose` gets
/// the later stamp of each available pair, and returns the place of its pick and the next stamp.
fn by_age(
    deal: &Deal,
    mut choose: impl FnMut(&[usize]) -> (Option<usize>, usize),
) -> impl FnMut(&Game<'_>, &Table) -> Option<Pair> {
    let mut stamps = vec![None; deal.faces().len()];
    let mut stamp = 0;
    move |game, table| {
        for tile in game.tiles(table).filter(|&tile| game.is_free(table, tile)) {
            stamps[tile].get_or_insert(stamp);
        }
        let pairs = game.moves(table);
        let ages: Vec<_> =
            pairs.iter().filter_map(|&[first, second]| stamps[first].max(stamps[second])).collect();
        let place;
        (place, stamp) = choose(&ages);
        Some(pairs[place?])
    }
}

/// The move of the greedy policy.
fn highest(game: &Game<'_>, table: &Table, planning: &mut Stats) -> Option<Pair> {
    let level = |tile: usize| game.deal.layout().positions()[tile].z;
    let levels = |&[first, second]: &Pair| {
        (level(first).max(level(second)), level(first).min(level(second)))
    };
    let direct = game.moves(table).into_iter().min_by_key(|pair| Reverse(levels(pair)))?;

    // The free tiles above that pair have no free partner, but may have a visible one.
    let mut higher: Vec<_> = game
        .tiles(table)
        .filter(|&tile| level(tile) > levels(&direct).0 && game.is_free(table, tile))
        .collect();
    higher.sort_by_key(|&tile| Reverse(level(tile)));
    let visible = visible(game, table);
    let mut plans_of = |tiles: &[usize]| {
        let partners = |tile| {
            game.tiles(&visible)
                .filter(move |&partner| game.matches(tile, partner))
                .map(move |partner| [tile, partner])
        };
        let plans = tiles
            .iter()
            .copied()
            .flat_map(partners)
            .filter_map(|pair| uncover(game, table, &visible, pair, planning));
        plans.min_by_key(Vec::len)
    };
    let plan = higher.chunk_by(|&a, &b| level(a) == level(b)).find_map(&mut plans_of);
    Some(plan.map_or(direct, |plan| plan[0]))
}

/// The tiles of which a player can see at least a corner.
fn visible(game: &Game<'_>, table: &Table) -> Table {
    let positions = game.deal.layout().positions();
    let shows = |tile: usize| {
        let at = positions[tile];
        let is_hidden = |(right, down): (u32, u32)| {
            table.iter_ones().map(|other| positions[other]).any(|over| {
                let spans =
                    |from: u16, cell: u32| (u32::from(from)..=u32::from(from) + 1).contains(&cell);
                over.z > at.z
                    && spans(over.x, u32::from(at.x) + right)
                    && spans(over.y, u32::from(at.y) + down)
            })
        };
        ![(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().all(is_hidden)
    };
    (0..table.len()).map(|tile| table[tile] && shows(tile)).collect()
}

/// A plan is given up after this many positions.
const PLAN_NODES: u64 = 1000;

/// The fewest moves that free `partner` for `tile`. They use only visible tiles, and each removes
/// one that is in the way.
fn uncover(
    game: &Game<'_>,
    table: &Table,
    visible: &Table,
    [tile, partner]: Pair,
    planning: &mut Stats,
) -> Option<Vec<Pair>> {
    let mut usable = visible.clone();
    game.make(&mut usable, &[tile, partner]);
    let mut in_the_way = BitVec::repeat(false, table.len());
    let blockers = |from| {
        let blockers = game.deal.layout().blockers(from);
        blockers
            .above
            .iter()
            .chain(&blockers.left)
            .chain(&blockers.right)
            .filter(|&&other| table[other])
    };
    for blocker in reachable(partner, table.len(), blockers) {
        in_the_way.set(blocker, true);
    }
    let problem = Uncovering { game, partner, usable, in_the_way };
    let report = Search::new(&problem, table.clone())
        .limits(&Limits::new().with_nodes(PLAN_NODES))
        .graph()
        .breadth_first();
    planning.absorb(&report.stats);
    report.outcome.solved().map(|path| path.moves)
}

struct Uncovering<'a> {
    game: &'a Game<'a>,
    partner: usize,
    usable: BitVec,
    in_the_way: BitVec,
}

impl Problem for Uncovering<'_> {
    type State = Table;
    type Move = Pair;
    type Undo = Pair;
    type Moves = Vec<Pair>;

    fn moves(&self, table: &Table) -> Vec<Pair> {
        let mut pairs = self.game.moves(table);
        pairs.retain(|pair| {
            pair.iter().all(|&tile| self.usable[tile])
                && pair.iter().any(|&tile| self.in_the_way[tile])
        });
        pairs
    }

    fn make(&self, table: &mut Table, pair: &Pair) -> Pair {
        self.game.make(table, pair)
    }

    fn unmake(&self, table: &mut Table, pair: Pair) {
        self.game.unmake(table, pair);
    }
}

impl Goal for Uncovering<'_> {
    fn is_goal(&self, table: &Table) -> bool {
        self.game.is_free(table, self.partner)
    }
}

impl Keyed for Uncovering<'_> {
    type Key = Box<[usize]>;

    fn key(&self, table: &Table) -> Box<[usize]> {
        self.game.key(table)
    }
}
