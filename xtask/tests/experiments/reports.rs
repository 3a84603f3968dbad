//! What reports conclude from rows whose figures are set here, and how they treat users' text.

use std::fmt::Write;

use serde_json::Value;

use crate::Lab;

const COUNTS: &str = "NQueensCount(generate: (sizes: 4..=11))";

/// Runs the experiment into `out`, and rewrites each row, which is given with its place.
fn doctor(lab: &Lab, out: &str, mut change: impl FnMut(usize, &mut Value)) {
    lab.run(out);
    let mut text = String::new();
    for (place, mut row) in lab.rows(out).into_iter().enumerate() {
        change(place, &mut row);
        writeln!(text, "{row}").unwrap();
    }
    lab.write(&format!("{out}/results.jsonl"), text);
}

/// Rows alternate between `backtracking` and `tuned`, which takes a second.
fn time(place: usize, row: &mut Value, textbook: [f64; 2]) {
    row["stats"]["seconds"] =
        if place.is_multiple_of(2) { textbook[place / 2 % 2] } else { 1.0 }.into();
}

#[test]
fn the_sentence_gives_the_winner_and_the_margin_or_says_that_it_is_unclear() {
    // Each interval is the geometric mean times the spread to the power of ± 2.365 / √7.
    let cases = [
        ([2.0, 8.0], "tuned did best: backtracking needed 4.00× (2.15–7.43) the time."),
        ([0.25, 0.25], "backtracking did best: tuned needed 4.00× (4.00–4.00) the time."),
        (
            [0.5, 2.42],
            "tuned came first, but not clearly: backtracking needed 1.10× (0.544–2.23) the time.",
        ),
    ];
    let lab = Lab::of(COUNTS);
    for (times, sentence) in cases {
        doctor(&lab, "out", |place, row| time(place, row, times));
        lab.xtask(&["report", "out"]).expect(0).says(sentence);
        assert!(
            lab.read("out/report.html").contains(sentence)
                && lab.read("out/report.md").contains(sentence)
        );
    }
}

#[test]
fn a_stopped_run_counts_against_coverage_and_is_in_no_ratio() {
    let lab = Lab::of(COUNTS);
    doctor(&lab, "out", |place, row| {
        time(place, row, [0.5; 2]);
        if place >= 4 && place % 2 == 0 {
            (row["status"], row["measures"]["count"], row["stats"]["seconds"]) =
                ("stopped".into(), 0.into(), 60.into());
        }
    });
    let sentence = "tuned did best: backtracking finished 2 of 8 instances, against 8, and needed 0.500× (0.500–0.500) the time where both finished.";
    lab.xtask(&["report", "out"]).expect(0).says(sentence);
    let summary = lab.read("out/report.md");
    assert!(summary.contains("| backtracking | 25.0 % (7.1–59.1) | 2 | 6 |"), "{summary}");
    assert!(summary.contains("| 2 | 2–0–6 | 25.0 % (7.1–59.1) |"), "{summary}");
}

#[test]
fn a_contradiction_or_a_wrong_answer_fails_the_experiment_every_time() {
    let cases = [
        (
            "/measures/count",
            Value::from(3),
            "\"4-0\": backtracking and tuned disagree on the count: 2 against 3",
        ),
        ("/status", "unsolvable".into(), "disagree on the status"),
        ("/status", "wrong".into(), "tuned gave a wrong answer"),
        ("/status", "panicked".into(), "tuned panicked"),
    ];
    for (pointer, value, fault) in cases {
        let lab = Lab::of(COUNTS);
        doctor(&lab, "out", |place, row| {
            if place == 1 {
                *row.pointer_mut(pointer).unwrap() = value.clone();
            }
        });
        lab.xtask(&["run", "e.ron", "--out", "out"]).expect(1).says(fault);
        lab.xtask(&["report", "out"]).expect(1).says(fault);
        assert!(lab.read("out/report.html").contains("failed its checks"));
    }
}

#[test]
fn two_folders_are_compared_on_the_instances_that_they_share() {
    let lab = Lab::of(COUNTS);
    doctor(&lab, "old", |place, row| time(place, row, [6.0; 2]));
    lab.edit("e.ron", "4..=11", "6..=12");
    doctor(&lab, "new", |place, row| time(place, row, [3.0; 2]));
    let sentence = "In B against A, backtracking needed 0.500× (0.500–0.500) the time. No clear change: tuned.";
    lab.xtask(&["report", "old", "new", "--out", "both"]).expect(0).says(sentence);
    assert!(lab.read("both/report.md").contains("| 6 | 6–0–0 |"));

    // These have the same names, but are other boards.
    lab.edit("e.ron", "6..=12)", "6..=12), options: (random_queens: 1)");
    lab.run("other");
    lab.xtask(&["report", "old", "other", "--out", "both"])
        .expect(0)
        .says("B and A have no instance in common");
    lab.xtask(&["report", "old", "gone"]).expect(2).says("gone: this is no folder of results");
}

#[test]
fn names_stay_text() {
    let script = "<script>alert(1)</script>";
    let lab = Lab::new(&format!(
        r#"(version: 1, name: "x", title: "{script}", comparisons: [NQueensCount(
            title: "{script}", shards: 2, repeats: 2,
            instances: [(name: "=1+1", size: 4), (name: "{script}", size: 5), (name: "a|b,\"c\"\n", size: 6)],
        )])"#
    ));
    lab.run("out");
    let [page, summary, table] =
        ["report.html", "report.md", "results.csv"].map(|name| lab.read(&format!("out/{name}")));
    assert!(!page.contains("<script") && !summary.contains("<script"));
    assert_eq!(page.matches("&lt;script&gt;alert(1)&lt;/script&gt;").count(), 5);
    assert!(!page.contains("http") && summary.contains("| a\\|b,\"c\"  | 4 |"), "{summary}");
    let names: Vec<_> = csv::Reader::from_reader(table.as_bytes())
        .records()
        .map(|row| row.unwrap()[4].to_owned())
        .collect();
    assert!(names.iter().step_by(2).eq(["'=1+1", script, "a|b,\"c\"\n"]));
}

#[test]
fn plots_are_files_too_and_do_not_grow_with_the_runs() {
    let lab = Lab::of(
        r#"NQueensSolve(generate: (sizes: 4..=5, count: 2500), algorithms: ["ida-star", "branch-and-bound"])"#,
    );
    let mut random = search_core::Random::new(1, 0);
    doctor(&lab, "out", |_, row| row["stats"]["seconds"] = (random.fraction() * 9.0).exp().into());
    lab.xtask(&["report", "out"]).expect(0);
    for plot in ["cactus", "scatter-1", "growth-seconds", "example"] {
        let svg = lab.read(&format!("out/plots/1-{plot}.svg"));
        assert!(svg.starts_with("<svg") && svg.len() < 100_000, "{plot}: {} bytes", svg.len());
    }
    assert!(lab.read("out/report.html").len() < 300_000);
}
