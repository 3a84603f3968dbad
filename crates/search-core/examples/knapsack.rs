//! Packs a knapsack greedily, by branch and bound, and by dynamic programming.
//!
//! Searches minimise, so the cost of a packing is the value that it leaves behind.

use search_core::{CostError, Goal, Heuristic, Keyed, Problem, Search, Weighted};

/// Items as (weight, value), the most value for its weight first.
struct Knapsack(&'static [(u32, u32)]);

const ITEMS: Knapsack = Knapsack(&[(10, 60), (20, 100), (30, 120), (25, 75), (15, 30)]);

/// The items before `next` have been decided.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packing {
    next: usize,
    room: u32,
}

impl Problem for Knapsack {
    type State = Packing;
    /// Whether the next item is taken.
    type Move = bool;
    type Undo = Packing;
    type Moves = Vec<bool>;

    fn moves(&self, packing: &Packing) -> Vec<bool> {
        match self.0.get(packing.next) {
            Some(&(weight, _)) if weight <= packing.room => vec![true, false],
            Some(_) => vec![false],
            None => Vec::new(),
        }
    }

    fn make(&self, packing: &mut Packing, &is_taken: &bool) -> Packing {
        let room = packing.room - if is_taken { self.0[packing.next].0 } else { 0 };
        std::mem::replace(packing, Packing { next: packing.next + 1, room })
    }

    fn unmake(&self, packing: &mut Packing, before: Packing) {
        *packing = before;
    }
}

impl Goal for Knapsack {
    fn is_goal(&self, packing: &Packing) -> bool {
        packing.next == self.0.len()
    }
}

impl Weighted for Knapsack {
    type Cost = u32;

    fn cost(&self, packing: &Packing, &is_taken: &bool) -> u32 {
        if is_taken { 0 } else { self.0[packing.next].1 }
    }
}

impl Heuristic for Knapsack {
    /// What would be left behind even if an item could be cut to fit.
    fn estimate(&self, packing: &Packing) -> u32 {
        let mut room = packing.room;
        let left_behind = self.0[packing.next..].iter().map(|&(weight, value)| {
            let packed = weight.min(room);
            room -= packed;
            value * (weight - packed) / weight
        });
        left_behind.sum()
    }
}

impl Keyed for Knapsack {
    type Key = Packing;

    fn key(&self, packing: &Packing) -> Packing {
        *packing
    }
}

/// A method's name, the value that it packs, and the nodes that it expands.
type Packed = (&'static str, Option<u32>, u64);

fn pack(room: u32) -> Result<[Packed; 4], CostError> {
    let search = || Search::new(&ITEMS, Packing { next: 0, room });
    let total: u32 = ITEMS.0.iter().map(|&(_, value)| value).sum();
    let reports = [
        ("greedy", search().greedy()?),
        ("depth-first branch and bound", search().depth_first_branch_and_bound()?),
        ("least-cost branch and bound", search().branch_and_bound()?),
        ("dynamic programming", search().graph().multistage()?.map(|staged| staged.solution)),
    ];
    Ok(reports.map(|(name, report)| {
        (name, report.outcome.solved().map(|path| total - path.cost), report.stats.expanded)
    }))
}

fn main() -> Result<(), CostError> {
    for (name, value, expanded) in pack(50)? {
        println!("{name:29} packs {:3}, expanding {expanded:2} nodes", value.unwrap_or(0));
    }
    Ok(())
}

#[test]
fn the_exact_methods_beat_the_greedy_one() {
    assert_eq!(pack(50).unwrap().map(|(_, value, _)| value), [190, 220, 220, 220].map(Some));
}
