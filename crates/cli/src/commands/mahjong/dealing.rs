//! `ludic mahjong deal` and `shuffle`.

use std::io::Write;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use mahjong::{Deal, Dealt, Difficulty, Face, Generator, Pair};
use search_core::{Limit, Meter, Outcome, Runner, Status};
use serde::Serialize;
use serde_json::json;
use workbench::games::mahjong::deal_picture;

use super::inputs::{GameArgs, LayoutArgs};
use crate::commands::OneOf;
use crate::exit::{self, Exit};
use crate::session::{Session, write_json};

/// The time for one deal, unless a limit is given. Usual shapes take microseconds.
pub(super) const DEALING_TIME: Option<Duration> = Some(Duration::from_secs(10));

#[derive(Args)]
pub(crate) struct DealCommand {
    #[command(flatten)]
    layout: LayoutArgs,
    /// How many deals
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Give only deals that can be won
    #[arg(long)]
    solvable: bool,
    /// Give only deals that can be won, and that random play wins ≥ 60 %, 10–60 % or < 10 % of the time
    #[arg(long, value_parser = OneOf(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// Write faces as b1, dr and so on, not as group numbers
    #[arg(long)]
    names: bool,
}

#[derive(Args)]
pub(crate) struct ShuffleCommand {
    #[command(flatten)]
    game: GameArgs,
    /// How hard the rest of the game is to be
    #[arg(long, value_parser = OneOf(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
}

/// One deal, as it is written in JSON.
#[derive(Serialize)]
struct Line {
    faces: Vec<Option<u16>>,
    deal: String,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Pair>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ease: Option<f64>,
}

impl Line {
    fn new(deal: &Deal, seed: u64) -> Self {
        let faces = deal.faces().iter().map(|face| face.map(Face::group)).collect();
        Self { faces, deal: deal.to_string(), seed, status: None, moves: None, ease: None }
    }

    fn write(&self, session: &mut Session) -> Result<()> {
        if session.options.common.json {
            return write_json(&mut session.out, self);
        }
        Ok(writeln!(session.out, "{}", self.deal)?)
    }
}

impl DealCommand {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        if self.count > 1 {
            session.refuse_pictures("several deals")?;
        }
        let (layout, seed) = (self.layout.read()?, fresh_seed(session));
        let named = |deal: Deal| if self.names { deal.with_names() } else { deal };
        if !self.solvable && self.difficulty.is_none() {
            for number in 0..self.count {
                if session.options.cancel.is_cancelled() {
                    return Ok(Exit::Unfinished);
                }
                let deal = named(Deal::random(&layout, seed, number));
                session.save_picture(|| Some(deal_picture(&deal, &[], None)))?;
                Line::new(&deal, seed).write(session)?;
            }
            return Ok(Exit::Answered);
        }

        let (generator, limits) =
            (generator(seed, self.difficulty), session.options.limits(DEALING_TIME));
        let (mut meter, mut worst) = (Meter::new(&session.options.unlimited()), Exit::Answered);

        let job = |(): &mut (), job: usize, _: &mut Meter| {
            let report = generator.deal(&layout, job as u64, &limits).map(|mut dealt| {
                dealt.deal = named(dealt.deal);
                dealt
            });
            Ok(report.outcome)
        };
        // The deals end with the first that is missing.
        let (mut failure, mut is_over) = (Ok(()), false);
        let end = Runner::new(self.count.try_into().unwrap_or(usize::MAX)).run(
            &mut meter,
            || (),
            job,
            |_, outcome: Outcome<Dealt>| {
                is_over = outcome.as_ref().best().is_none() || limits.is_cancelled();
                failure = report(session, outcome, seed, self.difficulty)
                    .map(|exit| worst = worst.max(exit));
                if is_over || failure.is_err() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        failure?;
        let is_interrupted = (is_over || end.is_err()) && limits.is_cancelled();
        Ok(if is_interrupted { Exit::Unfinished } else { worst })
    }
}

impl ShuffleCommand {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        let (game, seed) = (self.game.read()?, fresh_seed(session));
        let limits = session.options.limits(DEALING_TIME);
        let outcome = generator(seed, self.difficulty).shuffle(game.now(), 0, &limits).outcome;
        report(session, outcome, seed, self.difficulty)
    }
}

pub(super) fn generator(seed: u64, difficulty: Option<Difficulty>) -> Generator {
    difficulty.into_iter().fold(Generator::new(seed), Generator::with_difficulty)
}

/// The seed that was given, or else a new one, which is told to the user.
pub(super) fn fresh_seed(session: &Session) -> u64 {
    let common = &session.options.common;
    let seed = session.options.seed_or_fresh();
    if common.seed.is_none() && !common.json {
        exit::tell("seed", seed);
    }
    seed
}

fn report(
    session: &mut Session,
    outcome: Outcome<Dealt>,
    seed: u64,
    difficulty: Option<Difficulty>,
) -> Result<Exit> {
    let (exit, status, limit) = (complain(&outcome), outcome.status(), outcome.limit());
    if let Some(Dealt { deal, moves, .. }) = outcome.best() {
        session.save_picture(|| Some(deal_picture(&deal, &moves, None)))?;
        let ease = difficulty.filter(|_| session.options.common.json).map(|_| deal.ease());
        Line { status: Some(status), moves: Some(moves), ease, ..Line::new(&deal, seed) }
            .write(session)?;
    } else if session.options.common.json {
        write_json(&mut session.out, &json!({ "status": status, "limit": limit, "seed": seed }))?;
    }
    Ok(exit)
}

/// Says on standard error how the generator fell short, if it did.
pub(super) fn complain(outcome: &Outcome<Dealt>) -> Exit {
    match outcome {
        Outcome::Solved { .. } | Outcome::Stopped { limit: Limit::Cancelled, .. } => {}
        Outcome::Unsolvable => exit::tell(
            "unsolvable",
            "no faces make this shape winnable: its tiles cannot all be removed two at a time",
        ),
        Outcome::Stopped { limit, best: None } => {
            exit::tell("stopped", format_args!("the {limit} came before a deal that can be won"));
        }
        Outcome::GaveUp { reached: nearest } | Outcome::Stopped { best: Some(nearest), .. } => {
            let ease = 100.0 * nearest.deal.ease();
            let news = "found no deal of that difficulty; random play wins the nearest";
            exit::tell("warning", format_args!("{news} {ease:.0} % of the time"));
        }
    }
    outcome.status().into()
}
