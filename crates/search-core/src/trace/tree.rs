//! The tree of a traced search, and its form in Graphviz's DOT language.

use std::io::{self, Write};

use super::Trace;
use crate::Prune;

/// A node of a search tree. All children of one parent that were pruned for one reason are a single
/// node, which keeps a picture readable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeNode {
    /// The place of its parent in the list, which is before its own. A root has none.
    pub parent: Option<usize>,
    /// The move to it, or the state of a root.
    pub label: String,
    /// Its state, if it was taken up.
    pub state: Option<String>,
    /// The step at which it was first taken up, from 1.
    pub step: Option<usize>,
    /// Why it was discarded, if it was.
    pub pruned: Option<Prune>,
    /// Whether it is a goal.
    pub is_goal: bool,
    /// Whether it is on the path that the search gave as its answer.
    pub is_on_solution: bool,
}

impl Trace {
    /// The tree of the steps that were recorded, with a root for each pass, cut off after
    /// `max_nodes` nodes. The path to the solution is kept before all else.
    pub fn tree(&self, max_nodes: usize) -> Vec<TreeNode> {
        let parent_of = |node: usize| self.nodes[node].born.map(|visit| self.visits[visit].node);
        let mut is_on_solution = vec![false; self.nodes.len()];
        for &last in &self.solutions {
            std::iter::successors(Some(last), |&node| parent_of(node))
                .for_each(|node| is_on_solution[node] = true);
        }
        let mut first_visits = vec![None; self.nodes.len()];
        for (number, visit) in self.visits.iter().enumerate() {
            first_visits[visit.node].get_or_insert((number + 1, visit));
        }

        let mut spare =
            max_nodes.saturating_sub(is_on_solution.iter().filter(|&&is_on| is_on).count());
        let mut tree: Vec<TreeNode> = Vec::new();
        let mut places = vec![None; self.nodes.len()];
        // For each node of the tree, the nodes that stand for its cut and its duplicate children.
        let mut bundles: Vec<[Option<usize>; 2]> = Vec::new();
        for (number, node) in self.nodes.iter().enumerate() {
            let (parent, visit) =
                (parent_of(number).map(|parent| places[parent]), first_visits[number]);
            if parent == Some(None) || (parent.is_none() && visit.is_none()) {
                continue;
            }
            let (parent, pruned) = (parent.flatten(), node.pruned.filter(|_| visit.is_none()));
            let bundle = parent
                .zip(pruned)
                .map(|(parent, reason)| (parent, usize::from(reason == Prune::Duplicate)));
            if let Some(twin) =
                bundle.and_then(|(parent, kind): (usize, usize)| bundles[parent][kind])
            {
                tree[twin].label.extend([" ", &node.mv]);
                continue;
            }
            if tree.len() == max_nodes || (!is_on_solution[number] && spare == 0) {
                continue;
            }
            spare -= usize::from(!is_on_solution[number]);
            if let Some((parent, kind)) = bundle {
                bundles[parent][kind] = Some(tree.len());
            }
            places[number] = Some(tree.len());
            bundles.push([None; 2]);
            let state = visit.map(|(_, visit)| visit.name());
            tree.push(TreeNode {
                parent,
                label: if parent.is_some() {
                    node.mv.clone()
                } else {
                    state.clone().unwrap_or_default()
                },
                state,
                step: visit.map(|(step, _)| step),
                pruned,
                is_goal: visit.is_some_and(|(_, visit)| visit.goal.is_some()),
                is_on_solution: is_on_solution[number],
            });
        }
        tree
    }

    /// Writes the [`tree`](Self::tree) for Graphviz. A node has its step before its label; pruned
    /// ones are dashed, goals are filled, and the solution is bold.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_dot(&self, max_nodes: usize, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "digraph search {{\n  rankdir=LR;\n  node [shape=box, fontname=monospace];")?;
        for (place, node) in self.tree(max_nodes).iter().enumerate() {
            let label = node
                .label
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('&', "&amp;")
                .replace(char::is_control, " ");
            let prefix = match (node.step, node.pruned) {
                (Some(step), _) => format!("{step}. "),
                (_, Some(Prune::Cut)) => "cut: ".into(),
                (_, Some(Prune::Duplicate)) => "duplicate: ".into(),
                (None, None) => String::new(),
            };
            let line = match (node.is_on_solution, node.pruned) {
                (true, _) => "color=darkgreen, penwidth=3",
                (_, Some(_)) => "color=firebrick, style=dashed",
                _ => "color=gray40",
            };
            let fill = if node.is_goal { ", style=filled, fillcolor=palegreen" } else { "" };
            writeln!(out, "  n{place} [label=\"{prefix}{label}\", {line}{fill}];")?;
            if let Some(parent) = node.parent {
                writeln!(out, "  n{parent} -> n{place} [{line}];")?;
            }
        }
        writeln!(out, "}}")
    }
}
