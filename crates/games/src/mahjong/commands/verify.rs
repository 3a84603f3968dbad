//! `ludic mahjong verify`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use host::Lines;
use lab::text::counted;
use mahjong::{Deal, Pair};
use serde::{Deserialize, Serialize};

use super::inputs::GameArgs;
use crate::command::{Context, Exit, Reply};
use crate::mahjong::picture::deal_picture;
use crate::mahjong::{Game, faces_in, read_moves};
use crate::picture::Picture;

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct VerifyCommand {
    #[command(flatten)]
    #[serde(flatten)]
    game: GameArgs,
    /// A file with the moves of each deal: a list a line, or the output of `solve --json`
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    #[arg(required_unless_present_any = ["moves", "load"])]
    solutions: Option<PathBuf>,
}

impl VerifyCommand {
    pub(super) fn run(self, context: &Context<'_>) -> Result<Exit> {
        let Self { game, solutions } = &self;
        if let (Some(deals), Some(solutions)) = (&game.deals, solutions) {
            return self.each(context, deals, solutions);
        }
        let (deal, mut moves) = match &game.load {
            Some(path) => Game::load(context.files(), path)
                .map(|game| (game.start().clone(), game.moves().to_vec()))?,
            None => (game.parse(&game.deal_text(context)?, Deal::parse, context)?, Vec::new()),
        };
        moves.extend(match solutions {
            Some(path) => {
                read_moves(&context.files().read_text(path)?).with_context(|| host::name(path))?
            }
            None => game.read_moves(context)?,
        });
        context.send(&judge(&deal, &moves, None))
    }

    fn each(&self, context: &Context<'_>, deals: &Path, solutions: &Path) -> Result<Exit> {
        context.refuse_pictures("a file of inputs")?;
        ensure!(deals != "-" || solutions != "-", "only one input can be standard input");
        let layout = self.game.layout.read(context)?;
        let (mut worst, mut answers) = (None, each_line(context.files().lines(solutions)?));
        let place = |path, line| move || format!("{}, line {line}", host::name(path));
        for deal in each_line(context.files().lines(deals)?) {
            let (line, deal) = deal?;
            let deal = faces_in(&deal).and_then(|faces| Ok(Deal::parse(&faces, &layout)?));
            let deal = deal.with_context(place(deals, line))?;
            let missing = || format!("{}: this deal has no solution", place(deals, line)());
            let (number, moves) = answers.next().with_context(missing)??;
            let moves = read_moves(&moves).with_context(place(solutions, number))?;
            worst = worst.max(Some(context.send(&judge(&deal, &moves, Some(line)))?));
        }
        if let Some(extra) = answers.next() {
            bail!("{}: this solution has no deal", place(solutions, extra?.0)());
        }
        worst.with_context(|| format!("{} has no deals", host::name(deals)))
    }
}

/// The inputs of a file one by one, with the numbers of their lines.
fn each_line(mut lines: Lines<'_>) -> impl Iterator<Item = Result<(usize, String)>> {
    let batches = std::iter::from_fn(move || match lines.next_batch() {
        Ok(batch) => Some(batch?.iter().map(|line| Ok((line.number, line.text.into()))).collect()),
        Err(error) => Some(vec![Err(error)]),
    });
    batches.flatten()
}

#[derive(Serialize)]
struct Verdict<'a> {
    valid: bool,
    tiles_left: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
    #[serde(skip)]
    game: (&'a Deal, &'a [Pair]),
}

fn judge<'a>(deal: &'a Deal, moves: &'a [Pair], line: Option<usize>) -> Verdict<'a> {
    let tiles_left = deal.after(moves).map(|end| end.tile_count());
    let fault = match tiles_left {
        Ok(0) => None,
        Ok(left) => Some(format!("the moves are legal, but leave {}", counted(left, "tile"))),
        Err(error) => Some(error.to_string()),
    };
    let (valid, tiles_left) = (fault.is_none(), tiles_left.ok());
    Verdict { valid, tiles_left, line, input_line: line, fault, game: (deal, moves) }
}

impl fmt::Display for Verdict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        match &self.fault {
            None => write!(f, "a solution, in {}", counted(self.game.1.len(), "move")),
            Some(fault) => write!(f, "no solution: {fault}"),
        }
    }
}

impl Reply for Verdict<'_> {
    fn picture(&self) -> Option<Picture> {
        Some(deal_picture(self.game.0, self.game.1, None))
    }

    fn exit(&self) -> Exit {
        if self.valid { Exit::Answered } else { Exit::ThereIsNone }
    }
}
