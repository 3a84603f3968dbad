//! Prints the number of solutions for each size up to 17, in all and up to symmetry.

use nqueens::{Counter, Error, Limits, Puzzle};

fn main() -> Result<(), Error> {
    for size in 1..=17 {
        let puzzle = Puzzle::new(size)?;
        let all = Counter::new().count(&puzzle, &Limits::new())?;
        let classes = Counter::new().with_unique(true).count(&puzzle, &Limits::new())?;
        if let Some((count, classes)) = all.outcome.solved().zip(classes.outcome.solved()) {
            println!("{size:2} {count:9} {classes:9}  {:.3} s", all.stats.seconds);
        }
    }
    Ok(())
}
