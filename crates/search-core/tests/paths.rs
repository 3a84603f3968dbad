//! The one-player algorithms, on worked examples and against brute force.

use std::ops::ControlFlow;

use search_core::{
    Cost, CostError, Describe, Event, Goal, Heuristic, Keyed, Limit, Limits, Observer, Outcome,
    Problem, Random, Search, Status, Trace, Weighted, from_fn,
};

/// A directed graph. A move is the number of an edge.
struct Network<C> {
    edges: Vec<(usize, usize, C)>,
    goals: Vec<usize>,
    estimates: Vec<C>,
}

fn graph<C: Cost>(edges: &[(usize, usize, C)], goals: &[usize]) -> Network<C> {
    Network { edges: edges.to_vec(), goals: goals.to_vec(), estimates: Vec::new() }
}

impl<C: Cost> Problem for Network<C> {
    type State = usize;
    type Move = usize;
    type Undo = usize;
    type Moves = Vec<usize>;

    fn moves(&self, &from: &usize) -> Vec<usize> {
        (0..self.edges.len()).filter(|&edge| self.edges[edge].0 == from).collect()
    }

    fn make(&self, at: &mut usize, &edge: &usize) -> usize {
        assert_eq!(*at, self.edges[edge].0);
        std::mem::replace(at, self.edges[edge].1)
    }

    fn unmake(&self, at: &mut usize, from: usize) {
        *at = from;
    }
}

impl<C: Cost> Goal for Network<C> {
    fn is_goal(&self, at: &usize) -> bool {
        self.goals.contains(at)
    }
}

impl<C: Cost> Keyed for Network<C> {
    type Key = usize;

    fn key(&self, at: &usize) -> usize {
        *at
    }
}

impl<C: Cost> Weighted for Network<C> {
    type Cost = C;

    fn cost(&self, _: &usize, &edge: &usize) -> C {
        self.edges[edge].2
    }
}

impl<C: Cost> Heuristic for Network<C> {
    fn estimate(&self, &at: &usize) -> C {
        self.estimates.get(at).copied().unwrap_or(C::ZERO)
    }
}

impl<C: Cost> Describe for Network<C> {
    fn describe(&self, at: &usize) -> String {
        at.to_string()
    }

    fn describe_move(&self, _: &usize, &edge: &usize) -> String {
        self.edges[edge].1.to_string()
    }
}

