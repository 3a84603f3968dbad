//! `ludic wordament generate`.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use search_core::{Meter, Runner};
use serde_json::json;
use wordament::{Board, Dice, Dictionary, Generator, Recipe, Rules, Size};
use workbench::games::wordament::picture;
use workbench::task::Run;

use super::{OneOf, Scoring, refuse_trace, require_rarities};
use crate::exit::{self, Exit};
use crate::session::{Session, write_json};

#[derive(Args)]
pub(crate) struct Generate {
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    count: u32,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    scoring: Scoring,
}

#[derive(Args)]
pub(crate) struct RecipeArgs {
    /// Rows by columns
    #[arg(long, default_value_t)]
    pub(super) size: Size,
    /// Roll Boggle dice [default: letters as frequent as in the dictionary]
    #[arg(long, value_name = "SET", num_args = 0..=1, default_missing_value = "new", value_parser = OneOf(Dice::ALL))]
    dice: Option<Dice>,
    /// Have at least this many everyday words on each board
    #[arg(long, value_name = "N")]
    min_common: Option<usize>,
    /// Hide this word on each board
    #[arg(long)]
    word: Option<String>,
}

impl RecipeArgs {
    /// `default_floor` holds unless `--min-common` is given.
    pub(super) fn generator<'d>(
        &self,
        dictionary: &'d Dictionary,
        rules: &Rules,
        default_floor: usize,
    ) -> Result<Generator<'d>> {
        let floor = self.min_common.unwrap_or(default_floor);
        if floor > 0 {
            require_rarities(dictionary)?;
        }
        let recipe = Recipe::new(self.size).with_min_common(floor);
        let recipe = self.dice.into_iter().fold(recipe, Recipe::with_dice);
        let recipe = self.word.as_deref().into_iter().fold(recipe, Recipe::with_word);
        Ok(Generator::new(dictionary, rules, &recipe)?)
    }
}

impl Generate {
    pub(super) fn run(&self, session: &mut Session) -> Result<Exit> {
        refuse_trace(session)?;
        if self.count != 1 {
            session.refuse_pictures("several boards")?;
        }
        let (rules, dictionary) = self.scoring.load()?;
        let generator = self.recipe.generator(&dictionary, &rules, 0)?;
        let Session { options, out } = session;
        let (seed, limits, json) =
            (options.seed_or_fresh(), options.limits(None), options.common.json);
        if options.common.seed.is_none() && !json {
            exit::tell("seed", seed);
        }

        let (mut worst, mut written, mut latest) = (Exit::Answered, Ok(()), None);
        let end = Runner::new(self.count as usize).run(
            &mut Meter::new(&options.unlimited()),
            || (),
            |(), number, meter| {
                meter.check()?;
                Ok(Run::new(generator.board(seed, number as u64, &limits), |board| board))
            },
            |_, run| {
                worst = worst.max(run.status.into());
                written = write(out, &run, seed, json);
                latest = run.answer;
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        written?;
        let title = format_args!("Seed {seed}");
        session.save_picture(|| latest.map(|board| picture::draw(&board, &rules, title, None)))?;
        Ok(if end.is_ok() { worst } else { Exit::Unfinished })
    }
}

/// Without `--json` it writes a line of a file of boards, on which `#` begins a comment.
fn write(out: &mut impl Write, run: &Run<Option<Board>>, seed: u64, json: bool) -> Result<()> {
    match &run.answer {
        board if json => write_json(out, &run.with(json!({ "board": board, "seed": seed }))),
        Some(board) if run.is_finished() => Ok(writeln!(out, "{board}")?),
        Some(board) => Ok(writeln!(out, "{board}  # too few common words: {}", run.ending())?),
        None => Ok(writeln!(out, "# {}", run.ending())?),
    }
}
