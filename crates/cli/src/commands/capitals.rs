//! `ludic capitals`.

use anyhow::{Context, Result, ensure};
use capitals::{Algorithm, Dictionary, Letters, Player, Ranking, WordAlgorithm};
use clap::{Args, Subcommand};
use workbench::games::capitals::{Best, Turn, Words, player};

use super::OneOf;
use crate::args::{self, DictionaryArg};
use crate::exit::Exit;
use crate::session::{Session, THINKING_TIME};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the words in some letters, longest first
    #[command(after_help = "Example: ludic capitals words coatrqivnbyo")]
    Words {
        /// The letters
        #[arg(required = true)]
        letters: Vec<String>,
        /// How to search [default: tuned]
        #[arg(long, value_name = "NAME", value_parser = OneOf(WordAlgorithm::ALL))]
        algorithm: Option<WordAlgorithm>,
        #[command(flatten)]
        lexicon: Lexicon,
        #[command(flatten)]
        spelling: Spelling,
    },
    /// Rank the moves of a board
    #[command(
        after_help = "Example: ludic capitals best '1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222' --player 2"
    )]
    Best {
        /// Seven columns from the top: 1 and 2 are territory, B and R their capitals, . is blank
        #[arg(required = true)]
        board: Vec<String>,
        /// Who is to move
        #[arg(long, value_name = "1|2", value_parser = parse_player)]
        player: Player,
        /// How to choose [default: one-ply]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
        #[command(flatten)]
        lexicon: Lexicon,
        #[command(flatten)]
        choosing: Choosing,
    },
    /// Run every algorithm on some letters, or on a board
    #[command(after_help = "Example: ludic capitals compare coatrqivnbyo")]
    Compare {
        /// Letters, or a board
        #[arg(required = true)]
        input: Vec<String>,
        /// Who is to move on a board
        #[arg(long, value_name = "1|2", default_value = "1", value_parser = parse_player)]
        player: Player,
        #[command(flatten)]
        lexicon: Lexicon,
        #[command(flatten)]
        spelling: Spelling,
        #[command(flatten)]
        choosing: Choosing,
    },
}

#[derive(Args)]
pub(crate) struct Lexicon {
    #[command(flatten)]
    dictionary: DictionaryArg,
    /// The fewest letters in a word
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_length: usize,
}

#[derive(Args)]
pub(crate) struct Spelling {
    /// bfs and dfs: go on even where the letters begin no word
    #[arg(long)]
    no_prune: bool,
    /// Find only the words that begin with this letter
    #[arg(long, value_name = "LETTER")]
    first_letter: Option<char>,
}

#[derive(Args)]
pub(crate) struct Choosing {
    /// What one-ply wants most, after winning [default: razed]
    #[arg(long, value_name = "KEY", value_parser = OneOf(Ranking::ALL))]
    by: Option<Ranking>,
    /// How many moves to list; 0 for all
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
}

fn parse_player(text: &str) -> Result<Player> {
    player(text.parse().context("the player is 1 or 2")?)
}

impl Spelling {
    fn task<'d>(
        &self,
        dictionary: &'d Dictionary,
        lexicon: &Lexicon,
        letters: &Letters,
    ) -> Result<Words<'d>> {
        let mut task = Words::new(dictionary);
        task.finder = task.finder.with_min_length(lexicon.min_length).with_pruning(!self.no_prune);
        if let Some(first) = self.first_letter {
            let is_among = letters.to_string().contains(&*capitals::dict::fold(&first.to_string()));
            ensure!(is_among, "the first letter, {first:?}, is not among the letters");
            task.finder = task.finder.with_first_letter(first);
        }
        Ok(task)
    }
}

impl Choosing {
    fn task<'d>(
        &self,
        dictionary: &'d Dictionary,
        lexicon: &Lexicon,
        session: &Session,
    ) -> Best<'d> {
        let mut task = Best::new(dictionary, session.options.common.seed.unwrap_or(0));
        let top = if self.top == 0 { usize::MAX } else { self.top };
        task.solver = task
            .solver
            .with_min_length(lexicon.min_length)
            .with_ranking(self.by.unwrap_or_default())
            .with_top(top);
        task
    }
}

impl Command {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Words { letters, algorithm, lexicon, spelling } => {
                let algorithm = session
                    .options
                    .algorithm::<Words<'_>>(algorithm, spelling.no_prune.then_some("--no-prune"))?;
                let letters = args::input(&letters)?.parse().context("the letters")?;
                let dictionary = lexicon.dictionary.load()?;
                session.answer(
                    &spelling.task(&dictionary, &lexicon, &letters)?,
                    &letters,
                    algorithm,
                    None,
                )
            }
            Self::Best { board, player, algorithm, lexicon, choosing } => {
                let algorithm = session.options.algorithm::<Best<'_>>(
                    algorithm.or(choosing.by.map(|_| Algorithm::OnePly)),
                    None,
                )?;
                ensure!(
                    choosing.by.is_none() || algorithm == Algorithm::OnePly,
                    "--by ranks the moves of one-ply, not of {algorithm}"
                );
                let turn =
                    Turn { board: args::input(&board)?.parse().context("the board")?, player };
                let dictionary = lexicon.dictionary.load()?;
                session.answer(
                    &choosing.task(&dictionary, &lexicon, session),
                    &turn,
                    algorithm,
                    THINKING_TIME,
                )
            }
            Self::Compare { input, player, lexicon, spelling, choosing } => {
                let (text, dictionary) = (args::input(&input)?, lexicon.dictionary.load()?);
                let is_board = text.contains(['1', '2', '.']);
                if is_board {
                    let turn = Turn { board: text.parse().context("the board")?, player };
                    session.compare(&choosing.task(&dictionary, &lexicon, session), &turn)
                } else {
                    let letters = text.parse().context("the letters")?;
                    session.compare(&spelling.task(&dictionary, &lexicon, &letters)?, &letters)
                }
            }
        }
    }
}
