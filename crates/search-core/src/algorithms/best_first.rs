//! Searches that always expand the live node of least rank: uniform cost, A* and its relatives, and
//! least-cost branch and bound.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::frontier::Frontier;
use super::probe::Probe;
use super::seen::Seen;
use super::storage::{Link, Trail};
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
        let mut search = BestFirst::<P, M, R, T, _> {
            policy,
            rank,
            live: Frontier::new(),
            cheapest: Seen::new(),
            trail: Trail::new(),
            adder: Adder::default(),
            incumbent: None,
        };
        let mut probe = Probe::new(self.problem, &self.limits, self.observer);
        let outcome = search.run(&mut probe, self.start)?;
        Ok(probe.meter.finish(outcome))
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

struct BestFirst<P: Weighted, M: Mode<P>, R, T, F> {
    policy: Policy,
    rank: F,
    /// Each node has its place in `cheapest` beside it.
    live: Frontier<R, T, (Live<P>, u32)>,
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

impl<P: Goal + Weighted, M: Mode<P>, R: Cost, T: Ord, F> BestFirst<P, M, R, T, F>
where
    F: FnMut(&P::State, P::Cost, &mut Adder) -> Result<Option<(R, T)>, CostError>,
{
    fn run(
        &mut self,
        probe: &mut Probe<'_, P, impl Observer<P>>,
        state: P::State,
    ) -> Result<Outcome<CostedPath<P>>, CostError> {
        let problem = probe.problem;
        let node = probe.start(Order::LeastFirst);
        self.offer(
            probe,
            Live { node, depth: 0, parent: Link::START, mv: None, cost: P::Cost::ZERO, state },
        )?;

        while let Some((Live { node, depth, parent, mv, cost, state }, place)) = self.live.pop() {
            if M::REMEMBERS && self.cheapest.value_mut(place).compare(cost).is_lt() {
                probe.prune(node, Prune::Duplicate);
                continue;
            }
            let path = mv.map_or(parent, |mv| self.trail.extend(parent, mv));
            if problem.is_goal(&state) {
                probe.goal(node, &state);
                let solution = Solution { moves: self.trail.moves(path), state, cost };
                let proven = self.policy.is_exact && !probe.depth_cut;
                return Ok(probe.first(Ok(ControlFlow::Break(solution)), proven));
            }
            if !probe.within_depth(&state, depth) {
                continue;
            }
            let expanded = probe.meter.reserve(self.bytes(problem, &state)).and_then(|()| {
                probe.each_child(node, &state, |probe, node, mv| {
                    let Some(cost) = self.adder.add(cost, problem.cost(&state, &mv))? else {
                        probe.prune(node, Prune::Cut);
                        return Ok(());
                    };
                    let state = probe.after(&state, &mv);
                    self.offer(
                        probe,
                        Live { node, depth: depth + 1, parent: path, mv: Some(mv), cost, state },
                    )
                })
            });
            match expanded {
                Ok(costs) => costs?,
                Err(limit) => {
                    return Ok(Outcome::Stopped {
                        limit,
                        best: self.incumbent.take().map(|(_, goal)| goal),
                    });
                }
            }
        }
        if let Err(limit) = probe.exhausted() {
            return Ok(Outcome::Stopped { limit, best: None });
        }
        self.adder.check_nothing_dropped().map(|()| Outcome::Unsolvable)
    }

    /// Makes a node live, unless it is pruned.
    #[inline(always)]
    fn offer(
        &mut self,
        probe: &mut Probe<'_, P, impl Observer<P>>,
        live: Live<P>,
    ) -> Result<(), CostError> {
        let (problem, Live { node, cost, .. }) = (probe.problem, &live);
        let (place, is_new) = self.cheapest.place(problem, &live.state, *cost).unwrap_or((0, true));
        if !is_new {
            let least = self.cheapest.value_mut(place);
            if !self.policy.reopens || least.compare(*cost).is_le() {
                probe.prune(*node, Prune::Duplicate);
                return Ok(());
            }
            *least = *cost;
        }
        let can_improve = |(rank, _): &(R, T)| {
            self.incumbent.as_ref().is_none_or(|(best, _)| rank.compare(*best).is_lt())
        };
        let Some((rank, tie)) =
            (self.rank)(&live.state, *cost, &mut self.adder)?.filter(can_improve)
        else {
            probe.prune(*node, Prune::Cut);
            return Ok(());
        };
        if self.policy.bounds && problem.is_goal(&live.state) {
            let moves = self.trail.moves(live.parent).into_iter().chain(live.mv.clone()).collect();
            self.incumbent =
                Some((rank, Solution { moves, state: live.state.clone(), cost: *cost }));
        }
        probe.emit(Event::Rank { node: *node, rank: rank.to_f64() });
        probe.meter.reach(live.depth, self.live.len() + 1);
        self.live.push(rank, tie, (live, place));
        Ok(())
    }

    #[inline]
    fn bytes(&self, problem: &P, typical: &P::State) -> usize {
        self.live.bytes()
            + self.live.len() * problem.heap_bytes(typical)
            + self.cheapest.bytes()
            + self.trail.bytes()
    }
}
