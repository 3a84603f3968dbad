//! Boards as a landscape for the core's simulated annealing: a move rolls a tile again or swaps two.

use std::cell::RefCell;

use dict::{Dictionary, LetterBag};
use search_core::{Cooling, Landscape, Limit, Limits, Meter, Problem, Random, Search};

use crate::{Board, Scorer, Size, Tile};

/// A board with more paths than this is passed over, so that one board cannot outlast the limits.
/// The best boards known have a few thousand.
const MAX_PATHS: u64 = 5_000_000;

/// Where letters come from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// Every cell draws from the letters of the dictionary's words.
    Bag(LetterBag),
    /// Each cell has one of these dice. A face `q` is the tile given.
    Dice(Vec<&'static str>, Tile),
}

impl Source {
    pub(crate) fn bag(dictionary: &Dictionary) -> Self {
        Self::Bag(LetterBag::new(dictionary))
    }

    pub(crate) fn roll(&self, die: usize, random: &mut Random) -> Tile {
        self.tile(match self {
            Self::Bag(bag) => bag.draw(random.next_u64()),
            Self::Dice(dice, _) => dice[die].as_bytes()[random.below(dice[die].len())].into(),
        })
    }

    pub(crate) fn tile(&self, letter: char) -> Tile {
        match self {
            Self::Dice(_, q) if letter == 'q' => q.clone(),
            _ => Tile::plain(letter),
        }
    }

    fn letters(&self, die: usize) -> Vec<char> {
        match self {
            Self::Bag(bag) => bag.counts().map(|(letter, _)| letter).collect(),
            Self::Dice(dice, _) => dice[die].chars().collect(),
        }
    }
}

/// A board, and how its tiles may change.
#[derive(Clone)]
pub(crate) struct Roll {
    pub(crate) board: Board,
    /// The die of each cell.
    pub(crate) dice: Vec<usize>,
    /// The cells that may change.
    pub(crate) free: Vec<usize>,
}

/// A schedule of `steps`. A tile is a smaller share of a larger board, which is thus kept cooler.
pub(crate) fn cooling(size: Size, steps: u64) -> Cooling {
    Cooling::new(1.0 / size.cells() as f64, 0.15 / size.cells() as f64, steps)
}

/// One run of annealing. Each board scored is a node.
pub(crate) struct Climb<'a> {
    pub(crate) source: &'a Source,
    pub(crate) cooling: Cooling,
    /// A total at which to stop.
    pub(crate) goal: u64,
    /// Called after each board, with the meter.
    pub(crate) tick: &'a dyn Fn(&Meter),
}

impl Climb<'_> {
    /// The best board on the way with its total, if any was scored, and whether the run was whole.
    pub(crate) fn run(
        &self,
        start: Roll,
        seed: u64,
        scorer: &mut Scorer<'_>,
        meter: &mut Meter,
    ) -> (Option<(Board, u64)>, Result<(), Limit>) {
        let judge = RefCell::new(Judge { scorer, meter, end: Ok(()) });
        let total = judge.borrow_mut().total(&start.board);
        let hills = Hills { climb: self, judge };
        let search = Search::new(&hills, Scored { roll: start, total }).seed(seed);
        let peak = search.simulated_annealing(self.cooling).outcome.best();
        let best = peak.and_then(|peak| Some((peak.state.roll.board, peak.state.total?)));
        (best, hills.judge.into_inner().end)
    }
}

/// Scores boards, while the limits allow.
struct Judge<'a, 's> {
    scorer: &'a mut Scorer<'s>,
    meter: &'a mut Meter,
    end: Result<(), Limit>,
}

impl Judge<'_, '_> {
    fn total(&mut self, board: &Board) -> Option<u64> {
        self.end = self.meter.expand();
        self.end.ok()?;
        self.meter.generate(1);
        let total = self.scorer.total(board, &Limits::new().with_nodes(MAX_PATHS)).outcome.solved();
        if total.is_none() {
            self.end = self.meter.check();
        }
        total
    }
}

struct Hills<'a, 's> {
    climb: &'a Climb<'a>,
    judge: RefCell<Judge<'a, 's>>,
}

#[derive(Clone)]
struct Scored {
    roll: Roll,
    total: Option<u64>,
}

#[derive(Clone)]
enum Change {
    Set(usize, Option<Tile>),
    Swap(usize, usize),
}

impl Roll {
    /// A board from a source that is a bag.
    pub(crate) fn random(size: Size, source: &Source, random: &mut Random) -> Self {
        let free: Vec<usize> = (0..size.cells()).collect();
        let tiles = free.iter().map(|_| Some(source.roll(0, random))).collect();
        Self { board: Board { columns: size.columns, tiles }, dice: vec![0; free.len()], free }
    }

    /// Returns the change that takes this one back.
    fn change(&mut self, change: Change) -> Change {
        match change {
            Change::Set(cell, tile) => {
                Change::Set(cell, std::mem::replace(&mut self.board.tiles[cell], tile))
            }
            Change::Swap(a, b) => {
                self.board.tiles.swap(a, b);
                self.dice.swap(a, b);
                change
            }
        }
    }
}

impl Problem for Hills<'_, '_> {
    type State = Scored;
    type Move = Change;
    type Undo = (Change, Option<u64>);
    type Moves = Vec<Change>;

    fn moves(&self, Scored { roll, .. }: &Scored) -> Vec<Change> {
        let source = self.climb.source;
        let changes = roll.free.iter().enumerate().flat_map(|(place, &cell)| {
            let letters = source.letters(roll.dice[cell]).into_iter();
            let sets = letters.map(move |letter| Change::Set(cell, Some(source.tile(letter))));
            sets.chain(roll.free[..place].iter().map(move |&other| Change::Swap(cell, other)))
        });
        changes.collect()
    }

    fn make(&self, state: &mut Scored, change: &Change) -> Self::Undo {
        let undo = (state.roll.change(change.clone()), state.total);
        let mut judge = self.judge.borrow_mut();
        state.total = judge.total(&state.roll.board);
        (self.climb.tick)(judge.meter);
        undo
    }

    fn unmake(&self, state: &mut Scored, (change, total): Self::Undo) {
        state.roll.change(change);
        state.total = total;
    }
}

impl Landscape for Hills<'_, '_> {
    /// The logarithm lets one schedule serve all rules and dictionaries.
    fn height(&self, state: &Scored) -> f64 {
        state.total.map_or(f64::NEG_INFINITY, |total| (total as f64).ln_1p())
    }

    fn is_summit(&self, state: &Scored) -> bool {
        state.total.is_some_and(|total| total >= self.climb.goal)
    }

    fn random_move(&self, Scored { roll, .. }: &Scored, random: &mut Random) -> Option<Change> {
        self.judge.borrow().end.ok()?;
        let cell = *roll.free.get(random.below(roll.free.len()))?;
        Some(if random.below(2) == 0 {
            Change::Swap(cell, roll.free[random.below(roll.free.len())])
        } else {
            Change::Set(cell, Some(self.climb.source.roll(roll.dice[cell], random)))
        })
    }
}
