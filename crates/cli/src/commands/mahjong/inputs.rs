//! The arguments that give a layout, and a game on it.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use mahjong::{Cover, Deal, Format, Layout, Pair};
use workbench::files;
use workbench::games::mahjong::{Game, LayoutSource, faces_in, read_moves};

use crate::args;
use crate::commands::OneOf;

/// How to read a file of layouts.
#[derive(Args)]
pub(crate) struct FileArgs {
    /// Which layout of a file of several
    #[arg(long)]
    name: Option<String>,
    /// The format of the layout file [default: by content or header; else xyz for *.xyz, or xmahjongg]
    #[arg(long, value_parser = OneOf(Format::ALL))]
    format: Option<Format>,
}

#[derive(Args)]
pub(crate) struct LayoutArgs {
    /// A built-in layout (turtle, pebble, dunes, harbour, citadel), or a file
    #[arg(long, value_name = "NAME|FILE", default_value = "turtle")]
    layout: PathBuf,
    #[command(flatten)]
    file: FileArgs,
    /// Which higher levels block a tile [default: any for GNOME's layouts, else adjacent]
    #[arg(long, value_parser = OneOf(Cover::ALL))]
    cover: Option<Cover>,
}

#[derive(Args)]
pub(crate) struct GameArgs {
    #[command(flatten)]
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
    pub(super) fn source<'a>(&'a self, place: &'a std::path::Path) -> LayoutSource<'a> {
        LayoutSource { place, format: self.format, name: self.name.as_deref() }
    }
}

impl LayoutArgs {
    pub(super) fn read(&self) -> Result<Layout> {
        Ok(self.cover.into_iter().fold(self.file.source(&self.layout).one()?, Layout::with_cover))
    }
}

impl GameArgs {
    pub(super) fn is_given(&self) -> bool {
        !self.deal.is_empty() || self.deals.is_some() || self.load.is_some()
    }

    /// The one game that is given, with its moves made.
    pub(super) fn read(&self) -> Result<Game> {
        let Some(path) = &self.load else { return self.read_from(&self.deal_text()?) };
        let mut game = Game::load(path)?;
        game.play(&self.read_moves()?).context("--moves")?;
        Ok(game)
    }

    pub(super) fn read_from(&self, text: &str) -> Result<Game> {
        self.begin(self.parse(text, Deal::parse)?)
    }

    /// The game of `deal`, with the moves made.
    pub(super) fn begin(&self, deal: Deal) -> Result<Game> {
        let mut game = Game::new(deal, None);
        game.play(&self.read_moves()?).context("--moves")?;
        Ok(game)
    }

    pub(super) fn deal_text(&self) -> Result<String> {
        ensure!(self.deal != ["-"] || self.moves != ["-"], "only one input can be standard input");
        let text =
            self.deals.as_deref().map_or_else(|| args::input(&self.deal), files::read_text)?;
        Ok(faces_in(&text).into_owned())
    }

    /// Reads the text of the deal as a deal, or as a view.
    pub(super) fn parse<T>(
        &self,
        text: &str,
        parse: fn(&str, &Layout) -> Result<T, mahjong::ParseError>,
    ) -> Result<T> {
        parse(text, &self.layout.read()?).with_context(|| match &self.deals {
            Some(path) => format!("{}, read as one deal", files::name(path)),
            None => "the deal".into(),
        })
    }

    pub(super) fn read_moves(&self) -> Result<Vec<Pair>> {
        read_moves(&args::input(&self.moves)?).context("--moves")
    }
}
