//! Studies that are made of closures.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use lab::{Limit, Limits, Outcome, Report, Stats, Study};

use crate::{Scratch, column};

fn halving() -> Study<u64, u64> {
    let check =
        |&number: &u64, &half: &u64| if half * 2 == number { Ok(()) } else { Err("no half") };
    Study::new("halving", [2, 4].map(|number| (format!("number {number}"), number)), check)
}

#[test]
fn closures_are_checked_measured_and_guarded() {
    let scratch = Scratch::new();
    let stopped = Outcome::Stopped { limit: Limit::Nodes, best: Some(9) };
    let study = halving()
        .with_limits(Limits::new().with_nodes(5))
        .with_size("units", |&number| number as usize)
        .with_measure("half", |_, &half| half)
        .with_picture(|_, half| format!("<svg><text>{half}</text></svg>"))
        .with_function("right", |number, _| Some(number / 2))
        .with_function("wrong", |_, _| Some(9))
        .with_function("idle", |_, _| None)
        .with_function("brittle", |_, _| panic!("broken"))
        .with_algorithm("partial", move |_, _| Report::new(stopped.clone(), Stats::default()));
    assert_eq!(study.run(scratch.path("out")).unwrap().faults().len(), 4);
    let rows = scratch.rows().split_off(5);
    assert_eq!(column(&rows, "/status"), ["solved", "wrong", "gave_up", "panicked", "stopped"]);
    assert_eq!(column(&rows, "/measures/half"), ["2", "", "", "", ""]);
    assert_eq!(column(&rows, "/size"), ["4"; 5]);
    assert!(rows[0]["unmeasured"].is_array() && rows[4].get("unmeasured").is_none());
    assert!(scratch.read("out/examples.json").contains("<text>2</text>"));
}

#[test]
fn algorithms_that_disagree_on_an_exact_measure_are_a_fault() {
    let study = Study::new("any", [("one", 1)], |_: &u8, _: &u8| Ok::<(), &str>(()))
        .with_exact_measure("value", |_, &answer| answer)
        .with_function("low", |_, _| Some(1))
        .with_function("high", |_, _| Some(2));
    let summary = study.run(Scratch::new().path("out")).unwrap();
    assert!(summary.faults()[0].contains("disagree on the value"), "{:?}", summary.faults());
}

#[test]
fn a_function_that_returns_late_is_stopped() {
    let scratch = Scratch::new();
    let study = halving().with_limits(Limits::new().with_time(Duration::ZERO));
    study.with_function("late", |number, _| Some(number / 2)).run(scratch.path("out")).unwrap();
    assert_eq!(column(&scratch.rows(), "/limit"), ["time"; 2]);
}

#[test]
fn only_what_is_missing_is_run_until_the_study_changes() {
    let (scratch, calls) = (Scratch::new(), Arc::new(AtomicUsize::new(0)));
    let calls_with = |seed| {
        let counter = Arc::clone(&calls);
        let study = halving().with_seed(seed).with_repeats(2);
        let study = study.with_seeded_algorithm("counted", move |number, _, seed| {
            counter.fetch_add(1, Ordering::Relaxed);
            let mut stats = Stats::default();
            stats.expanded = seed;
            Report::new(Outcome::proven(number / 2), stats)
        });
        study.run(scratch.path("out")).unwrap();
        calls.swap(0, Ordering::Relaxed)
    };
    assert_eq!(calls_with(7), 4);
    assert_eq!(column(&scratch.rows(), "/stats/expanded"), ["7", "8", "7", "8"]);
    scratch
        .write("out/results.jsonl", scratch.read("out/results.jsonl").split_once('\n').unwrap().1);
    assert_eq!([7, 7, 8].map(calls_with), [1, 0, 4]);
}

#[test]
fn a_study_that_cannot_be_run_says_why() {
    let one = || halving().with_function("one", |_, _| None);
    let cases = [
        (halving(), "no algorithm"),
        (one().with_function("one", |_, _| None), "listed twice"),
        (one().with_baseline("other"), "not among"),
        (one().with_figures(&["cost"]), "unknown figure `cost`"),
        (one().with_repeats(0), "at least once"),
        (one().with_threads(&[0]), "from 1 to 1,024"),
    ];
    for (study, cause) in cases {
        let refusal = study.run(Scratch::new().path("out")).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
