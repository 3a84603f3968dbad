//! Searches of two-player games.

mod alpha_beta;
mod arena;
mod minimax;
mod monte_carlo;
mod proof_number;
mod root_split;
mod transpositions;

pub use monte_carlo::Sampled;

use crate::{Evaluate, Limit, Limits, Outcome, Score};

/// The move that a game search chose, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The value of the start for the side to move.
    pub score: Score,
    /// The play that the search expects, its own move first. It is empty if there is no move.
    pub line: Vec<M>,
    /// The depth of the pass that gave this answer; 0 if not even one move was searched.
    pub depth: usize,
}

/// No line is followed further than this, which bounds the recursion.
const MAX_PLY: u16 = 256;

/// What one pass of a deepening search came to.
struct Pass<M> {
    /// The best move so far, if the pass got far enough to improve on the one before.
    choice: Option<Choice<M>>,
    /// Whether no evaluation went into its value.
    end: Result<bool, Limit>,
}

/// Runs passes one ply deeper each, until the value is exact or a limit is reached.
fn deepen<P: Evaluate>(
    problem: &P,
    start: &P::State,
    limits: &Limits,
    mut run_pass: impl FnMut(u16) -> Pass<P::Move>,
) -> Outcome<Choice<P::Move>> {
    let first = problem.moves(start).into_iter().find(|mv| problem.prune(start, mv).is_none());
    let (None, Some(first)) = (problem.ending(start), first) else {
        let score = problem
            .ending(start)
            .map_or(Score::DRAW, |ending| Score::of(ending, problem.to_move(start), 0));
        return Outcome::proven(Choice { score, line: Vec::new(), depth: 0 });
    };
    let mut best =
        Choice { score: Score::estimate(problem.evaluate(start)), line: vec![first], depth: 0 };

    for depth in 1..=limits.depth().unwrap_or(usize::MAX).min(MAX_PLY.into()) as u16 {
        let _span = tracing::debug_span!("iteration", depth).entered();
        let Pass { choice, end } = run_pass(depth);
        best = choice.unwrap_or(best);
        let plies = best.score.plies_to_win().or(best.score.plies_to_loss());
        match end {
            Ok(is_exact) if is_exact || plies.is_some_and(|plies| plies <= depth) => {
                return Outcome::proven(best);
            }
            Ok(_) => {}
            Err(limit) => return Outcome::Stopped { limit, best: Some(best) },
        }
    }
    Outcome::Stopped { limit: Limit::Depth, best: Some(best) }
}
