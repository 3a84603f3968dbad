//! Mahjong Solitaire.

mod game;
mod picture;
mod reading;
mod subject;

use anyhow::{Context, Result};
use mahjong::{Algorithm, Deal, Format, Knot, Layout, Play, Solver};
use search_core::{Limits, Status, Trace};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::picture::Picture;
use crate::task::{Measures, Run, Task, measures};
pub use game::Game;
pub use picture::{deal_picture, layout_picture};
pub use reading::{LayoutSource, faces_in, read_moves};

/// The moves that clear a deal.
#[derive(Clone, Debug, Default)]
pub struct Solve {
    /// The settings of the policies. Its algorithm is not used.
    pub solver: Solver,
    /// Whether to look for the reason why a deal is lost.
    pub explains: bool,
}

/// What is known of a deal.
#[derive(Debug, Default)]
pub struct Answer {
    /// The moves that were made, if any.
    pub play: Option<Play>,
    /// Why it is lost, if a small reason was looked for and found.
    pub knot: Option<Knot>,
}

/// An entry of a dataset. The layout is the Turtle, unless `positions` lists another as
/// `x y z; x y z; …`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    name: String,
    positions: Option<String>,
    deal: String,
}

#[derive(Serialize)]
struct Fields<'a> {
    moves: &'a [mahjong::Pair],
    tiles_left: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Value>,
}

/// A knot as JSON.
pub fn reason(knot: &Knot) -> Value {
    let blocks = knot.blocks().iter().map(|block| json!({ "tile": block.tile, "by": block.by }));
    json!({ "groups": knot.groups(), "blocks": blocks.collect::<Value>() })
}

fn tiles_left(deal: &Deal, answer: &Answer) -> usize {
    answer.play.as_ref().map_or_else(|| deal.tile_count(), |play| play.tiles_left)
}

impl Task for Solve {
    const GAME: &'static str = "mahjong";
    const QUESTION: &'static str = "solve";
    const ALGORITHMS: &'static [Algorithm] = Algorithm::ALL;

    type Algorithm = Algorithm;
    type Instance = Deal;
    type Entry = Entry;
    type Answer = Answer;

    fn read(Entry { name, positions, deal }: Entry) -> Result<(String, Deal)> {
        let layout = positions
            .map_or_else(|| Ok(Layout::turtle()), |text| Layout::parse(&text, Format::Xyz))
            .context("in `positions`")?;
        Ok((name, Deal::parse(&deal, &layout).context("in `deal`")?))
    }

    fn run(
        &self,
        deal: &Deal,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Answer>> {
        let report =
            self.solver.clone().with_algorithm(algorithm).solve_traced(deal, limits, trace);
        let mut run = Run::new(report, |play| Answer { play, knot: None });
        if self.explains && run.status == Status::Unsolvable {
            run.answer.knot = deal.knot(&limits.after(&run.stats)).outcome.solved().flatten();
        }
        Ok(run)
    }

    fn check(&self, deal: &Deal, Answer { play, knot }: &Answer) -> Result<()> {
        play.iter().try_for_each(|play| mahjong::check(deal, play))?;
        Ok(knot.iter().try_for_each(|knot| mahjong::check_knot(deal, knot))?)
    }

    fn fields(&self, deal: &Deal, answer: &Answer) -> impl Serialize {
        Fields {
            moves: answer.play.as_ref().map_or(&[], |play| &play.moves),
            tiles_left: tiles_left(deal, answer),
            reason: answer.knot.as_ref().map(reason),
        }
    }

    fn measures(&self, deal: &Deal, answer: &Answer) -> Measures {
        measures! { "tiles_left": tiles_left(deal, answer) }
    }

    fn picture(&self, deal: &Deal, Answer { play, knot }: &Answer) -> Option<Picture> {
        Some(deal_picture(deal, play.as_ref().map_or(&[], |play| &play.moves), knot.as_ref()))
    }
}
