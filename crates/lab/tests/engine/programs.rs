//! Outside programs, well and badly behaved. They are scripts for `sh`.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Scratch, column};

const RIGHT: &str = r#"echo '{"status":"solved","half":2}'"#;
/// Limits that no script here comes near by accident.
const AMPLE: &str = r#"time: "10m""#;

/// The row of a script that is to halve 4. The algorithm beside it must come to no harm.
fn row_of(scratch: &Scratch, script: &str, limits: &str) -> Value {
    scratch.write("mine.sh", script);
    let programs = r#"programs: [(name: "mine", command: ["sh", "mine.sh"])]"#;
    let fields =
        format!(r#"instances: [4], algorithms: ["careful"], limits: ({limits}), {programs}"#);
    scratch.run(&fields).unwrap();
    let mut rows = scratch.rows();
    assert_eq!(column(&rows, "/algorithm"), ["careful", "mine"]);
    assert_eq!(rows[0]["status"], "solved");
    rows.remove(1)
}

#[test]
fn a_program_reads_its_instance_and_its_row_has_what_it_gave() {
    let scratch = Scratch::new();
    let script = r#"cat >input.json; echo Thinking
        echo '{"status":"solved","half":2,"proven":true,"stats":{"expanded":7,"seconds":99}}'"#;
    let row = row_of(&scratch, script, r#"nodes: 9, time: "10m", memory: "500MB""#);
    let limits = json!({"time": 600.0, "nodes": 9, "memory": 500_000_000, "threads": 1});
    assert_eq!(
        scratch.read("input.json").parse::<Value>().unwrap(),
        json!({"name": "4", "number": 4, "seed": 0, "limits": limits})
    );
    assert_eq!((&row["status"], &row["proven"]), (&json!("solved"), &json!(true)));
    assert_eq!((&row["measures"]["half"], &row["stats"]["expanded"]), (&json!(2), &json!(7)));
    assert!(row["stats"]["seconds"].as_f64() < Some(99.0));
    // A small program may end before its memory is seen.
    let unmeasured = row["unmeasured"].as_array().unwrap();
    for name in row["stats"].as_object().unwrap().keys().filter(|&name| name != "peak_memory") {
        let is_measured = name == "expanded" || name == "seconds";
        assert_eq!(unmeasured.contains(&json!(name)), !is_measured, "{name}");
    }
}

#[test]
fn each_way_of_ending_has_its_status() {
    let cases = [
        (r#"printf '\357\273\277{"status":"solved","half":2}\r\n\r\n'"#, "solved", ""),
        (r#"echo '{"status":"unsolvable"}'; exit 1"#, "unsolvable", ""),
        (r#"echo '{"status":"gave_up"}'; exit 3"#, "gave_up", ""),
        (r#"echo '{"status":"solved","half":2,"stats":{"expanded":10}}'"#, "stopped", ""),
        (r#"echo '{"status":"solved","half":3}'"#, "wrong", "3 is not half"),
        (r#"echo '{"status":"solved"}'"#, "wrong", "no `half`"),
        (r#"echo '{"status":"solved","half":2}'; exit 1"#, "panicked", "exit status: 1"),
        ("echo Two >&2; echo Oops >&2; exit 7", "panicked", "exit status: 7: Oops"),
        ("kill -KILL $$", "panicked", "SIGKILL"),
        ("echo 2", "panicked", "printed no answer: 2"),
        (r#"echo '{"status":"done"}'"#, "panicked", "unknown variant `done`"),
        (r#"printf '{\n"status": "gave_up"\n}\n'"#, "panicked", "must be on one line"),
        ("yes", "panicked", "more than 16 MB"),
        (&format!("head -c 20000000 /dev/zero >&2; {RIGHT}"), "solved", ""),
    ];
    for (script, status, error) in cases {
        let row = row_of(&Scratch::new(), script, &format!("nodes: 9, {AMPLE}"));
        assert_eq!(row["status"], status, "{script}: {row}");
        assert!(row["error"].as_str().unwrap_or_default().contains(error), "{script}: {row}");
    }
}

#[test]
fn a_program_that_is_not_there_costs_its_rows() {
    let scratch = Scratch::new();
    let fields = r#"instances: [4], algorithms: [], programs: [(name: "a", command: ["./gone"])]"#;
    assert!(scratch.run(fields).unwrap().faults()[0].contains("cannot run `./gone`"));
}

#[test]
fn a_claim_that_nothing_confirms_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("answer.json", r#"{"status":"unsolvable"}"#);
    let programs = r#"programs: [(name: "mine", command: ["cat", "answer.json"])]"#;
    for (algorithms, is_alone) in [("", true), (r#""careful""#, false)] {
        let fields =
            format!("instances: [4, 6], algorithms: [{algorithms}], limits: ({AMPLE}), {programs}");
        let summary = scratch.run(&fields).unwrap();
        let warnings = summary.warnings().join(" ");
        assert_eq!(warnings.contains("mine is taken on trust for 2 instances"), is_alone);
        assert_eq!(summary.faults().is_empty(), is_alone);
    }
}

#[test]
fn a_program_that_hangs_is_stopped() {
    let row = row_of(&Scratch::new(), "sleep 600", r#"time: "100ms""#);
    assert_eq!((&row["status"], &row["limit"]), (&json!("stopped"), &json!("time")));
}

#[test]
fn memory_counts_that_of_children() {
    let script =
        "(text=0123456789; for _ in $(seq 23); do text=$text$text; done; sleep 600; :) & wait";
    let row = row_of(&Scratch::new(), script, &format!(r#"{AMPLE}, memory: "40MB""#));
    assert_eq!((&row["status"], &row["limit"]), (&json!("stopped"), &json!("memory")));
    assert!(row["stats"]["peak_memory"].as_u64() > Some(40_000_000));
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_of_the_runner_is_not_taken_for_that_of_the_program() {
    let ballast = std::hint::black_box(vec![1_u8; 100_000_000]);
    let row = row_of(&Scratch::new(), RIGHT, &format!(r#"{AMPLE}, memory: "50MB""#));
    assert_eq!(row["status"], "solved", "{row}");
    drop(ballast);
}

#[test]
fn children_end_with_the_program() {
    // Each child holds the pipe open, so its reader ends just when they all have.
    let start = "exec 3>pipe; sleep 600 & (sleep 600 &)";
    let own_session = "setsid sh -c ': >ready; sleep 600' & until [ -e ready ]; do :; done; yes";
    let ends = [RIGHT, "exit 9", "yes", own_session];
    for end in &ends[..if cfg!(target_os = "linux") { 4 } else { 3 }] {
        let scratch = Scratch::new();
        assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
        let pipe = scratch.path("pipe");
        let (sender, closed) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(std::fs::read(pipe).is_ok()));
        row_of(&scratch, &format!("{start}; {end}"), AMPLE);
        assert_eq!(closed.recv_timeout(std::time::Duration::from_mins(5)), Ok(true), "{end}");
    }
}

#[test]
fn a_change_to_the_script_sets_its_rows_aside() {
    let scratch = Scratch::new();
    let script = format!("echo >>calls; {RIGHT}");
    for script in [&script, &script, &format!("{script}\n")] {
        row_of(&scratch, script, AMPLE);
    }
    assert_eq!(scratch.read("calls"), "\n\n");
    assert!(scratch.path("out/earlier/1/results.jsonl").exists());
}
