//! `ludic mahjong`.

mod dealing;
mod hint;
mod inputs;
mod layout;
mod rates;
mod verify;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args, Subcommand};
use mahjong::{Algorithm, Deal, Difficulty, Solver};
use workbench::games::mahjong::{Solve, faces_in};

use super::OneOf;
use crate::exit::Exit;
use crate::play::mahjong::{Settings, Table};
use crate::session::Session;
use inputs::GameArgs;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the moves that win a deal, or prove that there are none
    #[command(group = input_group())]
    #[command(after_help = "Example: ludic mahjong deal --count 5 | ludic mahjong solve --deals -")]
    Solve {
        #[command(flatten)]
        game: GameArgs,
        /// How to play [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
        /// Give reasons for the lost deals of a file, as is always done for one deal
        #[arg(long)]
        explain: bool,
        #[command(flatten)]
        policy: PolicyArgs,
    },
    /// Print random deals: uniform ones, or ones that can be won
    #[command(after_help = "Example: ludic mahjong deal --count 3 --difficulty hard --names")]
    Deal(dealing::DealCommand),
    /// Rearrange the tiles that are left so that the game can be won
    #[command(group = input_group())]
    #[command(after_help = "Example: ludic mahjong deal | ludic mahjong shuffle --deal -")]
    Shuffle(dealing::ShuffleCommand),
    /// Say which pairs keep the game winnable, or when it was lost
    #[command(group = input_group())]
    #[command(after_help = "Example: ludic mahjong deal --seed 1 | ludic mahjong hint --deal -")]
    Hint(hint::HintCommand),
    /// Replay a solution
    #[command(group = input_group())]
    #[command(after_help = "Example:
  ludic mahjong deal --solvable --count 5 > deals.txt
  ludic mahjong solve --deals deals.txt --json > solved.jsonl
  ludic mahjong verify --deals deals.txt --solutions solved.jsonl")]
    Verify(verify::VerifyCommand),
    /// Draw a layout, or convert it to another format
    #[command(after_help = "Example: ludic mahjong layout turtle --to kmahjongg")]
    Layout(layout::LayoutCommand),
    /// Count the uniform deals that cannot be won
    #[command(after_help = "Example: ludic mahjong rate --count 1000")]
    Rate(rates::RateCommand),
    /// Count the uniform deals that a policy wins without peeking
    #[command(after_help = "Example: ludic mahjong winrate --algorithm greedy,random --count 100")]
    Winrate(rates::WinrateCommand),
    /// Run every algorithm on one deal, or on the first deal of --seed
    #[command(after_help = "Example: ludic mahjong compare --seed 3")]
    Compare {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        policy: PolicyArgs,
    },
    /// Play in the terminal, with the mouse or the keys
    #[command(after_help = "Example: ludic mahjong play --layout harbour --undos 3")]
    Play(PlayCommand),
}

#[derive(Args)]
pub(crate) struct PolicyArgs {
    /// How many times monte-carlo guesses the hidden faces for each move
    #[arg(long, value_name = "N", default_value_t = Solver::DEFAULT_SAMPLES)]
    samples: u64,
}

#[derive(Args)]
pub(crate) struct PlayCommand {
    #[command(flatten)]
    game: GameArgs,
    /// How hard new deals are. All of them can be won
    #[arg(long, value_parser = OneOf(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// Allow only this many undos a game
    #[arg(long, value_name = "N")]
    undos: Option<u32>,
}

fn input_group() -> ArgGroup {
    ArgGroup::new("input").args(["deal", "deals", "load"]).required(true)
}

impl PolicyArgs {
    fn solver(&self, session: &Session) -> Solver {
        Solver::new().with_seed(fixed_seed(session)).with_samples(self.samples)
    }
}

fn fixed_seed(session: &Session) -> u64 {
    session.options.common.seed.unwrap_or(0)
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Solve { game, algorithm, explain, policy } => {
                let algorithm = session.options.algorithm::<Solve>(algorithm, None)?;
                let explains = explain || game.deals.is_none();
                let task = Solve { solver: policy.solver(session), explains };
                let Some(path) = &game.deals else {
                    return session.answer(&task, game.read()?.now(), algorithm, None);
                };
                ensure!(game.moves.is_empty(), "--moves goes with one --deal, not with --deals");
                let (layout, limits) = (game.layout.read()?, session.options.limits(None));
                session.answer_each(path, &task, algorithm, &limits, |line| {
                    Ok(Deal::parse(&faces_in(line), &layout)?)
                })
            }
            Self::Deal(command) => command.run(session),
            Self::Shuffle(command) => command.run(session),
            Self::Hint(command) => command.run(session),
            Self::Verify(command) => command.run(session),
            Self::Layout(command) => command.run(session),
            Self::Rate(command) => command.run(session),
            Self::Winrate(command) => command.run(session),
            Self::Compare { game, policy } => {
                let game = if game.is_given() {
                    game.read()?
                } else {
                    game.begin(Deal::random(&game.layout.read()?, fixed_seed(session), 0))?
                };
                session
                    .compare(&Solve { solver: policy.solver(session), explains: false }, game.now())
            }
            Self::Play(command) => command.run(session),
        }
    }
}

impl PlayCommand {
    fn run(self, session: &Session) -> Result<Exit> {
        let Self { game: given, difficulty, undos } = self;
        let limits = session.options.limits(dealing::DEALING_TIME);
        let seed = dealing::fresh_seed(session);
        let generator = dealing::generator(seed, difficulty);
        let mut game = if given.is_given() {
            given.read()?
        } else {
            let outcome = generator.deal(&given.layout.read()?, 0, &limits).outcome;
            let Some(dealt) = outcome.as_ref().best() else {
                return Ok(dealing::complain(&outcome));
            };
            given.begin(dealt.deal.clone().with_names())?
        };
        game.undos_left = undos.or(game.undos_left);
        let file: PathBuf = given.load.unwrap_or_else(|| "mahjong.ron".into());
        let undos = game.undos_left;
        crate::play::run(&mut Table::new(game, Settings { generator, undos, limits, file }))?;
        Ok(Exit::Answered)
    }
}
