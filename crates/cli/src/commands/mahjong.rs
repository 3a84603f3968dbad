//! `ludic mahjong`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args, Subcommand};
use mahjong::{Algorithm, Cover, Deal, Format, Layout};
use serde_json::json;
use workbench::files;
use workbench::games::mahjong::{Solve, read_layout};

use super::OneOf;
use crate::args;
use crate::exit::{self, Exit};
use crate::session::{Session, write_json};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the moves that win a deal, or prove that there are none
    #[command(group = ArgGroup::new("input").args(["deal", "deals"]).required(true))]
    #[command(after_help = "Example: ludic mahjong deal --count 5 | ludic mahjong solve --deals -")]
    Solve {
        #[command(flatten)]
        layout: LayoutArgs,
        #[command(flatten)]
        deals: DealArgs,
        /// How to play [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
    },
    /// Print uniformly random deals, of which some cannot be won
    #[command(after_help = "Example: ludic mahjong deal --count 100 --seed 1")]
    Deal {
        #[command(flatten)]
        layout: LayoutArgs,
        /// How many deals
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u64,
    },
    /// Run every algorithm on one deal, or on the first deal of --seed
    #[command(after_help = "Example: ludic mahjong compare --seed 3")]
    Compare {
        #[command(flatten)]
        layout: LayoutArgs,
        #[command(flatten)]
        deals: DealArgs,
    },
}

#[derive(Args)]
pub(crate) struct LayoutArgs {
    /// `turtle`, or a file
    #[arg(long, value_name = "NAME|FILE", default_value = "turtle")]
    layout: PathBuf,
    /// The format of the file [default: xyz for *.xyz, else xmahjongg]
    #[arg(long, value_parser = OneOf(Format::ALL))]
    format: Option<Format>,
    /// Which higher levels block a tile
    #[arg(long, default_value_t, value_parser = OneOf(Cover::ALL))]
    cover: Cover,
}

#[derive(Args)]
pub(crate) struct DealArgs {
    /// A face for each position: group numbers, or b1 c1 k1 we dr f1 s1 and so on; . if removed
    #[arg(long, value_name = "LINE", num_args = 1.., conflicts_with = "deals")]
    deal: Vec<String>,
    /// A file of deals, one a line
    #[arg(long, value_name = "FILE")]
    deals: Option<PathBuf>,
}

impl LayoutArgs {
    fn read(&self) -> Result<Layout> {
        Ok(read_layout(&self.layout, self.format)?.with_cover(self.cover))
    }
}

impl DealArgs {
    fn read_one(&self, layout: &Layout, session: &Session) -> Result<Deal> {
        match &self.deals {
            Some(path) => Deal::parse(&files::read_text(path)?, layout)
                .with_context(|| format!("{}, read as one deal", files::name(path))),
            None if self.deal.is_empty() => {
                Ok(Deal::random(layout, session.options.common.seed.unwrap_or(0), 0))
            }
            None => Deal::parse(&args::input(&self.deal)?, layout).context("the deal"),
        }
    }
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Solve { layout, deals, algorithm } => {
                let (layout, algorithm) =
                    (layout.read()?, session.options.algorithm::<Solve>(algorithm, None)?);
                let limits = session.options.limits(None);
                match &deals.deals {
                    Some(path) => session.answer_each(path, &Solve, algorithm, &limits, |line| {
                        Ok(Deal::parse(line, &layout)?)
                    }),
                    None => {
                        session.answer(&Solve, &deals.read_one(&layout, session)?, algorithm, None)
                    }
                }
            }
            Self::Deal { layout, count } => deal(session, &layout.read()?, count),
            Self::Compare { layout, deals } => {
                session.compare(&Solve, &deals.read_one(&layout.read()?, session)?)
            }
        }
    }
}

fn deal(session: &mut Session, layout: &Layout, count: u64) -> Result<Exit> {
    let common = &session.options.common;
    // A fresh seed has 48 bits, so that readers of JSON that use floats keep it exact.
    let seed = common.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 16);
    if common.seed.is_none() && !common.json {
        exit::tell("seed", seed);
    }
    for number in 0..count {
        if session.options.cancel.is_cancelled() {
            return Ok(Exit::Unfinished);
        }
        let deal = Deal::random(layout, seed, number);
        if common.json {
            let faces: Vec<_> = deal.faces().iter().flatten().map(|face| face.group()).collect();
            write_json(&mut session.out, &json!({ "faces": faces, "seed": seed }))?;
        } else {
            writeln!(session.out, "{deal}")?;
        }
    }
    Ok(Exit::Answered)
}