/// The cheapest cost from 0 by each of the exact algorithms, whose paths are checked on the way.
fn cheapest<C: Cost>(graph: &Network<C>) -> [Result<Option<C>, CostError>; 5] {
    let search = || Search::new(graph, 0);
    let reports = [
        search().ida_star(),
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

/// The least cost from each of 10 nodes to a goal, by relaxing every edge again and again.
fn distances(graph: &Network<u32>, cost: impl Fn(u32) -> u32) -> Vec<Option<u32>> {
    let mut least: Vec<_> = (0..10).map(|node| graph.is_goal(&node).then_some(0)).collect();
    for &(from, to, step) in graph.edges.iter().cycle().take(10 * graph.edges.len()) {
        if let Some(rest) = least[to] {
            least[from] = Some(least[from].unwrap_or(u32::MAX).min(rest + cost(step)));
        }
    }
    least
}

fn random_graph(seed: u64, acyclic: bool) -> Network<u32> {
    let mut random = Random::new(seed, 0);
    let edges: Vec<_> = (0..5 + random.below(35))
        .map(|_| (random.below(10), random.below(10), random.below(9) as u32))
        .filter(|&(from, to, _)| !acyclic || from < to)
        .collect();
    let mut graph = graph(&edges, &[7, 9]);
    // These never overestimate, but are seldom consistent.
    let exact = distances(&graph, |cost| cost);
    graph.estimates =
        exact.iter().map(|rest| random.below(rest.unwrap_or(20) as usize + 1) as u32).collect();
    graph
}

#[test]
fn exact_algorithms_agree_with_brute_force_on_acyclic_graphs() {
    for seed in 0..400 {
        let graph = random_graph(seed, true);
        assert_eq!(cheapest(&graph), [Ok(distances(&graph, |cost| cost)[0]); 5], "seed {seed}");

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
        let counted = Search::new(&graph, 0).count();
        for report in [&by_breadth, &counted] {
            assert_eq!(report.outcome, by_depth.outcome, "seed {seed}");
            let work =
                |stats: search_core::Stats| (stats.expanded, stats.generated, stats.max_depth);
            assert_eq!(work(report.stats), work(by_depth.stats), "seed {seed}");
        }
    }
}

#[test]
fn graph_searches_agree_with_brute_force_on_cyclic_graphs() {
    for seed in 0..400 {
        let graph = random_graph(seed, false);
        let search = || Search::new(&graph, 0).graph();
        let fewest = distances(&graph, |_| 1)[0];
        assert_eq!(
            search().breadth_first().outcome.solved().map(|path| path.moves.len() as u32),
            fewest
        );
        let status = if fewest.is_some() { Status::Solved } else { Status::Unsolvable };
        assert_eq!(search().depth_first().outcome.status(), status);
        let cost = search().branch_and_bound().unwrap().outcome.solved().map(|path| path.cost);
        assert_eq!(cost, distances(&graph, |cost| cost)[0], "seed {seed}");
        let greedy = search().greedy().unwrap().outcome;
        assert!(matches!(greedy.status(), Status::Solved | Status::GaveUp));
    }
}

#[test]
fn costs_never_wrap() {
    let edges = [(0, 1, 200_u8), (1, 2, 100), (0, 2, 250)];
    assert_eq!(cheapest(&graph(&edges, &[2])), [Ok(Some(250)); 5]);
    assert_eq!(cheapest(&graph(&edges[..2], &[2])), [Err(CostError::Overflow); 5]);
}

#[test]
fn floats_are_costs_but_nan_and_negative_ones_are_errors() {
    assert_eq!(
        cheapest(&graph(&[(0, 1, 0.25), (1, 2, 0.5), (0, 2, 1.0)], &[2])),
        [Ok(Some(0.75)); 5]
    );
    for bad in [f64::NAN, -1.0] {
        let graph = graph(&[(0, 1, bad)], &[1]);
        assert_eq!(cheapest(&graph), [Err(CostError::Invalid); 5]);
        assert_eq!(Search::new(&graph, 0).greedy().err(), Some(CostError::Invalid));
    }
}

#[test]
fn the_start_can_be_the_goal() {
    assert_eq!(cheapest(&graph(&[(0, 1, 1)], &[0])), [Ok(Some(0)); 5]);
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
            search().ida_star().unwrap().outcome.limit(),
            search().branch_and_bound().unwrap().outcome.limit(),
            search().multistage().unwrap().outcome.limit(),
            search().greedy().unwrap().outcome.limit(),
        ];
        assert_eq!(limits, [limit; 7], "depth {depth}");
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
    let line = from_fn(|&n: &u32| [n + 1], |&n| n == 1_000_000);
    assert_eq!(
        Search::new(&line, 0).depth_first().outcome.solved().unwrap().moves.len(),
        1_000_000
    );
}

#[test]
fn an_observer_sees_depth_first_search_enter_and_leave() {
    #[derive(Default)]
    struct Doors(Vec<usize>, Vec<usize>);
    impl Observer<Network<u8>> for Doors {
        fn observe(&mut self, _: &Network<u8>, event: Event<'_, Network<u8>>) {
            match event {
                Event::Expand { state, .. } => self.0.push(*state),
                Event::Leave { state, .. } => self.1.push(*state),
                _ => {}
            }
        }
    }
    let edges = [(1, 4), (4, 2), (2, 5), (5, 3), (5, 4)];
    let both_ways: Vec<_> = edges.iter().flat_map(|&(a, b)| [(a, b, 1), (b, a, 1)]).collect();
    let mut doors = Doors::default();
    let report = Search::new(&graph(&both_ways, &[]), 1).graph().observe(&mut doors).depth_first();
    assert_eq!(report.outcome, Outcome::Unsolvable);
    assert_eq!((doors.0, doors.1), (vec![1, 4, 2, 5, 3], vec![3, 5, 2, 4, 1]));
}

#[test]
fn the_step_table_lists_live_nodes_in_the_order_of_the_algorithm() {
    let graph = graph(&[(0, 1, 5), (0, 2, 1), (1, 3, 1), (1, 0, 1), (2, 4, 9)], &[4]);
    let table = |trace: &Trace| -> Vec<String> {
        let rows = trace.steps().into_iter();
        rows.map(|row| format!("{}: {} [{}]", row.expanded, row.live.join(" "), row.note)).collect()
    };
    let search = || Search::new(&graph, 0).graph();

    let mut trace = Trace::new(10);
    let watched = search().observe(&mut trace).depth_first();
    assert_eq!(watched.stats.generated, search().depth_first().stats.generated);
    let rows = [
        "0: 1(0) 2(0) []",
        "1: 3(1) 2(0) [duplicate: 0]",
        "3: 2(0) [dead end]",
        "2: 4(2) []",
        "4:  [goal]",
    ];
    assert_eq!(table(&trace), rows);
    assert!(!trace.is_truncated());

    let mut trace = Trace::new(2);
    assert!(search().observe(&mut trace).breadth_first().outcome.is_proven());
    assert_eq!(table(&trace), ["0: 1(0) 2(0) []", "1: 2(0) 3(1) [duplicate: 0]"]);
    assert!(trace.is_truncated());

    let mut trace = Trace::new(2);
    assert!(search().observe(&mut trace).branch_and_bound().is_ok());
    assert_eq!(table(&trace), ["0: 2(0) 1(0) []", "2: 1(0) 4(2) []"]);
}
