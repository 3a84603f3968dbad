//! The four steps of Monte Carlo tree search: selection, expansion, playout and backup.

use std::marker::PhantomData;

use super::game::Game;
use super::tree::{Basis, Known, Node, Nodes};
use crate::algorithms::games::chance::listed_rolls;
use crate::algorithms::probe::Probe;
use crate::cost::Ordered;
use crate::problem::allowed_moves;
use crate::{Limit, Observer, Random};

/// A playout that lasts longer than this counts as a draw.
const LONGEST_PLAYOUT: usize = 10_000;
/// The rolls that stand for all in the tree, where chance lists none.
const SAMPLED_ROLLS: usize = 64;

/// Why a search ends before the result of its start is known.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    Limit(Limit),
    /// Chance moves in some state, but the game has no roll to give.
    NoRoll,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(super) struct Sampler<'a, 'p, P: Game<K>, O, K> {
    pub(super) probe: &'a mut Probe<'p, P, O>,
    pub(super) nodes: &'a mut Nodes<P::Move>,
    pub(super) random: Random,
    pub(super) exploration: f64,
    pub(super) kind: PhantomData<K>,
}

impl<P: Game<K>, O: Observer<P>, K> Sampler<'_, '_, P, O, K> {
    /// Samples until the result of `start` is known.
    pub(super) fn run(mut self, start: &P::State) -> Result<(), Stop> {
        if let Some(payoffs) = self.probe.problem.result(start) {
            self.nodes.know(0, Known { payoffs, plies: 0, basis: Basis::Rules });
        }
        let viewer = self.probe.problem.viewer(start);
        while self.nodes.all[0].known.is_none() {
            self.sample(start.clone(), viewer)?;
        }
        Ok(())
    }

    /// Goes down to a leaf, plays a game from it, grows it if it was there before, and goes back up.
    fn sample(&mut self, mut state: P::State, viewer: usize) -> Result<(), Stop> {
        let (problem, mut path, mut leaf) = (self.probe.problem, vec![0], 0);
        while let Some(child) = self.select(leaf) {
            self.nodes.all[child].mv.iter().for_each(|mv| drop(problem.make(&mut state, mv)));
            path.push(child);
            leaf = child;
        }
        let (depth, Node { known, playouts, .. }) = (path.len() - 1, &self.nodes.all[leaf]);
        let mut result = if let Some(known) = known {
            self.probe.count_expansion()?;
            known.payoffs.clone()
        } else {
            if !self.probe.within_depth(&state, depth) {
                let hides = problem.mover(&state).is_none()
                    || allowed_moves(problem, &state).next().is_some();
                self.probe.uninterrupted()?;
                let basis = if hides { Basis::Depth } else { Basis::Rules };
                self.nodes.know(leaf, Known { payoffs: problem.draw_payoffs(), plies: 0, basis });
            } else if leaf == 0 || *playouts > 0 {
                self.grow(leaf, depth, &mut state)?;
            }
            self.play_out(state, depth)?
        };

        for (step, &node) in path.iter().enumerate().rev() {
            // The mover need not accept less than a move whose result is known.
            if let Some((mover, floor)) = self.nodes.settle(node)
                && floor.payoffs[mover] > result[mover]
            {
                result.clone_from(&floor.payoffs);
            }
            let chooser = step.checked_sub(1).and_then(|step| self.nodes.all[path[step]].mover);
            let node = &mut self.nodes.all[node];
            node.known.iter().for_each(|known| result.clone_from(&known.payoffs));
            node.playouts += 1;
            node.points += result[chooser.map_or(viewer, |chooser| chooser as usize)];
        }
        Ok(())
    }

    /// A roll by its probability, or the open child whose upper confidence bound is highest.
    fn select(&mut self, node: usize) -> Option<usize> {
        let (all, parent) = (&self.nodes.all, &self.nodes.all[node]);
        if parent.known.is_some() {
            return None;
        }
        let Some(mover) = parent.mover else {
            return pick(
                &mut self.random,
                parent.children().map(|child| (child, all[child].weight)),
            );
        };
        let total = (parent.playouts + 1) as f64;
        let (log, root) = (total.ln(), total.sqrt());
        let open = parent.children().rev().filter(|&child| all[child].known.is_none());
        open.max_by_key(|&child| {
            let (child, playouts) = (&all[child], all[child].playouts as f64);
            let doubt = match (child.weight.is_nan(), child.playouts) {
                (true, 0) => return Ordered(f64::INFINITY),
                (true, _) => (log / playouts).sqrt(),
                (false, _) => child.weight * root / (playouts + 1.0),
            };
            Ordered(child.value(mover as usize) + self.exploration * doubt)
        })
    }

