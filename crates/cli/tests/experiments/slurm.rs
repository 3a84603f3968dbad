//! `--slurm`. The ignored tests need a cluster: `.ci/slurm` starts one.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{LUDIC, Lab, MIXED, Ran, lines_in, wait_until};

const OUT: &str = "it's \"my\" $HOME `x` 100%j folder";
const ARGUMENTS: [&str; 12] = [
    "run",
    "e.ron",
    "--out",
    OUT,
    "--slurm",
    "--tasks",
    "4",
    "--partition",
    "main",
    "--",
    "--time=5",
    "--comment=a b",
];

fn ask(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The number of a task that has written rows.
fn task_at_work(folder: &Path) -> Option<String> {
    let mut files = fs::read_dir(folder.join("slurm")).ok()?.flatten().map(|entry| entry.path());
    let file = files.find(|file| {
        file.extension().is_some_and(|ending| ending == "jsonl") && lines_in(file) > 0
    })?;
    Some(file.file_name()?.to_str()?.split('-').nth(1)?.to_owned())
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn cancelled_tasks_are_submitted_again_and_the_rows_are_those_of_a_plain_run() {
    let lab = Lab::new(&MIXED.replace("11..=12", "13..=14"));
    let mut driver = lab.start(&ARGUMENTS);
    let mut task = None;
    wait_until(&mut driver, || {
        task = task_at_work(&lab.path(OUT));
        task.is_some()
    });
    let queue = ask("squeue", &["--noheader", "--format=%F|%P|%l|%k", "--me", "--partition=main"]);
    let (id, options) =
        queue.lines().find(|line| line.ends_with("a b")).unwrap().split_once('|').unwrap();
    assert_eq!(options, "main|5:00|a b");
    // The first may have just ended, which `scancel` minds. The last has not begun.
    for task in [task.unwrap(), "3".into()] {
        Command::new("scancel").arg(format!("{id}_{task}")).output().unwrap();
    }
    Ran::of(driver).expect(0).says("Submitted 4 tasks, with").says(" again, with").says("365,596");

    lab.run("plain");
    assert_eq!(lab.timeless(OUT), lab.timeless("plain"));
    assert!(lab.read(&format!("{OUT}/manifest.json")).contains("processor"));
    assert!(!lab.ludic(&ARGUMENTS).expect(0).err.contains("Submitted"));
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn tasks_that_outlive_the_command_are_awaited_and_not_submitted_twice() {
    let lab = Lab::of("NQueensCount(generate: (sizes: 10..=10), shards: 2)");
    let arguments =
        ["run", "e.ron", "--out", "back\\slash %a", "--slurm", "--", "--hold", "--comment=held"];
    let held = || {
        let queue = ask("squeue", &["--noheader", "--format=%F %k"]);
        queue.lines().find_map(|line| Some(line.strip_suffix(" held")?.to_owned()))
    };
    let mut first = lab.start(&arguments);
    wait_until(&mut first, || held().is_some());
    first.kill().unwrap();
    first.wait().unwrap();

    let second = lab.start(&arguments);
    ask("scontrol", &["release", &held().unwrap()]);
    assert!(!Ran::of(second).expect(0).says("724").err.contains("Submitted"));
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn a_refused_job_and_tasks_that_always_fail_end_with_a_reason() {
    let lab = Lab::of("NQueensCount(generate: (sizes: 4..=4))");
    let with = |option| lab.ludic(&["run", "e.ron", "--out", "out", "--slurm", "--", option]);
    with("--partition=nowhere").expect(2).says("`sbatch` failed").says("nowhere");
    // A task fails at once if it cannot open its log.
    with("--output=no/such/folder").expect(3).says("3 submissions in a row did no run");
}

#[test]
fn without_slurm_the_command_says_so() {
    let lab = Lab::of("NQueensCount(generate: (sizes: 4..=4))");
    let mut command = Command::new(LUDIC);
    command
        .args(["run", "e.ron", "--out", "out", "--slurm"])
        .env("PATH", lab.path(""))
        .current_dir(lab.path(""));
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot start Slurm's `squeue`"));
}

/// The stand-ins for Slurm have a second cluster, whose queue shows a task for two looks. The first
/// look after submitting times out, and the task is done only as it leaves the queue.
#[test]
#[cfg(unix)]
fn an_array_on_another_cluster_is_submitted_once_and_a_timeout_is_borne() {
    let sbatch = r#"#!/bin/sh
        while [ "${1#--}" != "$1" ]; do shift; done
        echo >>"$LAB/submitted"; printf '%s\n' "$@" >"$LAB/task"; echo '7;other'"#;
    let squeue = r#"#!/bin/sh
        case "$*" in *--clusters=other*) ;; *) exit ;; esac
        echo >>"$LAB/looks"; echo 'CLUSTER: other'
        case $(($(wc -l <"$LAB/looks"))) in
            1) echo 'Socket timed out' >&2; exit 1 ;;
            2 | 3) echo 'RUNNING None' ;;
            4) tr '\n' '\0' <"$LAB/task" | SLURM_ARRAY_TASK_ID=0 xargs -0 sh ;;
        esac"#;
    let lab = Lab::of("NQueensCount(generate: (sizes: 6..=6))");
    lab.write("sbatch.txt", sbatch);
    lab.write("squeue.txt", squeue);
    // A copy by another process cannot be held open, and so busy, by a child of another test.
    let script = r#"for name in sbatch squeue; do cp $name.txt $name; chmod +x $name; done
        LAB=$PWD PATH=$PWD:$PATH exec "$0" run e.ron --out out --slurm -- --clusters=other"#;
    Ran::of(lab.start_as("sh".as_ref(), &["-c", script, LUDIC]))
        .expect(0)
        .says("Tasks: 1 running\n");
    assert_eq!((lab.read("submitted").len(), lab.rows("out").len()), (1, 2));
}
