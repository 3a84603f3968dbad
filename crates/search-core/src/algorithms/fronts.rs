//! The ways to each state that matter under a depth limit.
//!
//! There a dearer way to a state can lead further than the cheapest, if it has fewer moves. So each
//! state keeps its Pareto front: the pairs of cost and depth that no other way matches in both.

use rustc_hash::FxHashMap as HashMap;

/// States go by their place in a [`Seen`](super::seen::Seen).
pub(super) struct Fronts<C> {
    fronts: HashMap<u32, Vec<(C, usize)>>,
    ways: usize,
}

impl<C: Copy> Fronts<C> {
    pub(super) fn new() -> Self {
        Self { fronts: HashMap::default(), ways: 0 }
    }

    /// Adds a way to the state at `place`, unless a known one is as good.
    pub(super) fn admit(
        &mut self,
        place: u32,
        (cost, depth): (C, usize),
        is_cheaper: impl Fn(C, C) -> bool,
    ) -> bool {
        let front = self.fronts.entry(place).or_default();
        if front.iter().any(|&(known, moves)| moves <= depth && !is_cheaper(cost, known)) {
            return false;
        }
        self.ways -= front.len();
        front.retain(|&(known, moves)| moves < depth || is_cheaper(known, cost));
        front.push((cost, depth));
        self.ways += front.len();
        true
    }

    /// The cost of the way at `depth`, if the front still has one.
    pub(super) fn cost(&self, place: u32, depth: usize) -> Option<C> {
        self.fronts.get(&place)?.iter().find(|way| way.1 == depth).map(|way| way.0)
    }

    /// A list has room for four ways from the first.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        2 * self.fronts.capacity() * size_of::<(u32, Vec<()>)>()
            + (self.ways + 3 * self.fronts.len()) * size_of::<(C, usize)>()
    }
}
