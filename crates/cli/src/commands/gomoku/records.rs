//! `ludic gomoku show` and `review`.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gomoku::{Ending, Format};
use serde_json::json;
use workbench::games::gomoku::picture;
use workbench::games::gomoku::review::{self, Mark, Remark};

use super::input::Input;
use crate::commands::OneOf;
use crate::exit::Exit;
use crate::session::{Session, write_json};
use crate::{draw, progress};

const REVIEWING_TIME: Option<Duration> = Some(Duration::from_millis(200));

#[derive(Args)]
pub(crate) struct Show {
    #[command(flatten)]
    input: Input,
    /// Print the record in this format, and not the board
    #[arg(long, value_name = "FORMAT", value_parser = OneOf(Format::ALL), conflicts_with = "json")]
    to: Option<Format>,
}

impl Show {
    pub(super) fn run(&self, session: &mut Session) -> Result<Exit> {
        let record = self.input.record()?;
        let position = &record.position;
        if let Some(format) = self.to {
            write!(session.out, "{}", record.to_text(format)?)?;
        } else if session.options.common.json {
            let result = record.ending.map(|ending| match ending {
                Ending::Won(colour) => colour.to_string(),
                Ending::Drawn => "draw".into(),
            });
            let fields = json!({
                "size": position.size(),
                "rule": position.rule(),
                "players": [record.black, record.white],
                "moves": record.moves().collect::<Vec<_>>(),
                "to_move": position.to_move().to_string(),
                "result": result,
            });
            write_json(&mut session.out, &fields)?;
        } else {
            writeln!(session.out, "{}", draw::gomoku::record(&record))?;
        }
        session.save_picture(|| Some(picture::draw(position, &[])))?;
        Ok(Exit::Answered)
    }
}

pub(super) fn review(session: &mut Session, input: &Input) -> Result<Exit> {
    let record = input.record()?;
    let limits = session.options.limits(REVIEWING_TIME);
    let remarks = progress::with_bar(&limits, |limits| review::review(&record.position, limits))?;
    let is_whole = remarks.len() == record.position.moves().len();
    if session.options.common.json {
        let marked = |mark| {
            remarks
                .iter()
                .filter(move |remark| remark.marks.contains(&mark))
                .map(|remark| remark.number)
        };
        let fields = |remark: &Remark| {
            json!({
                "number": remark.number,
                "colour": remark.colour.to_string(),
                "move": remark.played,
                "score": remark.score.value(),
                "best": remark.best,
                "best_score": remark.best_score.value(),
                "marks": remark.marks,
                "proven": remark.is_proven,
            })
        };
        let fields = json!({
            "status": if is_whole { "solved" } else { "stopped" },
            "lost_at": marked(Mark::Lost).next(),
            "missed_wins": marked(Mark::MissedWin).collect::<Vec<_>>(),
            "moves": remarks.iter().map(fields).collect::<Vec<_>>(),
        });
        write_json(&mut session.out, &fields)?;
    } else {
        writeln!(
            session.out,
            "{}\n\n{}",
            draw::gomoku::record(&record),
            draw::gomoku::review(&remarks)
        )?;
        if !is_whole {
            writeln!(
                session.out,
                "interrupted: only the last {} moves were looked at",
                remarks.len()
            )?;
        }
    }
    session.save_picture(|| Some(picture::draw(&record.position, &[])))?;
    Ok(if is_whole { Exit::Answered } else { Exit::Unfinished })
}
