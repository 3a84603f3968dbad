//! The board that a command is given: typed out, or in a file.

use std::path::Path;

use anyhow::{Context as _, Result};
use wordament::{Board, BoardReader, Dictionary};

use crate::command::Context;

/// An argument with one of these endings is a file, even a missing one: `board.txt` is nine tiles too.
const ENDINGS: [&str; 12] =
    ["txt", "text", "csv", "tsv", "dat", "data", "json", "brd", "board", "png", "jpg", "jpeg"];

/// The text of a board, which can be read once the dictionary is known.
pub(super) struct Typed {
    text: String,
    /// What messages call it.
    place: String,
}

impl Typed {
    pub(super) fn new(arguments: &[String], context: &Context<'_>) -> Result<Self> {
        if let [only] = arguments {
            let path = Path::new(only);
            let ending = path.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
            let is_board = only.parse::<Board>().is_ok();
            let is_file = context.files().length(path).is_some();
            if ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
                || (is_file && (only.contains('.') || !is_board))
            {
                return Ok(Self {
                    text: context.files().read_text(path)?,
                    place: host::name(path),
                });
            }
            let is_like_a_name = (2..=4).contains(&ending.len())
                && only.matches('.').count() == 1
                && only.chars().all(|c| c.is_alphabetic() || c == '.');
            if is_board && is_file {
                context.warn(format_args!(
                    "{only} was read as a board: for the file of that name, write ./{only}"
                ));
            } else if is_board && is_like_a_name {
                context.warn(
                    format_args!(
                        "there is no file {only}, so it was read as a board with a hole: to say so, put / between the rows"
                    ),
                );
            }
        }
        Ok(Self { text: context.input(arguments)?, place: "the board".into() })
    }

    pub(super) fn read(&self, dictionary: &Dictionary, context: &Context<'_>) -> Result<Board> {
        let Self { text, place } = self;
        let (board, notes) =
            BoardReader::new(dictionary).read(text).with_context(|| place.clone())?;
        for note in notes {
            context.warn(format_args!("{place}: {note}"));
        }
        Ok(board)
    }
}
