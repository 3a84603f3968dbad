//! Alpha-beta with the root's moves spread over threads.
//!
//! In each pass the best move so far is searched alone. The others then only have to be compared
//! with it, so they do not depend on one another, and the result not on the number of threads.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::alpha_beta::{AlphaBeta, Window};
use super::repetitions::Repetitions;
use super::{Choice, Pass, Transpositions, deepen, doubted};
use crate::algorithms::Parallel;
use crate::algorithms::probe::Probe;
use crate::problem::allowed_moves;
use crate::{Evaluate, Limit, Mode, Report, Runner, Score, Search};

impl<P, M: Mode<P, Key: Send>> Parallel<'_, P, M>
where
    P: Evaluate<State: Sync, Move: Send + Sync> + Sync,
{
    /// See [`Search::alpha_beta`]. A tree search gives the same score and move at every depth. In a
    /// graph search each root move has a table of its own, so the score is sure to be the same only
    /// once it is proven. It needs no aspiration window.
    pub fn alpha_beta(self) -> Report<Choice<P::Move>> {
        if self.0.problem.is_chance(&self.0.start) {
            return self.0.alpha_beta();
        }
        let _span = tracing::debug_span!("alpha_beta").entered();
        let Search { problem, start, limits, game, .. } = self.0;
        let mut probe = Probe::new(problem, &limits, ());
        let moves: Vec<_> = allowed_moves(problem, &start).collect();
        // Each root move has its own history too, as keys need not be `Sync`.
        let memory = |_| {
            let mut table = Transpositions::new();
            table.begin(limits.memory() / moves.len(), problem.heap_bytes(&start));
            Mutex::new((table, game.history::<P, M>(problem, &start)))
        };
        let memories: Vec<_> = moves.iter().map(memory).collect();
        let lock = |place: usize| memories[place].lock().unwrap_or_else(PoisonError::into_inner);

        // A root move's choice, which is only a bound unless it beats `alpha`, and whether it is exact.
        let search = |probe: &mut Probe<'_, P, ()>, place: usize, depth: u16, alpha: Score| {
            let (table, history) = &mut *lock(place);
            probe.meter.reserve(table.bytes())?;
            let repetitions = history.as_ref().map(Repetitions::new);
            let mut search = AlphaBeta::<P, (), M>::new(probe, table, repetitions, start.clone());
            let choice =
                search.root_move(0, &moves[place], depth, Window { alpha, ..Window::ALL })?;
            let is_exact = search.evaluations == 0 || (game.ranks && choice.is_decided());
            Ok::<_, Limit>((choice, is_exact))
        };

        let mut leader = 0;
        let outcome = deepen(problem, (&start, false), &limits, |depth| {
            if depth > 1 {
                probe.meter.restart();
            }
            let led = probe
                .count_expansion()
                .and_then(|()| search(&mut probe, leader, depth, Score::LOWEST));
            let (mut best, mut is_exact) = match led {
                Ok(result) => result,
                Err(limit) => return Pass { choice: None, end: Err(limit) },
            };
            probe.meter.generate(moves.len() as u64);
            // To rank the moves, each is searched for its own value, and the first stays the leader.
            let (first, alpha) = (leader, if game.ranks { Score::LOWEST } else { best.score });
            let mut ranking = Vec::from_iter(game.ranks.then(|| best.clone()));
            let place_of = |job: usize| job + usize::from(job >= first);
            let job =
                |probe: &mut Probe<'_, P, ()>, job| search(probe, place_of(job), depth, alpha);
            let end = probe.run_branches(
                &mut Runner::new(moves.len() - 1),
                job,
                |job, (choice, was_exact)| {
                    is_exact &= was_exact;
                    if game.ranks {
                        ranking.push(choice);
                    } else if choice.score > best.score {
                        (best, leader) = (choice, place_of(job));
                    }
                    ControlFlow::<()>::Continue(())
                },
            );
            let choice = if game.ranks {
                Choice::best_of(ranking).filter(|_| end.is_ok())
            } else {
                Some(best)
            };
            Pass { choice, end: end.map(|_| is_exact) }
        });
        probe.finish(doubted(outcome, (0..moves.len()).any(|place| lock(place).0.is_in_doubt)))
    }
}
