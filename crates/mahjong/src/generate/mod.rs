//! Seeded deals: uniform ones, and ones that can be won.

mod clearing;
mod difficulty;

use search_core::{Limits, Meter, Outcome, Random, Report};

use crate::{Deal, Face, Layout, Pair};
use clearing::Clearer;
pub use difficulty::Difficulty;

/// A set of tiles has this many groups of four.
pub(crate) const GROUPS: usize = 36;

/// The group of the tile with this number, in a set that has not been shuffled.
pub(crate) fn standard_group(tile: usize) -> u16 {
    (tile / 4 % GROUPS + tile / (8 * GROUPS) * GROUPS) as u16
}

impl Deal {
    /// The deal with the given `number` among the uniformly random ones of `seed`. It may well be
    /// unsolvable; a [`Generator`]'s never is.
    ///
    /// Tiles come in groups of four, and a last two if the count needs it. Past 144 tiles the 36
    /// groups are used again, so they grow to six and eight. Past 288 there are more groups.
    pub fn random(layout: &Layout, seed: u64, number: u64) -> Self {
        let face = |tile| Some(Face::new(standard_group(tile)));
        let mut faces: Vec<_> = (0..layout.positions().len()).map(face).collect();
        Random::new(seed, number).shuffle(&mut faces);
        Self { layout: layout.clone(), faces }
    }
}

/// Makes deals that can be won. It clears the layout with blank tiles, and then gives the two tiles
/// of each move matching faces.
///
/// ```
/// use mahjong::{Generator, Difficulty, Layout, Limits};
///
/// let generator = Generator::new(7).with_difficulty(Difficulty::Hard);
/// let dealt = generator.deal(&Layout::turtle(), 0, &Limits::new()).outcome.solved().unwrap();
/// assert_eq!(dealt.deal.after(&dealt.moves)?.tile_count(), 0);
/// assert!(dealt.deal.ease() < 0.1);
/// # Ok::<(), mahjong::CheckError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    difficulty: Option<Difficulty>,
}

/// A deal, and moves that win it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dealt {
    /// The deal.
    pub deal: Deal,
    /// The moves.
    pub moves: Vec<Pair>,
}

impl Generator {
    /// A generator whose deals depend only on `seed` and their numbers.
    pub fn new(seed: u64) -> Self {
        Self { seed, difficulty: None }
    }

    /// Asks for deals of this difficulty.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// The deal with the given `number`, of the tiles that [`Deal::random`] uses.
    ///
    /// It is [`Outcome::Unsolvable`] if no deal on this layout can be won. If the generator finds none
    /// of the difficulty asked for, it gives up with the nearest, which can be won too.
    pub fn deal(&self, layout: &Layout, number: u64, limits: &Limits) -> Report<Dealt> {
        self.shuffle(&Deal::random(layout, self.seed, number), number, limits)
    }

    /// As [`deal`](Self::deal), with the faces and the places of the tiles that are left of `deal`.
    pub fn shuffle(&self, deal: &Deal, number: u64, limits: &Limits) -> Report<Dealt> {
        let _span = tracing::debug_span!("deal", number).entered();
        let mut meter = Meter::new(limits);
        let mut random = Random::new(!self.seed, number);
        let mut faces: Vec<_> = deal.faces.iter().flatten().copied().collect();
        random.shuffle(&mut faces);
        faces.sort_by_key(|face| face.group);
        let faces = faces.as_chunks().0;

        let mut clearer = Clearer::new(deal);
        let mut fresh = |random: &mut Random, meter: &mut Meter| {
            Ok(clearer.clear(random, meter)?.map(|moves| {
                let mut faces = faces.to_vec();
                random.shuffle(&mut faces);
                Draft { moves, faces }
            }))
        };
        let outcome = match (fresh(&mut random, &mut meter), self.difficulty) {
            (Ok(Some(draft)), None) => Outcome::proven(draft),
            (Ok(Some(draft)), Some(difficulty)) => {
                difficulty::seek(difficulty, deal, draft, fresh, &mut random, &mut meter)
            }
            (Ok(None), _) => Outcome::Unsolvable,
            (Err(limit), _) => Outcome::Stopped { limit, best: None },
        };
        meter.finish(outcome.map(|draft| Dealt { deal: draft.on(deal), moves: draft.moves }))
    }
}

/// Moves that clear the table, and the two faces that each removes.
#[derive(Clone)]
struct Draft {
    moves: Vec<Pair>,
    faces: Vec<[Face; 2]>,
}

impl Draft {
    fn tiles(&self) -> impl Iterator<Item = (usize, Face)> {
        self.moves.iter().flatten().copied().zip(self.faces.iter().flatten().copied())
    }

    fn on(&self, old: &Deal) -> Deal {
        let mut deal = old.clone();
        self.tiles().for_each(|(tile, face)| deal.faces[tile] = Some(face));
        deal
    }
}
