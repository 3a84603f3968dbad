//! Nothing that the lab did not write is replaced or moved.

use std::fs;

use crate::Scratch;

const FIRST: &str = "instances: [2, 4]";
const SECOND: &str = "instances: [2, 4, 6]";

#[test]
fn a_file_of_the_user_that_is_in_the_way_is_refused_before_any_run() {
    let names =
        "report.md report.html results.jsonl results.csv manifest.json examples.json as-run.ron";
    for name in names.split(' ') {
        let (scratch, path) = (Scratch::new(), format!("out/{name}"));
        scratch.write(&path, "mine");
        let refusal = scratch.refusal(FIRST);
        assert!(refusal.contains(name) && refusal.contains("in the way"), "{refusal}");
        assert_eq!(scratch.read(&path), "mine");
        assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 1);
    }
}

#[test]
fn other_files_stay_where_they_are_when_results_are_set_aside() {
    let (scratch, mine) =
        (Scratch::new(), ["out/notes.md", "out/plots/mine.svg", "out/slurm/a.sh"]);
    for name in mine {
        scratch.write(name, "mine");
    }
    scratch.run(FIRST).unwrap();
    let old = scratch.read("out/report.md");
    scratch.run(SECOND).unwrap();
    assert!(mine.iter().all(|name| scratch.read(name) == "mine"));
    assert_eq!(scratch.read("out/earlier/1/report.md"), old);
    assert!(scratch.path("out/earlier/1/plots/1-cactus.svg").exists());
}

#[test]
fn a_report_that_the_user_has_edited_is_kept() {
    for name in ["report.md", "plots/1-cactus.svg"] {
        let (scratch, path) = (Scratch::new(), format!("out/{name}"));
        scratch.run(FIRST).unwrap();
        scratch.run(FIRST).unwrap();
        let edited = scratch.read(&path) + "A remark.";
        scratch.write(&path, &edited);
        assert!(scratch.refusal(FIRST).contains("has been changed"));
        assert_eq!(scratch.read(&path), edited);

        scratch.run(SECOND).unwrap();
        assert_eq!(scratch.read(&format!("out/earlier/1/{name}")), edited);
    }
}

#[test]
fn a_folder_without_its_list_is_told_by_its_contents() {
    let scratch = Scratch::new();
    scratch.run(FIRST).unwrap();
    let rows = scratch.read("out/results.jsonl");
    fs::remove_file(scratch.path("out/.written")).unwrap();
    scratch.run(FIRST).unwrap();
    assert_eq!(scratch.read("out/results.jsonl"), rows);

    fs::remove_file(scratch.path("out/.written")).unwrap();
    scratch.write("out/report.md", "mine");
    assert!(scratch.refusal(FIRST).contains("report.md is in the way"));
}
