//! The path searches in every mode and under every limit, against brute force.

use std::cell::Cell;
use std::ops::ControlFlow;

use search_core::{
    Cancel, CostError, Edge, Limit, Limits, Mode, Outcome, Random, Report, Search, Solution,
    from_weighted_fn, try_from_weighted_fn,
};

use crate::network::{Network, costs_from, graph, random_graph, replay};

type Found = Result<Report<Solution<usize, usize, u32>>, CostError>;

/// Limits on depth, on cost and on nodes, alone and together.
pub(crate) fn some_limits() -> impl Iterator<Item = Limits> {
    let depths = [1, 2, 3, 5].map(|depth| Limits::new().with_depth(depth));
    let all = depths.into_iter().chain([Limits::new()]);
    all.flat_map(|limits| [limits.clone().with_cost(7), limits.clone().with_nodes(4), limits])
}

/// The least cost of any of `targets` within the limits on depth and cost.
pub(crate) fn least(graph: &Network<u32>, targets: &[usize], limits: &Limits) -> Option<u32> {
    let costs = costs_from(graph, &[0], limits.depth().unwrap_or(10));
    let least = targets.iter().filter_map(|&node| costs[node]).min();
    least.filter(|&cost| f64::from(cost) <= limits.cost().unwrap_or(f64::INFINITY))
}

/// Checks that `found` is a cheapest path to one of `targets` within the limits, or rightly none.
pub(crate) fn check(
    graph: &Network<u32>,
    targets: &[usize],
    limits: &Limits,
    found: Found,
    case: &str,
) {
    let (within, overall) = (least(graph, targets, limits), least(graph, targets, &Limits::new()));
    let case = format!("{case}, {limits:?}");
    match found.unwrap().outcome {
        Outcome::Solved { answer, proven } => {
            assert_eq!(replay(graph, 0, &answer.moves), (answer.cost, answer.state), "{case}");
            assert!(targets.contains(&answer.state), "{case}");
            assert!(answer.moves.len() <= limits.depth().unwrap_or(usize::MAX), "{case}");
            assert_eq!(Some(answer.cost), within, "{case}");
            assert!(if proven { within == overall } else { limits.depth().is_some() }, "{case}");
        }
        Outcome::Unsolvable => assert_eq!(overall, None, "{case}"),
        Outcome::Stopped { limit: Limit::Nodes, .. } => assert!(limits.nodes().is_some(), "{case}"),
        Outcome::Stopped { limit: Limit::Depth | Limit::Cost, .. } => {
            assert_eq!(within, None, "{case}");
        }
        other => panic!("{case}: {other:?}"),
    }
}

fn exact<'g, M: Mode<Network<u32>>>(
    search: impl Fn() -> Search<'g, Network<u32>, (), M>,
) -> [Found; 7] {
    [
        search().uniform_cost(),
        search().a_star(),
        search().weighted_a_star(1.0),
        search().branch_and_bound(),
        search().ida_star(),
        search().depth_first_branch_and_bound(),
        search().stepwise().a_star().resume(),
    ]
}

#[test]
fn exact_searches_find_the_cheapest_path_within_their_limits() {
    for (seed, limits) in (0..150).flat_map(|seed| some_limits().map(move |limits| (seed, limits)))
    {
        let graph = random_graph(seed, false);
        let search = || Search::new(&graph, 0).limits(&limits);
        let mut found = Vec::from(exact(|| search().graph()));
        found.extend(exact(|| search().numbered()));
        found.extend([
            search().acyclic().ida_star(),
            search().acyclic().depth_first_branch_and_bound(),
        ]);
        // Only a depth limit ends a tree search on a free cycle.
        if limits.depth().is_some() {
            found.extend(exact(search));
            found.extend([
                search().parallel().ida_star(),
                search().parallel().depth_first_branch_and_bound(),
            ]);
        }
        for (number, found) in found.into_iter().enumerate() {
            check(&graph, &[7, 9], &limits, found, &format!("seed {seed}, search {number}"));
        }
    }
}

#[test]
fn inexact_searches_find_some_path_within_their_limits() {
    for (seed, limits) in (0..150).flat_map(|seed| some_limits().map(move |limits| (seed, limits)))
    {
        let graph = random_graph(seed, false);
        let search = || Search::new(&graph, 0).limits(&limits).graph();
        let reports = [
            search().greedy_best_first(),
            search().weighted_a_star(3.0),
            search().beam(3),
            search().greedy(),
        ];
        for (number, report) in reports.into_iter().enumerate() {
            let (outcome, exists) =
                (report.unwrap().outcome, least(&graph, &[7, 9], &limits).is_some());
            let must_find = exists && number < 2 && outcome.limit() != Some(Limit::Nodes);
            let cost = outcome.solved().map(|path| f64::from(path.cost));
            assert!(cost.is_some() || !must_find, "seed {seed}, search {number}, {limits:?}");
            assert!(cost.is_none_or(|cost| exists && cost <= limits.cost().unwrap_or(cost)));
        }
    }
}

