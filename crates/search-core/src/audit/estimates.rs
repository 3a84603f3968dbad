//! The checks of costs and estimates.

use super::{Audit, Checked, Fault};
use crate::problem::allowed_moves;
use crate::{Cost, CostError, Goal, Heuristic, Limits, Mode, Search, Weighted};

/// The nodes of each search for a goal from a sampled state, unless the limits give their own.
const NODES_A_STATE: u64 = 2000;
/// The same for the start, from which a goal is looked for in earnest.
const NODES_FROM_START: u64 = 500_000;

/// Whether `value` is above `bound` by more than floats get wrong in rounding.
fn exceeds(value: f64, bound: f64) -> bool {
    value.is_nan() || value - bound > 1e-6 * bound.abs().min(1e5)
}

impl<P: Weighted, M> Audit<'_, P, M> {
    /// Checks that no cost is negative or NaN. The checks of estimates begin with this.
    ///
    /// # Errors
    /// [`Fault::InvalidCost`].
    pub fn costs(&self) -> Checked<P> {
        self.check_costs(&mut 0)
    }

    pub(super) fn check_costs(&self, covered: &mut u64) -> Checked<P> {
        self.states.iter().try_for_each(|state| self.check_costs_from(covered, state))
    }

    fn check_costs_from(&self, covered: &mut u64, state: &P::State) -> Checked<P> {
        for mv in allowed_moves(self.search.problem, state) {
            *covered += 1;
            let cost = self.search.problem.cost(state, &mv);
            if !cost.is_valid() {
                return Err(Fault::InvalidCost { state: state.clone(), mv, value: cost.to_f64() });
            }
        }
        Ok(())
    }
}

impl<P: Heuristic, M> Audit<'_, P, M> {
    /// Checks that no move makes the estimate fall by more than its cost.
    ///
    /// # Errors
    /// [`Fault::Inconsistent`], or else [`Fault::InvalidCost`] or [`Fault::InvalidEstimate`].
    pub fn consistent(&self) -> Checked<P> {
        self.costs()?;
        self.check_consistent(&mut 0)
    }

    /// Checks that no estimate is above the cost of a path to a goal. Any path will do, so from each
    /// state it looks for one by uniform cost, and else by following the estimate. Every state along
    /// a path is compared.
    ///
    /// Each search has the audit's limits, and by default 2,000 nodes, or 500,000 from the start. If
    /// none finds a goal nothing is compared, which a [report](Self::report) shows.
    ///
    /// # Errors
    /// [`Fault::Overestimate`], or else [`Fault::InvalidCost`] or [`Fault::InvalidEstimate`].
    pub fn admissible(&self) -> Checked<P>
    where
        P: Goal,
        M: Mode<P>,
    {
        self.costs()?;
        self.check_admissible(&mut 0)
    }

    pub(super) fn check_consistent(&self, covered: &mut u64) -> Checked<P> {
        let problem = self.search.problem;
        self.each_move(|state, mv, after, _| {
            *covered += 1;
            let [before, after] = [state, &after].map(|state| problem.estimate(state).to_f64());
            let cost = problem.cost(state, &mv).to_f64();
            exceeds(before, cost + after).then(|| Fault::Inconsistent {
                state: state.clone(),
                mv,
                cost,
                fall: before - after,
            })
        })?;
        self.check_estimates()
    }

    pub(super) fn check_admissible(&self, covered: &mut u64) -> Checked<P>
    where
        P: Goal,
        M: Mode<P>,
    {
        let Search { problem, limits, start, .. } = &self.search;
        let sampled = self.states.iter().map(|state| (state, NODES_A_STATE));
        for (state, nodes) in sampled.chain([(start, NODES_FROM_START)]) {
            let limits: Limits = limits.clone().with_nodes(limits.nodes().unwrap_or(nodes));
            let search = || Search::new(*problem, state.clone()).limits(&limits).in_mode::<M>();
            let cheapest = search().uniform_cost();
            if matches!(cheapest, Err(CostError::Invalid)) {
                // The cost may lie beyond the sample. It belongs to the last state that is reached.
                let reached = search().stepwise().uniform_cost().map_while(Result::ok);
                reached.last().map_or(Ok(()), |last| self.check_costs_from(&mut 0, &last.state))?;
            }
            let path = (cheapest.ok().and_then(|report| report.outcome.solved()))
                .or_else(|| search().greedy_best_first().ok()?.outcome.solved());
            if let Some(path) = path {
                self.check_path(covered, state.clone(), &path.moves)?;
            }
        }
        self.check_estimates()
    }

    /// Compares the estimate of each state along a path to a goal with the cost of the rest.
    fn check_path(&self, covered: &mut u64, start: P::State, moves: &[P::Move]) -> Checked<P> {
        let (problem, mut state) = (self.search.problem, start.clone());
        let mut costs = Vec::with_capacity(moves.len() + 1);
        for mv in moves {
            costs.push(problem.cost(&state, mv).to_f64());
            problem.make(&mut state, mv);
        }
        costs.push(0.0);
        for step in (0..moves.len()).rev() {
            costs[step] += costs[step + 1];
        }
        state = start;
        for (step, cost) in costs.into_iter().enumerate() {
            *covered += 1;
            self.invalid_estimate(&state).map_or(Ok(()), Err)?;
            let estimate = problem.estimate(&state).to_f64();
            if exceeds(estimate, cost) {
                return Err(Fault::Overestimate { state, estimate, cost });
            }
            moves.get(step).into_iter().for_each(|mv| drop(problem.make(&mut state, mv)));
        }
        Ok(())
    }

    fn check_estimates(&self) -> Checked<P> {
        self.states.iter().find_map(|state| self.invalid_estimate(state)).map_or(Ok(()), Err)?;
        self.each_move(|_, _, after, _| self.invalid_estimate(&after))
    }

    fn invalid_estimate(&self, state: &P::State) -> Option<Fault<P::State, P::Move>> {
        let estimate = self.search.problem.estimate(state);
        (!estimate.is_valid())
            .then(|| Fault::InvalidEstimate { state: state.clone(), value: estimate.to_f64() })
    }
}
