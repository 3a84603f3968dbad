//! `ludic wordament optimize`.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use wordament::{Optimizer, Optimum, Size, Solver};
use workbench::games::wordament::picture;
use workbench::task::Run;
use workbench::text::counted;

use super::{Scoring, refuse_trace};
use crate::exit::Exit;
use crate::session::{Session, write_json};
use crate::{draw, progress};

const DEFAULT_TIME: Duration = Duration::from_mins(1);

#[derive(Args)]
pub(crate) struct Optimize {
    /// Rows by columns
    #[arg(long, default_value_t)]
    size: Size,
    /// Stop at the first board with at least this total
    #[arg(long, value_name = "TOTAL")]
    target: Option<u64>,
    #[command(flatten)]
    scoring: Scoring,
}

impl Optimize {
    pub(super) fn run(&self, session: &mut Session) -> Result<Exit> {
        refuse_trace(session)?;
        let (rules, dictionary) = self.scoring.load()?;
        let solver = Solver::new(&dictionary).with_rules(&rules);
        let seed = session.options.common.seed.unwrap_or(0);
        let optimizer = Optimizer::new(&solver, self.size)
            .with_seed(seed)
            .with_target(self.target.unwrap_or(u64::MAX));
        let limits = session.options.limits(Some(DEFAULT_TIME));
        let run =
            Run::new(progress::with_bar(&limits, |limits| optimizer.run(limits)), |best| best);

        let best = run.answer.as_ref();
        if session.options.common.json {
            let (board, total) = best.map(|best| (&best.board, best.total)).unzip();
            let fields = json!({ "board": board, "total": total, "seed": seed });
            write_json(&mut session.out, &run.with(fields))?;
        } else {
            if let Some(Optimum { board, total, .. }) = best {
                let (drawn, points) =
                    (draw::wordament::board(board, &rules, &[]), counted(total, "point"));
                writeln!(session.out, "{drawn}\n\n{board}: {points}, the best board found\n")?;
            }
            writeln!(session.out, "{}", draw::footer("annealing", &run))?;
        }
        session.save_picture(|| {
            best.map(|best| picture::draw(&best.board, &rules, counted(best.total, "point"), None))
        })?;
        Ok(run.status.into())
    }
}
