//! `cargo xtask run`, on the shipped experiment, on frozen files and on faulty ones.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Output;

use serde_json::Value;

fn run(experiment: Option<&Path>, out: &Path) -> Output {
    assert_cmd::cargo::cargo_bin_cmd!("xtask")
        .arg("run")
        .args(experiment)
        .arg("--out")
        .arg(out)
        .output()
        .unwrap()
}

fn rows(path: &Path) -> Vec<Value> {
    std::fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_default_experiment_compares_all_five_games() {
    let out = tempfile::tempdir().unwrap();
    let output = run(None, out.path());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches(" did best: ").count(), 7);

    let rows = rows(&out.path().join("results.jsonl"));
    let games: BTreeSet<_> = rows.iter().filter_map(|row| row["game"].as_str()).collect();
    assert!(games.into_iter().eq(["capitals", "gomoku", "mahjong", "nqueens", "wordament"]));
    assert_eq!(
        std::fs::read_to_string(out.path().join("results.csv")).unwrap().lines().count(),
        rows.len() + 1
    );
}

#[test]
fn the_frozen_files_of_version_1_still_give_the_frozen_rows() {
    let (frozen, out) = (Path::new("tests/frozen"), tempfile::tempdir().unwrap());
    let output = run(Some(&frozen.join("experiment-v1.ron")), out.path());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let (old_rows, new_rows) =
        (rows(&frozen.join("results-v1.jsonl")), rows(&out.path().join("results.jsonl")));
    assert_eq!(old_rows.len(), new_rows.len());
    for (old, new) in old_rows.iter().zip(&new_rows) {
        for (name, value) in old.as_object().unwrap() {
            match value.as_object() {
                // The work done may change with the algorithms, but no figure may go missing.
                Some(stats) if name == "stats" => {
                    assert!(stats.keys().all(|key| new[name][key].is_number()));
                }
                Some(measures) => {
                    assert!(measures.iter().all(|(key, value)| new[name][key] == *value), "{new}");
                }
                None => assert_eq!(new[name], *value),
            }
        }
    }
    let csv = std::fs::read_to_string(out.path().join("results.csv")).unwrap();
    assert!(
        csv.lines().nth(1).unwrap().starts_with("1,capitals,words,'=1+1,dfs,0,solved"),
        "{csv}"
    );
}

#[test]
fn a_faulty_file_is_named_with_its_place_before_anything_runs() {
    let experiment =
        "(\n version: 1,\n name: \"x\",\n comparisons: [\n  Wordament(dataset: \"d.ron\"),\n ],\n)";
    let dataset = "(\n version: 1,\n instances: [\n  (name: \"a\", board: \"abcd\"),\n ],\n)";
    let cases = [
        ("version: 1,\n name", "version: 2,\n name", "e.ron: line 2", "format version 2"),
        ("name: \"x\"", "nome: \"x\"", "e.ron: line 3", "`nome`"),
        ("\"x\"", "\"../x\"", "e.ron: line 3", "folder"),
        ("Wordament", "Chess", "e.ron: line 5", "`Chess`"),
        (
            ".ron\"",
            ".ron\", algorithms: [\"fast\"]",
            "e.ron: line 5",
            "the known ones are backtracking, tuned",
        ),
        (".ron\"", ".ron\", limits: (time: \"soon\")", "e.ron: line 5", "`soon` is not a time"),
        ("d.ron", "gone.ron", "gone.ron", "os error 2"),
        ("abcd", "ab/c", "d.ron: line 4", "ragged"),
        ("\"abcd\")", "\"abcd\"", "d.ron: line 5", "Expected"),
        (
            "\"abcd\"),",
            "\"abcd\"), (name: \"a\", board: \"a\")",
            "d.ron",
            "two instances are named `a`",
        ),
    ];
    for (good, bad, place, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("e.ron", experiment), ("d.ron", dataset)] {
            std::fs::write(folder.path().join(name), text.replace(good, bad)).unwrap();
        }
        let output = run(Some(&folder.path().join("e.ron")), &folder.path().join("out"));
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && error.contains(place) && error.contains(cause),
            "{bad}: {error}"
        );
        assert!(output.stdout.is_empty() && !folder.path().join("out").exists());
    }
}
