//! Searches that always expand the live node of least rank: uniform cost, A* and its relatives, and
//! least-cost branch and bound.

use std::ops::ControlFlow;

use super::CostedReport;
use super::agenda::{Agenda, Ranking, Seed};
use super::probe::Probe;
use super::rankings::{AStar, BranchAndBound, GreedyBestFirst, UniformCost, WeightedAStar};
use crate::{Cost, CostError, Goal, Heuristic, Mode, Observer, Outcome, Search, Weighted};

impl<P: Goal + Weighted, O: Observer<P>, M: Mode<P>> Search<'_, P, O, M> {
    /// Finds a cheapest path by always expanding the live node of least cost (Dijkstra's method).
    /// It is `proven` cheapest, unless the depth limit hid a node.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn uniform_cost(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("uniform_cost").entered();
        self.best_first(UniformCost)
    }

    fn best_first(self, ranking: impl Ranking<P, Cost = P::Cost>) -> CostedReport<P> {
        let (problem, is_exact) = (self.problem, ranking.is_exact());
        let mut probe = Probe::new(problem, &self.limits, self.observer);
        let mut agenda = Agenda::<P, M, _>::new(&probe, ranking, vec![Seed::new(self.start)]);
        let outcome = match agenda.find(&mut probe, 0, |state| problem.is_goal(state)) {
            Ok(Some(goal)) => {
                probe.goal(goal.node, &goal.state);
                let proven = is_exact && !probe.depth_cut;
                probe.first(Ok(ControlFlow::Break(agenda.solution(goal))), proven)
            }
            Ok(None) => match agenda.exhausted(&probe) {
                Ok(()) => Outcome::Unsolvable,
                Err(halt) => halt.outcome(None)?,
            },
            Err(halt) => halt.outcome(agenda.incumbent.map(|(_, goal)| goal))?,
        };
        Ok(probe.finish(outcome))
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
        self.best_first(AStar)
    }

    /// [`a_star`](Self::a_star) with the estimate multiplied by `weight`. Above 1 it is usually
    /// much faster, and the path, which is not `proven`, costs at most `weight` times the least.
    ///
    /// # Errors
    /// If a cost or the weight is invalid, or no goal was found after a cost overflowed.
    pub fn weighted_a_star(self, weight: f64) -> CostedReport<P> {
        let _span = tracing::debug_span!("weighted_a_star", weight).entered();
        if !weight.is_valid() || weight.is_infinite() {
            return Err(CostError::Invalid);
        }
        self.best_first(WeightedAStar(weight))
    }

    /// Finds a path by always expanding the live node of least estimate, and the cheapest on ties.
    /// Unlike [`greedy`](Self::greedy) it goes back from dead ends. The path is not `proven`.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn greedy_best_first(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("greedy_best_first").entered();
        // Under a cost limit, a cheaper way to a state can lead further.
        let reopens = self.limits.cost().is_some();
        self.best_first(GreedyBestFirst { reopens })
    }

    /// Least-cost branch and bound: as [`a_star`](Self::a_star), but the oldest node goes first on
    /// ties, and once a goal is generated, children that cannot beat it are cut. A stopped search
    /// returns the cheapest goal generated so far.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn branch_and_bound(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("branch_and_bound").entered();
        self.best_first(BranchAndBound { births: 0 })
    }
}
