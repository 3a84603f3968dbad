//! The one-player algorithms, on worked examples and against brute force.

use std::ops::ControlFlow;

use search_core::{
    Cost, CostError, Digraph, Edge, Goal, Limit, Limits, Outcome, Problem, Search, Status,
    Weighted, from_fn, from_weighted_fn,
};

use crate::network::{Network, distances, graph, random_graph};
use crate::on_each_pool;

const EXACT: usize = 15;

/// The cheapest cost from 0 by each of the exact algorithms, whose paths are checked on the way.
fn cheapest<C: Cost + Send + Sync>(graph: &Network<C>) -> [Result<Option<C>, CostError>; EXACT] {
    let search = || Search::new(graph, 0);
    let reports = [
        search().uniform_cost(),
        search().graph().uniform_cost(),
        search().a_star(),
        search().graph().a_star(),
        search().graph().weighted_a_star(0.5),
        search().ida_star(),
        search().graph().ida_star(),
        search().parallel().ida_star(),
        search().depth_first_branch_and_bound(),
        search().graph().depth_first_branch_and_bound(),
        search().parallel().depth_first_branch_and_bound(),
        search().branch_and_bound(),
        search().graph().branch_and_bound(),
        search().multistage().map(|report| report.map(|staged| staged.solution)),
        search().graph().multistage().map(|report| report.map(|staged| staged.solution)),
    ];
    reports.map(|report| match report?.outcome {
        Outcome::Solved { answer, proven: true } => {
            let (mut at, mut cost) = (0, C::ZERO);
            for edge in &answer.moves {
                cost = cost.checked_add(graph.cost(&at, edge)).unwrap();
                graph.make(&mut at, edge);
            }
            assert!(graph.is_goal(&at) && at == answer.state && cost.compare(answer.cost).is_eq());
            Ok(Some(cost))
        }
        Outcome::Unsolvable => Ok(None),
        other => panic!("{}", other.status()),
    })
}

#[test]
fn exact_algorithms_agree_with_brute_force_on_acyclic_graphs() {
    for seed in 0..400 {
        let graph = random_graph(seed, true);
        let exact = [Ok(distances(&graph, |cost| cost)[0]); EXACT];
        on_each_pool(|| assert_eq!(cheapest(&graph), exact, "seed {seed}"));

        let (mut deep, mut wide) = (Vec::new(), Vec::new());
        let by_depth = Search::new(&graph, 0).depth_first_all(|_, moves| {
            deep.push(moves.to_vec());
            ControlFlow::Continue(())
        });
        let by_breadth = Search::new(&graph, 0).breadth_first_all(|_, moves| {
            wide.push(moves.to_vec());
            ControlFlow::Continue(())
        });
        deep.sort_by_key(Vec::len);
        assert_eq!(deep, wide, "seed {seed}");
        let counted = Search::new(&graph, 0).parallel().count();
        for report in [&by_breadth, &counted] {
            assert_eq!(report.outcome, by_depth.outcome, "seed {seed}");
            let work =
                |stats: search_core::Stats| (stats.expanded, stats.generated, stats.max_depth);
            assert_eq!(work(report.stats), work(by_depth.stats), "seed {seed}");
        }
    }
}

/// The graphs have cycles, some of them free, and estimates that are seldom consistent.
#[test]
fn exact_algorithms_agree_with_brute_force_on_cyclic_graphs() {
    for seed in 0..400 {
        let graph = random_graph(seed, false);
        let search = || Search::new(&graph, 0);
        let fewest = distances(&graph, |_| 1)[0];
        let status = if fewest.is_some() { Status::Solved } else { Status::Unsolvable };
        for report in [
            search().graph().breadth_first(),
            search().graph().iterative_deepening(),
            search().acyclic().iterative_deepening(),
        ] {
            assert_eq!(report.outcome.status(), status, "seed {seed}");
            assert_eq!(
                report.outcome.solved().map(|path| path.moves.len() as u32),
                fewest,
                "seed {seed}"
            );
        }
        assert_eq!(search().graph().depth_first().outcome.status(), status);
        assert_eq!(search().acyclic().depth_first().outcome.status(), status);
        for depth in 0..4 {
            let is_near = fewest.is_some_and(|fewest| fewest as usize <= depth);
            assert_eq!(
                search().graph().depth_limited(depth).outcome.solved().is_some(),
                is_near,
                "seed {seed}"
            );
        }

        let reports = [
            search().graph().uniform_cost(),
            search().graph().a_star(),
            search().graph().branch_and_bound(),
            search().graph().ida_star(),
            search().acyclic().ida_star(),
            search().graph().depth_first_branch_and_bound(),
            search().acyclic().depth_first_branch_and_bound(),
        ];
        for outcome in reports.map(|report| report.unwrap().outcome) {
            assert_eq!(
                (outcome.status(), outcome.is_proven()),
                (status, fewest.is_some()),
                "seed {seed}"
            );
            assert_eq!(
                outcome.solved().map(|path| path.cost),
                distances(&graph, |cost| cost)[0],
                "seed {seed}"
            );
        }
    }
}

