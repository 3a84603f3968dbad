//! Searches that always expand the live node of least rank: uniform cost, A* and its relatives, and
//! least-cost branch and bound.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::probe::Probe;
use super::storage::{Link, Seen, Trail, buffer_bytes};
use super::{CostedPath, CostedReport};
use crate::cost::{Adder, Ordered};
use crate::{
    Cost, CostError, Event, Goal, Heuristic, Mode, Observer, Order, Outcome, Prune, Search,
    Solution, Weighted,
};

impl<P: Goal + Weighted, O: Observer<P>, M: Mode<P>> Search<'_, P, O, M> {
    /// Finds a cheapest path by always expanding the live node of least cost (Dijkstra's method).
    /// It is `proven` cheapest, unless the depth limit hid a node.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn uniform_cost(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("uniform_cost").entered();
        self.best_first(Policy::EXACT, |_, cost, _| Ok(Some((cost, ()))))
    }

    /// `rank` gives a node's rank and what breaks its ties, from its state and cost; or `None` if
    /// that overflows.
    fn best_first<R: Cost, T: Ord + Copy>(
        self,
        policy: Policy,
        rank: impl FnMut(&P::State, P::Cost, &mut Adder) -> Result<Option<(R, T)>, CostError>,
    ) -> CostedReport<P> {
        let mut search = BestFirst::<P, O, M, R, T, _> {
            probe: Probe::new(self.problem, &self.limits, self.observer),
            policy,
            rank,
            heap: BinaryHeap::new(),
            slots: Vec::new(),
            free: Vec::new(),
            cheapest: Seen::new(),
            trail: Trail::new(),
            adder: Adder::default(),
            incumbent: None,
        };
        let outcome = search.run(self.start)?;
        Ok(search.probe.meter.finish(outcome))
    }
}

impl<P: Goal + Heuristic, O: Observer<P>, M: Mode<P>> Search<'_, P, O, M> {
    /// Finds a cheapest path by A*: it expands the live node of least cost plus estimate, and on
    /// ties the one that has come furthest.
    ///
    /// The path is `proven` cheapest, provided that the estimate never overestimates, unless the
    /// depth limit hid a node. The estimate need not be consistent: a graph search opens a state
    /// again when it finds a cheaper way there.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn a_star(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("a_star").entered();
        let problem = self.problem;
        self.best_first(Policy::EXACT, |state, cost, adder| {
            Ok(adder
                .add(cost, problem.estimate(state))?
                .map(|total| (total, Reverse(Ordered(cost)))))
        })
    }

    /// [`a_star`](Self::a_star) with the estimate multiplied by `weight`. Above 1 it is usually
    /// much faster, and the path, which is not `proven`, costs at most `weight` times the least.
    ///
    /// # Errors
    /// If a cost or the weight is invalid, or no goal was found after a cost overflowed.
    pub fn weighted_a_star(self, weight: f64) -> CostedReport<P> {
        let _span = tracing::debug_span!("weighted_a_star", weight).entered();
        let problem = self.problem;
        if !weight.is_valid() || weight.is_infinite() {
            return Err(CostError::Invalid);
        }
        self.best_first(
            Policy { is_exact: weight <= 1.0, ..Policy::EXACT },
            |state, cost, adder| {
                let estimate = adder.add(P::Cost::ZERO, problem.estimate(state))?;
                Ok(estimate.map(|estimate| {
                    (cost.to_f64() + weight * estimate.to_f64(), Reverse(Ordered(cost)))
                }))
            },
        )
    }

    /// Finds a path by always expanding the live node of least estimate, and the cheapest on ties.
    /// Unlike [`greedy`](Self::greedy) it goes back from dead ends. The path is not `proven`.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn greedy_best_first(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("greedy_best_first").entered();
        let problem = self.problem;
        self.best_first(
            Policy { is_exact: false, reopens: false, bounds: false },
            |state, cost, adder| {
                Ok(adder
                    .add(P::Cost::ZERO, problem.estimate(state))?
                    .map(|estimate| (estimate, Ordered(cost))))
            },
        )
    }

    /// Least-cost branch and bound: as [`a_star`](Self::a_star), but the oldest node goes first on
    /// ties, and once a goal is generated, children that cannot beat it are cut. A stopped search
    /// returns the cheapest goal generated so far.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn branch_and_bound(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("branch_and_bound").entered();
        let (problem, mut births) = (self.problem, 0_u64);
        self.best_first(Policy { bounds: true, ..Policy::EXACT }, |state, cost, adder| {
            births += 1;
            Ok(adder.add(cost, problem.estimate(state))?.map(|total| (total, births)))
        })
    }
}

#[derive(Clone, Copy)]
struct Policy {
    /// Whether the first goal to be taken is the cheapest.
    is_exact: bool,
    /// Whether a known state is live again when it is reached more cheaply.
    reopens: bool,
    /// Whether a generated goal cuts the children that rank no lower.
    bounds: bool,
}

impl Policy {
    const EXACT: Self = Self { is_exact: true, reopens: true, bounds: false };
}

struct BestFirst<'p, P: Weighted, O, M: Mode<P>, R, T, F> {
    probe: Probe<'p, P, O>,
    policy: Policy,
    rank: F,
    /// The heap holds only ranks, so that sifting moves few bytes. The nodes stay in their slots.
    heap: BinaryHeap<Ticket<R, T>>,
    slots: Vec<Option<Live<P>>>,
    free: Vec<usize>,
    /// The least cost at which each state has been reached.
    cheapest: Seen<P, M, P::Cost>,
    /// The moves to the nodes that were expanded.
    trail: Trail<P::Move>,
    adder: Adder,
    /// The cheapest goal generated so far, and its rank.
    incumbent: Option<(R, CostedPath<P>)>,
}

