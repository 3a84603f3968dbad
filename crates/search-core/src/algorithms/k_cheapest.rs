//! The k cheapest paths, by Yen's method with Lawler's refinement.
//!
//! The paths not yet given are split into classes: those that share a beginning with a given path,
//! and then make none of certain moves. One search finds the cheapest of a class. When that one is
//! given in turn, the rest of its class splits likewise.

use std::collections::BTreeMap;

use super::CostedPath;
use super::agenda::{Agenda, Ranked, Ranking, Seed};
use super::probe::Probe;
use super::rankings::AStar;
use super::seen::Seen;
use crate::cost::{Adder, Ordered};
use crate::{Cost, CostError, Goal, GraphMode, Halt, Heuristic, Outcome, Report, Search, Solution};

impl<P: Goal + Heuristic, M: GraphMode<P>> Search<'_, P, (), M> {
    /// Finds the `k` cheapest paths, cheapest first, or all if there are fewer. A path has no state
    /// twice, and ends at its first goal. It takes one A* search for each move of each path.
    ///
    /// They are `proven` as for [`a_star`](Self::a_star). A stopped search returns those so far.
    ///
    /// # Errors
    /// If a cost is invalid, or too few paths were found after a cost overflowed.
    pub fn k_cheapest(self, k: usize) -> Result<Report<Vec<CostedPath<P>>>, CostError> {
        let _span = tracing::debug_span!("k_cheapest", k).entered();
        let mut yen = Yen {
            probe: Probe::new(self.problem, &self.limits, ()),
            adder: Adder::new(&self.limits),
            start: self.start,
            paths: Vec::new(),
            classes: BTreeMap::new(),
            born: 0,
            bytes: 0,
        };
        let end = yen.run::<M>(k);
        let Yen { probe, paths, .. } = yen;
        let outcome = match end {
            Ok(()) if paths.is_empty() && k > 0 => Outcome::Unsolvable,
            Ok(()) => Outcome::Solved { answer: paths, proven: !probe.depth_cut },
            Err(halt) => halt.outcome(Some(paths).filter(|paths| !paths.is_empty()))?,
        };
        Ok(probe.finish(outcome))
    }
}

struct Yen<'p, P: Heuristic> {
    probe: Probe<'p, P, ()>,
    adder: Adder,
    start: P::State,
    paths: Vec<CostedPath<P>>,
    /// By the cost of their cheapest path, and then by their age.
    classes: BTreeMap<(Ordered<P::Cost>, usize), Class<P>>,
    born: usize,
    /// The memory of all paths so far.
    bytes: usize,
}

struct Class<P: Heuristic> {
    cheapest: CostedPath<P>,
    /// How many moves all of its paths share.
    shared: usize,
    /// The places, in the list of moves, of those that they do not make next.
    barred: Vec<usize>,
}

