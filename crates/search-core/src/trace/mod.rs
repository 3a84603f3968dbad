//! Recording a search from its events, and its step table.

mod tree;

use std::collections::BTreeSet;

use crate::{Event, Observer, Order, Problem, Prune};
pub use tree::TreeNode;

/// A problem whose states and moves have short names, so that a [`Trace`] can show them.
pub trait Describe: Problem {
    /// What the step table calls a goal.
    const GOAL: &'static str = "goal";

    /// A short name for `state`. It may be empty for the start.
    fn describe(&self, state: &Self::State) -> String;

    /// A short name for the move `mv` of `state`.
    fn describe_move(&self, state: &Self::State, mv: &Self::Move) -> String;
}

/// An observer that records the first steps of a search, for a step table or a tree.
///
/// Once it is full, the search runs on at nearly full speed. The record counts against the search's
/// memory limit, and so does the table that [`steps`](Self::steps) will make of it.
#[derive(Clone, Debug)]
pub struct Trace {
    max_steps: usize,
    truncated: bool,
    order: Order,
    /// The events' node numbers index this, after `first_node` is added.
    nodes: Vec<Node>,
    first_node: usize,
    visits: Vec<Visit>,
    /// The nodes that were given as answers.
    solutions: Vec<usize>,
    /// The bytes of the names, here and in the step table.
    text_bytes: usize,
    /// The length of the longest name of a state, and of a move.
    longest: [usize; 2],
}

/// One row of a step table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// The number of the row, from 1.
    pub step: usize,
    /// The state that was taken up.
    pub expanded: String,
    /// The moves to those of its children that were kept. The note names the others.
    pub generated: Vec<String>,
    /// The next twelve live nodes at most, each as its move with the parent's state behind it.
    pub live: Vec<String>,
    /// How many nodes are live after this step.
    pub live_count: usize,
    /// Any of: the goal's name, `dead end`, `cut: …`, `duplicate: …`, joined by `; `.
    pub note: String,
}

#[derive(Clone, Debug, Default)]
struct Node {
    mv: String,
    /// The visit that generated it; `None` for a root.
    born: Option<usize>,
    rank: f64,
    pruned: Option<Prune>,
}

#[derive(Clone, Debug)]
struct Visit {
    node: usize,
    state: String,
    order: Order,
    goal: Option<&'static str>,
    children: Vec<usize>,
}

impl Visit {
    fn name(&self) -> String {
        if self.state.is_empty() { "start".into() } else { self.state.clone() }
    }
}

const LIVE_SHOWN: usize = 12;

/// The bytes of a string of this length, with what an allocator adds to a short one.
fn string_bytes(length: usize) -> usize {
    size_of::<String>() + length + 24
}

impl Trace {
    /// An empty trace that records at most `max_steps` rows.
    pub fn new(max_steps: usize) -> Self {
        Self {
            max_steps,
            truncated: false,
            order: Order::OldestFirst,
            nodes: Vec::new(),
            first_node: 0,
            visits: Vec::new(),
            solutions: Vec::new(),
            text_bytes: 0,
            longest: [0; 2],
        }
    }

    /// Whether the search took more steps than were recorded.
    pub fn is_truncated(&self) -> bool {
        self.truncated
    }

    /// The rows of the step table. If several searches were observed, one follows the other.
    pub fn steps(&self) -> Vec<Step> {
        let mut live = BTreeSet::new();
        let rows = self.visits.iter().enumerate().map(|(index, visit)| {
            if self.nodes[visit.node].born.is_none() {
                live.clear();
            }
            live.remove(&self.turn(visit.node, visit.order));
            live.extend(self.children(visit, None).map(|child| self.turn(child, visit.order)));
            Step {
                step: index + 1,
                expanded: visit.name(),
                generated: self.moves(visit, None),
                live: live.iter().take(LIVE_SHOWN).map(|&(_, node)| self.name(node)).collect(),
                live_count: live.len(),
                note: self.note(visit),
            }
        });
        rows.collect()
    }

