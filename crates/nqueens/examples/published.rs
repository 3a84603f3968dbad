//! The comparison of Penna, Mola and Boru: IDA* against branch and bound, by each heuristic.

use nqueens::{Algorithm, Attempt, Error, Heuristic, Limits, Puzzle, Solver, Square};

/// A search takes microseconds, so its time is the median of this many.
const REPEATS: usize = 501;

fn main() -> Result<(), Error> {
    let small = [1, 2, 0].map(|column| (4, Square::new(0, column)));
    let large = (0..16).map(|square| (8, Square::new(square / 4, square % 4)));
    let puzzle = |(size, first)| Puzzle::new(size)?.with_queens([first]);
    let puzzles: Vec<_> = small.into_iter().chain(large).map(puzzle).collect::<Result<_, _>>()?;

    println!("{:42}   nodes expanded generated frontier    bytes       µs", "means");
    compare(&puzzles[..3], Heuristic::Published)?;
    Heuristic::ALL.iter().try_for_each(|&heuristic| compare(&puzzles, heuristic))
}

fn compare(puzzles: &[Puzzle], heuristic: Heuristic) -> Result<(), Error> {
    let algorithms = [Algorithm::IdaStar, Algorithm::BranchAndBound];
    let solvers = algorithms.map(|way| Solver::new().with_algorithm(way).with_heuristic(heuristic));
    let mut means = [[0.0; 6]; 2];
    for puzzle in puzzles {
        // The two take turns, so that a busy machine slows both alike.
        let mut runs = [Vec::new(), Vec::new()];
        for turn in 0..2 * REPEATS {
            runs[turn % 2].push(figures(&solvers[turn % 2].solve_tallied(
                puzzle,
                &Limits::new(),
                None,
            )?));
        }
        for (means, runs) in means.iter_mut().zip(&mut runs) {
            runs.sort_by(|a, b| a[5].total_cmp(&b[5]));
            for (mean, figure) in means.iter_mut().zip(runs[REPEATS / 2]) {
                *mean += figure / puzzles.len() as f64;
            }
        }
    }
    let saved = std::array::from_fn(|figure| 100.0 * (1.0 - means[0][figure] / means[1][figure]));
    let names = [algorithms[0].name(), algorithms[1].name(), "% saved"];
    for (name, row) in names.into_iter().zip([means[0], means[1], saved]) {
        let cells = row.map(|figure| format!("{figure:8.1}")).join(" ");
        println!("{:2} boards, {heuristic:12} {name:18}{cells}", puzzles.len());
    }
    Ok(())
}

fn figures(Attempt { report, tally, .. }: &Attempt) -> [f64; 6] {
    let (nodes, stats) = (tally.map_or(0, |tally| tally.nodes), report.stats);
    let (frontier, bytes) = (stats.peak_frontier as f64, stats.peak_memory as f64);
    [
        nodes as f64,
        stats.expanded as f64,
        stats.generated as f64,
        frontier,
        bytes,
        stats.seconds * 1e6,
    ]
}
