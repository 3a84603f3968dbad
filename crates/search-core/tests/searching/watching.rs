//! Observers, step tables and trees.

use search_core::{Event, Observer, Outcome, Search, Trace, from_fn};

use crate::network::{Network, graph, random_graph};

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

#[test]
fn a_tree_bundles_pruned_children_and_marks_the_solution() {
    let graph = graph(&[(0, 1, 1), (0, 2, 1), (1, 0, 1), (1, 2, 1), (2, 3, 1), (2, 4, 1)], &[3]);
    let mut trace = Trace::new(10);
    assert!(Search::new(&graph, 0).graph().observe(&mut trace).breadth_first().outcome.is_proven());
    let show = |max_nodes| -> Vec<String> {
        let nodes = trace.tree(max_nodes).into_iter();
        nodes
            .map(|n| {
                format!(
                    "{:?} {} {:?} {:?} {} {}",
                    n.parent, n.label, n.step, n.pruned, n.is_goal, n.is_on_solution
                )
            })
            .collect()
    };
    let whole = [
        "None 0 Some(1) None false true",
        "Some(0) 1 Some(2) None false false",
        "Some(0) 2 Some(3) None false true",
        "Some(1) 0 2 None Some(Duplicate) false false",
        "Some(2) 3 Some(4) None true true",
        "Some(2) 4 None None false false",
    ];
    assert_eq!(show(100), whole);
    assert_eq!(show(3), [whole[0], whole[2], "Some(1) 3 Some(4) None true true"]);
}

#[test]
fn labels_stay_text_in_dot() {
    let quoting = from_fn(|text: &String| [format!("{text}\"]; x")], |text| !text.is_empty());
    let mut trace = Trace::new(10);
    assert!(
        Search::new(&quoting, String::new())
            .observe(&mut trace)
            .breadth_first()
            .outcome
            .is_proven()
    );
    let mut dot = Vec::new();
    trace.write_dot(10, &mut dot).unwrap();
    let dot = String::from_utf8(dot).unwrap();
    assert!(
        dot.contains(r#"n1 [label="2. \"\\\"]; x\"", color=darkgreen"#) && dot.contains("n0 -> n1"),
        "{dot}"
    );
}

#[test]
fn being_watched_changes_no_search_and_the_tree_shows_its_path() {
    macro_rules! check {
        ($graph:expr, $($algorithm:tt)*) => {
            let mut trace = Trace::new(100_000);
            let plain = Search::new(&$graph, 0).graph().$($algorithm)*;
            let watched = Search::new(&$graph, 0).graph().observe(&mut trace).$($algorithm)*;
            assert_eq!((&plain.outcome, plain.stats.generated), (&watched.outcome, watched.stats.generated));
            assert!(trace.steps().len() as u64 >= watched.stats.expanded);
            let marked = trace.tree(usize::MAX).iter().filter(|node| node.is_on_solution).count();
            assert_eq!(marked, watched.outcome.solved().map_or(0, |path| path.moves.len() + 1));
        };
    }
    for seed in 0..100 {
        let graph = random_graph(seed, false);
        check!(graph, breadth_first());
        check!(graph, depth_first());
        check!(graph, iterative_deepening());
        check!(graph, uniform_cost().unwrap());
        check!(graph, a_star().unwrap());
        check!(graph, greedy_best_first().unwrap());
        check!(graph, ida_star().unwrap());
        check!(graph, beam(2).unwrap());
        check!(graph, greedy().unwrap());
        check!(graph, branch_and_bound().unwrap());
        check!(graph, depth_first_branch_and_bound().unwrap());
    }
}
