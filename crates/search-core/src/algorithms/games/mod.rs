//! Searches of games.

mod alpha_beta;
mod arena;
mod chance;
mod minimax;
mod monte_carlo;
mod options;
mod proof_number;
mod repetitions;
mod root_split;
mod transpositions;

pub use monte_carlo::{GameTree, Sampled};
pub(crate) use options::GameOptions;
pub use transpositions::Transpositions;

use crate::problem::allowed_moves;
use crate::{Ending, Evaluate, Limit, Limits, Outcome, Score};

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
    /// With [`Search::rank_moves`](crate::Search::rank_moves), the same for each move, best first.
    pub ranking: Vec<Self>,
}

impl<M: Clone> Choice<M> {
    fn new(score: Score, line: Vec<M>, depth: u16) -> Self {
        Self { score, line, depth: depth.into(), ranking: Vec::new() }
    }

    /// The best of `ranking`, the first on ties, with all of them.
    fn best_of(mut ranking: Vec<Self>) -> Option<Self> {
        ranking.sort_by_key(|choice| -choice.score);
        let best = ranking.first()?.clone();
        Some(Self { ranking, ..best })
    }

    /// Whether it is a win or a loss that no deeper pass could make quicker.
    fn is_decided(&self) -> bool {
        self.score.plies().is_some_and(|plies| usize::from(plies) <= self.depth)
    }
}

/// No line is followed further than this, which bounds the recursion.
const MAX_PLY: u16 = 256;

/// What one pass of a deepening search came to.
struct Pass<M> {
    /// The best move so far, if the pass got far enough to improve on the one before.
    choice: Option<Choice<M>>,
    /// Whether no evaluation went into its value. In a ranking, whether every move is settled.
    end: Result<bool, Limit>,
}

/// Runs passes one ply deeper each, until the value is exact or a limit is reached.
fn deepen<P: Evaluate>(
    problem: &P,
    (start, is_chance): (&P::State, bool),
    limits: &Limits,
    mut run_pass: impl FnMut(u16) -> Pass<P::Move>,
) -> Outcome<Choice<P::Move>> {
    let first = if is_chance { None } else { allowed_moves(problem, start).next() };
    let stuck = (first.is_none() && !is_chance).then_some(Ending::Drawn);
    if let Some(ending) = problem.ending(start).or(stuck) {
        let score = Score::of(ending, problem.to_move(start), 0);
        return Outcome::proven(Choice::new(score, Vec::new(), 0));
    }
    let mut best = Choice::new(Score::estimate(problem.evaluate(start)), Vec::from_iter(first), 0);

    for depth in 1..=limits.depth().unwrap_or(usize::MAX).min(MAX_PLY.into()) as u16 {
        let _span = tracing::debug_span!("iteration", depth).entered();
        let Pass { choice, end } = run_pass(depth);
        best = choice.unwrap_or(best);
        match end {
            Ok(is_exact) if is_exact || (best.ranking.is_empty() && best.is_decided()) => {
                return Outcome::proven(best);
            }
            Ok(_) => {}
            Err(limit) => return Outcome::Stopped { limit, best: Some(best) },
        }
    }
    Outcome::Stopped { limit: Limit::Depth, best: Some(best) }
}

/// Takes the proof from an answer that may rest on luck, or on a null move.
fn doubted<T>(outcome: Outcome<T>, is_in_doubt: bool) -> Outcome<T> {
    match outcome {
        Outcome::Solved { answer, .. } if is_in_doubt => Outcome::unproven(answer),
        other => other,
    }
}
