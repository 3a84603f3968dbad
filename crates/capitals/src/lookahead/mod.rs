//! The best moves by looking at the reply.
//!
//! The judge picks a field of candidates from the safest moves. They then race: each is tried under
//! the same deals, and after each round the worse half drops out, so that most of the budget goes
//! to telling the best few apart.

pub(crate) mod judge;
mod line;
pub(crate) mod words;

use std::cmp::Reverse;
use std::ops::ControlFlow;

use search_core::{Limit, Limits, Meter, Outcome, Random, Report, Runner, Stats};

use self::judge::FITTED;
use self::line::Outset;
pub(crate) use self::line::side;
pub(crate) use self::words::Tables;
use crate::tuned::safe::{self, Listing, Play};
use crate::tuned::stock::Stock;
use crate::tuned::{LONG_LIST, keeping_back};
use crate::{Board, Forecast, Move, Player, Solver};

/// How many of the safest moves the judge looks at.
const POOL: usize = 2000;
/// About the most sets of tiles that are visited to find those.
const POOL_ALLOWANCE: u64 = 400_000;
/// How many moves race, unless more are asked for.
const FIELD: usize = 32;
const LARGEST_FIELD: usize = 256;
/// The trials of a round, each a move under a deal, when there is no limit on time or nodes.
const TRIALS_UNLIMITED: usize = 512;
/// The most trials of a round under such a limit.
const MOST_TRIALS: usize = 1 << 20;
/// How many deals the judge's own value of a move is worth.
const PRIOR_DEALS: f64 = 4.0;

/// A move in the race.
struct Entrant {
    play: Play,
    /// The judge's value of it, before any deal.
    prior: f32,
    forecast: Forecast,
}

impl Entrant {
    /// The mean value, in which the judge's counts as a few deals more.
    fn standing(&self) -> f64 {
        let total = self.forecast.total as f64 / f64::from(Forecast::SURE);
        (total + PRIOR_DEALS * f64::from(self.prior))
            / (f64::from(self.forecast.samples) + PRIOR_DEALS)
    }
}

pub(crate) fn best(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    limits: &Limits,
) -> Report<Vec<Move>> {
    let _span = tracing::debug_span!("lookahead").entered();
    let Listing { plays, end, mut stats } =
        safe::list(solver, board, player, POOL.max(solver.top), POOL_ALLOWANCE, &limits.share(2));
    if plays.is_empty() {
        return Report::new(Outcome::gathered(Vec::new(), end), stats);
    }

    let (clock, listed) = (Meter::new(limits), plays.len());
    let (mut wins, mut entrants) = (Vec::new(), Vec::new());
    for play in plays {
        let effect = board.shape.effect(player, play.tiles);
        if effect.wins {
            wins.push(play);
        } else {
            let prior = FITTED.value_of(&board.shape, player, effect.gained);
            entrants.push(Entrant { play, prior, forecast: Forecast::NONE });
        }
    }
    // One win is as good as another, so the word that is least likely to be refused comes first.
    wins.sort_by_key(|play| {
        (solver.vocabulary.rarity(play.word), Reverse(play.tiles.count_ones()))
    });
    entrants.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    let outset = (wins.len() < solver.top).then(|| Outset::new(solver, board, player));
    stats.seconds += clock.finish(Outcome::proven(())).stats.seconds;

    let mut end = within_budget(end);
    if let Some(outset) = outset.filter(|_| end.is_ok()) {
        let field = solver.top.clamp(FIELD, LARGEST_FIELD).min(entrants.len());
        // A deal that has begun is finished, so even a short list needs some time kept back.
        let limits = keeping_back(limits, if listed > LONG_LIST { 0.5 } else { 0.04 });
        end = race(&outset, &mut entrants[..field], solver.seed, &limits, &mut stats);
    }

    let is_won = !wins.is_empty();
    let ranked = wins.into_iter().map(|play| (play, Forecast::WON));
    let ranked = ranked.chain(entrants.iter().map(|entrant| (entrant.play, entrant.forecast)));
    let moves = ranked.take(solver.top).map(|(play, forecast)| {
        play.to_move(solver, board, player)
            .with_forecast((forecast.samples > 0).then_some(forecast))
    });
    let outcome = match end {
        Ok(()) => Outcome::Solved { answer: moves.collect(), proven: is_won },
        Err(limit) => Outcome::Stopped { limit, best: Some(moves.collect()) },
    };
    Report::new(outcome, stats)
}

