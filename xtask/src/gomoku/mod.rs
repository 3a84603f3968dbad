//! `cargo xtask gomoku`: fitting the engine to its own games, and finding wins in them.

mod learning;
mod self_play;
mod wins;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use games::gomoku::matches::{self, Entrant, Match, Sprt};
use gomoku::training::{self, Evaluation, Fitted, SelfPlayGame, Spsa, Trainer};
use gomoku::{Position, Rule};
use host::DISK;
use lab::text::{counted, parse_duration};
use search_core::Limits;

use crate::Faults;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    step: Step,
    /// What wins
    #[arg(long, global = true, default_value_t)]
    rule: Rule,
}

#[derive(Subcommand)]
enum Step {
    /// Have the engine play itself, and write the games with its scores
    Generate {
        /// What plays: a file of weights or a network, `built-in`, `linear` or `untrained`
        #[arg(long, default_value = "built-in")]
        weights: PathBuf,
        #[arg(long, default_value_t = 3000)]
        games: u32,
        /// The nodes of a move
        #[arg(long, default_value_t = 3000)]
        nodes: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Fit the linear weights of one rule to files of such games
    Fit {
        #[arg(required = true, value_name = "GAMES")]
        files: Vec<PathBuf>,
        /// The weights to begin with: a file, `built-in` or `untrained`
        #[arg(long, default_value = "built-in")]
        start: PathBuf,
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Train a network on files of such games, of any rules
    Train {
        #[arg(required = true, value_name = "GAMES")]
        files: Vec<PathBuf>,
        /// The network to begin with: a file or `built-in` [default: an untrained one]
        #[arg(long)]
        start: Option<PathBuf>,
        /// How often to go through all positions
        #[arg(long, default_value_t = 6)]
        epochs: u16,
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Tune the numbers of the search by play, going on from the file if it is there
    Tune {
        /// What plays: a file of weights or a network, `built-in` or `linear`
        #[arg(long, default_value = "built-in")]
        weights: PathBuf,
        /// The pairs of games, with those that the file has had
        #[arg(long, default_value_t = 10_000)]
        rounds: u64,
        /// The nodes of a move
        #[arg(long, default_value_t = 10_000)]
        nodes: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Add the games to this file, for `train`
        #[arg(long, value_name = "GAMES")]
        save: Option<PathBuf>,
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Play a change against the engine until a sequential test settles; exit 1 unless it wins
    Match {
        /// A file of `fit`, `train` or `tune`
        new: PathBuf,
        /// Another, for the opponent [default: the engine as it is]
        old: Option<PathBuf>,
        /// The most games
        #[arg(long, default_value_t = 4000)]
        games: u32,
        /// The nodes of a move
        #[arg(long, default_value_t = 3000)]
        nodes: u64,
        /// The time of a move, in place of its nodes
        #[arg(long, conflicts_with = "nodes", value_parser = parse_duration)]
        time: Option<Duration>,
        /// The two differences in Elo between which the test decides
        #[arg(long, value_name = "LOW,HIGH", default_value = "0,20", allow_hyphen_values = true)]
        sprt: Sprt,
    },
    /// Write positions from the engine's games in which it sees a win in 15 to 27 plies, one a line
    Wins {
        #[arg(long, default_value_t = 30)]
        count: usize,
        /// The nodes of the search that must see the win
        #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(10_000..))]
        nodes: u64,
        #[arg(long, default_value_t = 1)]
        seed: u32,
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
    },
}

/// Few games on 15×15 are decided later.
const DRAW_AFTER: usize = 120;

pub(crate) fn run(Args { step, rule }: Args) -> Result<Faults> {
    let empty = Position::new(Position::default().size(), rule)?;
    match step {
        Step::Generate { weights, games, nodes, seed, out } => {
            let evaluation = named(&weights, rule)?;
            let play = |number| SelfPlayGame::play(&empty, &evaluation, nodes, seed, number as u64);
            self_play::generate(&out, rule, games as usize, play)?;
        }
        Step::Fit { files, start, out } => {
            fit(&self_play::read(&files, Some(rule))?, rule, &start, &out)?;
        }
        Step::Train { files, start, epochs, out } => {
            let network = |path: PathBuf| {
                let network = named(&path, rule)?.network().cloned();
                network.with_context(|| format!("{} is no network", host::name(&path)))
            };
            let (start, games) = (start.map(network).transpose()?, self_play::read(&files, None)?);
            learning::train(Trainer::new(&games, start.as_ref(), epochs.into()), &out)?;
        }
        Step::Tune { weights, rounds, nodes, seed, save, out } => {
            let evaluation = named(&weights, rule)?;
            let play = |spsa: &Spsa, round| spsa.play(&empty, &evaluation, nodes, seed, round);
            let games = save.map(|path| self_play::Log::open(&path, rule)).transpose()?;
            learning::tune(&out, games.map(|(log, _)| log), seed, rounds, play)?;
        }
        Step::Match { new, old, games, nodes, time, sprt } => {
            let terms = Match {
                entrants: [
                    Entrant::tuned(DISK, Some(&new))?,
                    Entrant::tuned(DISK, old.as_deref())?,
                ],
                empty,
                opening: None,
                openings: None,
                seed: 0,
                games: games as usize,
                jobs: usize::MAX,
                time,
                nodes: time.is_none().then_some(nodes),
                draw_after: Some(DRAW_AFTER),
                sprt: Some(sprt),
            };
            let standing = terms.play(&host::Memory::default(), &Limits::new(), drop)?;
            writeln!(io::stdout(), "{}", standing.text(&terms.entrants))?;
            if standing.sprt_verdict() != Some("high") {
                return Ok(vec![format!("{} has not shown itself stronger", new.display())]);
            }
        }
        Step::Wins { count, nodes, seed, out } => {
            let games = u64::from(seed) << 32..;
            let mut wins =
                games.filter_map(|game| wins::from_game(&empty, game, nodes)).take(count);
            host::write(&out, |file| Ok(wins.try_for_each(|win| writeln!(file, "{win}"))?))?;
        }
    }
    Ok(Vec::new())
}

fn named(path: &Path, rule: Rule) -> Result<Evaluation> {
    match path.to_str() {
        Some("built-in") => Ok(Evaluation::BuiltIn),
        Some("linear") => Ok(Evaluation::Weights(training::built_in(rule))),
        Some("untrained") => Ok(Evaluation::Weights(training::untrained())),
        _ => matches::read_weights(DISK, path),
    }
}

fn fit(games: &[SelfPlayGame], rule: Rule, start: &Path, out: &Path) -> Result<()> {
    let start = match named(start, rule)? {
        Evaluation::BuiltIn => training::built_in(rule),
        Evaluation::Weights(weights) => weights,
        Evaluation::Network(_) => bail!("{} is a network, which is for `train`", host::name(start)),
    };
    let Fitted { weights, positions, before, after } = training::fit(rule, &start, games);
    host::write(out, |file| Ok(file.write_all(&weights.to_bytes())?))?;
    let positions = counted(positions, "position");
    writeln!(io::stdout(), "Fitted to {positions}. Cross-entropy on games held out:")?;
    for (place, name) in ["value", "move"].into_iter().enumerate() {
        writeln!(io::stdout(), "  {name:5} {:.4} → {:.4}", before[place], after[place])?;
    }
    Ok(())
}
