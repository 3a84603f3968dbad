//! What the commands print in JSON, what they export, and what they leave alone.

use serde_json::{Value, json};

use crate::{Lab, rows};

const QUEENS: &str = r#"NQueensSolve(
    generate: (sizes: 8..=9, count: 2, seed: 1), options: (random_queens: 1), algorithms: ["tuned"],
)"#;

#[test]
fn json_is_one_object_for_a_run_or_a_report_and_one_for_each_listed_run() {
    let lab = Lab::of(QUEENS);
    for arguments in ["run e.ron --out out --json", "report out --json"] {
        let ran = lab.ludic(&arguments.split(' ').collect::<Vec<_>>()).expect(0);
        let reply: Value = ran.out.parse().unwrap();
        assert_eq!((&reply["status"], &reply["faults"]), (&json!("done"), &json!([])));
        assert!(lab.path(reply["report"].as_str().unwrap()).is_file());
        assert_eq!(reply["comparisons"][0]["title"], "nqueens solve");
    }
    let listed = lab.ludic(&["run", "e.ron", "--dry-run", "--json"]).expect(0).out;
    let names = listed.lines().map(|line| line.parse::<Value>().unwrap()["instance"].take());
    assert!(names.eq(["8-0", "8-1", "9-0", "9-1"]));
}

#[test]
fn the_encoding_holds_for_the_files_that_an_experiment_names_and_not_for_its_results() {
    let lab = Lab::new(
        r#"(version: 1, name: "x", title: "Дом", dictionary: "words.txt",
        comparisons: [CapitalsWords(files: ["letters.txt"], algorithms: ["tuned"])])"#,
    );
    lab.write("words.txt", b"\xcb\xcf\xd4\n\xd4\xcf\xcb\n");
    lab.write("letters.txt", b"\xd4\xcb\xcf\n");
    for _ in 0..2 {
        lab.ludic(&["run", "e.ron", "--out", "out", "--encoding", "koi8-r"]).expect(0);
        assert_eq!(lab.rows("out")[0]["measures"], json!({"words": 2, "longest": "кот"}));
        assert!(lab.read("out/report.md").contains("Дом"));
    }
}

#[test]
fn a_report_replaces_only_an_earlier_one() {
    let lab = Lab::of(QUEENS);
    lab.run("out");
    for _ in 0..2 {
        lab.ludic(&["report", "out", "--out", "again"]).expect(0);
    }
    std::fs::create_dir(lab.path("mine")).unwrap();
    lab.write("mine/report.md", "mine");
    for arguments in ["report out --out mine", "run e.ron --out mine --fresh"] {
        lab.ludic(&arguments.split(' ').collect::<Vec<_>>())
            .expect(2)
            .says("report.md is in the way");
    }
    assert_eq!(lab.read("mine/report.md"), "mine");
    assert_eq!(std::fs::read_dir(lab.path("mine")).unwrap().count(), 1);
}

#[test]
fn an_export_has_each_instance_and_replaces_only_an_earlier_one() {
    let lab = Lab::of(&[QUEENS; 2].join(","));
    let export = ["run", "e.ron", "--export", "instances", "--out", "out"];
    lab.ludic(&export).expect(0);
    lab.edit("e.ron", "count: 2", "count: 3");
    lab.ludic(&export).expect(0).says("6 instances");
    let lines = rows(&lab.path("instances/2.jsonl"));
    assert!(lines.iter().map(|line| &line["size"]).eq([8, 8, 9, 9].iter()));
    assert!(lines.iter().all(|line| line["place"].as_array().unwrap().len() == 1));
    assert_eq!((&lines[0]["block"], &lines[0]["limits"]["time"]), (&json!([]), &json!(5.0)));
    assert!(!lab.path("out").exists());

    lab.write("instances/2.jsonl", "mine");
    lab.ludic(&export).expect(2).says("2.jsonl is in the way");
    assert_eq!(lab.read("instances/2.jsonl"), "mine");
}

#[test]
#[cfg(unix)]
fn a_program_reads_the_exported_line_and_its_answer_goes_through_the_checker() {
    let lab = Lab::of(
        r#"NQueensSolve(instances: [(name: "free", size: 4), (name: "blocked", size: 4, block: [(0, 1)])],
        limits: (time: "10m"), algorithms: ["tuned"], programs: [(name: "mine", command: ["sh", "mine.sh"])])"#,
    );
    lab.write("mine.sh", r#"cat >>seen; echo '{"status":"solved","queens":[1,3,0,2]}'"#);
    lab.ludic(&["run", "e.ron", "--dry-run"]).expect(0).says(r#"["sh", "mine.sh"]"#);
    lab.ludic(&["run", "e.ron", "--export", "instances"]).expect(0);
    assert!(!lab.path("seen").exists());

    lab.ludic(&["run", "e.ron", "--out", "out", "--jobs", "1"]).expect(1).says("wrong answer");
    assert_eq!(lab.read("seen"), lab.read("instances/1.jsonl"));
    let statuses = lab.rows("out").into_iter().map(|mut row| row["status"].take());
    assert!(statuses.eq(["solved", "solved", "solved", "wrong"]));
}