struct Live<P: Weighted> {
    node: u64,
    depth: usize,
    /// The path to its parent, and the move from there.
    parent: Link,
    mv: Option<P::Move>,
    cost: P::Cost,
    state: P::State,
}

/// The greatest ticket is that of the least rank and tie.
struct Ticket<R, T> {
    rank: R,
    tie: T,
    slot: usize,
}

impl<P: Goal + Weighted, O: Observer<P>, M: Mode<P>, R: Cost, T: Ord, F>
    BestFirst<'_, P, O, M, R, T, F>
where
    F: FnMut(&P::State, P::Cost, &mut Adder) -> Result<Option<(R, T)>, CostError>,
{
    fn run(&mut self, state: P::State) -> Result<Outcome<CostedPath<P>>, CostError> {
        let problem = self.probe.problem;
        let node = self.probe.start(Order::LeastFirst);
        self.offer(Live {
            node,
            depth: 0,
            parent: Link::START,
            mv: None,
            cost: P::Cost::ZERO,
            state,
        })?;

        while let Some(Live { node, depth, parent, mv, cost, state }) = self.take_least() {
            if self.cheapest.get(problem, &state).is_some_and(|least| least.compare(cost).is_lt()) {
                self.probe.prune(node, Prune::Duplicate);
                continue;
            }
            let path = mv.map_or(parent, |mv| self.trail.extend(parent, mv));
            if problem.is_goal(&state) {
                self.probe.goal(node, &state);
                let solution = Solution { moves: self.trail.moves(path), state, cost };
                let proven = self.policy.is_exact && !self.probe.depth_cut;
                return Ok(self.probe.first(Ok(ControlFlow::Break(solution)), proven));
            }
            if !self.probe.within_depth(&state, depth) {
                continue;
            }
            let reserved = self.probe.meter.reserve(self.bytes(&state));
            let mut children = match reserved.and_then(|()| self.probe.expand(node, &state)) {
                Ok(children) => children,
                Err(limit) => {
                    return Ok(Outcome::Stopped {
                        limit,
                        best: self.incumbent.take().map(|(_, goal)| goal),
                    });
                }
            };
            while let Some((node, mv)) = self.probe.next_child(&mut children, &state) {
                match self.adder.add(cost, problem.cost(&state, &mv))? {
                    Some(cost) => {
                        let state = self.probe.after(&state, &mv);
                        self.offer(Live {
                            node,
                            depth: depth + 1,
                            parent: path,
                            mv: Some(mv),
                            cost,
                            state,
                        })?;
                    }
                    None => self.probe.prune(node, Prune::Cut),
                }
            }
        }
        if let Err(limit) = self.probe.exhausted() {
            return Ok(Outcome::Stopped { limit, best: None });
        }
        self.adder.check_nothing_dropped().map(|()| Outcome::Unsolvable)
    }

    #[inline]
    fn take_least(&mut self) -> Option<Live<P>> {
        let slot = self.heap.pop()?.slot;
        self.free.push(slot);
        self.slots[slot].take()
    }

    /// Makes a node live, unless it is pruned.
    #[inline]
    fn offer(&mut self, live: Live<P>) -> Result<(), CostError> {
        let (problem, Live { node, cost, .. }) = (self.probe.problem, &live);
        match self.cheapest.meet(problem, &live.state, *cost) {
            Some(least) if self.policy.reopens && cost.compare(*least).is_lt() => *least = *cost,
            Some(_) => {
                self.probe.prune(*node, Prune::Duplicate);
                return Ok(());
            }
            None => {}
        }
        let can_improve = |(rank, _): &(R, T)| {
            self.incumbent.as_ref().is_none_or(|(best, _)| rank.compare(*best).is_lt())
        };
        let Some((rank, tie)) =
            (self.rank)(&live.state, *cost, &mut self.adder)?.filter(can_improve)
        else {
            self.probe.prune(*node, Prune::Cut);
            return Ok(());
        };
        if self.policy.bounds && problem.is_goal(&live.state) {
            let moves = self.trail.moves(live.parent).into_iter().chain(live.mv.clone()).collect();
            self.incumbent =
                Some((rank, Solution { moves, state: live.state.clone(), cost: *cost }));
        }
        self.probe.emit(Event::Rank { node: *node, rank: rank.to_f64() });
        self.probe.meter.reach(live.depth, self.heap.len() + 1);
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[slot] = Some(live);
        self.heap.push(Ticket { rank, tie, slot });
        Ok(())
    }

    #[inline]
    fn bytes(&self, typical: &P::State) -> usize {
        buffer_bytes::<(Live<P>, Ticket<R, T>, usize)>(self.slots.len(), self.slots.capacity())
            + self.heap.len() * self.probe.problem.heap_bytes(typical)
            + self.cheapest.bytes()
            + self.trail.bytes()
    }
}

impl<R: Cost, T: Ord> Ord for Ticket<R, T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.compare(self.rank).then_with(|| other.tie.cmp(&self.tie))
    }
}

impl<R: Cost, T: Ord> PartialOrd for Ticket<R, T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<R: Cost, T: Ord> PartialEq for Ticket<R, T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<R: Cost, T: Ord> Eq for Ticket<R, T> {}
