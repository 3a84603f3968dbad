//! `ludic nqueens`.

use serde_json::json;

use crate::{field, run};

#[test]
fn nqueens_compare_gives_the_published_figures() {
    let ran = run("nqueens compare 4 --first 1,1 --json");
    assert_eq!(
        (ran.code, field(&ran, "algorithm")),
        (0, json!(["ida-star", "branch-and-bound", "tuned"]))
    );
    assert_eq!(
        (field(&ran, "nodes"), field(&ran, "heuristic")),
        (json!([4, 11, null]), json!([1, 4, null]))
    );
    assert_eq!(run("nqueens solve 4 --first 2,1 --json").answer()["queens"], json!([1, 3, 0, 2]));
    assert_eq!(run("nqueens count 3 --json").answer()["count"], 0);
    assert_eq!(run("nqueens solve 3").code, 1);
}
