//! Prints the number of solutions for each size up to 16.

use nqueens::{Counter, Error, Limits};

fn main() -> Result<(), Error> {
    for size in 1..=16 {
        let report = Counter::new().count(size, &Limits::new())?;
        if let Some(count) = report.outcome.solved() {
            println!("{size:2} {count:9}  {:.3} s", report.stats.seconds);
        }
    }
    Ok(())
}
