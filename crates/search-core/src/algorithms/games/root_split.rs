//! Alpha-beta with the root's moves spread over threads.
//!
//! In each pass the best move so far is searched alone. The others then only have to be compared
//! with it, so they do not depend on one another, and the result not on the number of threads.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::alpha_beta::{AlphaBeta, Memory, Window};
use super::{Choice, Pass, deepen};
use crate::algorithms::Parallel;
use crate::algorithms::probe::Probe;
use crate::{Evaluate, Limit, Mode, Report, Runner, Score, Search};

impl<P, M: Mode<P, Key: Send>> Parallel<'_, P, M>
where
    P: Evaluate<State: Sync, Move: Send + Sync> + Sync,
{
    /// See [`Search::alpha_beta`]. A tree search gives the same score and move at every depth. In a
    /// graph search each root move has a table of its own, so the score is sure to be the same only
    /// once it is proven.
    pub fn alpha_beta(self) -> Report<Choice<P::Move>> {
        let _span = tracing::debug_span!("alpha_beta").entered();
        let Search { problem, start, limits, .. } = self.0;
        let mut probe = Probe::new(problem, &limits, ());
        let moves: Vec<_> = problem
            .moves(&start)
            .into_iter()
            .filter(|mv| problem.prune(&start, mv).is_none())
            .collect();
        let share = limits.memory() / moves.len().max(1);
        let memories: Vec<_> =
            moves.iter().map(|_| Mutex::new(Memory::<P, M>::new(problem, &start, share))).collect();

        // A root move's choice, which is only a bound unless it beats `alpha`, and whether it is exact.
        let search = |probe: &mut Probe<'_, P, ()>, place: usize, depth: u16, alpha: Score| {
            let mut memory = memories[place].lock().unwrap_or_else(PoisonError::into_inner);
            let mut search = AlphaBeta::new(probe, &mut memory, start.clone());
            let (window, below) =
                (Window { alpha, ..Window::ALL }, depth - u16::from(problem.is_quiet(&start)));
            let score =
                search.try_move(0, &moves[place], 0, below, window, alpha == Score::LOWEST)?;
            let line = std::iter::once(moves[place].clone()).chain(search.reply()).collect();
            Ok::<_, Limit>((Choice { score, line, depth: depth.into() }, search.evaluations == 0))
        };

        let mut leader = 0;
        let outcome = deepen(problem, &start, &limits, |depth| {
            if depth > 1 {
                probe.meter.restart();
            }
            let led = probe
                .meter
                .expand()
                .and_then(|()| search(&mut probe, leader, depth, Score::LOWEST));
            let (mut best, mut is_exact) = match led {
                Ok(result) => result,
                Err(limit) => return Pass { choice: None, end: Err(limit) },
            };
            probe.meter.generate(moves.len() as u64);
            let (first, alpha) = (leader, best.score);
            let place_of = |job: usize| job + usize::from(job >= first);
            let job =
                |probe: &mut Probe<'_, P, ()>, job| search(probe, place_of(job), depth, alpha);
            let end = probe.run_branches(
                &mut Runner::new(moves.len() - 1),
                job,
                |job, (choice, was_exact)| {
                    is_exact &= was_exact;
                    if choice.score > best.score {
                        (best, leader) = (choice, place_of(job));
                    }
                    ControlFlow::<()>::Continue(())
                },
            );
            Pass { choice: Some(best), end: end.map(|_| is_exact) }
        });
        probe.meter.finish(outcome)
    }
}
