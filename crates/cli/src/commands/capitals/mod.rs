//! `ludic capitals`.

mod apply;
mod matches;
mod setup;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use capitals::{Algorithm, Dictionary, Game, Letters, Ranking, Record, WordAlgorithm};
use clap::{Args, Subcommand};
use workbench::games::capitals::{Best, Turn, Words, picture};

use self::setup::{Lexicon, Setup};
use super::OneOf;
use super::dict::require_rarities;
use crate::exit::{self, Exit};
use crate::session::{Session, THINKING_TIME};
use crate::{args, draw, play};

const BOARD_HELP: &str = "Seven columns from the top (1 and 2 are territory, B and R their \
capitals, . is blank), a drawn board, or a file of either or of a game";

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
        #[arg(required = true, help = BOARD_HELP)]
        board: Vec<String>,
        /// How to choose [default: lookahead]
        #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
        algorithm: Option<Algorithm>,
        #[command(flatten)]
        setup: Setup,
        #[command(flatten)]
        choosing: Choosing,
    },
    /// Play a move, and take the letters that the real game then showed
    #[command(
        after_help = "Example: ludic capitals apply '1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222' --player 2 --cells 1,4 1,2 2,3 5,1 3,5 4,1 0,1 --save game.ron"
    )]
    Apply(apply::Apply),
    /// Draw a board, or write it as a game file
    #[command(
        after_help = "Example: ludic capitals show '1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222' --player 2 --svg board.svg"
    )]
    Show {
        #[arg(required = true, help = BOARD_HELP)]
        board: Vec<String>,
        /// Write the game to this file
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
        #[command(flatten)]
        setup: Setup,
    },
    /// Play against the engine in the terminal
    #[command(
        after_help = "Example: ludic capitals play --level 2",
        mut_arg("player", |arg| arg.help("Your side, which on a board that you give is to move [default: 1]"))
    )]
    Play {
        /// A board or a saved game to start from [default: a new game]
        board: Vec<String>,
        /// From 1, the longest everyday word, to 5, the full engine; 0 to move both sides
        #[arg(long, value_name = "0-5", default_value_t = 3, value_parser = clap::value_parser!(u8).range(0..=5))]
        level: u8,
        /// Start in the board editor
        #[arg(long)]
        edit: bool,
        #[command(flatten)]
        setup: Setup,
    },
    /// Play algorithms against each other, from the same seeds with the sides swapped
    #[command(after_help = "Example: ludic capitals match safe one-ply --games 10")]
    Match(matches::Match),
    /// Run every algorithm on some letters, or on a board
    #[command(
        after_help = "Example: ludic capitals compare coatrqivnbyo",
        mut_arg("player", |arg| arg.help("Who is to move on a board [default: 1]"))
    )]
    Compare {
        /// Letters, or a board
        #[arg(required = true)]
        input: Vec<String>,
        #[command(flatten)]
        setup: Setup,
        #[command(flatten)]
        spelling: Spelling,
        #[command(flatten)]
        choosing: Choosing,
    },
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
    /// Rank one move deep, by this after winning
    #[arg(long, value_name = "KEY", value_parser = OneOf(Ranking::ALL))]
    by: Option<Ranking>,
    /// How many moves to list; 0 for all
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Words that the game refuses
    #[arg(long, value_name = "WORD", num_args = 1..)]
    exclude: Vec<String>,
    /// Keep to everyday words
    #[arg(long)]
    common: bool,
}

impl Spelling {
    fn task<'d>(
        &self,
        dictionary: &'d Dictionary,
        lexicon: &Lexicon,
        letters: &Letters,
    ) -> Result<Words<'d>> {
        let mut task = Words::new(dictionary);
        task.finder = task.finder.with_pruning(!self.no_prune);
        if let Some(min_length) = lexicon.min_length {
            task.finder = task.finder.with_min_length(min_length);
        }
        if let Some(first) = self.first_letter {
            let is_among = letters.to_string().contains(&*capitals::dict::fold(&first.to_string()));
            ensure!(is_among, "the first letter, {first:?}, is not among the letters");
            task.finder = task.finder.with_first_letter(first);
        }
        Ok(task)
    }
}

