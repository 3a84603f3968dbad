//! How many of 200 random Turtle deals each policy wins, and how many can be won.

use mahjong::{Algorithm, Deal, Layout, Limits, Solver};

fn main() {
    let turtle = Layout::turtle();
    for algorithm in [Algorithm::Greedy, Algorithm::Waves, Algorithm::Chain, Algorithm::Tuned] {
        let solver = Solver::new().with_algorithm(algorithm);
        let wins = |&number: &u64| {
            solver.solve(&Deal::random(&turtle, 1, number), &Limits::new()).outcome.is_proven()
        };
        println!("{algorithm:7} {}", (0..200).filter(wins).count());
    }
}
