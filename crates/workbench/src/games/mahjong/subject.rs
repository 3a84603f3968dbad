//! Mahjong Solitaire in experiments.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dict::Dictionary;
use mahjong::{Algorithm, Cover, Deal, Layout, Position};
use serde::Deserialize;

use super::{LayoutSource, Solve, faces_in};
use crate::subject::{Named, Setting, Subject, read_lines, value};

/// The table on which tiles are dealt.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// A built-in layout or a file; the Turtle by default.
    layout: Option<PathBuf>,
    /// Which layout of a file of several.
    name: Option<String>,
    cover: Option<Cover>,
}

impl Options {
    fn layout(&self, folder: &Path) -> Result<Layout> {
        let given = self.layout.as_deref().unwrap_or("turtle".as_ref());
        let layout = given.to_str().and_then(Layout::built_in).map_or_else(
            || {
                LayoutSource {
                    place: &folder.join(given),
                    format: None,
                    name: self.name.as_deref(),
                }
                .one()
            },
            Ok,
        )?;
        Ok(self.cover.into_iter().fold(layout, Layout::with_cover))
    }
}

/// The `tiles` of a layout that are nearest to the middle of its floor.
fn middle_of(layout: &Layout, tiles: usize) -> Result<Layout> {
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

impl Subject for Solve {
    const SIZE: &'static str = "tiles";
    const SETTINGS: &'static [Setting<Self>] = &[Setting {
        name: "samples",
        algorithms: &[Algorithm::MonteCarlo],
        apply: |task, text| {
            let samples = value::<std::num::NonZeroU16>(text)?.get().into();
            Ok(Self { solver: task.solver.with_samples(samples), ..task })
        },
    }];

    type Options = Options;

    fn with_dictionary(_: &'static Dictionary) -> Self {
        Self::default()
    }

    fn with_seed(self, seed: u64) -> Self {
        Self { solver: self.solver.with_seed(seed), ..self }
    }

    fn generator(
        &self,
        options: &Options,
        folder: &Path,
    ) -> Result<impl Fn(usize, u64) -> Result<Deal>> {
        let layout = options.layout(folder)?;
        // The deals of one size share their layout.
        let latest = std::cell::RefCell::new(layout.clone());
        Ok(move |tiles, seed| {
            if latest.borrow().positions().len() != tiles {
                latest.replace(middle_of(&layout, tiles)?);
            }
            Ok(Deal::random(&latest.borrow(), seed, 0))
        })
    }

    fn read_file(path: &Path, options: &Options, folder: &Path) -> Result<Named<Self>> {
        let layout = options.layout(folder)?;
        read_lines(path, |line| Ok(Deal::parse(&faces_in(line), &layout)?))
    }

    fn size(deal: &Deal) -> usize {
        deal.tile_count()
    }

    fn identity(deal: &Deal) -> String {
        let places = deal.layout().positions().iter().map(|at| [at.x, at.y, at.z]);
        format!("{deal} {} {:?}", deal.layout().cover(), places.collect::<Vec<_>>())
    }
}
