//! The arguments that give a layout, and a game on it.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use mahjong::{Cover, Deal, Format, Layout, Pair, Solver};
use serde::{Deserialize, Serialize};

use crate::command::{Context, OneOf};
use crate::mahjong::{Game, LayoutSource, faces_in, read_moves};

/// How to read a file of layouts.
#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct FileArgs {
    /// Which layout of a file of several
    #[arg(long)]
    name: Option<String>,
    /// The format of the layout file [default: by content or header; else xyz for *.xyz, or xmahjongg]
    #[arg(long, value_parser = OneOf(Format::ALL))]
    format: Option<Format>,
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct LayoutArgs {
    /// A built-in layout (turtle, pebble, dunes, harbour, citadel), or a file [default: turtle]
    #[arg(long, value_name = "NAME|FILE")]
    layout: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    file: FileArgs,
    /// Which higher levels block a tile [default: any for GNOME's layouts, else adjacent]
    #[arg(long, value_parser = OneOf(Cover::ALL))]
    cover: Option<Cover>,
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct GameArgs {
    #[command(flatten)]
    #[serde(flatten)]
    pub(super) layout: LayoutArgs,
    /// The faces, in the order that `layout --numbered` shows: group numbers, or b1 c1 k1 we dr f1
    /// s1 and so on; . if removed
    #[arg(long, value_name = "LINE", num_args = 1.., conflicts_with = "deals")]
    deal: Vec<String>,
    /// A file of deals, one a line
    #[arg(long, value_name = "FILE")]
    pub(super) deals: Option<PathBuf>,
    /// The moves made on the deal, as pairs of positions: 3+17 40+41
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    pub(super) moves: Vec<String>,
    /// A game saved by `play`, which has its own layout
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["deal", "deals", "layout", "name", "format", "cover"])]
    pub(super) load: Option<PathBuf>,
}

impl FileArgs {
    pub(super) fn source<'a>(&'a self, place: &'a Path) -> LayoutSource<'a> {
        LayoutSource { place, format: self.format, name: self.name.as_deref() }
    }
}

impl LayoutArgs {
    pub(super) fn read(&self, context: &Context<'_>) -> Result<Layout> {
        let source = self.file.source(self.layout.as_deref().unwrap_or("turtle".as_ref()));
        Ok(self.cover.into_iter().fold(source.one(context.files())?, Layout::with_cover))
    }
}

impl GameArgs {
    pub(super) fn is_given(&self) -> bool {
        !self.deal.is_empty() || self.deals.is_some() || self.load.is_some()
    }

    /// The one game that is given, with its moves made.
    pub(super) fn read(&self, context: &Context<'_>) -> Result<Game> {
        let Some(path) = &self.load else {
            return self.read_from(&self.deal_text(context)?, context);
        };
        let mut game = Game::load(context.files(), path)?;
        game.play(&self.read_moves(context)?).context("--moves")?;
        Ok(game)
    }

    pub(super) fn read_from(&self, text: &str, context: &Context<'_>) -> Result<Game> {
        self.begin(self.parse(text, Deal::parse, context)?, context)
    }

    /// The game of `deal`, with the moves made.
    pub(super) fn begin(&self, deal: Deal, context: &Context<'_>) -> Result<Game> {
        let mut game = Game::new(deal, None);
        game.play(&self.read_moves(context)?).context("--moves")?;
        Ok(game)
    }

    pub(super) fn deal_text(&self, context: &Context<'_>) -> Result<String> {
        ensure!(self.deal != ["-"] || self.moves != ["-"], "only one input can be standard input");
        let text = self
            .deals
            .as_deref()
            .map_or_else(|| context.input(&self.deal), |path| context.files().read_text(path))?;
        Ok(faces_in(&text).context("the deal")?.into_owned())
    }

    /// Reads the text of the deal as a deal, or as a view.
    pub(super) fn parse<T>(
        &self,
        text: &str,
        parse: fn(&str, &Layout) -> Result<T, mahjong::ParseError>,
        context: &Context<'_>,
    ) -> Result<T> {
        parse(text, &self.layout.read(context)?).with_context(|| match &self.deals {
            Some(path) => format!("{}, read as one deal", host::name(path)),
            None => "the deal".into(),
        })
    }

    pub(super) fn read_moves(&self, context: &Context<'_>) -> Result<Vec<Pair>> {
        read_moves(&context.input(&self.moves)?).context("--moves")
    }
}

#[derive(Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct PolicyArgs {
    #[arg(long, value_name = "N", help = format!(
        "How many times monte-carlo guesses the hidden faces for each move [default: {}]",
        Solver::DEFAULT_SAMPLES
    ))]
    samples: Option<u64>,
}

impl PolicyArgs {
    pub(super) fn solver(&self, context: &Context<'_>) -> Solver {
        let solver = Solver::new().with_seed(context.fixed_seed());
        self.samples.into_iter().fold(solver, Solver::with_samples)
    }
}
