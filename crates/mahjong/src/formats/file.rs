//! A file of layouts, read by what it says of itself.

use super::header::{Columns, mentions_xmahjongg};
use super::{Draft, Format, LayoutWarning, pick, read};
use crate::{Layout, ParseError};

/// The text of a file of layouts, in a format that is given or told from the file.
///
/// Of three numbers a line, the order is that of a header such as `x,y,z` or `# row col lev`.
/// Failing that it is `x y z` if the file's name ends in `.xyz`, and else xmahjongg's. Layouts get
/// the cover rule of the program that the format belongs to.
///
/// ```
/// use mahjong::{LayoutFile, Position};
///
/// let file = LayoutFile::new("z,x,y\n0,0,0\n0,2,0\n", "pair.csv", None);
/// assert_eq!(file.layout(None)?.positions()[1], Position::new(2, 0, 0));
/// assert!(file.warnings().is_empty());
/// # Ok::<(), mahjong::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LayoutFile<'a> {
    text: &'a str,
    format: Format,
    columns: Option<Columns>,
    doubt: Option<LayoutWarning>,
}

impl<'a> LayoutFile<'a> {
    /// A `format` that is given overrules the file's content and its name, which may be empty.
    pub fn new(text: &'a str, file_name: &str, format: Option<Format>) -> Self {
        let known = format.or_else(|| Format::detect(text));
        if let Some(format) = known.filter(|format| !format.is_triples()) {
            return Self { text, format, columns: None, doubt: None };
        }
        let header = Columns::named_in(text);
        let fits = |format| header.is_none_or(|it| it.order() == Columns::of(format).order());
        let is_xyz =
            file_name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case("xyz"));
        let (format, columns, doubt) = match known {
            Some(format) if fits(format) => (format, header, None),
            Some(format) => (format, None, Some(LayoutWarning::HeaderOverruled(format))),
            None if is_xyz || !fits(Format::Xmahjongg) => (Format::Xyz, header, None),
            None => {
                let is_guess = header.is_none() && !mentions_xmahjongg(text);
                (Format::Xmahjongg, header, is_guess.then_some(LayoutWarning::OrderGuessed))
            }
        };
        Self { text, format, columns, doubt }
    }

    /// The format that it is read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The layout of this name, or without a name the only one.
    ///
    /// # Errors
    /// As for [`Layout::parse_named`] and [`Layout::parse`].
    pub fn layout(&self, name: Option<&str>) -> Result<Layout, ParseError> {
        self.finish(pick(self.text, self.drafts()?, name)?)
    }

    /// All its layouts. There is at least one.
    ///
    /// # Errors
    /// As for [`Layout::parse_all`].
    pub fn layouts(&self) -> Result<Vec<Layout>, ParseError> {
        self.drafts()?.into_iter().map(|draft| self.finish(draft)).collect()
    }

    /// What is guessed or skipped in reading it.
    pub fn warnings(&self) -> Vec<LayoutWarning> {
        let drafts = self.format.is_triples().then(|| self.drafts().ok()).flatten();
        let lines: usize = drafts.iter().flatten().map(|draft| draft.skipped).sum();
        let has_more = self.columns.is_some_and(|columns| columns.count > 3);
        let skipped = [
            has_more.then_some(LayoutWarning::ColumnsSkipped),
            (lines > 0).then_some(LayoutWarning::LinesSkipped(lines)),
        ];
        self.doubt.into_iter().chain(skipped.into_iter().flatten()).collect()
    }

    fn drafts(&self) -> Result<Vec<Draft>, ParseError> {
        read(self.text, self.format, self.columns)
    }

    fn finish(&self, draft: Draft) -> Result<Layout, ParseError> {
        Ok(draft.finish(self.text, self.format)?.with_cover(self.format.cover()))
    }
}
