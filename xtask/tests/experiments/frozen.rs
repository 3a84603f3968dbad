//! Files of each released version still open. Never edit those in `tests/frozen`.

use std::path::Path;

use crate::{Lab, rows};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");

#[test]
fn the_experiment_and_datasets_of_version_1_give_the_frozen_rows() {
    let lab = Lab::new("");
    lab.xtask(&["run", &format!("{FROZEN}/experiment-v1.ron"), "--out", "out"]).expect(0);

    let (old_rows, new_rows) =
        (rows(&Path::new(FROZEN).join("folder-v1/results.jsonl")), lab.rows("out"));
    assert_eq!(old_rows.len(), new_rows.len());
    for (old, new) in old_rows.iter().zip(&new_rows) {
        for (name, value) in old.as_object().unwrap() {
            match value.as_object() {
                // The work done, and estimates by an engine, may change. No figure may go missing.
                Some(figures) => figures.iter().for_each(|(key, value)| {
                    let may_change =
                        name == "stats" || key == "outlook" || key.starts_with("playout");
                    assert!(
                        new[name].get(key).is_some_and(|own| may_change || own == value),
                        "{key}: {new}"
                    );
                }),
                None => assert_eq!(new[name], *value),
            }
        }
    }
}

#[test]
fn a_folder_of_version_1_gives_its_whole_report() {
    let lab = Lab::new("");
    let ran = lab.xtask(&["report", &format!("{FROZEN}/folder-v1"), "--out", "out"]).expect(0);
    assert!(!ran.err.contains("left out") && !ran.err.contains("Only"), "{}", ran.err);
    let (summary, runs) =
        (lab.read("out/report.md"), rows(&Path::new(FROZEN).join("folder-v1/results.jsonl")).len());
    assert!(
        summary.contains(&format!("| runs | {runs} of {runs} |"))
            && summary.contains("![An example]")
    );
}

#[test]
fn files_of_a_later_version_are_refused_and_left_as_they_are() {
    for (file, old, new) in [
        ("out/results.jsonl", r#""version":1"#, r#""version":2"#),
        ("out/manifest.json", r#""version": 1"#, r#""version": 2"#),
    ] {
        let lab = Lab::of("NQueensCount(generate: (sizes: 4..=5))");
        lab.run("out");
        lab.edit(file, old, new);
        let before = lab.read(file);
        for arguments in [&["run", "e.ron", "--out", "out"][..], &["report", "out"]] {
            lab.xtask(arguments).expect(2).says(file).says("format version 2");
        }
        assert_eq!(lab.read(file), before);
    }
}
