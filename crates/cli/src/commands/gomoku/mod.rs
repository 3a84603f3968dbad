//! `ludic gomoku`.

mod input;
mod matches;
mod records;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use gomoku::{Algorithm, Colour, Forcing, Level, Position, Rule, Solver};
use serde_json::json;
use workbench::games::gomoku::{Best, Solve, picture};

use super::OneOf;
use crate::draw::{self, Draw};
use crate::exit::Exit;
use crate::play::{self, gomoku::Table};
use crate::session::{Session, THINKING_TIME, write_json};
use input::Input;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Choose a move, in one second unless a limit says otherwise
    #[command(after_help = "Example: ludic gomoku best h8i9g7 --lines 3")]
    Best {
        #[command(flatten)]
        inputs: Inputs,
        /// How to choose [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
        /// dp: show the table of each stage
        #[arg(long)]
        stages: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Prove that the side to move wins by fours (vcf) or by threats (vct), or that it cannot
    #[command(after_help = "Example: ludic gomoku solve h8a1i8a4h9a7i9a10")]
    Solve {
        #[command(flatten)]
        inputs: Inputs,
        /// The kind of forcing move [default: vct]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Forcing::ALL))]
        algorithm: Option<Forcing>,
        /// Find every first move that wins
        #[arg(long)]
        all: bool,
    },
    /// List the points that renju forbids to black
    #[command(mut_arg("rule", |rule| rule.hide(true)))]
    #[command(after_help = "Example: ludic gomoku forbidden --black f8 g8 h6 h7")]
    Forbidden(Input),
    /// Run every algorithm on one position, and have each play on against the engine
    #[command(after_help = "Example: ludic gomoku compare h8i9g7")]
    Compare {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        settings: Settings,
    },
    /// Play against the engine in the terminal, from the start or from a position
    #[command(after_help = "Example: ludic gomoku play --rule renju --level 3 --as white")]
    Play {
        #[command(flatten)]
        input: Input,
        /// Your colour [default: the side to move]
        #[arg(long = "as", value_name = "COLOUR")]
        colour: Option<Colour>,
        /// The engine's strength, from 1 to 10
        #[arg(long, value_name = "N", default_value = "3")]
        level: Level,
    },
    /// Mark where a game was lost and the wins that were missed, at 200 ms a move
    #[command(after_help = "Example:
  ludic gomoku match greedy dp --games 2 --seed 1 --save games.sgf
  ludic gomoku review games.sgf --game 2")]
    Review(Input),
    /// Draw a position, or write it as a record in another format
    #[command(after_help = "Example: ludic gomoku show h8i9g7 --to sgf --svg board.svg")]
    Show(records::Show),
    /// Play a match between built-in players or Gomocup programs, at 100 ms a move
    Match(Box<matches::Match>),
}

#[derive(Args)]
pub(crate) struct Inputs {
    #[command(flatten)]
    one: Input,
    /// A file of positions, one a line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "black", "white", "to_move", "game"])]
    file: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Settings {
    /// The stages of dp [default: 3], or the depth of tuned
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// tuned: give this many best lines
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// tuned: the strength, from 1 to 10
    #[arg(long, value_name = "N", default_value_t = Level::FULL)]
    level: Level,
}

impl Settings {
    fn task(&self, session: &Session, with_stages: bool) -> Best {
        let seed = session.options.common.seed.unwrap_or_default();
        let solver =
            Solver::new().with_lines(self.lines.into()).with_level(self.level).with_seed(seed);
        Best { solver, depth: self.depth.map(usize::from), with_stages }
    }
}

impl Inputs {
    fn answer<T: Draw<Instance = Position>>(
        &self,
        session: &mut Session,
        task: &T,
        algorithm: T::Algorithm,
        default_time: Option<std::time::Duration>,
    ) -> Result<Exit> {
        let Some(path) = &self.file else {
            return session.answer(task, &self.one.position()?, algorithm, default_time);
        };
        // The lines already keep the threads busy.
        let limits = session.options.limits(default_time).with_threads(1);
        let empty = self.one.board.empty()?;
        session.answer_each(path, task, algorithm, &limits, |line| Ok(empty.after(line)?))
    }
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Best { inputs, algorithm, stages, settings } => {
                let named = algorithm.or(stages.then_some(Algorithm::Dp));
                let algorithm = session.options.algorithm::<Best>(named, None)?;
                ensure!(
                    !stages || algorithm == Algorithm::Dp,
                    "--stages shows the tables of dp, not of {algorithm}"
                );
                ensure!(
                    algorithm == Algorithm::Tuned
                        || (settings.lines, settings.level) == (1, Level::FULL),
                    "--lines and --level are for tuned, not {algorithm}"
                );
                inputs.answer(session, &settings.task(session, stages), algorithm, THINKING_TIME)
            }
            Self::Solve { inputs, algorithm, all } => {
                let algorithm = session.options.algorithm::<Solve>(algorithm, None)?;
                inputs.answer(session, &Solve { all }, algorithm, None)
            }
            Self::Forbidden(input) => forbidden(session, input),
            Self::Compare { input, settings } => {
                session.compare(&settings.task(session, false), &input.position()?)
            }
            Self::Play { input, colour, level } => {
                let position =
                    if input.is_given() { input.position()? } else { input.board.empty()? };
                let seed = session.options.seed_or_fresh();
                let (colour, limits) =
                    (colour.unwrap_or(position.to_move()), session.options.limits(THINKING_TIME));
                let mut table = Table::new(position, colour, level, limits, seed);
                play::run(&mut table)?;
                if !table.position().moves().is_empty() {
                    writeln!(session.out, "{}", table.position())?;
                }
                session.save_picture(|| Some(picture::draw(table.position(), &[])))?;
                Ok(Exit::Answered)
            }
            Self::Review(input) => records::review(session, &input),
            Self::Show(show) => show.run(session),
            Self::Match(arguments) => arguments.run(session),
        }
    }
}

fn forbidden(session: &mut Session, mut input: Input) -> Result<Exit> {
    let rule = *input.board.rule.get_or_insert(Rule::Renju);
    ensure!(rule == Rule::Renju, "only renju has forbidden points, not {rule}");
    let position = input.position()?;
    let mut fouls: Vec<_> =
        position.points().filter_map(|point| Some((point, position.foul(point)?))).collect();
    fouls.sort_by_key(|(point, _)| (point.column(), point.row()));
    if session.options.common.json {
        let (points, reasons): (Vec<_>, Vec<_>) =
            fouls.iter().map(|&(point, foul)| (point, foul.code())).unzip();
        write_json(&mut session.out, &json!({ "points": points, "reasons": reasons }))?;
    } else {
        writeln!(session.out, "{}\n", draw::gomoku::board(&position, &[]))?;
        fouls.iter().try_for_each(|(point, foul)| writeln!(session.out, "{point}: {foul}"))?;
        if fouls.is_empty() {
            writeln!(session.out, "no point is forbidden")?;
        }
    }
    session.save_picture(|| Some(picture::draw(&position, &[])))?;
    Ok(Exit::Answered)
}
