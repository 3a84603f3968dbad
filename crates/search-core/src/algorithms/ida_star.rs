//! Iterative-deepening A*.

use std::ops::ControlFlow;

use super::probe::Probe;
use super::walk::{Guide, walk};
use super::{CostedPath, CostedReport};
use crate::cost::Adder;
use crate::{Cost, CostError, Goal, Heuristic, Observer, Outcome, Prune, Search, Solution, Tree};

impl<P: Goal + Heuristic, O: Observer<P>> Search<'_, P, O, Tree> {
    /// Finds a cheapest path by IDA*: depth-first passes under a growing bound on cost plus
    /// estimate, in memory proportional to the length of the path.
    ///
    /// The path is `proven` cheapest, provided that the estimate never overestimates, unless the
    /// depth limit hid a node. Cycles are not detected: on a cyclic graph with no reachable goal,
    /// only a limit ends the search.
    ///
    /// # Errors
    /// If a cost is invalid, or no goal was found after a cost overflowed.
    pub fn ida_star(self) -> CostedReport<P> {
        let _span = tracing::debug_span!("ida_star").entered();
        let mut probe = Probe::new(self.problem, &self.limits, self.observer);
        let mut adder = Adder::default();
        let mut next_bound = adder.add(P::Cost::ZERO, self.problem.estimate(&self.start))?;
        let mut end = Ok(ControlFlow::Continue(()));

        while let (Some(bound), Ok(ControlFlow::Continue(()))) = (next_bound, &end) {
            let _span = tracing::debug_span!("iteration", bound = bound.to_f64()).entered();
            let mut guide = Bounded { bound, least_beyond: None, adder: &mut adder };
            end = match walk(&mut probe, &mut guide, self.start.clone(), 0, P::Cost::ZERO) {
                Ok(ControlFlow::Break(found)) => Ok(ControlFlow::Break(found?)),
                Ok(ControlFlow::Continue(())) => Ok(ControlFlow::Continue(())),
                Err(limit) => Err(limit),
            };
            next_bound = guide.least_beyond;
            if next_bound.is_some() && matches!(end, Ok(ControlFlow::Continue(()))) {
                probe.meter.restart();
            }
        }
        let outcome = probe.first(end, probe.exhausted().is_ok());
        if matches!(outcome, Outcome::Unsolvable) {
            adder.check_nothing_dropped()?;
        }
        Ok(probe.meter.finish(outcome))
    }
}

/// Guides one pass, and finds the bound of the next.
struct Bounded<'a, C> {
    bound: C,
    least_beyond: Option<C>,
    adder: &'a mut Adder,
}

impl<P: Heuristic> Guide<P> for Bounded<'_, P::Cost> {
    type Carry = P::Cost;
    type Break = Result<CostedPath<P>, CostError>;

    #[inline]
    fn step(
        &mut self,
        problem: &P,
        state: &P::State,
        mv: &P::Move,
        cost: P::Cost,
    ) -> ControlFlow<Self::Break, Option<P::Cost>> {
        match self.adder.add(cost, problem.cost(state, mv)) {
            Ok(cost) => ControlFlow::Continue(cost),
            Err(error) => ControlFlow::Break(Err(error)),
        }
    }

    #[inline]
    fn refuse(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
    ) -> ControlFlow<Self::Break, Option<Prune>> {
        match self.adder.add(cost, problem.estimate(state)) {
            Ok(Some(total)) if total.compare(self.bound).is_le() => {
                return ControlFlow::Continue(None);
            }
            Ok(Some(total)) => {
                if self.least_beyond.is_none_or(|least| total.compare(least).is_lt()) {
                    self.least_beyond = Some(total);
                }
            }
            Ok(None) => {}
            Err(error) => return ControlFlow::Break(Err(error)),
        }
        ControlFlow::Continue(Some(Prune::Cut))
    }

    fn goal(
        &mut self,
        state: &P::State,
        moves: &[P::Move],
        cost: P::Cost,
    ) -> ControlFlow<Self::Break> {
        ControlFlow::Break(Ok(Solution { moves: moves.to_vec(), state: state.clone(), cost }))
    }

    #[inline]
    fn bytes(&self) -> usize {
        0
    }
}
