//! Experiment files of a question that has little more than the required items.

use crate::{Scratch, column};

#[test]
fn a_wrong_answer_a_refusal_and_a_panic_are_rows_and_the_rest_go_on() {
    let scratch = Scratch::new();
    let summary = scratch.run("instances: [3, 4]").unwrap();
    let rows = scratch.rows();
    assert_eq!(
        column(&rows, "/status"),
        ["wrong", "invalid", "panicked", "solved", "solved", "solved"]
    );
    assert_eq!(column(&rows[..3], "/error"), ["1 is not half", "3 is odd", "3 broke it"]);
    assert_eq!(summary.faults().len(), 2);
}

#[test]
fn a_sweep_runs_every_combination_of_its_values() {
    let scratch = Scratch::new();
    let fields = r#"instances: [4], algorithms: ["careful: depth = 1..=2, width=7|30..=31"],
        baseline: "Careful:depth=2,width=7""#;
    scratch.run(fields).unwrap();
    let rows = scratch.rows();
    assert_eq!(column(&rows, "/stats/expanded"), ["1", "1", "1", "2", "2", "2"]);
    assert_eq!(column(&rows, "/stats/generated"), ["7", "30", "31", "7", "30", "31"]);
    assert_eq!(rows[5]["algorithm"], "careful:depth=2,width=31");
}

#[test]
fn a_fault_is_named_with_its_place_and_nothing_is_written() {
    let cases = [
        (r#"algorithms: ["careful:depth=5..=1"]"#, "line 2", "smallest to the largest"),
        (r#"algorithms: ["careful:depth=1..5"]"#, "line 2", "written 1..=5"),
        (r#"algorithms: ["careful:depth=-1..=1"]"#, "line 2", "`depth=-1`"),
        (r#"algorithms: ["careful:depth=1..=9999999999999"]"#, "line 2", "at most 64"),
        (r#"algorithms: ["careful:depth=1..=9,width=1..=9"]"#, "line 2", "at most 64"),
        (r#"algorithms: ["careful:depth=1..=3|3"]"#, "comparison 1", "listed twice"),
        ("algorithms: []", "comparison 1", "no algorithm"),
        ("generate: (sizes: 1..=2)", "comparison 1", "no generator"),
        (r#"files: ["e.ron"]"#, "comparison 1", "reads no `files`"),
        ("shards: 2", "comparison 1", "no run of this question"),
        (r#"programs: [(name: "a", command: [])]"#, "comparison 1", "is empty"),
        (r#"programs: [(name: "careful", command: ["a"])]"#, "comparison 1", "listed twice"),
        (r#"programs: [(name: "a", comand: ["a"])]"#, "line 2", "did you mean `command`?"),
    ];
    for (field, place, cause) in cases {
        let scratch = Scratch::new();
        let refusal = scratch.refusal(&format!("instances: [4], {field}"));
        assert!(refusal.contains(place) && refusal.contains(cause), "{field}: {refusal}");
        assert!(!scratch.path("out").exists());
    }
}
