//! `ludic nqueens`.

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use nqueens::{Algorithm, CountAlgorithm, Solver};
use workbench::games::nqueens::{Count, Solve, puzzle};

use super::OneOf;
use crate::args;
use crate::exit::Exit;
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find one solution
    #[command(
        after_help = "Example: ludic nqueens solve 8 --first 2,1 --algorithm ida-star --trace"
    )]
    Solve {
        #[command(flatten)]
        input: Input,
        /// How to search [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
    },
    /// Count all solutions
    #[command(after_help = "Example: ludic nqueens count 17")]
    Count {
        /// The size of the board. Above 19, a count takes hours
        #[arg(value_name = "N")]
        size: usize,
        /// How to count [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(CountAlgorithm::ALL))]
        algorithm: Option<CountAlgorithm>,
    },
    /// Run every algorithm of `solve` on one board
    #[command(after_help = "Example: ludic nqueens compare 4 --first 2,1")]
    Compare(Input),
}

#[derive(Args)]
pub(crate) struct Input {
    /// The size of the board
    #[arg(value_name = "N")]
    size: usize,
    /// The first queen's column and row, counted from 1
    #[arg(long, value_name = "X,Y", value_parser = args::parse_pair)]
    first: Option<(usize, usize)>,
    /// ida-star: place at most this many queens, the first included
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    depth_limit: Option<u32>,
}

impl Input {
    fn task(&self) -> Solve {
        Solve {
            solver: self
                .depth_limit
                .map_or_else(Solver::new, |queens| Solver::new().with_depth_limit(queens as usize)),
        }
    }
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Solve { input, algorithm } => {
                let algorithm = session.options.algorithm::<Solve>(
                    algorithm.or(input.depth_limit.map(|_| Algorithm::IdaStar)),
                    None,
                )?;
                ensure!(
                    input.depth_limit.is_none() || algorithm == Algorithm::IdaStar,
                    "--depth-limit is for ida-star, not {algorithm}"
                );
                session.answer(&input.task(), &puzzle(input.size, input.first)?, algorithm, None)
            }
            Self::Count { size, algorithm } => session.answer(
                &Count,
                &size,
                session.options.algorithm::<Count>(algorithm, None)?,
                None,
            ),
            Self::Compare(input) => {
                session.compare(&input.task(), &puzzle(input.size, input.first)?)
            }
        }
    }
}
