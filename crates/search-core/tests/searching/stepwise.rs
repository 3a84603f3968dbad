//! Searches that pause, and searches as iterators.

use search_core::{Halt, Limit, Limits, Outcome, Search, Trace, from_fn};

use crate::network::{costs_from, random_graph, replay};

#[test]
fn a_search_in_slices_does_the_work_of_one_in_a_piece() {
    for seed in 0..300 {
        let graph = random_graph(seed, false);
        let (search, mut trace) = (|| Search::new(&graph, 0).graph(), Trace::new(100));
        let whole = search().a_star().unwrap();
        let slice = Limits::new().with_nodes(1);
        let mut running = search().limits(&slice).observe(&mut trace).stepwise().a_star();
        let mut reports = std::iter::repeat_with(|| running.resume().unwrap());
        let last = reports.find(|report| report.outcome.limit() != Some(Limit::Nodes)).unwrap();
        let work = |stats: search_core::Stats| (stats.expanded, stats.generated, stats.iterations);
        assert_eq!(
            (&last.outcome, work(last.stats)),
            (&whole.outcome, work(whole.stats)),
            "seed {seed}"
        );
        assert!(trace.steps().len() as u64 >= whole.stats.expanded);
    }
}

#[test]
fn the_iterator_gives_each_state_once_and_the_nearest_first() {
    for (seed, depth) in (0..300).zip([2, 3, 100].into_iter().cycle()) {
        let graph = random_graph(seed, false);
        let search = Search::new(&graph, 0).limits(&Limits::new().with_depth(depth)).numbered();
        let (mut running, mut costs, mut last) =
            (search.stepwise().uniform_cost(), vec![None; 10], 0);
        while let Some(Ok(reached)) = running.next() {
            assert!(
                costs[reached.state].replace(reached.cost).is_none() && last <= reached.cost,
                "seed {seed}"
            );
            assert_eq!(
                replay(&graph, 0, &running.path().unwrap().moves),
                (reached.cost, reached.state)
            );
            last = reached.cost;
        }
        assert_eq!(costs, costs_from(&graph, &[0], depth), "seed {seed}");
    }
}

#[test]
fn an_iterator_that_a_limit_ends_says_so_once() {
    let line = from_fn(|&n: &u32| [n + 1], |&n| n % 4 == 3);
    let mut running =
        Search::new(&line, 0).limits(&Limits::new().with_nodes(2)).stepwise().breadth_first();
    let items: Vec<_> = running.by_ref().map(|item| item.map(|reached| reached.depth)).collect();
    assert_eq!(items, [Ok(0), Ok(1), Ok(2), Err(Halt::Limit(Limit::Nodes))]);
    let goals = (0..3).map(|_| running.resume().unwrap().outcome.solved().map(|path| path.state));
    assert!(goals.eq([Some(3), None, Some(7)]));
}

#[test]
fn without_a_path_the_closest_state_is_known() {
    let steps = |&n: &i32| [n - 2, n + 3].into_iter().filter(|n| (0..=10).contains(n));
    let walled = from_fn(steps, |&n| n == 20).with_estimate(|&n| n.abs_diff(20).div_ceil(3).into());
    let mut running = Search::new(&walled, 0).graph().stepwise().a_star();
    assert_eq!(running.resume().unwrap().outcome, Outcome::Unsolvable);
    assert_eq!(running.closest().unwrap().moves, [3, 6, 9]);
}
