//! The exact solver on 2,000 seeded Turtle deals.

use divan::Bencher;
use mahjong::{Deal, Layout, Limits, Solver};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 5)]
fn turtle(bencher: Bencher) {
    let turtle = Layout::turtle();
    let deals: Vec<_> = (0..2000).map(|number| Deal::random(&turtle, 1, number)).collect();
    let wins = |deal: &&Deal| Solver::new().solve(deal, &Limits::new()).outcome.is_proven();
    bencher.counter(deals.len()).bench(|| deals.iter().filter(wins).count());
}
