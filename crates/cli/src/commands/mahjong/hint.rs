//! `ludic mahjong hint`.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use mahjong::{Chance, View};
use search_core::Status;
use search_core::notation::tokens;
use serde_json::{Value, json};
use workbench::games::mahjong::{Game, deal_picture, reason};
use workbench::intervals::Interval;
use workbench::task::Run;

use super::inputs::GameArgs;
use crate::draw::{self, mahjong as drawing};
use crate::exit::Exit;
use crate::session::{Session, write_json};

/// The time for all the samples, unless a limit is given.
const SAMPLING_TIME: Option<Duration> = Some(Duration::from_secs(10));

#[derive(Args)]
pub(crate) struct HintCommand {
    #[command(flatten)]
    game: GameArgs,
    /// How many times to guess the faces marked ?
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    samples: u64,
    /// Treat the wholly covered tiles as marked ?
    #[arg(long)]
    no_peeking: bool,
}

impl HintCommand {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        let game = if self.game.load.is_some() {
            self.game.read()?
        } else {
            let text = self.game.deal_text()?;
            if tokens(&text).any(|token| token.text.trim_matches('"') == "?") {
                let view = self.game.parse(&text, View::parse)?;
                let view = view.after(&self.game.read_moves()?).context("--moves")?;
                return self.sample(session, &view);
            }
            self.game.read_from(&text)?
        };
        if self.no_peeking {
            self.sample(session, &game.now().view())
        } else {
            decide(session, &game)
        }
    }

    fn sample(&self, session: &mut Session, view: &View) -> Result<Exit> {
        let limits = session.options.limits(SAMPLING_TIME);
        let report = view.chances(self.samples, super::fixed_seed(session), &limits);
        let mut run = Run::new(report, Option::unwrap_or_default);
        run.proven = run.proven.map(|_| false);
        // A free tile that has not been seen may still make a pair.
        let is_unknown =
            |tile| view.is_free(tile) && view.tiles()[tile] == Some(mahjong::Tile::Hidden);
        if run.answer.is_empty()
            && view.tiles().iter().any(Option::is_some)
            && !(0..view.tiles().len()).any(is_unknown)
        {
            (run.status, run.proven) = (Status::Unsolvable, None);
        }
        if session.options.common.json {
            let pairs: Value = run.answer.iter().map(chance).collect();
            let samples = run.answer.first().map_or(0, |chance| chance.samples);
            write_json(&mut session.out, &run.with(json!({ "pairs": pairs, "samples": samples })))?;
        } else {
            let footer = draw::footer("sampling", &run);
            writeln!(session.out, "{}\n\n{footer}", drawing::chances(view, &run.answer))?;
        }
        Ok(run.status.into())
    }
}

fn chance(&Chance { pair, samples, winnable, games, won, .. }: &Chance) -> Value {
    json!({
        "pair": pair,
        "chance": winnable as f64 / samples as f64,
        "interval": Interval::of_share(winnable, samples),
        "won": won as f64 / games as f64,
    })
}

fn decide(session: &mut Session, game: &Game) -> Result<Exit> {
    let limits = session.options.limits(None);
    let mut run = Run::new(game.start().hint(game.moves(), &limits)?, Option::unwrap_or_default);
    let (is_complete, mut knot) = (run.is_finished(), None);
    if is_complete && run.answer.is_winnable == Some(false) {
        (run.status, run.proven) = (Status::Unsolvable, None);
        knot = game.now().knot(&limits.after(&run.stats)).outcome.solved().flatten();
    }
    session.save_picture(|| Some(deal_picture(game.now(), &[], knot.as_ref())))?;
    let hint = &run.answer;
    if session.options.common.json {
        let kinds =
            [(&hint.winning, Some(true)), (&hint.losing, Some(false)), (&hint.undecided, None)];
        let pairs = kinds.into_iter().flat_map(|(pairs, is_winnable)| {
            pairs.iter().map(move |pair| json!({ "pair": pair, "winnable": is_winnable }))
        });
        let mut fields = json!({
            "winnable": hint.is_winnable,
            "pairs": pairs.collect::<Value>(),
            "moves_back": hint.moves_back,
        });
        if let Some(knot) = &knot {
            fields["reason"] = reason(knot);
        }
        write_json(&mut session.out, &run.with(fields))?;
    } else {
        let text = drawing::hint(game.now(), hint, is_complete, game.moves().len());
        let why = knot.map(|knot| format!(" {}", drawing::reason(game.now(), &knot)));
        let footer = draw::footer("tuned", &run);
        writeln!(session.out, "{text}{}\n\n{footer}", why.unwrap_or_default())?;
    }
    Ok(run.status.into())
}
