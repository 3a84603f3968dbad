//! Proof-number search.

use std::ops::ControlFlow;

use super::arena::{Arena, Node};
use crate::algorithms::probe::Probe;
use crate::{Ending, Limit, Observer, Outcome, Report, Search, Tree, TwoPlayer};

/// How many leaves at least must turn out won to prove a node, and how many not won to refute it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Numbers {
    proof: u32,
    refutation: u32,
}

const NEVER: u32 = u32::MAX;
const PROVEN: Numbers = Numbers { proof: 0, refutation: NEVER };
const REFUTED: Numbers = Numbers { proof: NEVER, refutation: 0 };

impl Numbers {
    /// The numbers of a node that is proven if any child is. `None` if it has no children.
    fn of_choice(children: impl Iterator<Item = Self>) -> Option<Self> {
        let sum = |a: Self, b: Self| Self {
            proof: a.proof.min(b.proof),
            // A sum that is merely huge must not pass for "never".
            refutation: a.refutation.saturating_add(b.refutation).min(NEVER - 1),
        };
        children.reduce(sum).map(|numbers| if numbers.proof == 0 { PROVEN } else { numbers })
    }

    /// The same node as the defender sees it.
    fn swapped(self) -> Self {
        Self { proof: self.refutation, refutation: self.proof }
    }
}

impl<P: TwoPlayer, O: Observer<P>> Search<'_, P, O, Tree> {
    /// Decides whether the side to move can force a win, by always growing the leaf that could
    /// settle the question with the least further work. It needs no evaluation.
    ///
    /// The answer is one winning line, not always the quickest. Unsolvable means that the opponent
    /// can hold at least a draw. The tree is kept in memory.
    ///
    /// A win that leads through [chance](TwoPlayer::is_chance) is not forced. If there is no other
    /// and the search met chance, it has given up, with an empty line.
    pub fn proof_number(self) -> Report<Vec<P::Move>> {
        let _span = tracing::debug_span!("proof_number").entered();
        let (problem, start) = (self.problem, self.start);
        let mut probe = Probe::new(problem, &self.limits, self.observer);
        let attacker = problem.to_move(&start);
        let numbers = |ending| match ending {
            None => Numbers { proof: 1, refutation: 1 },
            Some(ending) if ending == Ending::Won(attacker) => PROVEN,
            Some(_) => REFUTED,
        };
        let mut tree = Arena::new(&mut probe, &start, numbers);
        // The number that the side to move at `node` wants to bring to zero, of one of its children.
        let wanted = |node: &Node<_, _>, child: Numbers| {
            if node.to_move == attacker { child.proof } else { child.refutation }
        };

        let mut has_met_chance = false;
        let mut search = || -> Result<ControlFlow<Vec<P::Move>>, Limit> {
            loop {
                let mut state = start.clone();
                let path = tree.descend(problem, &mut state, |node| {
                    node.children.clone().min_by_key(|&child| wanted(node, tree.nodes[child].value))
                });
                match tree.nodes[0].value {
                    PROVEN => return Ok(ControlFlow::Break(tree.line(&path))),
                    REFUTED => return Ok(ControlFlow::Continue(())),
                    _ => {}
                }
                let (leaf, depth) = (path[path.len() - 1], path.len() - 1);
                let is_chance = problem.is_chance(&state);
                has_met_chance |= is_chance;
                if !is_chance && probe.within_depth(&state, depth) {
                    tree.grow(&mut probe, (leaf, depth), &mut state, numbers)?;
                } else {
                    tree.nodes[leaf].value = REFUTED;
                }
                for &node in path.iter().rev() {
                    let Node { to_move, children, value, .. } = &tree.nodes[node];
                    let children = tree.nodes[children.clone()].iter().map(|child| child.value);
                    tree.nodes[node].value = if *to_move == attacker {
                        Numbers::of_choice(children).unwrap_or(*value)
                    } else {
                        Numbers::of_choice(children.map(Numbers::swapped))
                            .map_or(*value, Numbers::swapped)
                    };
                }
            }
        };
        let outcome = match (search(), probe.exhausted()) {
            (Ok(ControlFlow::Break(line)), _) => Outcome::proven(line),
            (Ok(ControlFlow::Continue(())), Ok(())) if has_met_chance => {
                Outcome::GaveUp { reached: Vec::new() }
            }
            (Ok(ControlFlow::Continue(())), Ok(())) => Outcome::Unsolvable,
            (Err(limit), _) | (_, Err(limit)) => Outcome::Stopped { limit, best: None },
        };
        probe.finish(outcome)
    }
}
