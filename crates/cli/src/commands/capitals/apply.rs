//! `ludic capitals apply`: following a game move by move.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use capitals::{
    Board, Cell, Dictionary, Ending, Game, Letters, Limits, Move, MoveError, Player, Tile,
    WordFinder,
};
use clap::Args;
use search_core::notation::tokens;
use serde::Serialize;
use workbench::files;
use workbench::games::capitals::picture;

use super::setup::Setup;
use crate::draw::capitals as draw;
use crate::exit::{self, Exit};
use crate::session::{Session, write_json};

#[derive(Args)]
pub(crate) struct Apply {
    #[arg(required = true, help = super::BOARD_HELP)]
    board: Vec<String>,
    /// The tiles played, in any order
    #[arg(long, value_name = "C,R", num_args = 1.., required_unless_present_any = ["word", "pass"])]
    cells: Vec<String>,
    /// The word played, in the dictionary or not. Alone, it must have only one placement
    #[arg(long)]
    word: Option<String>,
    /// Play no word: all letters are dealt afresh
    #[arg(long, conflicts_with_all = ["cells", "word"])]
    pass: bool,
    /// The fresh letters that the game showed, column by column from the top [default: dealt]
    #[arg(long)]
    letters: Option<String>,
    /// Where the game put the new capital, after an extra turn [default: by the rules]
    #[arg(long, value_name = "C,R", value_parser = parse_cell)]
    capital: Option<Cell>,
    /// Write the game to this file, which the next command can take as its board
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

/// The move that was applied.
#[derive(Serialize)]
pub(super) struct Applied<'a> {
    word: Option<&'a str>,
    cells: &'a [Cell],
    gained: usize,
    razed: usize,
    takes_capital: bool,
    wins: bool,
    /// The cells that got a new letter.
    fresh: &'a [Cell],
}

impl Apply {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        let record = self.setup.record(&self.board, None, session)?;
        let dictionary = self.setup.lexicon.load()?;
        let mut game = Game::resume(&dictionary, record);
        ensure!(game.ending().is_none(), "the game is over: {}", draw::status(&game));
        let (before, player) = (game.board().clone(), game.to_move());
        let mv = (!self.pass).then(|| self.chosen_move(&game, &dictionary)).transpose()?;
        let mv = mv.as_ref();

        let fresh = game.fresh_cells(mv);
        let letters =
            self.letters.as_deref().filter(|text| !(fresh.is_empty() && text.trim().is_empty()));
        let letters: Option<Letters> = letters.map(str::parse).transpose().context("--letters")?;
        game.follow(mv, letters.as_ref(), self.capital)?;
        let mut named = Player::BOTH.into_iter().filter(|&owner| before.capital(owner).is_none());
        if let Some(cell) = named.find_map(|owner| game.board().capital(owner))
            && letters.is_some()
            && self.capital.is_none()
        {
            let advice = "give --capital C,R if the game chose another";
            exit::tell("warning", format_args!("the new capital was put at {cell}: {advice}"));
        }

