//! The commands of each game: their own arguments, and the task that those make.

mod capitals;
mod dict;
mod gomoku;
mod mahjong;
mod nqueens;
mod wordament;

use anyhow::Result;
use clap::Subcommand;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::exit::Exit;
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Game {
    /// Words and moves on a board of hexagons
    #[command(subcommand)]
    Capitals(capitals::Command),
    /// Every word of a Wordament or Boggle board
    #[command(subcommand)]
    Wordament(wordament::Command),
    /// Whether a deal of Mahjong Solitaire can be won, and how
    #[command(subcommand)]
    Mahjong(mahjong::Command),
    /// The best move in five in a row
    #[command(subcommand)]
    Gomoku(gomoku::Command),
    /// Queens that do not attack one another
    #[command(subcommand)]
    Nqueens(nqueens::Command),
    /// Word lists: compile one, look words up, find anagrams
    #[command(subcommand)]
    Dict(dict::Command),
}

impl Game {
    pub(crate) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Capitals(command) => command.run(session),
            Self::Wordament(command) => command.run(session),
            Self::Mahjong(command) => command.run(session),
            Self::Gomoku(command) => command.run(session),
            Self::Nqueens(command) => command.run(session),
            Self::Dict(command) => command.run(session),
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
