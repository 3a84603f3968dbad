//! Small graphs, and their answers by brute force.

use search_core::{Cost, Describe, Goal, Heuristic, Keyed, Numbered, Problem, Random, Weighted};

/// A directed graph. A move is the number of an edge.
pub(crate) struct Network<C> {
    pub(crate) arcs: Vec<(usize, usize, C)>,
    goals: Vec<usize>,
    pub(crate) estimates: Vec<C>,
}

pub(crate) fn graph<C: Cost>(edges: &[(usize, usize, C)], goals: &[usize]) -> Network<C> {
    Network { arcs: edges.to_vec(), goals: goals.to_vec(), estimates: Vec::new() }
}

impl<C: Cost> Problem for Network<C> {
    type State = usize;
    type Move = usize;
    type Undo = usize;
    type Moves = Vec<usize>;

    fn moves(&self, &from: &usize) -> Vec<usize> {
        (0..self.arcs.len()).filter(|&edge| self.arcs[edge].0 == from).collect()
    }

    fn make(&self, at: &mut usize, &edge: &usize) -> usize {
        assert_eq!(*at, self.arcs[edge].0);
        std::mem::replace(at, self.arcs[edge].1)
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

/// The nodes from 8 up are beyond the count, and so are hashed.
impl<C: Cost> Numbered for Network<C> {
    fn state_count(&self) -> usize {
        8
    }

    fn state_number(&self, &at: &usize) -> usize {
        at
    }
}

impl<C: Cost> Weighted for Network<C> {
    type Cost = C;

    fn cost(&self, _: &usize, &edge: &usize) -> C {
        self.arcs[edge].2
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
        self.arcs[edge].1.to_string()
    }
}

/// The least cost from each of 10 nodes to a goal, by relaxing every edge again and again.
pub(crate) fn distances(graph: &Network<u32>, cost: impl Fn(u32) -> u32) -> Vec<Option<u32>> {
    let mut least: Vec<_> = (0..10).map(|node| graph.is_goal(&node).then_some(0)).collect();
    for &(from, to, step) in graph.arcs.iter().cycle().take(10 * graph.arcs.len()) {
        if let Some(rest) = least[to] {
            least[from] = Some(least[from].unwrap_or(u32::MAX).min(rest + cost(step)));
        }
    }
    least
}

pub(crate) fn random_graph(seed: u64, acyclic: bool) -> Network<u32> {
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

/// The least cost of each of 10 nodes from any of `starts`, in at most `depth` moves.
pub(crate) fn costs_from(graph: &Network<u32>, starts: &[usize], depth: usize) -> Vec<Option<u32>> {
    let mut least: Vec<_> = (0..10).map(|node| starts.contains(&node).then_some(0)).collect();
    for _ in 0..depth {
        let before = least.clone();
        for &(from, to, step) in &graph.arcs {
            least[to] = before[from].map(|cost| cost + step).into_iter().chain(least[to]).min();
        }
    }
    least
}

/// The cost of a path from `start`, which must be one, and where it ends.
pub(crate) fn replay(graph: &Network<u32>, mut at: usize, moves: &[usize]) -> (u32, usize) {
    for edge in moves {
        graph.make(&mut at, edge);
    }
    (moves.iter().map(|&edge| graph.arcs[edge].2).sum(), at)
}

/// The paths from 0 to their first goal, cheapest first. With a `depth` they have at most so many
/// moves, and if they are `simple`, no node twice.
pub(crate) fn all_paths(
    graph: &Network<u32>,
    depth: usize,
    simple: bool,
) -> Vec<(u32, Vec<usize>)> {
    let (mut open, mut paths) = (vec![Vec::new()], Vec::new());
    while let Some(path) = open.pop() {
        let (cost, at) = replay(graph, 0, &path);
        let is_new = |to| to != 0 && path.iter().all(|&edge: &usize| graph.arcs[edge].1 != to);
        if graph.is_goal(&at) {
            paths.push((cost, path));
        } else if path.len() < depth {
            let next =
                graph.moves(&at).into_iter().filter(|&edge| !simple || is_new(graph.arcs[edge].1));
            open.extend(next.map(|edge| [&path[..], &[edge]].concat()));
        }
    }
    paths.sort();
    paths
}