        let applied = Applied {
            word: mv.map(Move::word),
            cells: mv.map_or(&[], Move::cells),
            gained: mv.map_or(0, Move::gained),
            razed: mv.map_or(0, Move::razed),
            takes_capital: mv.is_some_and(Move::takes_capital),
            wins: mv.is_some_and(Move::wins),
            fresh: &fresh,
        };
        if !session.options.common.json {
            match mv {
                Some(mv) => {
                    writeln!(session.out, "{player} plays {}: {}", mv.word(), draw::effects(mv))?;
                }
                None => writeln!(session.out, "{player} passes")?,
            }
            if letters.is_none() && !fresh.is_empty() && game.ending().is_none() {
                writeln!(session.out, "Letters were dealt at random to {}.", draw::cells(&fresh))?;
                writeln!(
                    session.out,
                    "For a real game, give its own in that order with --letters."
                )?;
            }
            writeln!(session.out)?;
        }
        report(session, &game, self.save.as_deref(), Some(applied))?;
        session.save_picture(|| match mv {
            Some(mv) => Some(picture(&before, player, Some((mv, game.board())))),
            None => Some(picture(game.board(), game.to_move(), None)),
        })?;
        Ok(Exit::Answered)
    }

    fn chosen_move(&self, game: &Game<'_>, dictionary: &Dictionary) -> Result<Move> {
        let (board, player) = (game.board(), game.to_move());
        let cells = parse_cells(&self.cells.join(" ")).context("--cells")?;
        if let Some(word) = &self.word {
            let word = capitals::dict::fold(word.trim());
            let cells = if cells.is_empty() { only_placement(board, &word)? } else { cells };
            return Ok(Move::spelling(board, player, &word, &cells)?);
        }

        let tapped = Move::new(board, player, &cells)?;
        let finder = WordFinder::new(dictionary).with_min_length(game.rules().min_length());
        let words =
            finder.find(&tapped.word().parse()?, &Limits::new()).outcome.best().unwrap_or_default();
        let advice = "if the game took the word, name it with --word";
        let word = words.iter().find(|word| *word == tapped.word()).or(words.first());
        let Some(word) = word else {
            bail!(
                "the cells {} show `{}`, which makes no word; {advice}",
                draw::cells(&cells),
                tapped.word()
            );
        };
        let mv = Move::spelling(board, player, word, &cells);
        let mv = mv.with_context(|| format!("`{}` makes no word ({advice})", tapped.word()))?;
        Ok(mv)
    }
}

/// Saves the game if asked, and prints its position.
pub(super) fn report(
    session: &mut Session,
    game: &Game<'_>,
    save: Option<&Path>,
    applied: Option<Applied<'_>>,
) -> Result<()> {
    #[derive(Serialize)]
    struct Fields<'a> {
        board: &'a Board,
        to_move: Option<Player>,
        winner: Option<Player>,
        #[serde(flatten)]
        applied: Option<Applied<'a>>,
    }
    if let Some(path) = save {
        files::write_ron(path, game.record())?;
    }
    if !session.options.common.json {
        return Ok(writeln!(session.out, "{}", draw::position(game))?);
    }
    let (to_move, winner) = match game.ending() {
        None => (Some(game.to_move()), None),
        Some(Ending::Won(winner)) => (None, Some(winner)),
        Some(Ending::Drawn) => (None, None),
    };
    write_json(&mut session.out, &Fields { board: game.board(), to_move, winner, applied })
}

/// The tiles of a word that leaves no choice of them.
fn only_placement(board: &Board, word: &str) -> Result<Vec<Cell>> {
    let shows = |cell, letter| board.tile(cell) == Tile::Letter(letter);
    for letter in word.chars() {
        let tiles: Vec<_> = Cell::all().filter(|&cell| shows(cell, letter)).collect();
        let wanted = word.matches(letter).count();
        ensure!(tiles.len() >= wanted, MoveError::MissingTile { letter, word: word.into() });
        ensure!(
            tiles.len() == wanted,
            "the {letter:?} of `{word}` could be any of the cells {}: give the tiles with --cells",
            draw::cells(&tiles)
        );
    }
    Ok(Cell::all().filter(|&cell| word.chars().any(|letter| shows(cell, letter))).collect())
}

/// Reads pairs of numbers, however they are bracketed and separated.
fn parse_cells(text: &str) -> Result<Vec<Cell>> {
    let text = text.replace(['(', ')', '[', ']'], " ");
    let numbers: Vec<_> = tokens(&text).map(|number| number.text).collect();
    let pairs = numbers.chunks(2).map(|pair| pair.join(","));
    pairs.map(|pair| parse_cell(&pair).with_context(|| format!("{pair:?}"))).collect()
}

fn parse_cell(text: &str) -> Result<Cell> {
    text.parse().map_err(|error: capitals::ParseError| error.kind().clone().into())
}
