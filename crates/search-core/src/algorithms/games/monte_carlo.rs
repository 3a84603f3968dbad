//! Monte Carlo tree search.

use super::arena::{Arena, Node};
use crate::algorithms::probe::Probe;
use crate::cost::Ordered;
use crate::{Ending, Limit, Observer, Outcome, Random, Report, Search, Side, Tree, TwoPlayer};

/// The move that Monte Carlo tree search chose, and how it fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampled<M> {
    /// The play that the search expects, its own move first. It is empty if there is no move.
    pub line: Vec<M>,
    /// The share of that move's playouts that the side to move won, a draw counting half.
    pub value: f64,
    /// The playouts of all moves.
    pub playouts: u64,
}

/// The weight of exploration in the upper confidence bound.
const EXPLORATION: f64 = std::f64::consts::SQRT_2;
/// A playout that lasts longer than this counts as a draw.
const LONGEST_PLAYOUT: usize = 10_000;

#[derive(Clone, Copy)]
struct Tally {
    playouts: u64,
    /// The points of the first side in them.
    points: f64,
    /// The ending under best play, once that is known.
    ending: Option<Ending>,
}

impl Tally {
    fn new(ending: Option<Ending>) -> Self {
        Self { playouts: 0, points: 0.0, ending }
    }

    fn value(self, side: Side) -> f64 {
        let mean = if self.playouts == 0 { 0.5 } else { self.points / self.playouts as f64 };
        seen_by(side, self.ending.map_or(mean, points))
    }
}

fn points(ending: Ending) -> f64 {
    match ending {
        Ending::Won(Side::First) => 1.0,
        Ending::Drawn => 0.5,
        Ending::Won(Side::Second) => 0.0,
    }
}

/// Turns the first side's points into those of `side`, and back.
fn seen_by(side: Side, points: f64) -> f64 {
    if side == Side::First { points } else { 1.0 - points }
}

impl<P: TwoPlayer, O: Observer<P>> Search<'_, P, O, Tree> {
    /// Chooses a move by Monte Carlo tree search: it grows the tree where the upper confidence
    /// bound is highest (UCT), and judges each new node by one game of random moves. It needs no
    /// evaluation.
    ///
    /// Endings that are certain are passed up the tree, so a small game is solved, and `proven`.
    /// Otherwise only a limit ends the search, which then always has a legal move to show. Each move
    /// of a playout counts as a node, but observers see only the tree.
    pub fn monte_carlo(self) -> Report<Sampled<P::Move>> {
        let _span = tracing::debug_span!("monte_carlo").entered();
        let (problem, start) = (self.problem, self.start);
        let mut probe = Probe::new(problem, &self.limits, self.observer);
        let tree = Arena::new(&mut probe, &start, Tally::new);
        let mut search = MonteCarlo { probe, tree, random: Random::new(self.seed, 0) };
        let mut end = Ok(());
        while end.is_ok() && search.tree.nodes[0].value.ending.is_none() {
            end = search.sample(start.clone());
        }

        let MonteCarlo { probe, tree, .. } = search;
        let path = tree.descend(problem, &mut start.clone(), |node| best_child(&tree, node));
        let (root, mut line) = (&tree.nodes[0], tree.line(&path));
        if line.is_empty() && problem.ending(&start).is_none() {
            line.extend(
                problem.moves(&start).into_iter().find(|mv| problem.prune(&start, mv).is_none()),
            );
        }
        let value = tree.nodes[path.get(1).copied().unwrap_or(0)].value.value(root.to_move);
        let is_decisive = matches!(root.value.ending, Some(Ending::Won(_)));
        let end = if is_decisive { end } else { end.and(probe.exhausted()) };
        probe
            .meter
            .finish(Outcome::gathered(Sampled { line, value, playouts: root.value.playouts }, end))
    }
}

/// A certain win; else the most played child, unless a certain draw is better; else a certain loss.
fn best_child<M: Clone>(tree: &Arena<M, Tally>, node: &Node<M, Tally>) -> Option<usize> {
    let (tally, children) = (|child: usize| tree.nodes[child].value, node.children.clone().rev());
    let open = children
        .clone()
        .filter(|&child| tally(child).ending.is_none())
        .max_by_key(|&child| tally(child).playouts);
    let settled = children.filter(|&child| tally(child).ending.is_some());
    let wins = |child| tally(child).ending == Some(Ending::Won(node.to_move));
    settled
        .chain(open)
        .max_by_key(|&child| (wins(child), Ordered(tally(child).value(node.to_move))))
}

struct MonteCarlo<'p, P: TwoPlayer, O> {
    probe: Probe<'p, P, O>,
    tree: Arena<P::Move, Tally>,
    random: Random,
}

impl<P: TwoPlayer, O: Observer<P>> MonteCarlo<'_, P, O> {
    /// Goes down to a leaf, plays a game from it, grows it if it was there before, and goes back up.
    fn sample(&mut self, mut state: P::State) -> Result<(), Limit> {
        let tree = &self.tree;
        let path = tree.descend(self.probe.problem, &mut state, |node| {
            let open = node
                .children
                .clone()
                .rev()
                .filter(|&child| tree.nodes[child].value.ending.is_none());
            open.max_by_key(|&child| {
                let tally = tree.nodes[child].value;
                let doubt =
                    (((node.value.playouts + 1) as f64).ln() / tally.playouts as f64).sqrt();
                Ordered(tally.value(node.to_move) + EXPLORATION * doubt)
            })
        });
        let (leaf, depth) = (path[path.len() - 1], path.len() - 1);
        if !self.probe.within_depth(&state, depth) {
            self.tree.nodes[leaf].value.ending = Some(Ending::Drawn);
        } else if leaf == 0 || self.tree.nodes[leaf].value.playouts > 0 {
            self.tree.grow(&mut self.probe, (leaf, depth), &mut state, Tally::new)?;
        }
        let mut result = points(self.play_out(state, depth)?);

        for &node in path.iter().rev() {
            let Node { to_move, ref children, value, .. } = self.tree.nodes[node];
            let endings = self.tree.nodes[children.clone()].iter().map(|child| child.value.ending);
            let surest = endings
                .clone()
                .flatten()
                .max_by_key(|&ending| Ordered(seen_by(to_move, points(ending))));
            let is_settled = surest == Some(Ending::Won(to_move))
                || endings.clone().all(|ending| ending.is_some());
            let ending = value.ending.or(surest.filter(|_| is_settled));
            // The mover need not accept less than a move whose ending is known.
            let floor = surest.map_or(0.0, |ending| seen_by(to_move, points(ending)));
            result = ending.map_or(seen_by(to_move, seen_by(to_move, result).max(floor)), points);
            self.tree.nodes[node].value =
                Tally { playouts: value.playouts + 1, points: value.points + result, ending };
        }
        Ok(())
    }

    fn play_out(&mut self, mut state: P::State, depth: usize) -> Result<Ending, Limit> {
        let problem = self.probe.problem;
        for _ in 0..LONGEST_PLAYOUT.min(self.probe.depth_limit - depth) {
            if problem.ending(&state).is_some() {
                break;
            }
            self.probe.meter.expand()?;
            let moves =
                problem.moves(&state).into_iter().filter(|mv| problem.prune(&state, mv).is_none());
            let Some(mv) = self.random.choose(moves) else { break };
            self.probe.meter.generate(1);
            problem.make(&mut state, &mv);
        }
        Ok(problem.ending(&state).unwrap_or(Ending::Drawn))
    }
}
