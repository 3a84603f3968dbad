//! Root branches give the sequential answer on any number of threads.

use std::ops::ControlFlow;

use search_core::{Cancel, Limit, Limits, Meter, Outcome, Runner, Search, from_fn};

use crate::network::random_graph;
use crate::on_each_pool;

#[test]
fn counts_the_ways_to_climb_twenty_stairs() {
    let stairs = from_fn(|&n: &u32| (n + 1..=n + 2).filter(|&n| n <= 20), |&n| n == 20);
    on_each_pool(|| {
        assert_eq!(Search::new(&stairs, 0).parallel().count().outcome, Outcome::proven(10_946));
    });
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
        assert_eq!(runner.done(), 30_000);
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

#[test]
fn every_parallel_search_gives_the_very_answer_of_the_sequential_one() {
    for seed in 0..300 {
        let graph = random_graph(seed, false);
        let search = || Search::new(&graph, 0).acyclic();
        let (mut all, first, count) =
            (Vec::new(), search().depth_first().outcome, search().count().outcome);
        let listed = search().depth_first_all(|_, moves| {
            all.push(moves.to_vec());
            ControlFlow::Continue(())
        });
        let cheapest = [search().ida_star(), search().depth_first_branch_and_bound()]
            .map(|report| report.unwrap().outcome);
        on_each_pool(|| {
            let search = || search().parallel();
            assert_eq!(
                (&search().depth_first().outcome, &search().count().outcome),
                (&first, &count)
            );
            let reports = [search().ida_star(), search().depth_first_branch_and_bound()];
            assert_eq!(reports.map(|report| report.unwrap().outcome), cheapest, "seed {seed}");
            let mut expected = all.iter();
            let report = search().depth_first_all(|_, moves| {
                assert_eq!(expected.next().unwrap(), moves, "seed {seed}");
                ControlFlow::Continue(())
            });
            assert_eq!(report.outcome, listed.outcome);
        });
    }
}

#[test]
fn goals_stream_in_order_when_they_overflow_the_buffer_and_the_callback_can_stop_them() {
    // The nodes of a binary tree, of which only the leftmost and the rightmost leaves are goals.
    let is_goal =
        |&n: &u32| (1 << 16..(1 << 16) + 9000).contains(&n) || (n > 1 << 16 && n % 1000 == 0);
    let tree = from_fn(|&n: &u32| (2 * n..2 * n + 2).filter(|&n| n < 1 << 17), is_goal);
    on_each_pool(|| {
        for wanted in [usize::MAX, 5000] {
            let mut goals = Vec::new();
            let search =
                Search::new(&tree, 1).limits(&Limits::new().with_memory(1_000_000)).parallel();
            let report = search.depth_first_all(|&goal, _| {
                goals.push(goal);
                if goals.len() == wanted {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            assert!(goals.iter().copied().eq((0..1 << 17).filter(is_goal).take(wanted)));
            assert_eq!(report.outcome.limit(), (wanted == 5000).then_some(Limit::Cancelled));
        }
    });
}

#[test]
fn a_cancel_from_one_branch_stops_them_all() {
    on_each_pool(|| {
        let cancel = Cancel::new();
        let halves = |&(depth, n): &(u32, u64)| {
            if n == 5000 {
                cancel.cancel();
            }
            (2 * n..2 * n + 2).filter(move |_| depth < 60).map(move |n| (depth + 1, n))
        };
        let tree = from_fn(halves, |_| false);
        let report = Search::new(&tree, (0, 0))
            .limits(&Limits::new().with_cancel(&cancel))
            .parallel()
            .count();
        assert_eq!(report.outcome.limit(), Some(Limit::Cancelled));
    });
}

#[test]
fn branches_run_on_the_callers_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let is_on_pool = |_: &u32| pool.current_thread_index().is_some();
    let tree = from_fn(|&n: &u32| (2 * n..2 * n + 2).filter(|&n| n < 1 << 14), is_on_pool);
    assert_eq!(
        pool.install(|| Search::new(&tree, 1).parallel().count()).outcome,
        Outcome::proven((1 << 14) - 1)
    );
}
