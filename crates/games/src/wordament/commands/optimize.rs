//! `ludic wordament optimize`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use lab::text::counted;
use lab::{Run, measures};
use serde::{Deserialize, Serialize};
use wordament::{Optimizer, Optimum, Size, Solver};

use super::refuse_trace;
use super::scoring::Scoring;
use crate::command::{Context, Parts, Reply, footer};
use crate::wordament::{picture, text};

const DEFAULT_TIME: Duration = Duration::from_mins(1);

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Optimize {
    /// Rows by columns
    #[arg(long, default_value_t)]
    size: Size,
    /// Stop at the first board with at least this total
    #[arg(long, value_name = "TOTAL")]
    target: Option<u64>,
    #[command(flatten)]
    #[serde(flatten)]
    scoring: Scoring,
}

impl Optimize {
    pub(super) fn run(&self, context: &Context<'_>) -> Result<impl Reply + use<>> {
        refuse_trace(context)?;
        let (rules, dictionary) = self.scoring.load(context)?;
        let solver = Solver::new(dictionary).with_rules(&rules);
        let seed = context.fixed_seed();
        let optimizer = Optimizer::new(&solver, self.size)
            .with_seed(seed)
            .with_target(self.target.unwrap_or(u64::MAX));
        let limits = context.limits(Some(DEFAULT_TIME));
        let run =
            Run::new(context.with_progress(&limits, |limits| optimizer.run(limits)), |best| best);

        let (board, total) = run.answer.as_ref().map(|best| (&best.board, best.total)).unzip();
        let fields = run.with(measures! { "board": board, "total": total, "seed": seed });
        let found = run.answer.as_ref().map(|Optimum { board, total, .. }| {
            let (drawn, points) = (text::board(board, &rules, &[]), counted(total, "point"));
            format!("{drawn}\n\n{board}: {points}, the best board found\n\n")
        });
        let text = found.unwrap_or_default() + &footer("annealing", &run);
        Ok(Parts::new(fields, text).with_exit(run.status).with_picture(move || {
            let best = run.answer.as_ref()?;
            Some(picture::draw(&best.board, &rules, counted(best.total, "point"), None))
        }))
    }
}
