//! The best moves one move deep, by what they take and how open they leave the capital.

use dict::WordId;
use search_core::{Limit, Limits, Meter, Outcome, Report, Stats};

use super::gains::Query;
use super::stock::Stock;
use crate::shape::{Effect, Shape};
use crate::{Board, Move, Player, Solver};

/// What things are worth, where a tile gained is [`Self::GAINED`]. None is negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    pub(crate) razed: i32,
    pub(crate) capital: i32,
    /// The penalty for leaving a path of 1, 2, 3 … letters from the enemy to the capital.
    pub(crate) paths: [i32; 8],
}

impl Weights {
    const GAINED: i32 = 10;
    const WIN: i32 = 1 << 20;
    /// As `cargo run --example tune -- safe` found them.
    pub(crate) const TUNED: Self =
        Self { razed: 6, capital: 73, paths: [121, 89, 143, 87, 81, 47, 29, 18] };

    /// The worth of what a move takes. It never falls when the effect grows.
    #[inline]
    pub(crate) fn attack(&self, effect: Effect) -> i32 {
        Self::GAINED * effect.gained.count_ones() as i32
            + self.razed * effect.razed.count_ones() as i32
            + self.capital * i32::from(effect.takes_capital)
            + Self::WIN * i32::from(effect.wins)
    }

    /// There is none before an extra turn, which can still close the path.
    #[inline]
    pub(crate) fn penalty(&self, shape: &Shape, player: Player, effect: Effect) -> i32 {
        if effect.takes_capital {
            return 0;
        }
        let path = shape.after(player, effect).path_to_capital(player);
        path.and_then(|length| self.paths.get(length - 1)).copied().unwrap_or(0)
    }
}

pub(crate) fn best(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    limits: &Limits,
) -> Report<Vec<Move>> {
    let _span = tracing::debug_span!("safe").entered();
    let Listing { plays, end, stats } = list(solver, board, player, solver.top, u64::MAX, limits);
    let moves = plays.iter().map(|play| play.to_move(solver, board, player)).collect();
    Report::new(Outcome::gathered(moves, end), stats)
}

/// A word, and the tiles that it uses.
#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub(crate) word: WordId,
    pub(crate) tiles: u64,
}

impl Play {
    pub(crate) fn to_move(self, solver: &Solver<'_>, board: &Board, player: Player) -> Move {
        Move::on(board, player, &solver.vocabulary.dictionary.word(self.word), self.tiles)
    }
}

pub(crate) struct Listing {
    pub(crate) plays: Vec<Play>,
    pub(crate) end: Result<(), Limit>,
    pub(crate) stats: Stats,
}

/// The `keep` best sets to gain, each with the commonest word that gains just that set.
pub(crate) fn list(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    keep: usize,
    allowance: u64,
    limits: &Limits,
) -> Listing {
    // Half of the budget is kept back, so that the words found can still be placed.
    let (mut meter, mut words) = (Meter::new(&limits.share(2)), Vec::new());
    let mut end = solver.vocabulary.each_word(board, &mut meter, |word, tiles| {
        words.push((solver.vocabulary.rarity(word), word, tiles));
    });
    words.sort_by_key(|&(rarity, ..)| rarity);
    let mut stock = Stock::new();
    stock.clear_for(board);
    stock.words.extend(words.iter().map(|&(.., tiles)| tiles));
    let all = stock.select_all();
    let mut stats = meter.finish(Outcome::proven(())).stats;

    let mut meter = Meter::new(&super::before_listing(&limits.after(&stats), keep));
    let mut plays = Vec::new();
    if let Some(all) = all {
        let query =
            Query { shape: &board.shape, player, weights: &Weights::TUNED, keep, allowance };
        let (gains, grown) = query.run(&mut stock, all, &mut meter);
        end = grown.and(end);
        plays.extend(gains.iter().map(|gain| Play {
            word: words[gain.word].1,
            tiles: gain.tiles(&stock, &board.shape, player),
        }));
    }
    stats.absorb(&meter.finish(Outcome::proven(())).stats);
    stats.iterations = 1;
    Listing { plays, end, stats }
}
