//! Distances, bidirectional search, and the searches for several paths, against brute force.

use search_core::{CostError, CountError, GraphMode, Limit, Limits, Outcome, Search, from_fn};

use crate::limited::{check, least, some_limits};
use crate::network::{Network, all_paths, costs_from, graph, random_graph, replay};

/// Runs `$test` on each random graph, under each set of limits, in both modes that remember states.
macro_rules! each_case {
    ($test:ident) => {
        for seed in 0..200 {
            let graph = random_graph(seed, seed % 4 == 0);
            for limits in some_limits() {
                let (search, case) =
                    (|| Search::new(&graph, 0).limits(&limits), format!("seed {seed}, {limits:?}"));
                $test(&graph, &limits, search().graph(), &case);
                $test(&graph, &limits, search().numbered(), &case);
            }
        }
    };
}

type Of<'g, M> = Search<'g, Network<u32>, (), M>;

fn is_affordable(cost: u32, limits: &Limits) -> bool {
    f64::from(cost) <= limits.cost().unwrap_or(f64::INFINITY)
}

#[test]
fn distances_are_the_least_from_any_start() {
    fn test<M: GraphMode<Network<u32>>>(
        graph: &Network<u32>,
        limits: &Limits,
        search: Of<'_, M>,
        case: &str,
    ) {
        let outcome = search.also_from([3, 3]).distances().unwrap().outcome;
        let costs = costs_from(graph, &[0, 3], limits.depth().unwrap_or(10));
        assert!(!outcome.is_proven() || costs == costs_from(graph, &[0, 3], 10), "{case}");
        let (is_short, table) = (outcome.limit() == Some(Limit::Nodes), outcome.best().unwrap());
        assert!(table.iter().map(|(_, cost)| cost).is_sorted(), "{case}");
        for (node, cost) in costs.into_iter().enumerate() {
            let cost = cost.filter(|&cost| is_affordable(cost, limits));
            assert!(
                table.cost(&node) == cost || (is_short && table.cost(&node).is_none()),
                "{case}"
            );
            if let Some((path, &start)) = table.path(&node).zip(table.start(&node)) {
                assert_eq!(
                    Some(replay(graph, start, &path.moves)),
                    cost.map(|cost| (cost, node)),
                    "{case}"
                );
            }
        }
    }
    each_case!(test);
}

#[test]
fn a_bidirectional_search_finds_a_cheapest_path() {
    fn test<M: GraphMode<Network<u32>>>(
        forward: &Network<u32>,
        limits: &Limits,
        search: Of<'_, M>,
        case: &str,
    ) {
        let reversed: Vec<_> =
            forward.arcs.iter().rev().map(|&(from, to, cost)| (to, from, cost)).collect();
        let goal = forward.arcs.len() % 10;
        check(forward, &[goal], limits, search.bidirectional(&graph(&reversed, &[]), goal), case);
    }
    each_case!(test);

    let (forward, wrong) =
        (graph(&[(0, 1, 1), (0, 2, 1), (1, 3, 5)], &[]), graph(&[(3, 1, 1)], &[]));
    assert_eq!(
        Search::new(&forward, 0).graph().bidirectional(&wrong, 3).err(),
        Some(CostError::NotReversed)
    );
}

#[test]
fn the_k_cheapest_are_the_first_of_all_simple_paths() {
    fn test<M: GraphMode<Network<u32>>>(
        graph: &Network<u32>,
        limits: &Limits,
        search: Of<'_, M>,
        case: &str,
    ) {
        let mut all = all_paths(graph, limits.depth().unwrap_or(10), true);
        let is_whole = all.iter().all(|&(cost, _)| is_affordable(cost, limits));
        all.retain(|&(cost, _)| is_affordable(cost, limits));
        let outcome = search.k_cheapest(12).unwrap().outcome;
        assert!(is_whole || all.len() >= 12 || outcome.limit().is_some(), "{case}");
        let is_short = outcome.limit() == Some(Limit::Nodes);
        let mut found: Vec<_> =
            outcome.best().into_iter().flatten().map(|path| (path.cost, path.moves)).collect();
        assert!(is_short || found.len() == all.len().min(12), "{case}");
        assert!(found.iter().zip(&all).all(|(found, true_one)| found.0 == true_one.0), "{case}");
        found.sort();
        assert!(
            found.is_sorted_by(|a, b| a < b) && found.iter().all(|path| all.contains(path)),
            "{case}"
        );
    }
    each_case!(test);
}

#[test]
fn all_cheapest_paths_are_listed_and_counted() {
    fn test<M: GraphMode<Network<u32>>>(
        graph: &Network<u32>,
        limits: &Limits,
        search: Of<'_, M>,
        case: &str,
    ) {
        let least = least(graph, &[7, 9], limits);
        let mut all = all_paths(graph, limits.depth().unwrap_or(10), limits.depth().is_none());
        all.retain(|&(cost, _)| Some(cost) == least);
        match search.all_cheapest().unwrap().outcome {
            Outcome::Solved { answer, .. } => {
                let mut found: Vec<_> = answer.iter().map(|path| (path.cost, path.moves)).collect();
                found.sort();
                assert_eq!((&found, Some(answer.cost())), (&all, least), "{case}");
                let may_cycle = limits.depth().is_none()
                    && graph.arcs.iter().any(|arc| arc.2 == 0 && arc.0 >= arc.1);
                assert!(
                    answer.count().map_or(may_cycle, |count| count == all.len() as u128),
                    "{case}"
                );
            }
            other => assert!(all.is_empty() || other.limit() == Some(Limit::Nodes), "{case}"),
        }
    }
    each_case!(test);
}

#[test]
fn paths_are_counted_as_a_tree_search_counts_them() {
    fn test<M: GraphMode<Network<u32>>>(
        graph: &Network<u32>,
        limits: &Limits,
        search: Of<'_, M>,
        case: &str,
    ) {
        // The walks of each length. Any of ten moves or more has a cycle.
        let (mut walks, mut to_goals) = (vec![0_u128; 10], vec![0]);
        walks[0] = 1;
        for _ in 0..limits.depth().unwrap_or(20) {
            let into =
                |node| graph.arcs.iter().filter(|arc| arc.1 == node).map(|arc| walks[arc.0]).sum();
            walks = (0..10).map(into).collect();
            to_goals.push(walks[7] + walks[9]);
        }
        let (total, is_endless) =
            (to_goals.iter().sum(), to_goals.iter().skip(10).any(|&walks| walks > 0));
        match search.count_paths().map(|report| report.outcome) {
            Ok(Outcome::Stopped { limit: Limit::Nodes, best }) => {
                assert!(best <= Some(total), "{case}");
            }
            Ok(outcome) => assert_eq!((outcome.best(), is_endless), (Some(total), false), "{case}"),
            Err(error) => assert_eq!((error, is_endless), (CountError::Cycle, true), "{case}"),
        }
    }
    each_case!(test);

    let stairs = |top: u32| {
        let problem = from_fn(|&n: &u32| (n + 1..=n + 2).filter(|&n| n <= top), |&n| n == top);
        Search::new(&problem, 0).graph().count_paths().map(|report| report.outcome)
    };
    assert_eq!(stairs(100), Ok(Outcome::proven(573_147_844_013_817_084_101)));
    assert_eq!(stairs(200), Err(CountError::Overflow));
}
