//! `ludic mahjong verify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use mahjong::{Deal, Pair};
use serde_json::json;
use workbench::files::{self, Lines};
use workbench::games::mahjong::{Game, deal_picture, faces_in, read_moves};
use workbench::text::counted;

use super::inputs::GameArgs;
use crate::exit::Exit;
use crate::session::{Session, write_json};

#[derive(Args)]
pub(crate) struct VerifyCommand {
    #[command(flatten)]
    game: GameArgs,
    /// A file with the moves of each deal: a list a line, or the output of `solve --json`
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    #[arg(required_unless_present_any = ["moves", "load"])]
    solutions: Option<PathBuf>,
}

impl VerifyCommand {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        let Self { game, solutions } = &self;
        if let (Some(deals), Some(solutions)) = (&game.deals, solutions) {
            return self.each(session, deals, solutions);
        }
        let (deal, mut moves) = match &game.load {
            Some(path) => {
                Game::load(path).map(|game| (game.start().clone(), game.moves().to_vec()))?
            }
            None => (game.parse(&game.deal_text()?, Deal::parse)?, Vec::new()),
        };
        moves.extend(match solutions {
            Some(path) => {
                read_moves(&files::read_text(path)?).with_context(|| files::name(path))?
            }
            None => game.read_moves()?,
        });
        session.save_picture(|| Some(deal_picture(&deal, &moves, None)))?;
        judge(session, &deal, &moves, None)
    }

    fn each(&self, session: &mut Session, deals: &Path, solutions: &Path) -> Result<Exit> {
        session.refuse_pictures("a file of inputs")?;
        ensure!(deals != "-" || solutions != "-", "only one input can be standard input");
        let layout = self.game.layout.read()?;
        let (mut worst, mut answers) = (None, each_line(solutions)?);
        let place = |path, line| move || format!("{}, line {line}", files::name(path));
        for deal in each_line(deals)? {
            let (line, deal) = deal?;
            let deal = Deal::parse(&faces_in(&deal), &layout).with_context(place(deals, line))?;
            let missing = || format!("{}: this deal has no solution", place(deals, line)());
            let (number, moves) = answers.next().with_context(missing)??;
            let moves = read_moves(&moves).with_context(place(solutions, number))?;
            worst = worst.max(Some(judge(session, &deal, &moves, Some(line))?));
        }
        if let Some(extra) = answers.next() {
            bail!("{}: this solution has no deal", place(solutions, extra?.0)());
        }
        worst.with_context(|| format!("{} has no deals", files::name(deals)))
    }
}

/// The inputs of a file one by one, with the numbers of their lines.
fn each_line(path: &Path) -> Result<impl Iterator<Item = Result<(usize, String)>>> {
    let mut lines = Lines::open(path)?;
    let batches = std::iter::from_fn(move || match lines.next_batch() {
        Ok(batch) => Some(batch?.iter().map(|line| Ok((line.number, line.text.into()))).collect()),
        Err(error) => Some(vec![Err(error)]),
    });
    Ok(batches.flatten())
}

fn judge(session: &mut Session, deal: &Deal, moves: &[Pair], line: Option<usize>) -> Result<Exit> {
    let tiles_left = deal.after(moves).map(|end| end.tile_count());
    let fault = match tiles_left {
        Ok(0) => None,
        Ok(left) => Some(format!("the moves are legal, but leave {}", counted(left, "tile"))),
        Err(error) => Some(error.to_string()),
    };
    if session.options.common.json {
        let mut fields = json!({ "valid": fault.is_none(), "tiles_left": tiles_left.ok() });
        if let Some(line) = line {
            fields["line"] = line.into();
        }
        if let Some(fault) = &fault {
            fields["fault"] = json!(fault);
        }
        write_json(&mut session.out, &fields)?;
    } else {
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        match &fault {
            None => writeln!(session.out, "{place}a solution, in {}", counted(moves.len(), "move")),
            Some(fault) => writeln!(session.out, "{place}no solution: {fault}"),
        }?;
    }
    Ok(if fault.is_none() { Exit::Answered } else { Exit::ThereIsNone })
}
