//! The best moves one move deep, by what they take and how open they leave the capital.

use dict::WordId;
use search_core::{Limit, Limits, Meter, Outcome, Report, Stats};

use super::gains::Query;
use super::stock::Stock;
use super::weights::Weights;
use crate::{Board, Move, Player, Solver};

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
