//! The audit finds each planted mistake, and none in a sound problem.

use search_core::{
    Edge, Fault, Goal, Heuristic, Keyed, Problem, Search, Weighted, from_fn, from_weighted_fn,
};

/// Walking along a line to 10, with one mistake that shows only at 7.
#[derive(Clone, Copy, PartialEq)]
enum Walk {
    Sound,
    Forgetful,
    Boastful,
    Erratic,
    ShortSighted,
}

impl Problem for Walk {
    type State = i32;
    type Move = i32;
    type Undo = i32;
    type Moves = Vec<i32>;

    fn moves(&self, at: &i32) -> Vec<i32> {
        [-1, 1].into_iter().filter(|step| (0..=10).contains(&(at + step))).collect()
    }

    fn make(&self, at: &mut i32, &step: &i32) -> i32 {
        *at += step;
        step
    }

    fn unmake(&self, at: &mut i32, step: i32) {
        if *self != Self::Forgetful || (*at, step) != (8, 1) {
            *at -= step;
        }
    }
}

impl Goal for Walk {
    fn is_goal(&self, &at: &i32) -> bool {
        at == 10
    }
}

impl Weighted for Walk {
    type Cost = f32;

    fn cost(&self, _: &i32, _: &i32) -> f32 {
        0.1
    }
}

impl Heuristic for Walk {
    fn estimate(&self, &at: &i32) -> f32 {
        match (self, at) {
            (Self::Boastful, 7) => 0.5,
            (Self::Erratic, 0..7) => 0.0,
            _ => (10 - at) as f32 / 10.0,
        }
    }
}

impl Keyed for Walk {
    type Key = i32;

    fn key(&self, &at: &i32) -> i32 {
        if *self == Self::ShortSighted && at == 7 { 0 } else { at }
    }
}

fn faults(walk: Walk) -> Vec<Fault<i32, i32>> {
    let audit = Search::new(&walk, 0).graph().audit(2000);
    [audit.unmake(), audit.admissible(), audit.consistent(), audit.keys()]
        .into_iter()
        .filter_map(Result::err)
        .collect()
}

#[test]
fn each_mistake_is_reported_with_the_state_that_shows_it() {
    assert_eq!(faults(Walk::Sound), []);
    assert_eq!(faults(Walk::Forgetful)[0].to_string(), "making and unmaking 1 turns 7 into 8");
    assert!(matches!(
        faults(Walk::Boastful)[..],
        [Fault::Overestimate { state: 7, .. }, Fault::Inconsistent { state: 7, .. }]
    ));
    assert!(matches!(faults(Walk::Erratic)[..], [Fault::Inconsistent { state: 7, mv: -1, .. }]));
    assert!(matches!(
        faults(Walk::ShortSighted)[..],
        [Fault::SharedKey { state: 7, other: 0, .. }]
    ));
}

#[test]
fn an_estimate_is_compared_with_a_path_to_a_distant_goal() {
    for far in [1500, 20_000] {
        let line = from_fn(|&n: &i64| [n - 1, n + 1], |&n| n == far)
            .with_estimate(|&n| 1000 * n.abs_diff(far));
        let fault = Search::new(&line, 0).graph().audit(3).admissible();
        assert!(matches!(fault, Err(Fault::Overestimate { .. })), "{fault:?}");
    }
}

#[test]
fn costs_and_estimates_must_be_numbers_from_zero() {
    let line = |cost: f64, estimate: f64| {
        let problem =
            from_weighted_fn(|&n: &u8| (n < 5).then(|| Edge::new(n + 1, cost)), |&n| n == 5)
                .with_estimate(|_| estimate);
        let audit = Search::new(&problem, 0).audit(20);
        [audit.consistent(), audit.admissible()]
    };
    assert!(
        line(f64::NAN, 0.0).iter().all(|check| matches!(check, Err(Fault::InvalidCost { .. })))
    );
    assert!(
        line(1.0, -1.0).iter().all(|check| matches!(check, Err(Fault::InvalidEstimate { .. })))
    );
    assert_eq!(line(f64::INFINITY, 0.0), [Ok(()), Ok(())]);
}

#[test]
fn a_report_runs_every_check_and_says_what_each_covered() {
    let report = Search::new(&Walk::Sound, 0).graph().audit(100).report();
    assert_eq!((report.checks.len(), report.faults().count()), (5, 0));
    assert!(report.checks.iter().all(|check| check.covered >= 100), "{report}");
    assert_eq!(Search::new(&Walk::Boastful, 0).graph().audit(2000).report().faults().count(), 2);

    let goalless = from_fn(|&n: &u8| [(n + 1) % 4], |_| false);
    let text = Search::new(&goalless, 0).graph().audit(10).report().to_string();
    assert!(text.starts_with("unmake: no fault in 10 cases\n"), "{text}");
    assert!(text.ends_with("admissible: nothing was compared\n"), "{text}");
}

#[test]
fn invalid_values_beyond_the_sample_are_found_on_the_way_to_a_goal() {
    let line = |cost: f64, estimate: f64| {
        let step = move |&n: &u32| [Edge::new(n + 1, if n == 1400 { cost } else { 1.0 })];
        let problem = from_weighted_fn(step, |&n| n == 1500)
            .with_estimate(move |&n| if n == 1400 { estimate } else { 0.0 });
        Search::new(&problem, 0).audit(20).admissible()
    };
    for invalid in [f64::NAN, -1.0] {
        assert!(matches!(line(invalid, 0.0), Err(Fault::InvalidCost { state: 1400, .. })));
        assert!(matches!(line(1.0, invalid), Err(Fault::InvalidEstimate { state: 1400, .. })));
    }
}
