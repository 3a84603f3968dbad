//! `ludic gomoku`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args, Subcommand};
use gomoku::{Algorithm, Position, Rule};
use workbench::games::gomoku::Best;

use super::OneOf;
use crate::args;
use crate::exit::Exit;
use crate::session::{Session, THINKING_TIME};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Choose a move, in one second unless a limit says otherwise
    #[command(group = ArgGroup::new("input").args(["position", "file"]).required(true))]
    #[command(after_help = "Example: ludic gomoku best h8i9g7")]
    Best {
        /// The moves so far, black first, such as h8i9g7; "" for the empty board
        position: Vec<String>,
        /// A file of positions, one a line
        #[arg(long, value_name = "FILE")]
        file: Option<PathBuf>,
        /// How to choose [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
        /// dp: show the table of each stage
        #[arg(long)]
        stages: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Run every algorithm on one position, and have each play on against the engine
    #[command(after_help = "Example: ludic gomoku compare h8i9g7")]
    Compare {
        /// The moves so far, black first, such as h8i9g7; "" for the empty board
        #[arg(required = true)]
        position: Vec<String>,
        #[command(flatten)]
        settings: Settings,
    },
}

#[derive(Args)]
pub(crate) struct Settings {
    /// What wins
    #[arg(long, default_value_t, value_parser = OneOf(Rule::ALL))]
    rule: Rule,
    /// The lines each way, from 5 to 22
    #[arg(long, value_name = "N", default_value_t = 15)]
    size: usize,
    /// The stages of dp [default: 3], or the most plies of tuned
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
}

impl Settings {
    fn empty_board(&self) -> Result<Position> {
        Ok(Position::new(self.size, self.rule)?)
    }

    fn position(&self, moves: &[String]) -> Result<Position> {
        self.empty_board()?.after(&args::input(moves)?).context("the position")
    }

    fn task(&self, with_stages: bool) -> Best {
        Best { depth: self.depth.map(usize::from), with_stages }
    }
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Best { position, file, algorithm, stages, settings } => {
                let algorithm = session
                    .options
                    .algorithm::<Best>(algorithm.or(stages.then_some(Algorithm::Dp)), None)?;
                ensure!(
                    !stages || algorithm == Algorithm::Dp,
                    "--stages shows the tables of dp, not of {algorithm}"
                );
                let task = settings.task(stages);
                let Some(path) = file else {
                    return session.answer(
                        &task,
                        &settings.position(&position)?,
                        algorithm,
                        THINKING_TIME,
                    );
                };
                let (empty, limits) =
                    (settings.empty_board()?, session.options.limits(THINKING_TIME));
                session.answer_each(&path, &task, algorithm, &limits, |line| Ok(empty.after(line)?))
            }
            Self::Compare { position, settings } => {
                session.compare(&settings.task(false), &settings.position(&position)?)
            }
        }
    }
}