#[test]
fn inexact_algorithms_keep_their_promises() {
    let mut given_up = 0;
    for seed in 0..400 {
        let graph = random_graph(seed, false);
        let (search, least) =
            (|| Search::new(&graph, 0).graph(), distances(&graph, |cost| cost)[0]);
        let complete =
            [search().weighted_a_star(2.0), search().greedy_best_first(), search().beam(10)];
        for (outcome, factor) in
            complete.map(|report| report.unwrap().outcome).into_iter().zip([2, 1000, 1000])
        {
            assert!(!outcome.is_proven());
            assert_eq!(outcome == Outcome::Unsolvable, least.is_none(), "seed {seed}");
            let cost = outcome.solved().map(|path| path.cost);
            assert!(
                least <= cost && (factor > 2 || cost <= least.map(|least| least * factor)),
                "seed {seed}"
            );
        }
        for outcome in [search().greedy(), search().beam(1)].map(|report| report.unwrap().outcome) {
            assert!(
                outcome.limit().is_none() && (outcome != Outcome::Unsolvable || least.is_none())
            );
            given_up += usize::from(outcome.status() == Status::GaveUp && least.is_some());
        }
    }
    assert!(given_up > 20, "{given_up}");
}

#[test]
fn a_star_opens_a_state_again_when_its_estimate_is_inconsistent() {
    // The estimate of 1 is exact, so 3 is first expanded by the dearer way, through 2.
    let mut graph = graph(&[(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 3), (3, 4, 5)], &[4]);
    graph.estimates = vec![0, 6, 0, 0, 0];
    let report = Search::new(&graph, 0).graph().a_star().unwrap();
    assert_eq!((report.outcome.solved().unwrap().cost, report.stats.expanded), (7, 5));
}

#[test]
fn a_free_cycle_and_an_unreachable_goal_end_the_searches_that_check_for_cycles() {
    let ring = Digraph::from_iter([
        ('a', 'b', 0),
        ('b', 'a', 0),
        ('b', 'c', 1),
        ('c', 'a', 1),
        ('z', 'a', 1),
    ]);
    for (goal, cost) in [('c', Some(1)), ('z', None)] {
        let problem = ring.problem(|&node| node == goal);
        let search = || Search::new(&problem, 'a');
        for report in [
            search().acyclic().ida_star(),
            search().acyclic().parallel().ida_star(),
            search().graph().a_star(),
        ] {
            let outcome = report.unwrap().outcome;
            assert_eq!((outcome.limit(), outcome.solved().map(|path| path.cost)), (None, cost));
        }
        let unchecked = search().limits(&Limits::new().with_memory(100_000)).ida_star().unwrap();
        assert_eq!(unchecked.outcome.limit(), Some(Limit::Memory));
    }
}

