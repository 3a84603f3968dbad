//! The layouts of experiments.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use lab::Inputs;
use mahjong::{Cover, Layout, Position};
use serde::Deserialize;

use super::LayoutSource;

/// The table on which tiles are dealt.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    /// A built-in layout or a file; the Turtle by default.
    layout: Option<PathBuf>,
    /// Which layout of a file of several.
    name: Option<String>,
    cover: Option<Cover>,
}

impl Options {
    pub(super) fn layout(&self, inputs: &Inputs<'_>) -> Result<Layout> {
        let given = self.layout.as_deref().unwrap_or("turtle".as_ref());
        let place = &inputs.folder().join(given);
        let read =
            || LayoutSource { place, format: None, name: self.name.as_deref() }.one(inputs.host());
        let layout = given.to_str().and_then(Layout::built_in).map_or_else(read, Ok)?;
        Ok(self.cover.into_iter().fold(layout, Layout::with_cover))
    }
}

/// The `tiles` of a layout that are nearest to the middle of its floor.
pub(super) fn middle_of(layout: &Layout, tiles: usize) -> Result<Layout> {
    let mut positions = layout.positions().to_vec();
    ensure!(tiles <= positions.len(), "the layout has only {} tiles", positions.len());
    if tiles == positions.len() {
        return Ok(layout.clone());
    }
    let mean = |along: fn(&Position) -> u16| {
        positions.iter().map(|at| usize::from(along(at))).sum::<usize>() / positions.len()
    };
    let (x, y) = (mean(|at| at.x), mean(|at| at.y));
    // A level counts as a tile and a half, so that a tile comes after those that carry it.
    positions.sort_by_key(|at| {
        x.abs_diff(at.x.into()) + y.abs_diff(at.y.into()) + 3 * usize::from(at.z)
    });
    positions.truncate(tiles);
    Ok(Layout::new(positions)?.with_cover(layout.cover()))
}