    /// A key that sorts live nodes in the order in which they will be taken.
    fn turn(&self, node: usize, order: Order) -> (u64, usize) {
        let Node { born, rank, .. } = self.nodes[node];
        match order {
            Order::OldestFirst => (0, node),
            Order::NewestFirst => (!(born.unwrap_or(0) as u64), node),
            // Floats of one sign sort as their bits do.
            Order::LeastFirst => (rank.abs().to_bits(), node),
        }
    }

    fn children(&self, visit: &Visit, pruned: Option<Prune>) -> impl Iterator<Item = usize> {
        visit.children.iter().copied().filter(move |&child| self.nodes[child].pruned == pruned)
    }

    fn moves(&self, visit: &Visit, pruned: Option<Prune>) -> Vec<String> {
        self.children(visit, pruned).map(|child| self.nodes[child].mv.clone()).collect()
    }

    fn name(&self, node: usize) -> String {
        let Node { mv, born, .. } = &self.nodes[node];
        match born.map(|visit| &self.visits[visit].state) {
            Some(parent) if !parent.is_empty() => [mv, "(", parent, ")"].concat(),
            _ => mv.clone(),
        }
    }

    fn note(&self, visit: &Visit) -> String {
        let mut notes = Vec::from_iter(visit.goal.map(String::from));
        if visit.goal.is_none() && self.children(visit, None).next().is_none() {
            notes.push("dead end".into());
        }
        for (reason, name) in [(Prune::Cut, "cut"), (Prune::Duplicate, "duplicate")] {
            let moves = self.moves(visit, Some(reason));
            if !moves.is_empty() {
                notes.push(format!("{name}: {}", moves.join(" ")));
            }
        }
        notes.join("; ")
    }

    /// Opens a row for `node`, unless it has just had one as a goal.
    fn visit(&mut self, node: usize, state: String, goal: Option<&'static str>) {
        if self.visits.last().is_some_and(|visit| visit.node == node) {
            return;
        }
        if self.visits.len() == self.max_steps {
            self.truncated = true;
        } else {
            self.longest[0] = self.longest[0].max(state.len());
            let live_name = string_bytes(self.longest[0] + self.longest[1]);
            self.text_bytes +=
                size_of::<Step>() + 2 * string_bytes(state.len()) + LIVE_SHOWN * live_name;
            self.visits.push(Visit { node, state, order: self.order, goal, children: Vec::new() });
        }
    }
}

impl<P: Describe> Observer<P> for Trace {
    fn observe(&mut self, problem: &P, event: Event<'_, P>) {
        let first_node = self.first_node;
        let index = |node: u64| first_node + node as usize;
        match event {
            Event::Start { node, order } => {
                self.first_node = self.nodes.len() - node as usize;
                self.order = order;
                self.nodes.push(Node::default());
            }
            Event::Expand { node, state } => self.visit(index(node), problem.describe(state), None),
            Event::Goal { node, state } => {
                self.visit(index(node), problem.describe(state), Some(P::GOAL));
            }
            Event::Generate { node, from, mv, .. } => {
                let born = self.visits.len() - 1;
                self.visits[born].children.push(index(node));
                let mv = problem.describe_move(from, mv);
                self.longest[1] = self.longest[1].max(mv.len());
                self.text_bytes += 2 * string_bytes(mv.len());
                self.nodes.push(Node { mv, born: Some(born), ..Node::default() });
            }
            Event::Rank { node, rank } => self.nodes[index(node)].rank = rank,
            Event::Prune { node, reason } => self.nodes[index(node)].pruned = Some(reason),
            Event::Solution { node } => self.solutions.push(index(node)),
            Event::Leave { .. } => {}
        }
    }

    #[inline]
    fn is_watching(&self) -> bool {
        !self.truncated
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.text_bytes
            + self.nodes.capacity() * size_of::<Node>()
            + self.visits.capacity() * size_of::<Visit>()
    }
}
