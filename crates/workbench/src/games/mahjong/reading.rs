//! Layouts from files, and deals and moves from the command's own output.

use std::path::Path;

use anyhow::{Context, Result};
use mahjong::{Format, Layout, LayoutFile, LayoutWarning, Pair, ParseError, ParseErrorKind};

use crate::files;

/// Where to find a layout.
#[derive(Clone, Copy, Debug)]
pub struct LayoutSource<'a> {
    /// A built-in name, or else a file.
    pub place: &'a Path,
    /// The format of the file. Without one it is told as by [`LayoutFile`].
    pub format: Option<Format>,
    /// Which layout of the file.
    pub name: Option<&'a str>,
}

impl LayoutSource<'_> {
    /// The one layout that is meant.
    pub fn one(&self) -> Result<Layout> {
        Ok(self.read(|file| file.layout(None).map(|only| vec![only]))?.remove(0))
    }

    /// The layout that is named, or else all of the file.
    pub fn all(&self) -> Result<Vec<Layout>> {
        fn every(file: &LayoutFile<'_>) -> Result<Vec<Layout>, ParseError> {
            file.layouts()
        }
        self.read(every)
    }

    /// A layout that its file does not name is called after the file.
    fn read(
        &self,
        unnamed: fn(&LayoutFile<'_>) -> Result<Vec<Layout>, ParseError>,
    ) -> Result<Vec<Layout>> {
        if let Some(layout) = self.place.to_str().and_then(Layout::built_in) {
            return Ok(vec![layout]);
        }
        let text = files::read_text(self.place).with_context(|| {
            let known = Layout::built_in_names().collect::<Vec<_>>().join(", ");
            format!("the layout is neither built in ({known}) nor a file that can be read")
        })?;
        let source = LayoutFile::new(&text, &self.place.to_string_lossy(), self.format);
        let (format, stem) = (source.format(), files::stem(self.place));
        let named = |name| source.layout(Some(name)).map(|only| vec![only]);
        let layouts = match self.name {
            Some(name) if name.eq_ignore_ascii_case(&stem) => {
                named(name).or_else(|_| unnamed(&source))
            }
            Some(name) => named(name),
            None => unnamed(&source),
        };
        let file = files::name(self.place);
        let layouts = layouts.map_err(|error| match error.kind() {
            kind @ (ParseErrorKind::SeveralLayouts(_) | ParseErrorKind::NoSuchLayout(_)) => {
                anyhow::anyhow!("{file}: {kind} (see --name)")
            }
            _ => anyhow::Error::new(error).context(format!("{file}, read as {format}")),
        })?;
        for warning in source.warnings() {
            let way_out = match warning {
                LayoutWarning::OrderGuessed => {
                    "; add --format xyz or --format xmahjongg, or a first line `x y z`"
                }
                LayoutWarning::HeaderOverruled(_) => "; leave out --format to go by the header",
                _ => "",
            };
            host::warn(format_args!("{file}: {warning}{way_out}"));
        }
        let name = |at: Layout| if at.name().is_empty() { at.with_name(&stem) } else { at };
        Ok(layouts.into_iter().map(name).collect())
    }
}

/// The faces in a line of `deal --json` or `shuffle --json`. Any other text is returned as it is.
pub fn faces_in(text: &str) -> std::borrow::Cow<'_, str> {
    list_of(text, "faces").map_or(text.into(), |list| list.replace("null", ".").into())
}

/// Reads a list of moves, or those in a line of JSON that has the field `moves`.
pub fn read_moves(text: &str) -> Result<Vec<Pair>> {
    Ok(mahjong::parse_moves(list_of(text, "moves").unwrap_or(text))?)
}

/// The list under `key` in a JSON object, from which a reader of lines may have taken the quotes.
fn list_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = text.trim_start().strip_prefix('{')?.split_once(key)?;
    let list = rest.trim_start_matches(['"', ' ', ':']).strip_prefix('[')?;
    let mut depth = 1;
    let (inside, _) = list.split_once(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    })?;
    Some(inside)
}
