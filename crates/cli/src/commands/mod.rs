//! The commands of each game: their own arguments, and the task that those make.

mod capitals;
mod completions;
mod dict;
mod experiments;
mod gomoku;
mod licenses;
mod mahjong;
mod nqueens;
mod wordament;

use anyhow::Result;
use clap::Subcommand;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::exit::Exit;
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Capitals: words and moves on a board of hexagons
    #[command(
        subcommand,
        after_help = "Example: ludic capitals best '1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222' --player 2"
    )]
    Capitals(capitals::Command),
    /// Wordament and Boggle: every word of a board
    #[command(subcommand, after_help = "Example: ludic wordament solve pyeo/sapa/hytr/coeh")]
    Wordament(wordament::Command),
    /// Mahjong Solitaire: whether a deal can be won, and how
    #[command(
        subcommand,
        after_help = "Example: ludic mahjong deal --count 5 | ludic mahjong solve --deals -"
    )]
    Mahjong(mahjong::Command),
    /// Gomoku, or five in a row: the best move, and forced wins
    #[command(subcommand, after_help = "Example: ludic gomoku best h8i9g7")]
    Gomoku(gomoku::Command),
    /// N-Queens: place, count and list queens that do not attack one another
    #[command(subcommand, after_help = "Example: ludic nqueens solve 8 --place 3,1")]
    Nqueens(nqueens::Command),
    /// Word lists: compile one, look words up, find anagrams
    #[command(subcommand, after_help = "Example: ludic dict anagram 'retain?'")]
    Dict(dict::Command),
    #[command(after_help = experiments::RUN_HELP)]
    Run(lab::command::RunArgs),
    #[command(after_help = experiments::REPORT_HELP)]
    Report(lab::command::ReportArgs),
    /// Print the copyright notices of the embedded data
    #[command(after_help = "Example: ludic licenses")]
    Licenses,
    /// Print a script with which a shell completes commands and options
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Capitals(command) => command.run(session),
            Self::Wordament(command) => command.run(session),
            Self::Mahjong(command) => command.run(session),
            Self::Gomoku(command) => command.run(session),
            Self::Nqueens(command) => command.run(session),
            Self::Dict(command) => command.run(session),
            Self::Run(args) => experiments::run(&args, &session.options.common),
            Self::Report(args) => experiments::report(&args, &session.options.common),
            Self::Licenses => licenses::run(session),
            Self::Completions(command) => command.run(session),
        }
    }
}

/// Parses one of these values by the library's own `FromStr`, and lists their names in the help.
#[derive(Clone)]
struct OneOf<T: 'static>(&'static [T]);

impl<T> TypedValueParser for OneOf<T>
where
    T: Clone + Send + Sync + std::fmt::Display + std::str::FromStr<Err = search_core::UnknownName>,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        (|text: &str| text.parse()).parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|value| PossibleValue::new(value.to_string()))))
    }
}
