//! Finding the mistakes in a problem that make searches go silently wrong.

use std::collections::hash_map::Entry;
use std::fmt;

use rustc_hash::FxHashMap as HashMap;

use crate::{Cost, Goal, Heuristic, Keyed, Limits, Mode, Problem, Random, Search, Tree};

/// Checks of a problem's own hooks, on states sampled by random walks from the start. Get one from
/// [`Search::audit`].
///
/// A check that passes has found no fault in the sample, which is no proof that there is none.
///
/// ```
/// use search_core::{Fault, Search, from_fn};
///
/// // Doubling gets to 100 in fewer moves than counting does.
/// let problem = from_fn(|&n: &u64| [n + 1, n * 2].into_iter().filter(|&n| n <= 100), |&n| n == 100)
///     .with_estimate(|&n| 100 - n);
/// let audit = Search::new(&problem, 1).graph().audit(200);
/// assert!(audit.unmake().is_ok());
/// assert!(matches!(audit.admissible(), Err(Fault::Overestimate { state: 1, .. })));
/// ```
pub struct Audit<'p, P: Problem, M = Tree> {
    search: Search<'p, P, (), M>,
    states: Vec<P::State>,
}

/// A mistake in a problem, with the state that shows it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault<S, M> {
    /// Making and unmaking a move changes the state.
    #[error("making and unmaking {mv:?} turns {state:?} into {restored:?}")]
    #[non_exhaustive]
    NotRestored {
        /// The state before.
        state: S,
        /// The move.
        mv: M,
        /// The state after.
        restored: S,
    },
    /// A goal can be reached for less than the estimate.
    #[error("the estimate of {state:?} is {estimate}, but a goal can be reached for {cost}")]
    #[non_exhaustive]
    Overestimate {
        /// The state.
        state: S,
        /// Its estimate.
        estimate: f64,
        /// The cost of a path from it to a goal.
        cost: f64,
    },
    /// The estimate falls by more than the cost of a move. Searches still find a cheapest path if
    /// it never overestimates, but may have to search states again.
    #[error("{mv:?} costs {cost}, but makes the estimate of {state:?} fall by {fall}")]
    #[non_exhaustive]
    Inconsistent {
        /// The state before the move.
        state: S,
        /// The move.
        mv: M,
        /// Its cost.
        cost: f64,
        /// How far the estimate falls.
        fall: f64,
    },
    /// Two states differ but have one key. That is right only if they have the same future.
    #[error("{state:?} and {other:?} differ, but have the same key")]
    #[non_exhaustive]
    SharedKey {
        /// One of them.
        state: S,
        /// The other.
        other: S,
    },
}

type Checked<P> = Result<(), Fault<<P as Problem>::State, <P as Problem>::Move>>;

/// A walk goes back to the start after at most this many moves.
const LONGEST_WALK: usize = 100;
/// The nodes of the search for a goal from each state, unless the limits give their own.
const NODES_A_STATE: u64 = 2000;

impl<'p, P: Problem, M> Search<'p, P, (), M> {
    /// Samples this many states, by the search's seed, for the checks of an [`Audit`].
    pub fn audit(self, samples: usize) -> Audit<'p, P, M> {
        let mut random = Random::new(self.seed, 0);
        let mut states = Vec::with_capacity(samples);
        while states.len() < samples {
            let mut state = self.start.clone();
            for _ in 0..=random.below(LONGEST_WALK).min(samples - states.len() - 1) {
                states.push(state.clone());
                let Some(mv) = random.choose(allowed_moves(self.problem, &state)) else { break };
                self.problem.make(&mut state, &mv);
            }
        }
        Audit { search: self, states }
    }
}

fn allowed_moves<P: Problem>(problem: &P, state: &P::State) -> impl Iterator<Item = P::Move> {
    problem.moves(state).into_iter().filter(|mv| problem.prune(state, mv).is_none())
}

/// Whether `value` is above `bound` by more than floats get wrong in rounding.
fn exceeds(value: f64, bound: f64) -> bool {
    value.is_nan() || value - bound > 1e-6 * bound.abs().min(1e5)
}

impl<P: Problem, M> Audit<'_, P, M> {
    /// Checks that unmaking each move restores the state.
    ///
    /// # Errors
    /// [`Fault::NotRestored`].
    pub fn unmake(&self) -> Checked<P>
    where
        P::State: PartialEq,
    {
        let problem = self.search.problem;
        self.each_move(|state, mv, mut restored, undo| {
            problem.unmake(&mut restored, undo);
            (restored != *state).then(|| Fault::NotRestored { state: state.clone(), mv, restored })
        })
    }

    /// Checks that no move makes the estimate fall by more than its cost.
    ///
    /// # Errors
    /// [`Fault::Inconsistent`].
    pub fn consistent(&self) -> Checked<P>
    where
        P: Heuristic,
    {
        let problem = self.search.problem;
        self.each_move(|state, mv, after, _| {
            let [before, after] = [state, &after].map(|state| problem.estimate(state).to_f64());
            let cost = problem.cost(state, &mv).to_f64();
            exceeds(before, cost + after).then(|| Fault::Inconsistent {
                state: state.clone(),
                mv,
                cost,
                fall: before - after,
            })
        })
    }

    /// Checks that no estimate is above the cost of a path to a goal. From each state it looks for
    /// one by uniform cost, within the search's limits and by default 2,000 nodes, so it is most
    /// telling from a start near a goal.
    ///
    /// # Errors
    /// [`Fault::Overestimate`].
    pub fn admissible(&self) -> Checked<P>
    where
        P: Goal + Heuristic,
        M: Mode<P>,
    {
        let Search { problem, limits, .. } = &self.search;
        let limits: Limits = limits.clone().with_nodes(limits.nodes().unwrap_or(NODES_A_STATE));
        for state in &self.states {
            let search = Search::new(*problem, state.clone()).limits(&limits).in_mode::<M>();
            let Some(path) = search.uniform_cost().ok().and_then(|report| report.outcome.solved())
            else {
                continue;
            };
            let (estimate, cost) = (problem.estimate(state).to_f64(), path.cost.to_f64());
            if exceeds(estimate, cost) {
                return Err(Fault::Overestimate { state: state.clone(), estimate, cost });
            }
        }
        Ok(())
    }

    /// Checks that states with equal keys are equal.
    ///
    /// # Errors
    /// [`Fault::SharedKey`].
    pub fn keys(&self) -> Checked<P>
    where
        P: Keyed<State: PartialEq>,
    {
        let mut owners = HashMap::default();
        let mut claim = |state: P::State| match owners.entry(self.search.problem.key(&state)) {
            Entry::Occupied(owner) if *owner.get() != state => {
                Some(Fault::SharedKey { state, other: owner.remove() })
            }
            entry => {
                entry.or_insert(state);
                None
            }
        };
        claim(self.search.start.clone());
        self.each_move(|_, _, after, _| claim(after))
    }

    /// Makes each move of each sampled state, until `find` has a fault.
    fn each_move(
        &self,
        mut find: impl FnMut(&P::State, P::Move, P::State, P::Undo) -> Option<Fault<P::State, P::Move>>,
    ) -> Checked<P> {
        let problem = self.search.problem;
        for state in &self.states {
            for mv in allowed_moves(problem, state) {
                let mut after = state.clone();
                let undo = problem.make(&mut after, &mv);
                find(state, mv, after, undo).map_or(Ok(()), Err)?;
            }
        }
        Ok(())
    }
}

impl<P: Problem, M> fmt::Debug for Audit<'_, P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit").field("samples", &self.states.len()).finish_non_exhaustive()
    }
}