#[test]
fn greedy_change_misses_what_branch_and_bound_finds() {
    let change = |coins: &'static [u32], amount: u32| {
        let pay = |&owed: &u32| {
            coins
                .iter()
                .filter(move |&&coin| coin <= owed)
                .map(move |coin| Edge::new(owed - coin, 1_u32))
        };
        let problem = from_weighted_fn(pay, |&owed| owed == 0);
        let search = || Search::new(&problem, amount);
        let paid = |moves: Vec<Edge<u32, u32>>| -> Vec<u32> {
            moves
                .iter()
                .scan(amount, |owed, edge| Some(std::mem::replace(owed, edge.to) - edge.to))
                .collect()
        };
        [
            paid(search().greedy_by(|_, edge| edge.to).outcome.solved().unwrap().moves),
            paid(search().branch_and_bound().unwrap().outcome.solved().unwrap().moves),
            paid(search().depth_first_branch_and_bound().unwrap().outcome.solved().unwrap().moves),
        ]
    };
    assert_eq!(change(&[25, 10, 5, 1], 32), [[25, 5, 1, 1]; 3]);
    assert_eq!(change(&[5, 4, 3, 1], 7), [&[5, 1, 1][..], &[4, 3], &[4, 3]]);
}

#[test]
fn costs_never_wrap() {
    let edges = [(0, 1, 200_u8), (1, 2, 100), (0, 2, 250)];
    assert_eq!(cheapest(&graph(&edges, &[2])), [Ok(Some(250)); EXACT]);
    assert_eq!(cheapest(&graph(&edges[..2], &[2])), [Err(CostError::Overflow); EXACT]);
}

#[test]
fn floats_are_costs_but_nan_and_negative_ones_are_errors() {
    assert_eq!(
        cheapest(&graph(&[(0, 1, 0.25), (1, 2, 0.5), (0, 2, 1.0)], &[2])),
        [Ok(Some(0.75)); EXACT]
    );
    for bad in [f64::NAN, -1.0] {
        let graph = graph(&[(0, 1, bad)], &[1]);
        assert_eq!(cheapest(&graph), [Err(CostError::Invalid); EXACT]);
        assert_eq!(Search::new(&graph, 0).greedy().err(), Some(CostError::Invalid));
    }
}

#[test]
fn an_infinite_cost_or_estimate_is_a_wall() {
    let walled = graph(&[(0, 1, 1.0), (1, 2, f64::INFINITY)], &[2]);
    let mut hopeless = graph(&[(0, 1, 1.0), (1, 3, 1.0)], &[2]);
    hopeless.estimates = vec![0.0, f64::INFINITY];
    for graph in [walled, hopeless] {
        assert_eq!(cheapest(&graph), [Ok(None); EXACT]);
        let search = || Search::new(&graph, 0);
        for report in [search().beam(2), search().greedy_best_first()] {
            assert_eq!(report.unwrap().outcome, Outcome::Unsolvable);
        }
        assert_eq!(search().greedy().unwrap().outcome.status(), Status::GaveUp);
    }
    let around = graph(&[(0, 2, f64::INFINITY), (0, 1, 1.0), (1, 2, 1.0)], &[2]);
    assert_eq!(cheapest(&around), [Ok(Some(2.0)); EXACT]);
}

#[test]
fn the_start_can_be_the_goal() {
    assert_eq!(cheapest(&graph(&[(0, 1, 1)], &[0])), [Ok(Some(0)); EXACT]);
}

#[test]
fn stage_tables_of_the_extend_or_block_tree() {
    let costs = [10, 10, 10, 20, 10, 10, 10, 10, 10, 20, 20, 10, 10, 20];
    let edges: Vec<_> = (2..16).map(|node| (node / 2, node, costs[node - 2])).collect();
    let tree = graph(&edges, &(8..16).collect::<Vec<_>>());

    let staged = Search::new(&tree, 1).graph().multistage().unwrap().outcome.solved().unwrap();
    let tables: Vec<Vec<u32>> =
        staged.stages.iter().map(|rows| rows.iter().map(|row| row.cost).collect()).collect();
    assert_eq!(tables, [&[10, 10][..], &[20, 30, 20, 20], &[30, 30, 40, 50, 40, 30, 30, 40]]);
    let optimal = staged.stages[2].iter().filter(|row| row.cost == staged.solution.cost);
    assert_eq!(optimal.map(|row| row.state).collect::<Vec<_>>(), [8, 9, 13, 14]);

    let greedy = Search::new(&tree, 1).greedy().unwrap().outcome.solved().unwrap();
    assert_eq!(greedy.moves.iter().map(|&edge| edges[edge].1).collect::<Vec<_>>(), [2, 4, 8]);
    assert_eq!(greedy.cost, 30);
}