    /// Gives a leaf at `depth` its children. One with no moves is a draw.
    fn grow(&mut self, leaf: usize, depth: usize, state: &mut P::State) -> Result<(), Stop> {
        let (problem, number) = (self.probe.problem, self.nodes.all[leaf].number);
        self.probe.meter.reserve(self.nodes.bytes())?;
        let (mover, mut children) = (problem.mover(state), Vec::new());
        if mover.is_some() {
            let mut moves = self.probe.expand(number, state)?;
            while let Some((number, mv)) = self.probe.next_child(&mut moves, state) {
                let prior = problem.promise(state, &mv).filter(|prior| prior.is_finite());
                children.push((number, mv, prior.unwrap_or(0.0).max(0.0)));
            }
        } else {
            let mut rolls = listed_rolls(problem, state, P::odds);
            if rolls.is_empty() {
                let draws = (0..SAMPLED_ROLLS)
                    .map(|_| Some((problem.policy(state, &mut self.random)?, 1.0)));
                rolls = draws.collect::<Option<_>>().ok_or(Stop::NoRoll)?;
            }
            let first = self.probe.expand_into(number, state, rolls.iter().map(|(mv, _)| mv))?;
            children
                .extend((first..).zip(rolls).map(|(number, (mv, weight))| (number, mv, weight)));
        }

        // The tree may outlast the search, so it gets no list that a failure may have cut short.
        self.probe.uninterrupted()?;
        // With no priors this is zero, and every share is NaN.
        let total: f64 = children.iter().map(|&(.., weight)| weight).sum();
        let (first, count) = (self.nodes.all.len() as u32, children.len());
        for (number, mv, weight) in children {
            let undo = problem.make(state, &mv);
            let result = problem.result(state);
            problem.unmake(state, undo);
            self.nodes.heap_bytes += problem.move_heap_bytes(&mv);
            self.nodes.all.push(Node::new(number, Some(mv), weight / total));
            if let Some(payoffs) = result {
                self.nodes.know(
                    self.nodes.all.len() - 1,
                    Known { payoffs, plies: 0, basis: Basis::Rules },
                );
            }
        }
        self.nodes.leaves = self.nodes.leaves + count - 1;
        if count == 0 {
            self.nodes.know(
                leaf,
                Known { payoffs: problem.draw_payoffs(), plies: 0, basis: Basis::Rules },
            );
        } else {
            self.probe.meter.reach(depth + 1, self.nodes.leaves);
            let node = &mut self.nodes.all[leaf];
            (node.mover, node.children) =
                (mover.map(|mover| mover as u32), first..first + count as u32);
        }
        Ok(())
    }

    fn play_out(&mut self, mut state: P::State, depth: usize) -> Result<Vec<f64>, Stop> {
        let (problem, random) = (self.probe.problem, &mut self.random);
        for _ in 0..LONGEST_PLAYOUT.min(self.probe.depth_limit.saturating_sub(depth)) {
            if let Some(payoffs) = problem.result(&state) {
                return Ok(payoffs);
            }
            self.probe.count_expansion()?;
            let mv = if problem.mover(&state).is_some() {
                problem
                    .policy(&state, random)
                    .or_else(|| random.choose(allowed_moves(problem, &state)))
            } else {
                let rolls = listed_rolls(problem, &state, P::odds);
                let roll = pick(random, rolls.iter().map(|(mv, weight)| (mv, *weight))).cloned();
                Some(roll.or_else(|| problem.policy(&state, random)).ok_or(Stop::NoRoll)?)
            };
            let Some(mv) = mv else { break };
            self.probe.meter.generate(1);
            problem.make(&mut state, &mv);
        }
        Ok(problem.result(&state).unwrap_or_else(|| problem.draw_payoffs()))
    }
}

/// One of `items`, each as likely as its weight.
fn pick<T>(random: &mut Random, items: impl Iterator<Item = (T, f64)> + Clone) -> Option<T> {
    let total = items.clone().map(|(_, weight)| weight).reduce(|sum, weight| sum + weight)?;
    let (mut left, mut last) = (random.fraction() * total, None);
    for (item, weight) in items {
        (left, last) = (left - weight, Some(item));
        if left < 0.0 {
            break;
        }
    }
    last
}