pub(crate) fn forecast(
    solver: &Solver<'_>,
    board: &Board,
    player: Player,
    mv: &Move,
    deals: usize,
) -> Forecast {
    let (outset, tiles) = (Outset::new(solver, board, player), mv.tiles() & board.shape.lettered);
    let (mut forecast, mut stock) = (Forecast::NONE, Stock::new());
    for deal in 0..deals {
        forecast.absorb(outset.sample(tiles, luck(solver.seed, deal), &mut stock).0);
    }
    forecast
}

/// What decides the deal with this number. It is unrelated to what a game of that seed deals.
fn luck(seed: u64, deal: usize) -> u64 {
    Random::new(seed, !(deal as u64)).next_u64()
}

/// Running out of time or nodes is how each phase normally ends.
fn within_budget(end: Result<(), Limit>) -> Result<(), Limit> {
    end.or_else(
        |limit| if matches!(limit, Limit::Time | Limit::Nodes) { Ok(()) } else { Err(limit) },
    )
}

/// Sorts `field`, best first, in rounds that each get an equal part of what is left of the budget.
fn race(
    outset: &Outset<'_>,
    mut field: &mut [Entrant],
    seed: u64,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<(), Limit> {
    let mut run = |field: &mut [Entrant], deals, parts| {
        let _span = tracing::debug_span!("round", moves = field.len()).entered();
        let mut meter = Meter::new(&limits.after(stats).share(parts));
        let end = round(outset, field, seed, deals, &mut meter);
        field.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
        stats.absorb(&meter.finish(Outcome::proven(())).stats);
        within_budget(end)
    };
    // The first deal may take all of the budget, so that every move has a forecast if it can.
    run(field, 1, 1)?;
    let has_budget = limits.time().is_some() || limits.nodes().is_some();
    let trials = if has_budget { MOST_TRIALS } else { TRIALS_UNLIMITED };
    for rounds_left in (1..=field.len().next_power_of_two().ilog2().max(1)).rev() {
        run(field, trials / field.len().max(1), rounds_left)?;
        let half = field.len().div_ceil(2);
        field = &mut field[..half];
    }
    Ok(())
}

/// Tries every move of `field` under one deal after another, the moves side by side on rayon.
fn round(
    outset: &Outset<'_>,
    field: &mut [Entrant],
    seed: u64,
    deals: usize,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let moves: Vec<_> = field.iter().map(|entrant| entrant.play.tiles).collect();
    let dealt = field.iter().map(|entrant| entrant.forecast.samples()).max().unwrap_or(0);
    let mut pending = Vec::new();
    Runner::new(deals * moves.len()).run(
        meter,
        Stock::new,
        |stock, job, meter| {
            meter.check()?;
            let luck = luck(seed, dealt + job / moves.len());
            let (forecast, nodes) = outset.sample(moves[job % moves.len()], luck, stock);
            meter.generate(nodes);
            meter.expand_many(nodes)?;
            meter.reserve(stock.bytes())?;
            Ok(forecast)
        },
        |job, forecast| {
            // But for the very first, a deal counts only once every move has had it.
            pending.push((job % moves.len(), forecast));
            if pending.len() == moves.len() || (dealt == 0 && job < moves.len()) {
                for (place, forecast) in pending.drain(..) {
                    field[place].forecast.absorb(forecast);
                }
            }
            ControlFlow::Continue(())
        },
    )
}
