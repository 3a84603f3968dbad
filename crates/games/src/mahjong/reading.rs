//! Layouts from files, and deals and moves from the command's own output.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result};
use host::Files;
use mahjong::{Format, Layout, LayoutFile, LayoutWarning, Pair, ParseError, ParseErrorKind};
use serde_json::Value;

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
    pub fn one(&self, files: &dyn Files) -> Result<Layout> {
        Ok(self.read(files, |file| file.layout(None).map(|only| vec![only]))?.remove(0))
    }

    /// The layout that is named, or else all of the file.
    pub fn all(&self, files: &dyn Files) -> Result<Vec<Layout>> {
        #[expect(clippy::redundant_closure_for_method_calls, reason = "it must take any lifetime")]
        self.read(files, |file| file.layouts())
    }

    /// A layout that its file does not name is called after the file.
    fn read(
        &self,
        files: &dyn Files,
        unnamed: fn(&LayoutFile<'_>) -> Result<Vec<Layout>, ParseError>,
    ) -> Result<Vec<Layout>> {
        if let Some(layout) = self.place.to_str().and_then(Layout::built_in) {
            return Ok(vec![layout]);
        }
        let text = files.read_text(self.place).map_err(|error| {
            if self.place == "-" || files.exists(self.place) {
                return error;
            }
            let known = Layout::built_in_names().collect::<Vec<_>>().join(", ");
            error.context(format!(
                "the layout is neither built in ({known}) nor a file that can be read"
            ))
        })?;
        let source = LayoutFile::new(&text, &self.place.to_string_lossy(), self.format);
        let (format, stem) = (source.format(), host::stem(self.place));
        let named = |name| source.layout(Some(name)).map(|only| vec![only]);
        let layouts = match self.name {
            Some(name) if name.eq_ignore_ascii_case(&stem) => {
                named(name).or_else(|_| unnamed(&source))
            }
            Some(name) => named(name),
            None => unnamed(&source),
        };
        let file = host::name(self.place);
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
            files.warn(&format!("{file}: {warning}{way_out}"));
        }
        let name = |at: Layout| if at.name().is_empty() { at.with_name(&stem) } else { at };
        Ok(layouts.into_iter().map(name).collect())
    }
}

/// The faces in a line of `deal --json` or `shuffle --json`. Any other text is returned as it is.
pub fn faces_in(text: &str) -> Result<Cow<'_, str>> {
    let Some(Value::Array(faces)) = field_of(text, "faces")? else { return Ok(text.into()) };
    let word = |face: &Value| if face.is_null() { ".".into() } else { face.to_string() };
    Ok(faces.iter().map(word).collect::<Vec<_>>().join(" ").into())
}

/// Reads a list of moves, or those in a line of JSON that has the field `moves`.
pub fn read_moves(text: &str) -> Result<Vec<Pair>> {
    let list = field_of(text, "moves")?.map(|moves| moves.to_string());
    Ok(mahjong::parse_moves(list.as_deref().unwrap_or(text))?)
}

/// The list under `key`, if the text is a JSON object.
fn field_of(text: &str, key: &str) -> Result<Option<Value>> {
    // Sets and arrays of other languages begin with a brace too, but have no key.
    if !text.trim_start().starts_with('{') || !text.contains(':') {
        return Ok(None);
    }
    let mut object: Value = serde_json::from_str(text).context("this is not one JSON object")?;
    let list = object.get_mut(key).map(Value::take).filter(Value::is_array);
    list.with_context(|| format!("the JSON has no list `{key}`")).map(Some)
}
