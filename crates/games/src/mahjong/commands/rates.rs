//! `ludic mahjong rate` and `winrate`: many uniform deals, counted.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use clap::Args;
use lab::intervals::Interval;
use lab::text::{counted, grouped, seconds, table};
use lab::{Run, measures};
use mahjong::{Algorithm, Deal, Layout, Solver, Tally};
use search_core::{Limit, Status};
use serde::{Deserialize, Serialize};

use super::inputs::{LayoutArgs, PolicyArgs};
use crate::command::{Context, Exit, OneOf, Parts, Reply, footer};

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct RateCommand {
    #[command(flatten)]
    #[serde(flatten)]
    layout: LayoutArgs,
    /// How many deals. Limits hold for each [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct WinrateCommand {
    #[command(flatten)]
    #[serde(flatten)]
    layout: LayoutArgs,
    /// How many games. Limits hold for each move [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// The policies, which all play the same deals [default: all]
    #[arg(long, value_name = "POLICY", value_delimiter = ',', value_parser = OneOf(&POLICIES))]
    algorithm: Vec<Algorithm>,
    #[command(flatten)]
    #[serde(flatten)]
    policy: PolicyArgs,
}

static POLICIES: LazyLock<Vec<Algorithm>> = LazyLock::new(|| {
    Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.is_policy()).collect()
});

fn tally(context: &Context<'_>, solver: &Solver, layout: &Layout, count: u64) -> Run<Tally> {
    let (each, seed) = (context.limits(None), context.fixed_seed());
    let report = context.with_progress(&context.unlimited(), |all| {
        solver.tally(count, |number| Deal::random(layout, seed, number), &each, all)
    });
    let mut run = Run::new(report, Option::unwrap_or_default);
    run.proven = None;
    run
}

fn percent(count: u64, of: u64) -> f64 {
    100.0 * count as f64 / of.max(1) as f64
}

impl RateCommand {
    pub(super) fn run(self, context: &Context<'_>) -> Result<impl Reply + use<>> {
        let layout = self.layout.read(context)?;
        let mut run = tally(context, &Solver::new(), &layout, self.count.unwrap_or(10_000));
        let (deals, Tally { unsolvable, stopped, .. }) = (run.answer.deals(), run.answer);
        if stopped > 0 && run.limit != Some(Limit::Cancelled) {
            run.status = Status::Stopped;
        }
        // The undecided deals may be of either kind.
        let interval = Interval(
            Interval::of_share(unsolvable, deals).0,
            Interval::of_share(unsolvable + stopped, deals).1,
        );
        let fields = measures! {
            "deals": deals,
            "unsolvable": unsolvable,
            "undecided": stopped,
            "interval": interval,
            "seed": context.fixed_seed(),
        };
        let text = format!(
            "Of {} on {}, {} cannot be won: {:.2} % (95 % interval {interval:.2}). Undecided: {}.\n\n{}",
            counted(deals, "uniform deal"),
            layout.name(),
            grouped(unsolvable),
            percent(unsolvable, deals),
            grouped(stopped),
            footer("tuned", &run),
        );
        Ok(Parts::new(run.with(fields), text).with_exit(run.status))
    }
}

impl WinrateCommand {
    pub(super) fn run(self, context: &Context<'_>) -> Result<Exit> {
        let policies = if self.algorithm.is_empty() { &*POLICIES } else { &self.algorithm };
        for policy in policies {
            ensure!(policy.is_policy(), "{policy} sees every face, so it is no policy: see `rate`");
        }
        let (layout, mut rows, mut exit) = (self.layout.read(context)?, Vec::new(), Exit::Answered);
        for &policy in policies {
            let solver = self.policy.solver(context).with_algorithm(policy);
            let run = tally(context, &solver, &layout, self.count.unwrap_or(100));
            let (games, Tally { solved, moves, .. }) = (run.answer.deals(), run.answer);
            let interval = Interval::of_share(solved, games);
            context.send_json(&run.with(measures! {
                "algorithm": policy,
                "games": games,
                "won": solved,
                "interval": interval,
                "moves": moves,
                "seed": context.fixed_seed(),
            }))?;
            context.flush()?;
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
        let header = ["policy", "games", "won", "rate", "95 % interval", "time"];
        let title = format!("Uniform deals on {}, with no peeking and no undoing:", layout.name());
        context.send_text(format_args!("{title}\n\n{}", table(header, &rows))).map(|()| exit)
    }
}
