//! `ludic nqueens`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use nqueens::{
    Algorithm, Candidate, CountAlgorithm, Heuristic, Kernel, Lister, Puzzle, Shard, Solver, Square,
};
use serde_json::json;
use workbench::games::nqueens::{self as adapter, Census, Count, Setup, Solve};
use workbench::task::Run;
use workbench::text::counted;

use super::OneOf;
use crate::args;
use crate::draw::nqueens::board;
use crate::exit::{self, Exit};
use crate::session::{Session, write_json};

/// A listed solution is sent on at once, unless one was sent less than this long ago.
const LIST_LATENCY: Duration = Duration::from_millis(50);

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find one solution; with --seed, a random one
    #[command(after_help = "Examples:
  ludic nqueens solve 8 --first 2,1 --algorithm ida-star --trace
  ludic nqueens solve 12 --place 0,5 --place 4,2 --block 11,0
  ludic nqueens solve 1000 --seed 7 --json")]
    Solve {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        textbook: Textbook,
        /// How to search [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
    },
    /// Count all solutions
    #[command(after_help = "Examples:
  ludic nqueens count 15 --unique
  ludic nqueens count 16 --shard 3/16 --checkpoint 16-3.ron")]
    Count(Counting),
    /// Print the solutions, one a line
    #[command(after_help = "Example: ludic nqueens list 8 --unique")]
    List {
        #[command(flatten)]
        input: Input,
        /// Only the least of those that are rotations or reflections of one another
        #[arg(long)]
        unique: bool,
        /// Only this many
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
        count: Option<u64>,
    },
    /// Check a solution
    #[command(after_help = "Examples:
  ludic nqueens verify 1 3 0 2
  ludic nqueens solve 100 --json | ludic nqueens verify -")]
    Verify {
        /// The column of the queen in each row, from 0; `-` reads standard input, which may also
        /// hold a matrix of 0 and 1, pairs of row and column, or a drawn board
        #[arg(value_name = "COLUMN", required = true)]
        columns: Vec<String>,
        /// The columns count from 1
        #[arg(long)]
        from_one: bool,
        #[command(flatten)]
        givens: Givens,
    },
    /// Draw a board, with the squares that its queens attack
    #[command(after_help = "Example: ludic nqueens show 8 --place 3,1 --place 4,3 --svg board.svg")]
    Show(Input),
    /// Run every algorithm of `solve` on one board
    #[command(after_help = "Example: ludic nqueens compare 4 --first 2,1")]
    Compare {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        textbook: Textbook,
    },
}

#[derive(Args)]
pub(crate) struct Input {
    /// The size of the board
    #[arg(value_name = "N", required_unless_present = "file", conflicts_with = "file")]
    size: Option<usize>,
    #[command(flatten)]
    givens: Givens,
}

#[derive(Args)]
pub(crate) struct Givens {
    #[arg(long, value_name = "FILE")]
    #[arg(
        help = "Take the board from a CSPLib file of queens, blocked squares or excluded diagonals"
    )]
    file: Option<PathBuf>,
    /// Exclude only the first D diagonals of the file
    #[arg(long, value_name = "D", requires = "file")]
    diagonals: Option<usize>,
    /// The first queen's column and row, counted from 1
    #[arg(long, value_name = "X,Y", value_parser = args::parse_pair)]
    first: Option<(usize, usize)>,
    /// Put a queen in this row and column, counted from 0; may be repeated
    #[arg(long, value_name = "R,C", value_parser = args::parse_pair)]
    place: Vec<(usize, usize)>,
    /// Allow no queen in this row and column, counted from 0; may be repeated
    #[arg(long, value_name = "R,C", value_parser = args::parse_pair)]
    block: Vec<(usize, usize)>,
    /// Put this many queens on random open squares, by --seed
    #[arg(long, value_name = "K")]
    random_queens: Option<usize>,
}

#[derive(Args)]
pub(crate) struct Textbook {
    /// ida-star, branch-and-bound: what guides the search [default: published]
    #[arg(long, value_name = "NAME", value_parser = OneOf(Heuristic::ALL))]
    heuristic: Option<Heuristic>,
    /// ida-star: have at most this many queens on the board, given ones included [default: N]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    depth_limit: Option<u32>,
}

#[derive(Args)]
pub(crate) struct Counting {
    #[command(flatten)]
    input: Input,
    /// Count solutions that are rotations or reflections of one another as one
    #[arg(long)]
    unique: bool,
    /// Count only share I, from 0, of K shares that add up to the total
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,
    /// Keep the progress in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How to count [default: tuned]
    #[arg(long, value_name = "NAME", value_parser = OneOf(CountAlgorithm::ALL))]
    algorithm: Option<CountAlgorithm>,
    /// The instructions to use [default: the best that the processor has]
    #[arg(long, value_name = "NAME", value_parser = OneOf(Kernel::ALL))]
    kernel: Option<Kernel>,
}

impl Input {
    fn puzzle(self, session: &Session) -> Result<Puzzle> {
        self.givens.puzzle(self.size.unwrap_or(0), session)
    }
}

impl Givens {
    /// The board of the file, or else one of `size`, with all that is put on it.
    fn puzzle(self, size: usize, session: &Session) -> Result<Puzzle> {
        let Self { file, diagonals, first, place, block, random_queens } = self;
        let board = match file {
            Some(path) => adapter::read_puzzle(&path, diagonals)?,
            None => Puzzle::new(size)?,
        };
        let random = random_queens.map(|count| (count, session.options.common.seed.unwrap_or(0)));
        Setup { first, place, block, random }.on(&board)
    }
}