impl<P: Goal + Heuristic> Yen<'_, P> {
    fn run<M: GraphMode<P>>(&mut self, k: usize) -> Result<(), Halt> {
        let (problem, start) = (self.probe.problem, Seed::new(self.start.clone()));
        if problem.is_goal(&self.start) {
            let path = Solution { moves: Vec::new(), state: start.state, cost: start.cost };
            self.paths.extend((k > 0).then_some(path));
            return Ok(());
        }
        let mut visited = Seen::<P, M>::new();
        visited.meet(problem, &start.state, ());
        self.add_class(&[], &start, &visited, Vec::new())?;
        while self.paths.len() < k {
            let Some((_, class)) = self.classes.pop_first() else {
                self.probe.exhausted()?;
                return self.adder.exhausted();
            };
            self.paths.push(class.cheapest.clone());
            if self.paths.len() < k {
                self.split::<M>(class)?;
            }
        }
        Ok(())
    }

    /// Adds a class for each place at which a path of `class` can leave its cheapest.
    fn split<M: GraphMode<P>>(&mut self, mut class: Class<P>) -> Result<(), Halt> {
        let (problem, moves) = (self.probe.problem, &class.cheapest.moves);
        let (mut fork, mut visited) = (Seed::new(self.start.clone()), Seen::<P, M>::new());
        for (depth, mv) in moves.iter().enumerate() {
            visited.meet(problem, &fork.state, ());
            let (next, step) = (self.probe.after(&fork.state, mv), problem.cost(&fork.state, mv));
            if depth >= class.shared {
                // Moves cannot be compared. Of several with one target and cost, a search takes the first.
                let mut barred = std::mem::take(&mut class.barred);
                let made =
                    problem.moves(&fork.state).into_iter().enumerate().position(|(place, mv)| {
                        !barred.contains(&place)
                            && problem.prune(&fork.state, &mv).is_none()
                            && problem.cost(&fork.state, &mv).compare(step).is_eq()
                            && M::key(problem, &self.probe.after(&fork.state, &mv))
                                == M::key(problem, &next)
                    });
                barred.extend(made);
                self.add_class(&moves[..depth], &fork, &visited, barred)?;
            }
            let cost = self.adder.add(fork.cost, step)?.ok_or(CostError::Overflow)?;
            fork = Seed { state: next, cost, depth: depth + 1 };
        }
        Ok(())
    }

    /// Adds the class of the paths that begin with `shared`, if there are any.
    fn add_class<M: GraphMode<P>>(
        &mut self,
        shared: &[P::Move],
        fork: &Seed<P::State, P::Cost>,
        visited: &Seen<P, M>,
        barred: Vec<usize>,
    ) -> Result<(), Halt> {
        let (problem, probe) = (self.probe.problem, &mut self.probe);
        if !probe.within_depth(&fork.state, fork.depth) {
            return Ok(());
        }
        probe.count_expansion()?;
        let (mut firsts, mut seeds) = (Vec::new(), Vec::new());
        for (place, mv) in problem.moves(&fork.state).into_iter().enumerate() {
            if !barred.contains(&place)
                && problem.prune(&fork.state, &mv).is_none()
                && let Some(cost) = self.adder.add(fork.cost, problem.cost(&fork.state, &mv))?
            {
                probe.meter.generate(1);
                seeds.push(Seed {
                    state: probe.after(&fork.state, &mv),
                    cost,
                    depth: fork.depth + 1,
                });
                firsts.push(mv);
            }
        }
        let mut agenda = Agenda::<P, M, _>::new(probe, Avoiding(visited), seeds);
        let goal = agenda.find(probe, self.bytes, |state| problem.is_goal(state))?;
        self.adder.absorb(agenda.adder);
        if let Some(goal) = goal {
            let (first, rest) = agenda.trail.route(goal.path);
            let moves = [shared, &firsts[first..=first], &rest].concat();
            let owned = problem.move_heap_bytes(&firsts[first]);
            self.bytes += 2 * size_of::<Class<P>>()
                + problem.heap_bytes(&goal.state)
                + moves.len() * (size_of::<P::Move>() + owned);
            probe.meter.reserve(self.bytes)?;
            let cheapest = Solution { moves, state: goal.state, cost: goal.cost };
            self.born += 1;
            let class = Class { cheapest, shared: shared.len(), barred };
            self.classes.insert((Ordered(goal.cost), self.born), class);
        }
        Ok(())
    }
}

/// A* that does not enter these states.
struct Avoiding<'s, P: Heuristic, M: GraphMode<P>>(&'s Seen<P, M>);

impl<P: Heuristic, M: GraphMode<P>> Ranking<P> for Avoiding<'_, P, M> {
    type Cost = P::Cost;
    type Rank = P::Cost;
    type Tie = <AStar as Ranking<P>>::Tie;

    fn step(&self, problem: &P, state: &P::State, mv: &P::Move) -> P::Cost {
        problem.cost(state, mv)
    }

    fn rank(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        adder: &mut Adder,
    ) -> Ranked<P::Cost, Self::Tie> {
        if self.0.contains(problem, state) {
            Ok(None)
        } else {
            AStar.rank(problem, state, cost, adder)
        }
    }
}
