//! Nothing is lost, nothing is done twice, and nothing old mixes with anything new.

use search_core::Random;

use crate::{LUDIC, Lab, MIXED, Ran, lines_in, wait_until};

const SMALL: &str = r#"Wordament(files: ["boards"]), NQueensCount(generate: (sizes: 6..=8))"#;
/// Its last run goes on until it is stopped.
const ENDLESS: &str = r#"NQueensCount(generate: (sizes: 8..=30, step: 22), algorithms: ["backtracking"], limits: (time: "10m"))"#;

fn small() -> Lab {
    let lab = Lab::of(SMALL);
    lab.write("boards", "streaedlp\n");
    lab
}

#[test]
fn a_run_that_is_killed_three_times_ends_with_the_rows_of_a_plain_one() {
    let (lab, mut random) = (Lab::new(MIXED), Random::new(9, 0));
    lab.run("plain");
    let (file, all) = (lab.path("killed/results.jsonl"), lab.rows("plain").len());
    let mut survivors = String::new();
    for _ in 0..3 {
        let target = lines_in(&file) + 1 + random.below(all / 4);
        let mut child = lab.start(&["run", "e.ron", "--out", "killed", "--jobs", "2"]);
        wait_until(&mut child, || lines_in(&file) >= target.min(all));
        child.kill().unwrap();
        child.wait().unwrap();
        survivors = lab.read("killed/results.jsonl");
    }
    lab.run("killed").says("done before");
    assert_eq!(lab.timeless("killed"), lab.timeless("plain"));

    // Their times show that the rows from before were kept, not made again.
    let kept = lab.read("killed/results.jsonl");
    let whole = survivors
        .split_inclusive('\n')
        .filter(|line| line.ends_with('\n') && !line.contains("\"shard\""));
    assert!(whole.clone().count() >= 3 && whole.into_iter().all(|line| kept.contains(line)));
}

#[test]
fn a_torn_line_a_missing_one_and_a_double_one_are_mended() {
    let lab = small();
    lab.run("out");
    let (whole, text) = (lab.timeless("out"), lab.read("out/results.jsonl"));
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    lab.write("out/results.jsonl", [&lines[1..7].concat(), lines[1], &lines[7][..40]].concat());
    lab.run("out").says("results.jsonl, line 8 is torn").says("6 of 8 runs done before; 2 to do");
    assert_eq!(lab.timeless("out"), whole);
    assert!(lab.read("out/results.jsonl").contains(&lines[1..7].concat()));
}

#[test]
fn a_count_goes_on_from_its_shards_and_counts_none_twice() {
    let lab =
        Lab::of(r#"NQueensCount(generate: (sizes: 10..=10), algorithms: ["tuned"], shards: 3)"#);
    lab.run("out");
    // The first shard has been done twice, and its count is marked so that it can be traced.
    let mut shard = lab.rows("out").remove(0);
    (shard["shard"], shard["measures"]["count"]) = ("0/3".into(), 1_000_000.into());
    lab.write("out/results.jsonl", format!("{shard}\n{shard}\n"));
    lab.run("out").says("1 of 3 runs done before");

    let first = nqueens::Counter::new().with_shard("0/3".parse().unwrap());
    let first = first.count(&nqueens::Puzzle::new(10).unwrap(), &nqueens::Limits::new()).unwrap();
    let rows = lab.rows("out");
    assert_eq!((rows.len(), rows[0].get("shard")), (1, None));
    assert_eq!(rows[0]["measures"]["count"], 1_000_724 - first.outcome.solved().unwrap() as u64);
}

#[test]
fn whatever_changes_the_old_rows_are_set_aside() {
    let lab = small();
    lab.run("out");
    let mut earlier = 0;
    let mut check = |cause: &str, run: &dyn Fn() -> Ran| {
        let old = lab.read("out/results.jsonl");
        assert!(!run().expect(0).says(cause).err.contains("done before"));
        earlier += 1;
        assert_eq!(lab.read(&format!("out/earlier/{earlier}/results.jsonl")), old);
        assert_ne!(lab.read("out/results.jsonl"), old);
    };
    let arguments = ["run", "e.ron", "--out", "out", "--fresh"];
    lab.edit("e.ron", "6..=8", "6..=7");
    check("the experiment has changed", &|| lab.run("out"));
    lab.edit("boards", "lp", "pl");
    check("a dataset or the dictionary has changed", &|| lab.run("out"));
    check("--fresh", &|| lab.ludic(&arguments));

    // A copy by another process cannot be held open, and so busy, by a child of another test.
    let copy = lab.path("other");
    if cfg!(target_os = "linux") {
        let mut shell = std::process::Command::new("sh");
        assert!(
            shell
                .args(["-c", r#"cp "$0" "$1" && echo >>"$1""#, LUDIC])
                .arg(&copy)
                .status()
                .unwrap()
                .success()
        );
        check("the program has changed", &|| Ran::of(lab.start_as(&copy, &arguments[..4])));
    }
}

#[test]
fn a_second_runner_is_turned_away_until_the_first_has_ended() {
    let lab = Lab::of(ENDLESS);
    let mut first = lab.start(&["run", "e.ron", "--out", "out"]);
    wait_until(&mut first, || lines_in(&lab.path("out/results.jsonl")) == 1);
    let second = lab.ludic(&["run", "e.ron", "--out", "out", "--fresh"]);
    first.kill().unwrap();
    first.wait().unwrap();
    second.expect(2).says("another runner");
    assert_eq!(lab.rows("out").len(), 1);
    lab.edit("e.ron", "8..=30", "8..=8");
    lab.run("out");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_finished_runs_and_drops_the_one_under_way() {
    let lab = Lab::of(ENDLESS);
    let mut child = lab.start(&["run", "e.ron", "--out", "out"]);
    wait_until(&mut child, || lines_in(&lab.path("out/results.jsonl")) == 1);
    let mut shell = std::process::Command::new("sh");
    assert!(
        shell.args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap().success()
    );
    Ran::of(child).expect(3).says("1 run left");
    assert_eq!(lab.rows("out").len(), 1);
    assert!(lab.read("out/report.html").contains("Only 1 of 2 runs are done"));
}
