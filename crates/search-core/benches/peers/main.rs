//! The core beside hand-written code, `pathfinding` and `minimax`, in one run.
//!
//! `cargo bench -p ludic-search-core [-- NAME]` runs the contests whose title holds `NAME`.

mod connect_four;
mod fifteen;
mod maze;
mod threads;

use std::time::Instant;

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    fifteen::run();
    maze::run();
    connect_four::run();
    threads::run();
}

/// A way to solve the contest's problem. All must return the same number.
type Entrant<'a> = (&'a str, &'a dyn Fn() -> u64);

/// Runs the entrants in turn, `rounds` times over, so that a drift in the machine's speed hits all
/// alike. Prints each one's median time, its median ratio to the first, and its peak heap.
fn contest(title: &str, rounds: usize, entrants: &[Entrant<'_>]) {
    if std::env::args().skip(1).any(|filter| !filter.starts_with('-') && !title.contains(&filter)) {
        return;
    }
    let mut times = vec![Vec::new(); entrants.len()];
    let (mut peaks, mut answer) = (vec![0; entrants.len()], None);
    for _ in 0..rounds {
        for (place, (name, solve)) in entrants.iter().enumerate() {
            HEAP.reset_peak_usage();
            let (before, start) = (HEAP.current_usage(), Instant::now());
            let found = solve();
            times[place].push(start.elapsed().as_secs_f64());
            peaks[place] = HEAP.peak_usage() - before;
            assert_eq!(found, *answer.get_or_insert(found), "{name} has another answer");
        }
    }
    println!("{title}");
    for (((name, _), own), peak) in entrants.iter().zip(&times).zip(peaks) {
        let ratio = median(own.iter().zip(&times[0]).map(|(own, first)| own / first));
        let (milliseconds, megabytes) = (median(own.iter().copied()) * 1e3, peak as f64 / 1e6);
        println!("  {name:34} {milliseconds:8.1} ms {ratio:7.3}× {megabytes:8.2} MB");
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
