//! The cheapest way from a set of starts to every state.

use std::fmt;

use super::CostedPath;
use super::agenda::{Agenda, Seed};
use super::probe::Probe;
use super::rankings::UniformCost;
use super::seen::Seen;
use super::storage::{Link, Trail, buffer_bytes};
use crate::{
    CostError, Graph, GraphMode, Halt, Outcome, Problem, Report, Search, Solution, Weighted,
};

/// A search from several states at once. Get one from [`Search::also_from`].
#[must_use = "a search does nothing until an algorithm is called"]
pub struct Starts<'p, P: Problem, M = Graph> {
    pub(super) search: Search<'p, P, (), M>,
    /// All of them, the search's own first.
    pub(super) states: Vec<P::State>,
}

/// The least cost of each state from the nearest start, and the path that has it.
///
/// ```
/// use search_core::{Digraph, Search};
///
/// let roads = Digraph::from_iter([("a", "c", 5), ("b", "c", 2), ("c", "d", 1)]);
/// let anywhere = roads.problem(|_| false);
/// let report = Search::new(&anywhere, "a").graph().also_from(["b"]).distances()?;
/// let distances = report.outcome.solved().unwrap();
/// assert_eq!((distances.cost(&"d"), distances.start(&"d")), (Some(3), Some(&"b")));
/// # Ok::<(), search_core::CostError>(())
/// ```
pub struct Distances<'p, P: Weighted, M: GraphMode<P> = Graph> {
    problem: &'p P,
    starts: Vec<P::State>,
    rows: Vec<(P::State, P::Cost, Link)>,
    row_of: Seen<P, M, u32>,
    trail: Trail<P::Move>,
}

impl<'p, P: Problem, M: GraphMode<P>> Search<'p, P, (), M> {
    /// Adds further starts, for a table of distances or a pattern database.
    pub fn also_from(self, others: impl IntoIterator<Item = P::State>) -> Starts<'p, P, M> {
        Starts { states: std::iter::once(self.start.clone()).chain(others).collect(), search: self }
    }

    /// Finds the cheapest way to every state that can be reached, by Dijkstra's method. Goals are
    /// states like any other.
    ///
    /// A stopped search returns the nearest states, each with its least cost. So a cost limit gives
    /// all states in range. Under a depth limit, costs are the least within so many moves.
    ///
    /// # Errors
    /// If a cost is invalid or overflows.
    pub fn distances(self) -> Result<Report<Distances<'p, P, M>>, CostError>
    where
        P: Weighted,
    {
        self.also_from([]).distances()
    }
}

impl<'p, P: Weighted, M: GraphMode<P>> Starts<'p, P, M> {
    /// See [`Search::distances`].
    ///
    /// # Errors
    /// If a cost is invalid or overflows.
    pub fn distances(self) -> Result<Report<Distances<'p, P, M>>, CostError> {
        let _span = tracing::debug_span!("distances").entered();
        let Self { search: Search { problem, limits, .. }, states: starts } = self;
        let mut probe = Probe::new(problem, &limits, ());
        let seeds = starts.iter().cloned().map(Seed::new).collect();
        let mut agenda = Agenda::<P, M, _>::new(&probe, UniformCost, seeds);
        let half = limits.clone().with_memory(limits.memory() / 2);
        let (mut rows, mut row_of) = (Vec::new(), Seen::with_arrays(problem, &half, 0));

        let mut fill = || -> Result<(), Halt> {
            while let Some(taken) = agenda.take(&mut probe)? {
                if row_of.meet(problem, &taken.state, rows.len() as u32).is_none() {
                    rows.push((taken.state.clone(), taken.cost, taken.path));
                }
                let held = buffer_bytes::<(P::State, P::Cost, Link)>(rows.len(), rows.capacity())
                    + rows.len() * problem.heap_bytes(&taken.state);
                agenda.expand(&mut probe, &taken, held + row_of.bytes())?;
            }
            agenda.exhausted(&probe)
        };
        let end = fill();
        let distances = Distances { problem, starts, rows, row_of, trail: agenda.trail };
        Ok(probe.finish(match end {
            Ok(()) => Outcome::proven(distances),
            Err(halt) => halt.outcome(Some(distances))?,
        }))
    }
}

impl<P: Weighted, M: GraphMode<P>> Distances<'_, P, M> {
    /// The least cost of `state`, if it was reached.
    #[inline]
    pub fn cost(&self, state: &P::State) -> Option<P::Cost> {
        self.row(state).map(|row| row.1)
    }

    /// The start that is nearest to `state`, if that was reached.
    pub fn start(&self, state: &P::State) -> Option<&P::State> {
        self.row(state).map(|row| &self.starts[self.trail.route(row.2).0])
    }

    /// A cheapest path to `state` from that start.
    pub fn path(&self, state: &P::State) -> Option<CostedPath<P>> {
        let (state, cost, path) = self.row(state)?.clone();
        Some(Solution { moves: self.trail.moves(path), state, cost })
    }

    /// The states that were reached, with their costs, nearest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P::State, P::Cost)> {
        self.rows.iter().map(|(state, cost, _)| (state, *cost))
    }

    #[inline]
    fn row(&self, state: &P::State) -> Option<&(P::State, P::Cost, Link)> {
        self.row_of.get(self.problem, state).map(|&row| &self.rows[row as usize])
    }
}

impl<P: Problem, M> fmt::Debug for Starts<'_, P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Starts").field("starts", &self.states.len()).finish_non_exhaustive()
    }
}

impl<P: Weighted, M: GraphMode<P>> fmt::Debug for Distances<'_, P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("states", &self.rows.len()).finish_non_exhaustive()
    }
}