#[test]
fn a_dearer_but_shallower_way_counts_under_a_depth_limit() {
    let graph = graph(&[(0, 1, 1), (1, 2, 1), (0, 2, 5), (2, 3, 1)], &[3]);
    let search = || Search::new(&graph, 0).limits(&Limits::new().with_depth(2)).graph();
    for report in exact(search) {
        assert_eq!(report.unwrap().outcome.solved().map(|path| path.cost), Some(6));
    }
}

#[test]
fn enumerations_give_each_goal_within_the_depth_limit_once() {
    for (seed, depth) in (0..600).zip((1..5).cycle()) {
        let graph = random_graph(seed, false);
        let costs = costs_from(&graph, &[0], depth);
        let near = Some([7, 9].iter().filter(|&&goal| costs[goal].is_some()).count() as u64);
        let search = || Search::new(&graph, 0).limits(&Limits::new().with_depth(depth));
        let reports = [
            search().graph().count(),
            search().numbered().count(),
            search().numbered().breadth_first_all(|_, _| ControlFlow::Continue(())),
        ];
        assert_eq!(reports.map(|report| report.outcome.best()), [near; 3], "seed {seed}");
    }
}

/// Costs far apart leave the ring of buckets, and wild estimates fall below it.
#[test]
fn the_bucket_queue_agrees_with_the_heap() {
    for (seed, dearest) in (0..32).zip([3, 900, 5000, 1 << 40].into_iter().cycle()) {
        let mut random = Random::new(seed, 0);
        let mut edge =
            || Edge::new(random.below(200), (random.next_u64() % dearest) >> random.below(8));
        let edges: Vec<[_; 3]> = (0..200).map(|_| [edge(), edge(), edge()]).collect();
        let roads = || {
            from_weighted_fn(|&at: &usize| edges[at], |&at| at == 199).with_numbers(200, |&at| at)
        };
        let plain = roads();
        let by_heap = Search::new(&plain, 0).graph().distances().unwrap().outcome.solved().unwrap();
        let by_buckets =
            Search::new(&plain, 0).numbered().distances().unwrap().outcome.solved().unwrap();
        assert!(
            by_buckets.iter().map(|row| row.1).eq(by_heap.iter().map(|row| row.1)),
            "seed {seed}"
        );

        let to_goal = |at| {
            Search::new(&plain, at)
                .graph()
                .uniform_cost()
                .unwrap()
                .outcome
                .solved()
                .map(|path| path.cost)
        };
        let estimates: Vec<_> =
            (0..200).map(|at| to_goal(at).unwrap_or(0) * u64::from(at % 3 == 0)).collect();
        let guided = roads().with_estimate(|&at| estimates[at]);
        let path = Search::new(&guided, 0).numbered().a_star().unwrap().outcome.solved();
        assert_eq!(path.map(|path| path.cost), by_heap.cost(&199), "seed {seed}");
    }
}

#[test]
fn numbers_too_many_for_the_memory_are_hashed() {
    let line = search_core::from_fn(|&n: &usize| [n + 1], |&n| n == 50)
        .with_numbers(usize::MAX, |&n| n << 20);
    let report =
        Search::new(&line, 0).limits(&Limits::new().with_memory(10_000)).numbered().breadth_first();
    assert!(report.outcome.is_proven());
}

/// The way through 1 is the cheapest, but the moves of 1 cannot be listed.
#[test]
fn a_search_whose_successors_fail_claims_nothing() {
    let edges = |&at: &u8| match at {
        0 => Ok(vec![Edge::new(1, 1_u32), Edge::new(2, 5)]),
        1 => Err("unreadable"),
        _ => Ok(Vec::new()),
    };
    macro_rules! check {
        ($($algorithm:tt)*) => {for goal in [2, 3] {
            let cancel = Cancel::new();
            let cancelling = |at: &u8| edges(at).inspect_err(|_| cancel.cancel()).unwrap_or_default();
            let problem = from_weighted_fn(cancelling, |&at| at == goal);
            let report = Search::new(&problem, 0).limits(&Limits::new().with_cancel(&cancel)).$($algorithm)*;
            assert_eq!(report.outcome.limit(), Some(Limit::Cancelled), stringify!($($algorithm)*));

            let problem = try_from_weighted_fn(edges, |&at| at == goal);
            let report = Search::new(&problem, 0).$($algorithm)*;
            assert_eq!(report.outcome.limit(), Some(Limit::Failed), stringify!($($algorithm)*));
            assert_eq!((problem.take_error(), problem.take_error()), (Some("unreadable"), None));
        }};
    }
    check!(graph().a_star().unwrap());
    check!(ida_star().unwrap());
    check!(breadth_first());
    check!(count());
    check!(multistage().unwrap());
    check!(graph().count_paths().unwrap());
    check!(graph().all_cheapest().unwrap());
    check!(graph().stepwise().uniform_cost().resume().unwrap());
}

#[test]
fn a_search_ends_soon_after_its_problem_has_failed() {
    let calls = Cell::new(0);
    let next = |&n: &u64| {
        (calls.replace(calls.get() + 1) < 5000)
            .then(|| [1, 2].map(|by| Edge::new(n + by, 1_u8)))
            .ok_or(())
    };
    let problem = try_from_weighted_fn(next, |_| false);
    let report = Search::new(&problem, 0).breadth_first();
    assert_eq!((report.outcome.limit(), report.stats.expanded), (Some(Limit::Failed), 5001));
}
