//! A graph that is given edge by edge.

use std::hash::Hash;
use std::iter::Cloned;
use std::slice;

use rustc_hash::FxHashMap as HashMap;

use crate::{Cost, Edge, FnProblem, from_weighted_fn};

/// A directed graph with nodes `N` and costs `C`. The edges out of a node are tried in the order in
/// which they were added.
///
/// ```
/// use search_core::{Digraph, Search};
///
/// let roads = Digraph::from_iter([("a", "b", 2), ("b", "c", 2), ("a", "c", 5)]);
/// let to_c = roads.problem(|&town| town == "c");
/// assert_eq!(Search::new(&to_c, "a").graph().uniform_cost()?.outcome.solved().unwrap().cost, 4);
/// # Ok::<(), search_core::CostError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Digraph<N, C> {
    edges: HashMap<N, Vec<Edge<N, C>>>,
}

type EdgesOut<'g, N, C> = Cloned<slice::Iter<'g, Edge<N, C>>>;

impl<N: Clone + Hash + Eq, C: Cost> Digraph<N, C> {
    /// A graph with no edges.
    pub fn new() -> Self {
        Self { edges: HashMap::default() }
    }

    /// Adds an edge from `from` to `to`.
    pub fn add_edge(&mut self, from: N, to: N, cost: C) {
        self.edges.entry(from).or_default().push(Edge::new(to, cost));
    }

    /// Adds an edge each way between `first` and `second`.
    pub fn add_undirected_edge(&mut self, first: N, second: N, cost: C) {
        self.add_edge(first.clone(), second.clone(), cost);
        self.add_edge(second, first, cost);
    }

    /// The edges out of `node`.
    pub fn edges(&self, node: &N) -> &[Edge<N, C>] {
        self.edges.get(node).map_or(&[], Vec::as_slice)
    }

    /// The problem of reaching a node for which `is_goal` holds.
    #[expect(clippy::type_complexity, reason = "an alias cannot hold `impl Fn`")]
    pub fn problem<'g, G: Fn(&N) -> bool>(
        &'g self,
        is_goal: G,
    ) -> FnProblem<N, Edge<N, C>, C, impl Fn(&N) -> EdgesOut<'g, N, C> + use<'g, N, C, G>, G> {
        from_weighted_fn(|node: &N| self.edges(node).iter().cloned(), is_goal)
    }
}

impl<N: Clone + Hash + Eq, C: Cost> Default for Digraph<N, C> {
    fn default() -> Self {
        Self::new()
    }
}

/// Collects edges given as (from, to, cost).
impl<N: Clone + Hash + Eq, C: Cost> FromIterator<(N, N, C)> for Digraph<N, C> {
    fn from_iter<I: IntoIterator<Item = (N, N, C)>>(edges: I) -> Self {
        let mut graph = Self::new();
        for (from, to, cost) in edges {
            graph.add_edge(from, to, cost);
        }
        graph
    }
}