impl Textbook {
    fn task(&self, session: &Session) -> Solve {
        let solver = Solver::new().with_heuristic(self.heuristic.unwrap_or_default());
        let depth_limit = self.depth_limit.map(|queens| queens as usize);
        let solver = depth_limit.into_iter().fold(solver, Solver::with_depth_limit);
        Solve { solver: session.options.common.seed.into_iter().fold(solver, Solver::with_seed) }
    }

    /// The algorithm named, which must have a use for the options given, or else one that has.
    fn algorithm(&self, named: Option<Algorithm>, session: &Session) -> Result<Algorithm> {
        let flags = [
            ("--depth-limit", self.depth_limit.is_some()),
            ("--heuristic", self.heuristic.is_some()),
        ];
        let flag = flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag));
        let algorithm = session.options.algorithm::<Solve>(named, flag)?;
        ensure!(
            self.depth_limit.is_none() || algorithm == Algorithm::IdaStar,
            "--depth-limit is for ida-star, not {algorithm}"
        );
        Ok(algorithm)
    }
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Solve { input, textbook, algorithm } => {
                let algorithm = textbook.algorithm(algorithm, session)?;
                session.answer(&textbook.task(session), &input.puzzle(session)?, algorithm, None)
            }
            Self::Count(Counting { input, unique, shard, checkpoint, algorithm, kernel }) => {
                let algorithm = session.options.algorithm::<Count>(algorithm, None)?;
                let (puzzle, shard) = (input.puzzle(session)?, shard.unwrap_or_default());
                let census = Census { puzzle, unique, shard, checkpoint };
                session.answer(&Count { kernel }, &census, algorithm, None)
            }
            Self::List { input, unique, count } => {
                let lister = Lister::new().with_unique(unique);
                list(&lister, &input.puzzle(session)?, count.unwrap_or(u64::MAX), session)
            }
            Self::Verify { columns, from_one, givens } => {
                let candidate = match &columns[..] {
                    [only] if only == "-" => adapter::read_candidate(only.as_ref(), from_one)?,
                    words => adapter::parse_candidate(&words.join(" "), from_one)?,
                };
                verify(&givens.puzzle(candidate.size(), session)?, &candidate, session)
            }
            Self::Show(input) => show(&input.puzzle(session)?, session),
            Self::Compare { input, textbook } => {
                session.compare(&textbook.task(session), &input.puzzle(session)?)
            }
        }
    }
}

fn list(lister: &Lister, puzzle: &Puzzle, wanted: u64, session: &mut Session) -> Result<Exit> {
    session.refuse_pictures("`list`")?;
    ensure!(!session.options.wants_trace(), "--trace does not go with `list`, but with `count`");
    let (is_json, out) = (session.options.common.json, &mut session.out);
    let (start, gap, end) = if is_json { ("{\"queens\":[", ",", "]}\n") } else { ("", " ", "\n") };
    let names: Vec<_> = (0..puzzle.size()).map(|column| column.to_string()).collect();
    let (mut line, mut listed, mut written, mut due) = (String::new(), 0, Ok(()), Instant::now());
    let report = lister.list(puzzle, &session.options.limits(None), |columns| {
        line.replace_range(.., start);
        for (row, &column) in columns.iter().enumerate() {
            line.extend([if row == 0 { "" } else { gap }, &names[column]]);
        }
        line.push_str(end);
        written = out.write_all(line.as_bytes());
        if written.is_ok() && Instant::now() >= due {
            (written, due) = (out.flush(), Instant::now() + LIST_LATENCY);
        }
        listed += 1;
        if written.is_ok() && listed < wanted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    written?;
    let run = Run::new(report, |_| json!({ "count": listed }));
    if run.is_finished() || listed == wanted {
        return Ok(Exit::Answered);
    }
    if is_json {
        write_json(&mut *out, &run)?;
    }
    out.flush()?;
    exit::tell("warning", format_args!("{} after {}", run.ending(), counted(listed, "solution")));
    Ok(Exit::Unfinished)
}

fn verify(puzzle: &Puzzle, candidate: &Candidate, session: &mut Session) -> Result<Exit> {
    candidate.warnings().iter().for_each(host::warn);
    let (size, fault) = (puzzle.size(), candidate.check(puzzle).err());
    let columns = candidate.columns().unwrap_or_default();
    if session.options.common.json {
        let message = fault.map(|fault| fault.to_string());
        write_json(
            &mut session.out,
            &json!({ "valid": fault.is_none(), "size": size, "fault": message }),
        )?;
    } else if let Some(fault) = fault {
        writeln!(session.out, "This is no solution: {fault} (row and column count from 0).")?;
        if columns.iter().max() == Some(&size) && !columns.contains(&0) {
            writeln!(session.out, "If these columns count from 1, add --from-one.")?;
        }
    } else {
        writeln!(session.out, "This is a solution for {}.", counted(size, "queen"))?;
    }
    session.save_picture(|| adapter::picture(puzzle, columns))?;
    Ok(if fault.is_none() { Exit::Answered } else { Exit::ThereIsNone })
}

fn show(puzzle: &Puzzle, session: &mut Session) -> Result<Exit> {
    if session.options.common.json {
        let pair = |square: Square| [square.row, square.column];
        let placed: Vec<_> = puzzle.queens().iter().copied().map(pair).collect();
        let blocked: Vec<_> = puzzle.blocked().map(pair).collect();
        let excluded: Vec<_> = puzzle.excluded().map(|diagonal| diagonal.to_string()).collect();
        let board = json!({ "size": puzzle.size(), "placed": placed, "blocked": blocked, "excluded": excluded });
        write_json(&mut session.out, &board)?;
    } else {
        writeln!(session.out, "{}", board(puzzle, &[]))?;
    }
    session.save_picture(|| adapter::picture(puzzle, &[]))?;
    Ok(Exit::Answered)
}
