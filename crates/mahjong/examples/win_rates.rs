//! A policy of your own against the simple built-in ones, on the same 500 Turtle deals.

use std::cmp::Reverse;

use mahjong::{Algorithm, CheckError, Deal, Layout, Limits, Pair, Solver, View};

const DEALS: u64 = 500;

/// Takes the pair whose tiles lie highest together.
fn highest(view: &View, pairs: &[Pair]) -> Pair {
    let height =
        |pair: &Pair| pair.iter().map(|&tile| view.layout().positions()[tile].z).sum::<u16>();
    pairs.iter().copied().min_by_key(|pair| Reverse(height(pair))).unwrap_or(pairs[0])
}

fn main() -> Result<(), CheckError> {
    let (turtle, limits) = (Layout::turtle(), Limits::new());
    let deal = |number| Deal::random(&turtle, 1, number);
    for algorithm in [Algorithm::Random, Algorithm::Greedy, Algorithm::MostFreed, Algorithm::Tuned]
    {
        let report = Solver::new().with_algorithm(algorithm).tally(DEALS, deal, &limits, &limits);
        println!("{algorithm:10} {}", report.outcome.best().unwrap_or_default().solved);
    }
    let mut won = 0;
    for number in 0..DEALS {
        won += u32::from(deal(number).play_by(highest)?.is_proven());
    }
    println!("{:10} {won}", "highest");
    Ok(())
}
