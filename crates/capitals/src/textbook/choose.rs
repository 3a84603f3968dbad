//! Choosing a word without looking at what it does: the longest, or frontier first.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use dict::WordId;
use search_core::{Goal, Limits, Outcome, Problem, Report, Search, Stats, Trace};

use super::spell::Spelling;
use crate::cell::{around, cells, set_of};
use crate::vocabulary::Vocabulary;
use crate::{Board, Cell, Move, Player, Solver};

/// The longest words, each on the tiles that gain most.
pub(crate) fn longest(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    limits: &Limits,
    trace: Option<&mut Trace>,
) -> Report<Vec<Move>> {
    choose(solver, board, player, 0, limits, trace)
}

/// The words of the letters that touch the enemy, or if they make none, of all letters. Those with
/// more such letters come first, and then the longer.
pub(crate) fn frontier_first(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    limits: &Limits,
    trace: Option<&mut Trace>,
) -> Report<Vec<Move>> {
    let frontier = around(board.shape.territory(player.opponent())) & board.shape.lettered;
    choose(solver, board, player, frontier, limits, trace)
}

fn choose(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    frontier: u64,
    limits: &Limits,
    mut trace: Option<&mut Trace>,
) -> Report<Vec<Move>> {
    let (mut stats, mut end) = (Stats::default(), Ok(()));
    let mut spent = |stats: &mut Stats, report: Report<()>| {
        stats.absorb(&report.stats);
        end = end.and(report.outcome.limit().map_or(Ok(()), Err));
        report.outcome.is_proven()
    };

    let (mut tiles, mut words) = (0, Vec::new());
    for pool in [frontier, board.shape.lettered].into_iter().filter(|&pool| pool != 0) {
        let letters = board.letters_in(pool);
        let Vocabulary { dictionary, min_length, .. } = solver.vocabulary;
        let spelling = Spelling {
            dictionary,
            letters: letters.as_slice(),
            min_length,
            prune: true,
            first_letter: None,
        };
        // Half of the budget is kept back, so that the words found can still be placed.
        let report = spelling.depth_first(&limits.after(&stats).share(2), trace.as_deref_mut());
        let keep = |mut ids: Vec<WordId>| {
            ids.retain(|&id| solver.vocabulary.allows(id));
            words = ids.into_iter().map(|id| dictionary.word(id)).collect();
        };
        spent(&mut stats, report.map(keep));
        tiles = pool;
        if !words.is_empty() {
            break;
        }
    }
    let frontier = board.letters_in(frontier);
    words.sort_by_cached_key(|word| {
        (Reverse((shared(word, frontier.as_slice()), word.chars().count())), word.clone())
    });

    let mut moves = Vec::new();
    for word in words.into_iter().take(solver.top) {
        let report = place(board, player, &word, tiles, &limits.after(&stats));
        let keep = |cells: Option<Vec<Cell>>| {
            moves.extend(cells.map(|cells| Move::on(board, player, &word, set_of(cells))));
        };
        if !spent(&mut stats, report.map(keep)) {
            break;
        }
    }
    Report::new(Outcome::gathered(moves, end), stats)
}

/// How many letters of `word` can be taken from `pool`.
fn shared(word: &str, pool: &[char]) -> usize {
    let mut pool = pool.to_vec();
    word.chars()
        .filter_map(|c| Some(pool.swap_remove(pool.iter().position(|&letter| letter == c)?)))
        .count()
}

/// The placement of `word` on `tiles` that gains most, then razes most, then sorts first.
fn place(
    board: &Board,
    player: Player,
    word: &str,
    tiles: u64,
    limits: &Limits,
) -> Report<Option<Vec<Cell>>> {
    let placing =
        Placing { options: word.chars().map(|letter| board.showing(letter) & tiles).collect() };
    let mut best = None;
    let report = Search::new(&placing, Vec::new()).limits(limits).depth_first_all(|cells, _| {
        let effect = board.shape.effect(player, set_of(cells.iter().copied()));
        let worth = (effect.gained.count_ones(), effect.razed.count_ones());
        if best.as_ref().is_none_or(|(most, _)| worth > *most) {
            best = Some((worth, cells.clone()));
        }
        ControlFlow::Continue(())
    });
    report.map(|_| best.map(|(_, cells)| cells))
}

/// The problem of giving each letter of a word a tile.
struct Placing {
    /// For each letter, the tiles that show it.
    options: Vec<u64>,
}

impl Problem for Placing {
    type State = Vec<Cell>;
    type Move = Cell;
    type Undo = ();
    type Moves = Vec<Cell>;

    /// A repeated letter takes its tiles in order, so that each set of tiles comes up once.
    fn moves(&self, placed: &Vec<Cell>) -> Vec<Cell> {
        let tiles = self.options.get(placed.len()).copied().unwrap_or(0);
        let twin = placed.iter().copied().rfind(|cell| tiles & cell.bit() != 0);
        cells(tiles).filter(|&cell| Some(cell) > twin).collect()
    }

    fn make(&self, placed: &mut Vec<Cell>, &cell: &Cell) {
        placed.push(cell);
    }

    fn unmake(&self, placed: &mut Vec<Cell>, (): ()) {
        placed.pop();
    }
}

impl Goal for Placing {
    fn is_goal(&self, placed: &Vec<Cell>) -> bool {
        placed.len() == self.options.len()
    }
}
