//! The exact solver, the generator and the policies, on seeded deals and one thread.

use divan::Bencher;
use mahjong::{Algorithm, Deal, Generator, Layout, Limits, Solver};

fn main() {
    divan::main();
}

fn bench_solver(bencher: Bencher, solver: &Solver, layout: &str, count: u64) {
    let layout = Layout::built_in(layout).expect("the layout is built in");
    let deals: Vec<_> = (0..count).map(|number| Deal::random(&layout, 1, number)).collect();
    let wins = |deal: &&Deal| solver.solve(deal, &Limits::new()).outcome.is_proven();
    bencher.counter(count).bench(|| deals.iter().filter(wins).count());
}

#[divan::bench(args = ["turtle", "dunes", "harbour", "citadel"], sample_count = 3)]
fn decide(bencher: Bencher, layout: &str) {
    bench_solver(bencher, &Solver::new(), layout, if layout == "citadel" { 100 } else { 2000 });
}

#[divan::bench(args = [Algorithm::Random, Algorithm::Greedy, Algorithm::MonteCarlo], sample_count = 3)]
fn play(bencher: Bencher, policy: Algorithm) {
    let games = if policy == Algorithm::MonteCarlo { 2 } else { 200 };
    bench_solver(bencher, &Solver::new().with_algorithm(policy), "turtle", games);
}

#[divan::bench(sample_count = 3)]
fn deal_solvable(bencher: Bencher) {
    let (turtle, generator) = (Layout::turtle(), Generator::new(1));
    let succeeds =
        |&number: &u64| generator.deal(&turtle, number, &Limits::new()).outcome.is_proven();
    bencher.counter(2000_u64).bench(|| (0..2000).filter(succeeds).count());
}