#[test]
fn a_greedy_dead_end_is_giving_up() {
    let graph = graph(&[(0, 1, 1), (0, 2, 5)], &[2]);
    let outcome = Search::new(&graph, 0).greedy().unwrap().outcome;
    assert!(matches!(outcome, Outcome::GaveUp { reached } if reached.state == 1));
}

#[test]
fn a_depth_limit_stops_only_a_search_that_it_cuts() {
    let graph = graph(&[(0, 1, 1), (1, 2, 1)], &[]);
    for (depth, limit) in [(0, Some(Limit::Depth)), (1, Some(Limit::Depth)), (2, None)] {
        let search = || Search::new(&graph, 0).limits(&Limits::new().with_depth(depth));
        let limits = [
            search().depth_first().outcome.limit(),
            search().breadth_first().outcome.limit(),
            search().count().outcome.limit(),
            search().iterative_deepening().outcome.limit(),
            search().parallel().count().outcome.limit(),
            search().parallel().ida_star().unwrap().outcome.limit(),
            search().a_star().unwrap().outcome.limit(),
            search().beam(1).unwrap().outcome.limit(),
            search().depth_first_branch_and_bound().unwrap().outcome.limit(),
            search().ida_star().unwrap().outcome.limit(),
            search().branch_and_bound().unwrap().outcome.limit(),
            search().multistage().unwrap().outcome.limit(),
            search().greedy().unwrap().outcome.limit(),
        ];
        assert_eq!(limits, [limit; 13], "depth {depth}");
    }
}

#[test]
fn every_limit_ends_an_infinite_search_by_name() {
    let endless = from_fn(|&n: &u64| [n + 1, n + 2], |_| false);
    let cancel = search_core::Cancel::new();
    cancel.cancel();
    let cases = [
        (Limits::new().with_nodes(5000), Limit::Nodes),
        (Limits::new().with_time(std::time::Duration::from_millis(2)), Limit::Time),
        (Limits::new().with_memory(500), Limit::Memory),
        (Limits::new().with_cancel(&cancel), Limit::Cancelled),
    ];
    for (limits, limit) in cases {
        let search = || Search::new(&endless, 0).limits(&limits);
        let reports = [
            search().depth_first().map(drop),
            search().graph().breadth_first().map(drop),
            search().count().map(drop),
            search().graph().iterative_deepening().map(drop),
            search().parallel().count().map(drop),
            search().parallel().depth_first().map(drop),
            search().parallel().depth_first_all(|_, _| ControlFlow::Continue(())).map(drop),
            search().parallel().ida_star().unwrap().map(drop),
            search().parallel().depth_first_branch_and_bound().unwrap().map(drop),
            search().depth_first_branch_and_bound().unwrap().map(drop),
            search().graph().uniform_cost().unwrap().map(drop),
            search().a_star().unwrap().map(drop),
            search().weighted_a_star(3.0).unwrap().map(drop),
            search().greedy_best_first().unwrap().map(drop),
            search().beam(3).unwrap().map(drop),
            search().ida_star().unwrap().map(drop),
            search().branch_and_bound().unwrap().map(drop),
            search().graph().multistage().unwrap().map(drop),
            search().greedy().unwrap().map(drop),
        ];
        for report in reports {
            assert_eq!(report.outcome.limit(), Some(limit));
            assert!(limits.nodes().is_none_or(|nodes| report.stats.expanded == nodes));
            assert!(report.stats.peak_memory <= limits.memory());
        }
    }
}

#[test]
fn a_path_a_million_steps_deep_overflows_no_stack() {
    let line =
        from_fn(|&n: &u32| [n + 1], |&n| n == 1_000_000).with_estimate(|&n| (1_000_000 - n).into());
    let search = || Search::new(&line, 0);
    let lengths = [
        search().depth_first().map(|path| path.moves.len()),
        search().parallel().depth_first().map(|path| path.moves.len()),
        search().breadth_first().map(|path| path.moves.len()),
        search().ida_star().unwrap().map(|path| path.moves.len()),
        search().a_star().unwrap().map(|path| path.moves.len()),
    ];
    assert_eq!(lengths.map(|report| report.outcome.solved()), [Some(1_000_000); 5]);
}
