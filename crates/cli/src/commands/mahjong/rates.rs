//! `ludic mahjong rate` and `winrate`: many uniform deals, counted.

use std::io::Write;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use clap::Args;
use mahjong::{Algorithm, Deal, Layout, Solver, Tally};
use search_core::{Limit, Status};
use serde_json::json;
use workbench::intervals::Interval;
use workbench::task::Run;
use workbench::text::{counted, grouped, seconds, table};

use super::inputs::LayoutArgs;
use super::{PolicyArgs, fixed_seed};
use crate::commands::OneOf;
use crate::exit::Exit;
use crate::session::{Session, write_json};
use crate::{draw, progress};

#[derive(Args)]
pub(crate) struct RateCommand {
    #[command(flatten)]
    layout: LayoutArgs,
    /// How many deals. Limits hold for each
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
}

#[derive(Args)]
pub(crate) struct WinrateCommand {
    #[command(flatten)]
    layout: LayoutArgs,
    /// How many games. Limits hold for each move
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The policies, which all play the same deals [default: all]
    #[arg(long, value_name = "POLICY", value_delimiter = ',', value_parser = OneOf(&POLICIES))]
    algorithm: Vec<Algorithm>,
    #[command(flatten)]
    policy: PolicyArgs,
}

static POLICIES: LazyLock<Vec<Algorithm>> = LazyLock::new(|| {
    Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.is_policy()).collect()
});

fn tally(session: &Session, solver: &Solver, layout: &Layout, count: u64) -> Run<Tally> {
    let (each, seed) = (session.options.limits(None), fixed_seed(session));
    let report = progress::with_bar(&session.options.unlimited(), |all| {
        solver.tally(count, |number| Deal::random(layout, seed, number), &each, all)
    });
    Run { proven: None, ..Run::new(report, Option::unwrap_or_default) }
}

fn percent(count: u64, of: u64) -> f64 {
    100.0 * count as f64 / of.max(1) as f64
}

impl RateCommand {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        let layout = self.layout.read()?;
        let mut run = tally(session, &Solver::new(), &layout, self.count);
        let (deals, Tally { unsolvable, stopped, .. }) = (run.answer.deals(), run.answer);
        if stopped > 0 && run.limit != Some(Limit::Cancelled) {
            run.status = Status::Stopped;
        }
        // The undecided deals may be of either kind.
        let interval = Interval(
            Interval::of_share(unsolvable, deals).0,
            Interval::of_share(unsolvable + stopped, deals).1,
        );
        if session.options.common.json {
            let fields = json!({
                "deals": deals,
                "unsolvable": unsolvable,
                "undecided": stopped,
                "interval": interval,
                "seed": fixed_seed(session),
            });
            write_json(&mut session.out, &run.with(fields))?;
        } else {
            writeln!(
                session.out,
                "Of {} on {}, {} cannot be won: {:.2} % (95 % interval {interval:.2}). Undecided: {}.\n\n{}",
                counted(deals, "uniform deal"),
                layout.name(),
                grouped(unsolvable),
                percent(unsolvable, deals),
                grouped(stopped),
                draw::footer("tuned", &run),
            )?;
        }
        Ok(run.status.into())
    }
}

impl WinrateCommand {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        let policies = if self.algorithm.is_empty() { &*POLICIES } else { &self.algorithm };
        for policy in policies {
            ensure!(policy.is_policy(), "{policy} sees every face, so it is no policy: see `rate`");
        }
        let (layout, mut rows, mut exit) = (self.layout.read()?, Vec::new(), Exit::Answered);
        for &policy in policies {
            let solver = self.policy.solver(session).with_algorithm(policy);
            let run = tally(session, &solver, &layout, self.count);
            let (games, Tally { solved, moves, .. }) = (run.answer.deals(), run.answer);
            let interval = Interval::of_share(solved, games);
            if session.options.common.json {
                let fields = json!({
                    "algorithm": policy,
                    "games": games,
                    "won": solved,
                    "interval": interval,
                    "moves": moves,
                    "seed": fixed_seed(session),
                });
                write_json(&mut session.out, &run.with(fields))?;
                session.out.flush()?;
            }
            rows.push(vec![
                policy.to_string(),
                grouped(games),
                grouped(solved),
                format!("{:4.1} %", percent(solved, games)),
                interval.to_string(),
                seconds(run.stats.seconds),
            ]);
            exit = run.status.into();
            if exit != Exit::Answered {
                break;
            }
        }
        if !session.options.common.json {
            let header = ["policy", "games", "won", "rate", "95 % interval", "time"];
            let title =
                format!("Uniform deals on {}, with no peeking and no undoing:", layout.name());
            writeln!(session.out, "{title}\n\n{}", table(header, &rows))?;
        }
        Ok(exit)
    }
}
