//! `ludic wordament`.

mod board;
mod generate;
mod optimize;
mod score;

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use wordament::dict::Orthography;
use wordament::{Algorithm, Backtracking, Cell, Dictionary, Direction, Rules};
use workbench::games::wordament::{Instance, Solve, read_rules, rules_as_ron};
use workbench::text;

use super::OneOf;
use super::dict::require_rarities;
use crate::args::{self, DictionaryArg};
use crate::exit::Exit;
use crate::play;
use crate::session::{Session, write_json};

/// What the game adds to a common word through a tile of two letters.
const DIGRAM_BONUS: u16 = 5;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List every word of a board, best first
    #[command(
        after_help = "Example: ludic wordament solve 'e m t d, u/l:20 r e w, i p d e, p o e m'"
    )]
    Solve {
        #[command(flatten)]
        input: Input,
        /// Draw the path of this word, and exit with 1 if it has none
        #[arg(long)]
        word: Option<String>,
        /// How to search [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
    },
    /// Total each board of a file
    #[command(after_help = "Example:
  ludic wordament generate --dice --count 100 > boards.txt
  ludic wordament score --rules boggle --file boards.txt")]
    Score(score::Score),
    /// Search for the board with the highest total, for a minute unless limited otherwise
    #[command(after_help = "Example: ludic wordament optimize --size 3x3 --time-limit 500ms")]
    Optimize(optimize::Optimize),
    /// Make random boards, one a line
    #[command(after_help = "Example: ludic wordament generate --dice --min-common 100 --count 5")]
    Generate(generate::Generate),
    /// Play a round against the clock
    #[command(after_help = "Example: ludic wordament play --common")]
    Play(Play),
    /// Run every algorithm on one board
    #[command(after_help = "Example: ludic wordament compare pyeo/sapa/hytr/coeh")]
    Compare(Input),
    /// Print rules as RON, to edit and give to --rules
    #[command(after_help = "Example: ludic wordament rules boggle")]
    Rules {
        /// wordament, boggle, or a file
        #[arg(default_value = "wordament")]
        rules: String,
    },
}

/// Which words count, and for how much.
#[derive(Args)]
pub(crate) struct Scoring {
    /// How words score: wordament, boggle, or a RON file
    #[arg(long, default_value = "wordament")]
    rules: String,
    /// Count only words of at least this many letters [default: as the rules say]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    min_length: Option<u8>,
    /// Count only everyday words
    #[arg(long)]
    common: bool,
    /// Read a q tile as Q, even where the rules make it QU
    #[arg(long)]
    plain_q: bool,
    /// Add 5 points to a common word through a tile of two letters
    #[arg(long)]
    digram_bonus: bool,
    #[command(flatten)]
    dictionary: DictionaryArg,
}

impl Scoring {
    fn load(&self) -> Result<(Rules, Cow<'static, Dictionary>)> {
        let mut rules = read_rules(&self.rules)?;
        if let Some(letters) = self.min_length {
            rules = rules.with_min_length(letters.into());
        }
        if self.common {
            rules = rules.with_common_only(true);
        }
        if self.plain_q {
            rules = rules.with_q_is_qu(false);
        }
        if self.digram_bonus {
            rules = rules.with_digram_bonus(DIGRAM_BONUS);
        }
        let dictionary = self.dictionary.load()?;
        if rules.needs_rarities() {
            require_rarities(&dictionary)?;
        }
        Ok((rules, dictionary))
    }
}

#[derive(Args)]
pub(crate) struct Input {
    /// Rows of letters (pyeo/sapa/hytr/coeh), tiles with commas between the rows, or a file
    #[arg(required = true)]
    board: Vec<String>,
    #[command(flatten)]
    scoring: Scoring,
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
    fn load(&self) -> Result<(Instance, Cow<'static, Dictionary>)> {
        let typed = board::Typed::new(&self.board)?;
        let (rules, dictionary) = self.scoring.load()?;
        let board = typed.read(&dictionary)?;
        Ok((Instance { board, rules }, dictionary))
    }

    fn task<'d>(&self, dictionary: &'d Dictionary, word: Option<String>) -> Solve<'d> {
        let directions = if self.directions.is_empty() { Direction::ALL } else { &self.directions };
        let backtracking =
            Backtracking::new().with_pruning(!self.no_prune).with_directions(directions);
        let start = self.start.map(|(row, column)| Cell::new(row, column));
        let word = word.map(|word| Orthography::of(dictionary).respell(&word).into_owned());
        let shows_offensive = self.scoring.dictionary.offensive;
        Solve { dictionary, backtracking, start, word, shows_offensive }
    }

    /// A flag that makes backtracking leave words out.
    fn narrowing_flag(&self) -> Option<&'static str> {
        self.start.map(|_| "--start").or(self.directions.first().map(|_| "--directions"))
    }
}

#[derive(Args)]
pub(crate) struct Play {
    /// The board of the first round [default: a random one]
    board: Vec<String>,
    /// The length of a round
    #[arg(long, default_value = "2m", value_parser = text::parse_duration)]
    time: Duration,
    #[command(flatten)]
    recipe: generate::RecipeArgs,
    #[command(flatten)]
    scoring: Scoring,
}

impl Play {
    fn run(&self, session: &mut Session) -> Result<Exit> {
        refuse_trace(session)?;
        session.refuse_pictures("`play`")?;
        let first = (!self.board.is_empty()).then(|| board::Typed::new(&self.board)).transpose()?;
        let (rules, dictionary) = self.scoring.load()?;
        let first = first.map(|typed| typed.read(&dictionary)).transpose()?;
        // Unless told otherwise, deal boards on which there is enough to find.
        let floor = if dictionary.has_rarities() { 5 * self.recipe.size.cells() } else { 0 };
        let table = play::wordament::Table {
            dictionary: &dictionary,
            generator: self.recipe.generator(&dictionary, &rules, floor)?,
            rules,
            seed: session.options.seed_or_fresh(),
            time: self.time,
            limits: session.options.limits(Some(Duration::from_secs(5))),
            shows_offensive: self.scoring.dictionary.offensive,
        };
        for result in table.play(first)? {
            if session.options.common.json {
                write_json(&mut session.out, &result)?;
            } else {
                writeln!(session.out, "{result}")?;
            }
        }
        Ok(Exit::Answered)
    }
}

fn refuse_trace(session: &Session) -> Result<()> {
    ensure!(!session.options.wants_trace(), "--trace shows the search of one board: use `solve`");
    Ok(())
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Solve { input, word, algorithm } => {
                let flag = input.narrowing_flag().or(input.no_prune.then_some("--no-prune"));
                let algorithm = session.options.algorithm::<Solve<'_>>(algorithm, flag)?;
                let (instance, dictionary) = input.load()?;
                session.answer(&input.task(&dictionary, word), &instance, algorithm, None)
            }
            Self::Score(score) => score.run(session),
            Self::Optimize(optimize) => optimize.run(session),
            Self::Generate(generate) => generate.run(session),
            Self::Play(play) => play.run(session),
            Self::Compare(input) => {
                ensure!(
                    input.narrowing_flag().is_none(),
                    "--start and --directions leave words out, so there would be nothing to compare"
                );
                let (instance, dictionary) = input.load()?;
                session.compare(&input.task(&dictionary, None), &instance)
            }
            Self::Rules { rules } => {
                let rules = read_rules(&rules)?;
                if session.options.common.json {
                    write_json(&mut session.out, &rules)?;
                } else {
                    writeln!(session.out, "{}", rules_as_ron(&rules)?)?;
                }
                Ok(Exit::Answered)
            }
        }
    }
}
