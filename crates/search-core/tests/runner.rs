//! Root branches give the sequential answer on any number of threads.

use std::ops::ControlFlow;

use search_core::{Limit, Limits, Meter, Outcome, Runner, Search, from_fn};

fn on_each_pool(test: impl Fn() + Sync) {
    for threads in [1, 2, 8] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&test);
    }
}

#[test]
fn counts_the_ways_to_climb_twenty_stairs() {
    let stairs = from_fn(|&n: &u32| (n + 1..=n + 2).filter(|&n| n <= 20), |&n| n == 20);
    on_each_pool(|| assert_eq!(Search::new(&stairs, 0).count().outcome, Outcome::proven(10_946)));
}

#[test]
fn a_stopped_run_goes_on_where_it_left_off() {
    on_each_pool(|| {
        let (mut runner, mut results) = (Runner::new(40_000), Vec::new());
        let mut run = |runner: &mut Runner, failing: usize| {
            let job = |(): &mut (), job, _: &mut Meter| {
                if job == failing { Err(Limit::Time) } else { Ok(job) }
            };
            runner.run(
                &mut Meter::new(&Limits::new()),
                || (),
                job,
                |number, result| {
                    results.push((number, result));
                    ControlFlow::Continue(())
                },
            )
        };
        assert_eq!(run(&mut runner, 30_000), Err(Limit::Time));
        assert!(runner.done() <= 30_000);
        assert_eq!(run(&mut runner, usize::MAX), Ok(()));
        assert!(results.into_iter().eq((0..40_000).map(|job| (job, job))));
    });
}

#[test]
fn breaking_abandons_jobs_that_would_never_end() {
    on_each_pool(|| {
        let job = |(): &mut (), job, meter: &mut Meter| loop {
            if job == 0 {
                return Ok(());
            }
            meter.expand()?;
        };
        let mut runner = Runner::new(8);
        let end =
            runner.run(&mut Meter::new(&Limits::new()), || (), job, |_, ()| ControlFlow::Break(()));
        assert_eq!((end, runner.done()), (Ok(()), 1));
    });
}
