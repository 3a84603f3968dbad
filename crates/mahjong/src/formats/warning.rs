//! What a user should know of a layout file that was read or written.

use std::fmt;

use crate::{Cover, Format, Layout, Position};

/// What is guessed, skipped or lost in reading or writing a layout file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutWarning {
    /// Nothing tells the order of three numbers a line, so it is taken to be xmahjongg's.
    OrderGuessed,
    /// The header gives another order than this format, which was asked for.
    HeaderOverruled(Format),
    /// A table has columns that are no coordinates.
    ColumnsSkipped,
    /// This many lines have text that is no position.
    LinesSkipped(usize),
    /// The file that is written numbers the positions otherwise.
    Renumbered,
    /// Tiles float, and the format that is written is not played by this cover rule of the layout.
    CoverChanged(Cover),
    /// KDE's game needs a second file.
    NeedsDesktopFile,
}

impl Layout {
    /// What the text of this layout in `format` loses or still needs.
    pub fn warnings_for(&self, format: Format) -> Vec<LayoutWarning> {
        let is_sorted = self.positions().is_sorted_by_key(|position| position.level_order());
        let changes_cover = format.cover() != self.cover() && floats(self.positions());
        let warnings = [
            (format != Format::Xyz && !is_sorted).then_some(LayoutWarning::Renumbered),
            changes_cover.then_some(LayoutWarning::CoverChanged(self.cover())),
            (format == Format::Kmahjongg).then_some(LayoutWarning::NeedsDesktopFile),
        ];
        warnings.into_iter().flatten().collect()
    }
}

/// Whether a tile is over another that is two or more levels down, with no tile between them.
fn floats(positions: &[Position]) -> bool {
    let above = |low: Position| positions.iter().filter(move |at| at.z > low.z && at.overlaps(low));
    positions.iter().any(|&low| {
        let is_held = |high: Position| above(low).any(|at| at.z < high.z && at.overlaps(high));
        above(low).any(|&high| high.z - low.z > 1 && !is_held(high))
    })
}

impl fmt::Display for LayoutWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OrderGuessed => f.write_str(
                "nothing tells the order of the three numbers, so they were read as xmahjongg's `y x z`",
            ),
            Self::HeaderOverruled(format) => {
                write!(f, "the numbers were read as {format}, but the header gives another order")
            }
            Self::ColumnsSkipped => f.write_str("columns other than x, y and z were skipped"),
            Self::LinesSkipped(lines) => {
                write!(f, "text that is no position was skipped, on {lines} of the lines")
            }
            Self::Renumbered => {
                f.write_str("this format numbers the positions anew, by z, then y, then x")
            }
            Self::CoverChanged(cover) => {
                write!(f, "tiles float, and this format does not keep the cover rule `{cover}`")
            }
            Self::NeedsDesktopFile => f.write_str(
                "KMahjongg lists NAME.layout only with a NAME.desktop file beside it, which has the lines \
                 [KMahjonggLayout], Name=NAME, VersionFormat=1 and FileName=NAME.layout",
            ),
        }
    }
}
