//! Finding the mistakes in a problem that make searches go silently wrong.

mod estimates;
mod report;

use std::collections::hash_map::Entry;
use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap as HashMap;

pub use self::report::{AuditReport, Check, Fault};
use crate::problem::allowed_moves;
use crate::{Chance, Goal, Heuristic, Keyed, Mode, Problem, Random, Search, Tree};

/// Checks of a problem's own hooks, on states sampled by random walks from the start. Get one from
/// [`Search::audit`].
///
/// A check that passes has found no fault in the sample, which is no proof that there is none. A
/// [report](Self::report) also says how much each check compared.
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
/// print!("{}", audit.report());
/// ```
pub struct Audit<'p, P: Problem, M = Tree> {
    search: Search<'p, P, (), M>,
    states: Vec<P::State>,
}

type Checked<P> = Result<(), Fault<<P as Problem>::State, <P as Problem>::Move>>;

/// A walk goes back to the start after at most this many moves.
const LONGEST_WALK: usize = 100;

impl<'p, P: Problem, M> Search<'p, P, (), M> {
    /// Samples this many states, by the search's seed, for the checks of an [`Audit`].
    pub fn audit(self, samples: usize) -> Audit<'p, P, M> {
        let step =
            |state: &_, random: &mut Random| random.choose(allowed_moves(self.problem, state));
        Audit { states: self.wander(samples, step), search: self }
    }

    /// The states of random walks from the start, each move by `step`.
    fn wander(
        &self,
        samples: usize,
        step: impl Fn(&P::State, &mut Random) -> Option<P::Move>,
    ) -> Vec<P::State> {
        let mut random = Random::new(self.seed, 0);
        let mut states = Vec::with_capacity(samples);
        while states.len() < samples {
            let mut state = self.start.clone();
            for _ in 0..=random.below(LONGEST_WALK).min(samples - states.len() - 1) {
                states.push(state.clone());
                let Some(mv) = step(&state, &mut random) else { break };
                self.problem.make(&mut state, &mv);
            }
        }
        states
    }
}

impl<P: Problem, M> Audit<'_, P, M> {
    /// Runs every check of a path problem. Keys are those of the search's mode, so a tree search has
    /// none, and a numbered one has its numbers.
    pub fn report(&self) -> AuditReport<P::State, P::Move>
    where
        P: Goal<State: PartialEq> + Heuristic,
        M: Mode<P>,
    {
        let mut checks = self.common_checks();
        checks.extend([
            Check::run("costs", |covered| self.check_costs(covered)),
            Check::run("consistent", |covered| self.check_consistent(covered)),
            Check::run("admissible", |covered| self.check_admissible(covered)),
        ]);
        AuditReport { checks }
    }

    /// Runs every check of a game of chance, as [`report`](Self::report) does.
    pub fn game_report(&self) -> AuditReport<P::State, P::Move>
    where
        P: Chance<State: PartialEq>,
        M: Mode<P>,
    {
        let mut checks = self.common_checks();
        checks.push(Check::run("chance", |covered| self.check_chance(covered)));
        AuditReport { checks }
    }

    /// Checks that unmaking each move restores the state.
    ///
    /// # Errors
    /// [`Fault::NotRestored`].
    pub fn unmake(&self) -> Checked<P>
    where
        P::State: PartialEq,
    {
        self.check_unmake(&mut 0)
    }

    /// Checks that states with equal keys are equal.
    ///
    /// # Errors
    /// [`Fault::SharedKey`].
    pub fn keys(&self) -> Checked<P>
    where
        P: Keyed<State: PartialEq>,
    {
        self.check_keys(&mut 0, |state| Some(self.search.problem.key(state)))
    }

    /// Checks that the game tells wherever chance moves, and that its probabilities are numbers from
    /// zero. It takes walks of its own, which roll the dice.
    ///
    /// # Errors
    /// [`Fault::UntoldChance`] or [`Fault::InvalidProbability`].
    pub fn chance(&self) -> Checked<P>
    where
        P: Chance,
    {
        self.check_chance(&mut 0)
    }

    fn common_checks(&self) -> Vec<Check<P::State, P::Move>>
    where
        P::State: PartialEq,
        M: Mode<P>,
    {
        let key = |state: &P::State| M::key(self.search.problem, state);
        vec![
            Check::run("unmake", |covered| self.check_unmake(covered)),
            Check::run("keys", |covered| self.check_keys(covered, key)),
        ]
    }

    fn check_unmake(&self, covered: &mut u64) -> Checked<P>
    where
        P::State: PartialEq,
    {
        let problem = self.search.problem;
        self.each_move(|state, mv, mut restored, undo| {
            *covered += 1;
            problem.unmake(&mut restored, undo);
            (restored != *state).then(|| Fault::NotRestored { state: state.clone(), mv, restored })
        })
    }

    fn check_keys<K: Hash + Eq>(
        &self,
        covered: &mut u64,
        key: impl Fn(&P::State) -> Option<K>,
    ) -> Checked<P>
    where
        P::State: PartialEq,
    {
        let mut owners = HashMap::default();
        let mut claim = |state: P::State| {
            let entry = owners.entry(key(&state)?);
            *covered += 1;
            match entry {
                Entry::Occupied(owner) if *owner.get() != state => {
                    Some(Fault::SharedKey { state, other: owner.remove() })
                }
                entry => {
                    entry.or_insert(state);
                    None
                }
            }
        };
        claim(self.search.start.clone());
        self.each_move(|_, _, after, _| claim(after))
    }

    fn check_chance(&self, covered: &mut u64) -> Checked<P>
    where
        P: Chance,
    {
        let problem = self.search.problem;
        let step = |state: &_, random: &mut Random| {
            let is_over = problem.ending(state).is_some();
            let mv = || {
                problem.draw(state, random).or_else(|| random.choose(allowed_moves(problem, state)))
            };
            (!is_over).then(mv).flatten()
        };
        let mut random = Random::new(self.search.seed, 1);
        for state in self.search.wander(self.states.len(), step) {
            let is_told = problem.is_chance(&state);
            if problem.ending(&state).is_some()
                || !(is_told || problem.draw(&state, &mut random).is_some())
            {
                continue;
            }
            *covered += 1;
            if !is_told {
                return Err(Fault::UntoldChance { state });
            }
            for mv in allowed_moves(problem, &state) {
                let value = problem.probability(&state, &mv);
                if !(0.0..f64::INFINITY).contains(&value) {
                    return Err(Fault::InvalidProbability { state: state.clone(), mv, value });
                }
            }
        }
        Ok(())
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
