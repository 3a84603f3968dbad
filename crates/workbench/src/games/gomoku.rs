//! Gomoku.

use anyhow::{Context, Result, ensure};
use gomoku::{Algorithm, Choice, Point, Position, Rule, Score, Solver, StageRow};
use search_core::{Limits, Trace};
use serde::{Deserialize, Serialize};

use crate::task::{Measures, Run, Task, measures};

/// The best move of a position.
#[derive(Debug, Default)]
pub struct Best {
    /// The stages of dynamic programming, or the depth of the engine.
    pub depth: Option<usize>,
    /// Whether the answer's fields include the stage tables.
    pub with_stages: bool,
}

/// An entry of a dataset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    name: String,
    moves: String,
    size: Option<usize>,
    #[serde(default)]
    rule: Rule,
}

/// The engine rates every player's move by a search of this depth, as their own scores are not
/// comparable.
const RATING_DEPTH: usize = 5;

/// What the engine makes of the position after `point`, for the side that played it.
fn rating(position: &Position, point: Point) -> Option<Score> {
    let mut after = position.clone();
    after.play(point).ok()?;
    match Solver::new().best(&after, &Limits::new().with_depth(RATING_DEPTH)) {
        Ok(report) => Some(-report.outcome.best()?.score),
        Err(over) => Some(over.winner.map_or(Score::DRAW, |_| Score::win_in(0))),
    }
}

impl Task for Best {
    const GAME: &'static str = "gomoku";
    const QUESTION: &'static str = "best";
    const ALGORITHMS: &'static [Algorithm] = Algorithm::ALL;
    const MERIT: Option<&'static str> = Some("rating");

    type Algorithm = Algorithm;
    type Instance = Position;
    type Entry = Entry;
    type Answer = Option<Choice>;

    fn read(Entry { name, moves, size, rule }: Entry) -> Result<Vec<(String, Position)>> {
        let position = Position::new(size.unwrap_or(Position::default().size()), rule)?
            .after(&moves)
            .context("in `moves`")?;
        ensure!(!position.is_over(), "the game is over");
        Ok(vec![(name, position)])
    }

    fn run(
        &self,
        position: &Position,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Option<Choice>>> {
        let (mut solver, mut limits) = (Solver::new().with_algorithm(algorithm), limits.clone());
        match self.depth {
            Some(depth) if algorithm == Algorithm::Tuned => limits = limits.with_depth(depth),
            Some(stages) => solver = solver.with_stages(stages),
            None => {}
        }
        Ok(Run::new(solver.best_traced(position, &limits, trace)?, |choice| choice))
    }

    fn check(&self, position: &Position, choice: &Option<Choice>) -> Result<()> {
        Ok(gomoku::check(position, choice.as_ref().context("there is no move")?)?)
    }

    fn fields(&self, _: &Position, choice: &Option<Choice>) -> impl Serialize {
        let Some(Choice { point, score, line, plan, .. }) = choice else { return Measures::new() };
        let mut fields = measures! { "move": point, "score": score.value(), "pv": line };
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

    fn measures(&self, position: &Position, choice: &Option<Choice>) -> Measures {
        let point = choice.as_ref().map(|choice| choice.point);
        measures! { "move": point, "rating": point.and_then(|point| rating(position, point)).map(Score::value) }
    }
}
