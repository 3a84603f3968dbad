//! Mahjong Solitaire.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use mahjong::{Algorithm, Deal, Format, Layout, Play, Solver};
use search_core::{Limits, Trace};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::task::{Measures, Run, Task, measures};

/// The built-in layout of that name, or else the layout in that file. Without a `format`, a `.xyz`
/// file holds `x y z`, and any other is xmahjongg's.
pub fn read_layout(name: &Path, format: Option<Format>) -> Result<Layout> {
    if name.as_os_str().eq_ignore_ascii_case("turtle") {
        return Ok(Layout::turtle());
    }
    let text = files::read_text(name)
        .context("the layout is neither `turtle` nor a file that can be read")?;
    let is_xyz = name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xyz"));
    let format = format.unwrap_or(if is_xyz { Format::Xyz } else { Format::Xmahjongg });
    Layout::parse(&text, format).with_context(|| format!("{}, read as {format}", files::name(name)))
}

/// The moves that clear a deal.
#[derive(Debug)]
pub struct Solve;

/// An entry of a dataset: one `deal`, or `count` uniform deals from `seed`. The layout is the
/// Turtle, unless `positions` lists another as `x y z; x y z; …`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    name: String,
    positions: Option<String>,
    deal: Option<String>,
    seed: Option<u64>,
    count: Option<u64>,
}

const MAX_COUNT: u64 = 1_000_000;

#[derive(Serialize)]
struct Fields<'a> {
    moves: &'a [mahjong::Pair],
    tiles_left: usize,
}

fn tiles_left(deal: &Deal, play: Option<&Play>) -> usize {
    play.map_or_else(|| deal.tile_count(), |play| play.tiles_left)
}

impl Task for Solve {
    const GAME: &'static str = "mahjong";
    const QUESTION: &'static str = "solve";
    const ALGORITHMS: &'static [Algorithm] = Algorithm::ALL;

    type Algorithm = Algorithm;
    type Instance = Deal;
    type Entry = Entry;
    type Answer = Option<Play>;

    fn read(Entry { name, positions, deal, seed, count }: Entry) -> Result<Vec<(String, Deal)>> {
        let layout = positions
            .map_or_else(|| Ok(Layout::turtle()), |text| Layout::parse(&text, Format::Xyz))
            .context("in `positions`")?;
        match (deal, seed, count) {
            (Some(deal), None, None) => {
                Ok(vec![(name, Deal::parse(&deal, &layout).context("in `deal`")?)])
            }
            (None, Some(seed), Some(count)) => {
                ensure!(count <= MAX_COUNT, "`count` is at most {MAX_COUNT}");
                Ok((0..count)
                    .map(|number| (format!("{name}-{number}"), Deal::random(&layout, seed, number)))
                    .collect())
            }
            _ => bail!("an entry has either a `deal`, or a `seed` and a `count`"),
        }
    }

    fn run(
        &self,
        deal: &Deal,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Option<Play>>> {
        Ok(Run::new(
            Solver::new().with_algorithm(algorithm).solve_traced(deal, limits, trace),
            |play| play,
        ))
    }

    fn check(&self, deal: &Deal, play: &Option<Play>) -> Result<()> {
        Ok(play.iter().try_for_each(|play| mahjong::check(deal, play))?)
    }

    fn fields(&self, deal: &Deal, play: &Option<Play>) -> impl Serialize {
        Fields {
            moves: play.as_ref().map_or(&[], |play| &play.moves),
            tiles_left: tiles_left(deal, play.as_ref()),
        }
    }

    fn measures(&self, deal: &Deal, play: &Option<Play>) -> Measures {
        measures! { "tiles_left": tiles_left(deal, play.as_ref()) }
    }
}
