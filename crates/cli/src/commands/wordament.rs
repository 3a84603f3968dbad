//! `ludic wordament`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use serde::Serialize;
use wordament::{Algorithm, Backtracking, Board, Cell, Dictionary, Direction, Solver};
use workbench::games::wordament::{Instance, RuleSet, Solve};
use workbench::task::Run;

use super::OneOf;
use crate::args::{self, DictionaryArg};
use crate::exit::Exit;
use crate::session::{Record, Session, write_json};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List every word of a board, best first
    #[command(
        after_help = "Example: ludic wordament solve 'e m t d, u/l:20 r e w, i p d e, p o e m'"
    )]
    Solve {
        #[command(flatten)]
        input: Input,
        /// How to search [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
    },
    /// Total each board of a file
    #[command(after_help = "Example: ludic wordament score --rules boggle --file boards.txt")]
    Score {
        /// The boards, one a line
        #[arg(long, value_name = "BOARDS")]
        file: PathBuf,
        #[command(flatten)]
        words: Words,
        /// How to search [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
    },
    /// Run every algorithm on one board
    #[command(after_help = "Example: ludic wordament compare pyeo/sapa/hytr/coeh")]
    Compare(Input),
}

#[derive(Args)]
pub(crate) struct Words {
    /// How words score
    #[arg(long, default_value_t, value_parser = OneOf(RuleSet::ALL))]
    rules: RuleSet,
    #[command(flatten)]
    dictionary: DictionaryArg,
}

#[derive(Args)]
pub(crate) struct Input {
    /// Rows of letters (pyeo/sapa/hytr/coeh), or tiles with commas between the rows
    #[arg(required = true)]
    board: Vec<String>,
    #[command(flatten)]
    words: Words,
    /// Backtracking: go on even where the letters begin no word
    #[arg(long)]
    no_prune: bool,
    /// Backtracking: start only from this tile, counted from 0
    #[arg(long, value_name = "ROW,COLUMN", value_parser = args::parse_pair)]
    start: Option<(usize, usize)>,
    /// Backtracking: move only in these directions, in this order
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = OneOf(Direction::ALL))]
    directions: Vec<Direction>,
}

impl Input {
    fn instance(&self) -> Result<Instance> {
        Ok(Instance {
            board: args::input(&self.board)?.parse().context("the board")?,
            rules: self.words.rules.into(),
        })
    }

    fn task<'d>(&self, dictionary: &'d Dictionary) -> Solve<'d> {
        let directions = if self.directions.is_empty() { Direction::ALL } else { &self.directions };
        let backtracking =
            Backtracking::new().with_pruning(!self.no_prune).with_directions(directions);
        Solve {
            dictionary,
            backtracking,
            start: self.start.map(|(row, column)| Cell::new(row, column)),
        }
    }

    /// A flag that makes backtracking leave words out.
    fn narrowing_flag(&self) -> Option<&'static str> {
        self.start.map(|_| "--start").or(self.directions.first().map(|_| "--directions"))
    }
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Solve { input, algorithm } => {
                let flag = input.narrowing_flag().or(input.no_prune.then_some("--no-prune"));
                let algorithm = session.options.algorithm::<Solve<'_>>(algorithm, flag)?;
                let (instance, dictionary) = (input.instance()?, input.words.dictionary.load()?);
                session.answer(&input.task(&dictionary), &instance, algorithm, None)
            }
            Self::Score { file, words, algorithm } => {
                score(session, &file, &words, algorithm.unwrap_or_default())
            }
            Self::Compare(input) => {
                ensure!(
                    input.narrowing_flag().is_none(),
                    "--start and --directions leave words out, so there would be nothing to compare"
                );
                let (instance, dictionary) = (input.instance()?, input.words.dictionary.load()?);
                session.compare(&input.task(&dictionary), &instance)
            }
        }
    }
}

#[derive(Serialize)]
struct Total {
    total: u64,
}

fn score(session: &mut Session, file: &Path, words: &Words, algorithm: Algorithm) -> Result<Exit> {
    ensure!(!session.options.wants_trace(), "--trace shows the search of one board: use `solve`");
    let dictionary = words.dictionary.load()?;
    let solver = Solver::new(&dictionary, words.rules.into()).with_algorithm(algorithm);
    let limits = session.options.limits(None);
    session.each_line(
        file,
        || solver.scorer(),
        |scorer, options, line, out| {
            let board: Board = line.text.parse()?;
            let run = Run::new(scorer.total(&board, &limits), |total| Total {
                total: total.unwrap_or(0),
            });
            let status = run.status;
            if options.common.json {
                write_json(
                    out,
                    &Record { line: Some(line.number), algorithm: None, run, trace: None },
                )?;
            } else if run.is_finished() {
                writeln!(out, "{:>6}  {board}", run.answer.total)?;
            } else {
                writeln!(out, "{:>6}  {board}  (or more: {})", run.answer.total, run.ending())?;
            }
            Ok(status)
        },
    )
}
