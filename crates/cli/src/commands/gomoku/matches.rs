//! `ludic gomoku match`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use gomoku::Format;
use workbench::games::gomoku::matches::{self, Entrant, Sprt};
use workbench::games::gomoku::records;

use super::input::BoardArgs;
use crate::exit::{self, Exit};
use crate::progress;
use crate::session::{Session, write_json};

const MOVE_TIME: Option<Duration> = Some(Duration::from_millis(100));

#[derive(Args)]
#[command(after_help = format!("{}\n\nExample: ludic gomoku match tuned:level=2 dp --games 10", Entrant::HELP))]
pub(crate) struct Match {
    /// The player from whose side the score is given
    first: Entrant,
    /// Its opponent
    second: Entrant,
    /// The most games; each opening is played with both colours
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Openings, one a line, as moves or as Gomocup's offsets [default: even ones, from --seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Play this many games side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// End once it is clear which of two Elo differences is the likelier
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Call a game drawn once it has this many moves
    #[arg(long, value_name = "N")]
    draw_after: Option<usize>,
    /// Save the games in a .sgf file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
}

impl Match {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        session.refuse_pictures("`match`")?;
        if let Some(path) = &self.save {
            ensure!(records::format_of(path).ok() == Some(Format::Sgf), "--save takes a .sgf file");
        }
        let of_a_move = session.options.limits(MOVE_TIME);
        let terms = matches::Match {
            entrants: [self.first, self.second],
            empty: self.board.empty()?,
            openings: self.openings,
            seed: session.options.common.seed.unwrap_or_default(),
            games: self.games as usize,
            jobs: self.jobs.into(),
            time: of_a_move.time(),
            nodes: of_a_move.nodes(),
            draw_after: self.draw_after,
            sprt: self.sprt,
        };
        let (mut saved, mut number) = (Vec::new(), 0);
        let standing = progress::with_bar(
            &session.options.unlimited().with_memory(of_a_move.memory()),
            |limits| {
                terms.play(limits, |game| {
                    number += 1;
                    if game.is_forfeit {
                        exit::tell(
                            "warning",
                            format_args!("game {number}: {}", game.record.comment),
                        );
                    }
                    saved.extend(self.save.is_some().then_some(game.record));
                })
            },
        )?;
        if session.options.common.json {
            write_json(&mut session.out, &standing.fields(&terms.entrants))?;
        } else {
            writeln!(session.out, "{}", standing.text(&terms.entrants))?;
        }
        self.save.iter().try_for_each(|path| records::write(path, &saved))?;
        Ok(if standing.is_interrupted { Exit::Unfinished } else { Exit::Answered })
    }
}
