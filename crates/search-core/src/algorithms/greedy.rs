//! Greedy search: the best-looking move, never taken back.

use std::cmp::Ordering;

use super::probe::Probe;
use super::seen::Seen;
use super::storage::buffer_bytes;
use super::{CostedReport, PathReport};
use crate::cost::Adder;
use crate::{
    Cost, CostError, Event, Goal, Limit, Mode, Observer, Order, Outcome, Prune, Report, Search,
    Solution, Weighted,
};

impl<P: Goal, O: Observer<P>, M: Mode<P>> Search<'_, P, O, M> {
    /// Takes the move of least `rank`, the first on ties, until it reaches a goal or a dead end.
    ///
    /// A dead end is [`Outcome::GaveUp`], with the moves so far. A graph search passes over moves
    /// to states that it has been in.
    pub fn greedy_by<R: Ord>(
        self,
        mut rank: impl FnMut(&P::State, &P::Move) -> R,
    ) -> PathReport<P> {
        self.descend(|state, mv| rank(state, mv), R::cmp)
    }

    /// Takes the cheapest move, the first on ties, as [`greedy_by`](Self::greedy_by) does.
    ///
    /// # Errors
    /// If a cost is invalid, or the cost of the path overflows.
    pub fn greedy(self) -> CostedReport<P>
    where
        P: Weighted,
    {
        let (problem, mut replay) = (self.problem, self.start.clone());
        let mut all_valid = true;
        let rank = |state: &P::State, mv: &P::Move| {
            let cost = problem.cost(state, mv);
            all_valid &= cost.is_valid();
            cost
        };
        let report = self.descend(rank, |a, b| a.compare(*b));
        if !all_valid {
            return Err(CostError::Invalid);
        }
        let mut cost = P::Cost::ZERO;
        for mv in report.outcome.as_ref().best().iter().flat_map(|path| &path.moves) {
            let sum = Adder::default().add(cost, problem.cost(&replay, mv))?;
            cost = sum.ok_or(CostError::Overflow)?;
            problem.make(&mut replay, mv);
        }
        Ok(report.map(|Solution { moves, state, .. }| Solution { moves, state, cost }))
    }

    fn descend<R>(
        self,
        mut rank: impl FnMut(&P::State, &P::Move) -> R,
        compare: impl Fn(&R, &R) -> Ordering,
    ) -> Report<Solution<P::State, P::Move>> {
        let _span = tracing::debug_span!("greedy").entered();
        let problem = self.problem;
        let mut probe = Probe::new(problem, &self.limits, self.observer);
        let mut seen = Seen::<P, M>::new();
        let mut path = Solution { moves: Vec::new(), state: self.start, cost: () };
        let mut node = probe.start(Order::NewestFirst);

        // Makes one move, and says whether there was one.
        let mut advance =
            |probe: &mut Probe<'_, P, O>, node: &mut u64, path: &mut Solution<_, _>| {
                let Solution { moves, state, .. } = path;
                if !probe.within_depth(state, moves.len()) {
                    return probe.exhausted().map(|()| false);
                }
                seen.meet(problem, state, ());
                probe.meter.reserve(
                    seen.bytes() + buffer_bytes::<P::Move>(moves.len(), moves.capacity()),
                )?;
                let mut children = probe.expand(*node, state)?;
                let mut best: Option<(R, u64, P::Move)> = None;
                while let Some((child, mv)) = probe.next_child(&mut children, state) {
                    if M::REMEMBERS && seen.contains(problem, &probe.after(state, &mv)) {
                        probe.prune(child, Prune::Duplicate);
                        continue;
                    }
                    let rank = rank(state, &mv);
                    if best.as_ref().is_some_and(|best| compare(&best.0, &rank).is_le()) {
                        probe.prune(child, Prune::Cut);
                    } else if let Some((_, passed_over, _)) = best.replace((rank, child, mv)) {
                        probe.prune(passed_over, Prune::Cut);
                    }
                }
                let Some((_, child, mv)) = best else { return Ok(false) };
                problem.make(state, &mv);
                moves.push(mv);
                *node = child;
                probe.meter.reach(moves.len(), 1);
                Ok::<_, Limit>(true)
            };

        let outcome = loop {
            if problem.is_goal(&path.state) {
                probe.goal(node, &path.state);
                probe.emit(Event::Solution { node });
                break Outcome::unproven(path);
            }
            match advance(&mut probe, &mut node, &mut path) {
                Ok(true) => {}
                Ok(false) => break Outcome::GaveUp { reached: path },
                Err(limit) => break Outcome::Stopped { limit, best: Some(path) },
            }
        };
        probe.meter.finish(outcome)
    }
}
