//! What a comparison concludes.

use nqueens::{CountAlgorithm, Limit, Limits, Puzzle, Status};
use workbench::comparison::{Comparison, Row};
use workbench::games::nqueens::{Census, Count};
use workbench::task::{Merit, Task};

/// Two real counts of one board, the textbook one given ten times the time of the tuned one.
fn rows() -> [Row; 2] {
    [(CountAlgorithm::Backtracking, 1.0), (CountAlgorithm::Tuned, 0.1)].map(
        |(algorithm, seconds)| {
            let eight = Census::new(Puzzle::new(8).unwrap());
            let mut run = Count::default().run(&eight, algorithm, &Limits::new(), None).unwrap();
            run.stats.seconds = seconds;
            Row::new(&Count::default(), &eight, algorithm, &run)
        },
    )
}

fn verdict(rows: &[Row]) -> String {
    let comparison = Comparison::new(rows, Some(Merit { rank: "count", shown: "count" }));
    comparison.to_string().lines().last().unwrap().to_owned()
}

#[test]
fn finishing_counts_first_then_merit_and_then_time() {
    let mut rows = rows();
    assert_eq!(verdict(&rows), "tuned did best: backtracking took 10× as long.");
    rows[1].measures["count"] = 91.into();
    assert_eq!(verdict(&rows), "backtracking did best: tuned's count: 91, against 92.");
    (rows[0].run.status, rows[0].run.limit) = (Status::Stopped, Some(Limit::Time));
    assert_eq!(verdict(&rows), "tuned did best: backtracking stopped at the time limit.");
    rows[1].run.status = Status::GaveUp;
    assert_eq!(verdict(&rows), "No algorithm finished.");
}
