//! Least-cost branch and bound.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::probe::Probe;
use super::storage::{Link, Seen, Trail, buffer_bytes};
use super::{CostedPath, CostedReport};
use crate::cost::Adder;
use crate::{
    Cost, CostError, Event, Goal, Heuristic, Mode, Observer, Order, Outcome, Prune, Search,
    Solution,
};

impl<P: Goal + Heuristic, O: Observer<P>, M: Mode<P>> Search<'_, P, O, M> {
    /// Finds a cheapest path by always expanding the live node of least cost plus estimate, the
    /// oldest on ties. Once a goal is generated, children that cannot beat it are cut.
    ///
    /// The path is `proven` cheapest, provided that the estimate never overestimates, unless the
    /// depth limit hid a node. A graph search opens a state again when it finds a cheaper way
    /// there. A stopped search returns the cheapest goal generated so far.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn branch_and_bound(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("branch_and_bound").entered();
        let mut search = LeastCost::<P, O, M> {
            probe: Probe::new(self.problem, &self.limits, self.observer),
            live: BinaryHeap::new(),
            births: 0,
            cheapest: Seen::new(),
            trail: Trail::new(),
            adder: Adder::default(),
            incumbent: None,
        };
        let outcome = search.run(self.start)?;
        Ok(search.probe.meter.finish(outcome))
    }
}

struct LeastCost<'p, P: Heuristic, O, M: Mode<P>> {
    probe: Probe<'p, P, O>,
    live: BinaryHeap<Live<P::State, P::Cost>>,
    births: u64,
    /// The least cost at which each state has been reached.
    cheapest: Seen<P, M, P::Cost>,
    trail: Trail<P::Move>,
    adder: Adder,
    /// The cheapest goal generated so far.
    incumbent: Option<Reached<P::State, P::Cost>>,
}

#[derive(Clone)]
struct Reached<S, C> {
    node: u64,
    depth: usize,
    path: Link,
    cost: C,
    state: S,
}

/// A node in the heap, where the greatest is the least bound and then the earliest birth.
struct Live<S, C> {
    bound: C,
    birth: u64,
    reached: Reached<S, C>,
}

impl<P: Goal + Heuristic, O: Observer<P>, M: Mode<P>> LeastCost<'_, P, O, M> {
    fn run(&mut self, state: P::State) -> Result<Outcome<CostedPath<P>>, CostError> {
        let problem = self.probe.problem;
        let node = self.probe.start(Order::LeastFirst);
        self.offer(
            Reached { node, depth: 0, path: Link::START, cost: P::Cost::ZERO, state },
            None,
        )?;

        while let Some(Live { reached, .. }) = self.live.pop() {
            let Reached { node, depth, path, cost, ref state } = reached;
            if self.cheapest.get(problem, state).is_some_and(|least| least.compare(cost).is_lt()) {
                self.probe.prune(node, Prune::Duplicate);
                continue;
            }
            if problem.is_goal(state) {
                self.probe.emit(Event::Goal { node, state });
                let proven = self.probe.exhausted().is_ok();
                return Ok(Outcome::Solved { answer: self.solution(reached), proven });
            }
            if !self.probe.within_depth(state, depth) {
                continue;
            }
            let reserved = self.probe.meter.reserve(self.bytes(state));
            let mut children = match reserved.and_then(|()| self.probe.expand(node, state)) {
                Ok(children) => children,
                Err(limit) => {
                    let best = self.incumbent.take().map(|goal| self.solution(goal));
                    return Ok(Outcome::Stopped { limit, best });
                }
            };
            while let Some((node, mv)) = self.probe.next_child(&mut children, state) {
                match self.adder.add(cost, problem.cost(state, &mv))? {
                    Some(cost) => {
                        let state = self.probe.after(state, &mv);
                        self.offer(
                            Reached { node, depth: depth + 1, path, cost, state },
                            Some(mv),
                        )?;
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

    /// Makes a node live, unless it is pruned. Its path still lacks the last move, `mv`.
    fn offer(
        &mut self,
        mut reached: Reached<P::State, P::Cost>,
        mv: Option<P::Move>,
    ) -> Result<(), CostError> {
        let (problem, node) = (self.probe.problem, reached.node);
        match self.cheapest.meet(problem, &reached.state, reached.cost) {
            Some(least) if least.compare(reached.cost).is_le() => {
                self.probe.prune(node, Prune::Duplicate);
                return Ok(());
            }
            Some(least) => *least = reached.cost,
            None => {}
        }
        let bound = self.adder.add(reached.cost, problem.estimate(&reached.state))?;
        let can_improve = |bound: &P::Cost| {
            self.incumbent.as_ref().is_none_or(|goal| bound.compare(goal.cost).is_lt())
        };
        let Some(bound) = bound.filter(can_improve) else {
            self.probe.prune(node, Prune::Cut);
            return Ok(());
        };
        if let Some(mv) = mv {
            reached.path = self.trail.extend(reached.path, mv);
        }
        if problem.is_goal(&reached.state) {
            self.incumbent = Some(reached.clone());
        }
        self.probe.emit(Event::Rank { node, rank: bound.to_f64() });
        self.probe.meter.reach(reached.depth, self.live.len() + 1);
        self.births += 1;
        self.live.push(Live { bound, birth: self.births, reached });
        Ok(())
    }

    fn solution(&self, goal: Reached<P::State, P::Cost>) -> CostedPath<P> {
        Solution { moves: self.trail.moves(goal.path), state: goal.state, cost: goal.cost }
    }

    fn bytes(&self, typical: &P::State) -> usize {
        buffer_bytes::<Live<P::State, P::Cost>>(self.live.len(), self.live.capacity())
            + self.live.len() * self.probe.problem.heap_bytes(typical)
            + self.cheapest.bytes()
            + self.trail.bytes()
    }
}

impl<S, C: Cost> Ord for Live<S, C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.bound.compare(self.bound).then(other.birth.cmp(&self.birth))
    }
}

impl<S, C: Cost> PartialOrd for Live<S, C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S, C: Cost> PartialEq for Live<S, C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<S, C: Cost> Eq for Live<S, C> {}