impl Choosing {
    fn task<'d>(&self, dictionary: &'d Dictionary, record: Record) -> Result<(Best<'d>, Turn)> {
        if self.common {
            require_rarities(dictionary)?;
        }
        let turn = Turn { board: record.board().clone(), player: record.to_move() };
        let excluded = self.exclude.iter().flat_map(|words| search_core::notation::tokens(words));
        let excluded: Vec<_> = excluded.map(|word| word.text).collect();
        for word in excluded.iter().filter(|word| !dictionary.contains(word)) {
            exit::tell("warning", format_args!("--exclude: {word:?} is not in the dictionary"));
        }
        let mut task = Best::in_game(dictionary, record);
        task.solver = task
            .solver
            .with_ranking(self.by.unwrap_or_default())
            .with_top(if self.top == 0 { usize::MAX } else { self.top })
            .with_excluded(excluded)
            .with_common_only(self.common);
        Ok((task, turn))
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
                let dictionary = lexicon.load()?;
                session.answer(
                    &spelling.task(&dictionary, &lexicon, &letters)?,
                    &letters,
                    algorithm,
                    None,
                )
            }
            Self::Best { board, algorithm, setup, choosing } => {
                let named = algorithm.or(choosing.by.map(|_| Algorithm::OnePly));
                let algorithm = session.options.algorithm::<Best<'_>>(named, None)?;
                ensure!(
                    choosing.by.is_none() || algorithm == Algorithm::OnePly,
                    "--by ranks the moves of one-ply, not of {algorithm}"
                );
                let record = setup.record(&board, None, session)?;
                let dictionary = setup.lexicon.load()?;
                let (task, turn) = choosing.task(&dictionary, record)?;
                session.answer(&task, &turn, algorithm, THINKING_TIME)
            }
            Self::Apply(apply) => apply.run(session),
            Self::Show { board, save, setup } => {
                let record = setup.record(&board, Some(capitals::Player::One), session)?;
                let dictionary = setup.lexicon.load()?;
                let game = Game::resume(&dictionary, record);
                apply::report(session, &game, save.as_deref(), None)?;
                session.save_picture(|| Some(picture(game.board(), game.to_move(), None)))?;
                Ok(Exit::Answered)
            }
            Self::Play { board, level, edit, setup } => play(&board, level, edit, &setup, session),
            Self::Match(arguments) => arguments.run(session),
            Self::Compare { input, setup, spelling, choosing } => {
                let dictionary = setup.lexicon.load()?;
                match setup.letters_or_record(&input, session)? {
                    setup::Input::Letters(letters) => session
                        .compare(&spelling.task(&dictionary, &setup.lexicon, &letters)?, &letters),
                    setup::Input::Game(record) => {
                        let (task, turn) = choosing.task(&dictionary, *record)?;
                        session.compare(&task, &turn)
                    }
                }
            }
        }
    }
}

fn play(
    board: &[String],
    level: u8,
    edit: bool,
    setup: &Setup,
    session: &mut Session,
) -> Result<Exit> {
    // The engine thinks on threads that may outlive this function.
    let dictionary: &Dictionary = Box::leak(Box::new(setup.lexicon.load()?));
    let seed = session.options.seed_or_fresh();
    let (game, you) = if board.is_empty() {
        let game = Game::new(dictionary, &setup.rules.read(None, &setup.lexicon)?, seed);
        (game, setup.player.unwrap_or(capitals::Player::One))
    } else {
        let record = setup.record(board, Some(capitals::Player::One), session)?;
        let you = record.to_move();
        (Game::resume(dictionary, record), you)
    };
    let limits = session.options.limits(THINKING_TIME);
    let mut screen = play::capitals::Table::new(dictionary, game, you, level.into(), limits);
    if edit {
        screen.edit();
    }
    play::run(&mut screen)?;
    let game = screen.game();
    writeln!(session.out, "{}", draw::capitals::position(game))?;
    session.save_picture(|| Some(picture(game.board(), game.to_move(), None)))?;
    Ok(Exit::Answered)
}
