//! `ludic gomoku`.

use serde_json::json;

use crate::{ludic, run};

#[test]
fn gomoku_uses_its_budget_and_proves_what_it_can() {
    let quiet = run("gomoku best h8 i9 --node-limit 2000 --json").answer();
    assert_eq!(
        (&quiet["status"], &quiet["proven"], &quiet["pv"][0]),
        (&json!("solved"), &json!(false), &quiet["move"])
    );
    let win = run("gomoku best a8a1b8b1d8c1e8d1 --json").answer();
    assert_eq!((&win["move"], &win["proven"]), (&json!("c8"), &json!(true)));
    assert_eq!(ludic("gomoku best --json", &[""], "").answer()["move"], "h8");
    let stages = run("gomoku best h8c3 --algorithm dp --depth 2 --stages --json").answer();
    assert_eq!(stages["stages"].as_array().unwrap().len(), 2);
}
