//! The best move of a position.

use anyhow::{Context, Result};
use gomoku::{Algorithm, Choice, Line, Position, Solver, StageRow};
use search_core::{Limits, Trace};
use serde::Serialize;

use super::{Entry, picture};
use crate::picture::Picture;
use crate::task::{Measures, Merit, Run, Task, measures};

/// The best move of a position.
#[derive(Clone, Debug, Default)]
pub struct Best {
    /// The settings, but for the algorithm and the depth.
    pub solver: Solver,
    /// The stages of dynamic programming, or the depth of the engine.
    pub depth: Option<usize>,
    /// Whether the answer's fields include the stage tables.
    pub with_stages: bool,
}

/// A move, and who chose it.
#[derive(Debug)]
pub struct Answer {
    /// The move. There always is one.
    pub choice: Option<Choice>,
    algorithm: Algorithm,
    /// Those of the run, which hold for its playout too.
    limits: Limits,
}

/// The players' own scores cannot be compared, so each plays on from its move against the engine.
/// In that playout the opponent has this many nodes a move, and the tuned player five times as many.
const PLAYOUT_NODES: u64 = 1000;
const PLAYOUT_PLIES: usize = 100;

impl Best {
    fn solver(&self, algorithm: Algorithm) -> Solver {
        self.depth
            .into_iter()
            .fold(self.solver.clone().with_algorithm(algorithm), Solver::with_stages)
    }

    /// How the playout ends, in words and as a rank: quick wins first, and quick losses last.
    ///
    /// No move has more nodes or memory than the run had, and all of them together have its time.
    /// There is no result if that runs out, or if the run is cancelled.
    fn playout(&self, start: &Position, answer: &Answer) -> Option<(String, i64)> {
        let mut position = start.clone();
        position.play(answer.choice.as_ref()?.point).ok()?;
        let (mut plies, mut left) = (1, answer.limits.clone());
        while !position.is_over() && plies < PLAYOUT_PLIES {
            let (solver, nodes) = if position.to_move() == start.to_move() {
                (self.solver(answer.algorithm), 5 * PLAYOUT_NODES)
            } else {
                (Solver::new(), PLAYOUT_NODES)
            };
            let nodes = answer.limits.nodes().map_or(nodes, |most| most.min(nodes));
            let report = solver.best(&position, &left.clone().with_nodes(nodes)).ok()?;
            left = left.after(&report.stats);
            if left.is_cancelled() || left.time().is_some_and(|time| time.is_zero()) {
                return None;
            }
            position.play(report.outcome.best()?.point).ok()?;
            plies += 1;
        }
        let speed = (1 + PLAYOUT_PLIES - plies) as i64;
        Some(match position.winner() {
            Some(winner) if winner == start.to_move() => (format!("won on ply {plies}"), speed),
            Some(_) => (format!("lost on ply {plies}"), -speed),
            None => ("drawn".into(), 0),
        })
    }
}

impl Task for Best {
    const GAME: &'static str = "gomoku";
    const QUESTION: &'static str = "best";
    const ALGORITHMS: &'static [Algorithm] = Algorithm::ALL;
    const MERIT: Option<Merit> = Some(Merit { rank: "playout_rank", shown: "playout" });

    type Algorithm = Algorithm;
    type Instance = Position;
    type Entry = Entry;
    type Answer = Answer;

    fn read(entry: Entry) -> Result<(String, Position)> {
        entry.read()
    }

    fn run(
        &self,
        position: &Position,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Answer>> {
        let depth = self.depth.filter(|_| algorithm == Algorithm::Tuned);
        let own = depth.into_iter().fold(limits.clone(), Limits::with_depth);
        let report = self.solver(algorithm).best_traced(position, &own, trace)?;
        Ok(Run::new(report, |choice| Answer { choice, algorithm, limits: limits.clone() }))
    }

    fn check(&self, position: &Position, Answer { choice, .. }: &Answer) -> Result<()> {
        Ok(gomoku::check(position, choice.as_ref().context("there is no move")?)?)
    }

    fn fields(&self, _: &Position, Answer { choice, .. }: &Answer) -> impl Serialize {
        let Some(Choice { point, score, line, alternatives, plan, .. }) = choice else {
            return Measures::new();
        };
        let mut fields = measures! { "move": point, "score": score.value(), "pv": line };
        if !alternatives.is_empty() {
            let of = |Line { moves, score, .. }: &Line| measures! { "move": moves[0], "score": score.value(), "pv": moves };
            fields.extend(
                measures! { "alternatives": alternatives.iter().map(of).collect::<Vec<_>>() },
            );
        }
        if let Some(plan) = plan {
            fields.extend(measures! { "cost": plan.cost });
            let row = |row: &StageRow| measures! { "state": row.line, "option": row.option, "cost": row.cost, "predecessor": row.predecessor };
            let stages = plan.stages.iter().map(|rows| rows.iter().map(row).collect::<Vec<_>>());
            if self.with_stages {
                fields.extend(measures! { "stages": stages.collect::<Vec<_>>() });
            }
        }
        fields
    }

    fn picture(&self, position: &Position, Answer { choice, .. }: &Answer) -> Option<Picture> {
        // Only a proof's line is worth more than its first move.
        let shown = choice
            .as_ref()
            .map(|choice| if choice.proof.is_some() { &choice.line } else { &choice.line[..1] });
        Some(picture::draw(position, shown.unwrap_or_default()))
    }

    fn measures(&self, position: &Position, answer: &Answer) -> Measures {
        let (playout, rank) = self.playout(position, answer).unzip();
        measures! {
            "move": answer.choice.as_ref().map(|choice| choice.point),
            "playout": playout,
            "playout_rank": rank,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use search_core::Cancel;

    use super::*;

    #[test]
    fn a_playout_ends_with_the_time_or_the_cancellation_of_its_run() {
        let (task, position) = (Best::default(), "h8i9".parse().unwrap());
        let answer = |limits| task.run(&position, Algorithm::Greedy, &limits, None).unwrap().answer;
        let has_playout = |answer: &Answer| task.measures(&position, answer)["playout"].is_string();
        assert!(!has_playout(&answer(Limits::new().with_time(Duration::ZERO))));

        let cancel = Cancel::new();
        let answer = answer(Limits::new().with_cancel(&cancel));
        assert!(has_playout(&answer));
        cancel.cancel();
        assert!(!has_playout(&answer));
    }
}
