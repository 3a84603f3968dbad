//! `ludic mahjong layout`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mahjong::{Format, Layout, LayoutWarning};
use serde_json::json;
use workbench::files;
use workbench::games::mahjong::layout_picture;

use super::inputs::FileArgs;
use crate::commands::OneOf;
use crate::draw;
use crate::exit::Exit;
use crate::session::{Session, write_json};

#[derive(Args)]
pub(crate) struct LayoutCommand {
    /// A built-in layout, or a file [default: all that are built in]
    #[arg(value_name = "NAME|FILE")]
    layout: Option<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
    /// Show the number of each position
    #[arg(long)]
    numbered: bool,
    /// Print the layout as a file of this format
    #[arg(long, value_name = "FORMAT", value_parser = OneOf(Format::ALL), requires = "layout")]
    to: Option<Format>,
    /// Write that file here
    #[arg(long, value_name = "FILE", requires = "to")]
    output: Option<PathBuf>,
}

impl LayoutCommand {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        let wants_one = self.to.is_some() || session.options.common.svg.is_some();
        let layouts = match &self.layout {
            Some(place) if wants_one => vec![self.file.source(place).one()?],
            Some(place) => self.file.source(place).all()?,
            None => Layout::built_in_names().filter_map(Layout::built_in).collect(),
        };
        ensure!(layouts.len() == 1 || !wants_one, "--svg draws one layout: name it");
        session.save_picture(|| Some(layout_picture(&layouts[0])))?;
        for (place, layout) in layouts.iter().enumerate() {
            let text = self.to.map(|format| convert(layout, format)).transpose()?;
            if let (Some(path), Some(text)) = (&self.output, &text) {
                files::write(path, |out| Ok(out.write_all(text.as_bytes())?))?;
            }
            if session.options.common.json {
                let tiles: Vec<_> =
                    layout.positions().iter().map(|at| [at.x, at.y, at.z]).collect();
                let mut line = json!({ "name": layout.name(), "tiles": tiles });
                if let Some(text) = text {
                    line["text"] = text.into();
                }
                write_json(&mut session.out, &line)?;
            } else if let Some(text) = text {
                write!(session.out, "{}", if self.output.is_some() { "" } else { &text })?;
            } else {
                let gap = if place == 0 { "" } else { "\n" };
                writeln!(session.out, "{gap}{}", draw::mahjong::layout(layout, self.numbered))?;
            }
        }
        Ok(Exit::Answered)
    }
}

fn convert(layout: &Layout, format: Format) -> Result<String> {
    let text = layout.to_text(format)?;
    for warning in layout.warnings_for(format) {
        let way_out =
            if matches!(warning, LayoutWarning::CoverChanged(_)) { " (see --cover)" } else { "" };
        host::warn(format_args!("{warning}{way_out}"));
    }
    Ok(text)
}
