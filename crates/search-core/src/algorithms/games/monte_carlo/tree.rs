//! The tree of a Monte Carlo search, and what is certain in it.

use std::ops::Range;

use crate::Problem;
use crate::algorithms::storage::buffer_bytes;
use crate::cost::Ordered;

/// How many moves below the last start the next one is looked for.
const FURTHEST_START: usize = 8;

/// The root is node 0, and the children of a node are adjacent.
#[derive(Clone)]
pub(super) struct Nodes<M> {
    pub(super) all: Vec<Node<M>>,
    pub(super) leaves: usize,
    /// What the nodes own.
    pub(super) heap_bytes: usize,
}

#[derive(Clone)]
pub(super) struct Node<M> {
    /// Its number in events.
    pub(super) number: u64,
    /// The move to it; the root has none.
    pub(super) mv: Option<M>,
    /// The player to move, once it has children. `None` is for chance.
    pub(super) mover: Option<u32>,
    pub(super) children: Range<u32>,
    /// Its probability or its prior, as a share of all its parent's children. NaN if it has neither.
    pub(super) weight: f64,
    pub(super) playouts: u64,
    /// The payoffs in them, of the player who moves to it.
    pub(super) points: f64,
    pub(super) known: Option<Box<Known>>,
}

/// How the game ends under best play.
#[derive(Clone)]
pub(super) struct Known {
    pub(super) payoffs: Vec<f64>,
    pub(super) plies: u32,
    pub(super) basis: Basis,
}

/// The weakest thing that a known result rests on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Rules,
    /// It is a mean over rolls.
    Chance,
    /// A game was broken off at the depth limit.
    Depth,
}

impl Known {
    /// Greater is better for `player`: a higher payoff, and then a quick win or a slow loss.
    fn appeal(&self, player: usize) -> (Ordered<f64>, i64) {
        let pace = match self.payoffs[player] {
            1.0 => -i64::from(self.plies),
            0.0 => i64::from(self.plies),
            _ => 0,
        };
        (Ordered(self.payoffs[player]), pace)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.payoffs)
    }
}

impl<M> Node<M> {
    pub(super) fn new(number: u64, mv: Option<M>, weight: f64) -> Self {
        Self {
            number,
            mv,
            mover: None,
            children: 0..0,
            weight,
            playouts: 0,
            points: 0.0,
            known: None,
        }
    }

    pub(super) fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    /// Its value for `player`, who moves to it.
    pub(super) fn value(&self, player: usize) -> f64 {
        match &self.known {
            Some(known) => known.payoffs[player],
            None if self.playouts == 0 => 0.5,
            None => self.points / self.playouts as f64,
        }
    }
}

impl<M: Clone> Nodes<M> {
    pub(super) fn new(root: u64) -> Self {
        Self { all: vec![Node::new(root, None, f64::NAN)], leaves: 1, heap_bytes: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        buffer_bytes::<Node<M>>(self.all.len(), self.all.capacity()) + self.heap_bytes
    }

    pub(super) fn know(&mut self, node: usize, known: Known) {
        self.heap_bytes += known.bytes();
        self.all[node].known = Some(Box::new(known));
    }

    /// Notes the result of `node` if its children make it certain. Returns the best that its mover
    /// can be sure of, if there is a mover and any child is known.
    pub(super) fn settle(&mut self, node: usize) -> Option<(usize, &Known)> {
        let (places, mover) =
            (self.all[node].children(), self.all[node].mover.map(|mover| mover as usize));
        let children = &self.all[places.clone()];
        let known = children.iter().filter_map(|child| child.known.as_deref());
        let weakest = known.clone().map(|known| known.basis).max()?;
        let is_complete = known.clone().count() == children.len();
        let is_open = self.all[node].known.is_none();
        let Some(mover) = mover else {
            if is_complete && is_open {
                let players = known.clone().next()?.payoffs.len();
                let mean = |player| {
                    let shares = children.iter().map(|child| child.weight * child.value(player));
                    shares.sum::<f64>().min(1.0)
                };
                let (payoffs, plies) =
                    ((0..players).map(mean).collect(), known.map(|known| known.plies).max()?);
                self.know(
                    node,
                    Known { payoffs, plies: plies + 1, basis: weakest.max(Basis::Chance) },
                );
            }
            return None;
        };
        let surest = self.surest(places, mover)?;
        let best = self.all[surest].known.as_deref()?;
        let wins = best.payoffs[mover] >= 1.0;
        if is_open && (wins || is_complete) {
            let basis = if wins { best.basis } else { weakest };
            self.know(node, Known { payoffs: best.payoffs.clone(), plies: best.plies + 1, basis });
        }
        Some((mover, self.all[surest].known.as_deref()?))
    }

    /// The best of `children` whose result is known, the first on ties.
    fn surest(
        &self,
        children: impl DoubleEndedIterator<Item = usize>,
        mover: usize,
    ) -> Option<usize> {
        let appeal = |child: usize| Some((self.all[child].known.as_ref()?.appeal(mover), child));
        children.rev().filter_map(appeal).max_by_key(|&(appeal, _)| appeal).map(|(_, child)| child)
    }

    /// The children of `node`, best first: certain wins; then the others by their playouts, but a
    /// certain result before an open child that is worth less. Where chance moves there are none.
    pub(super) fn ranking(&self, node: usize) -> Vec<usize> {
        let Some(mover) = self.all[node].mover.map(|mover| mover as usize) else {
            return Vec::new();
        };
        let (mut known, mut open): (Vec<_>, Vec<_>) =
            self.all[node].children().rev().partition(|&child| self.all[child].known.is_some());
        known.sort_by_key(|&child| self.all[child].known.as_ref().map(|known| known.appeal(mover)));
        open.sort_by_key(|&child| self.all[child].playouts);
        let value = |&child: &usize| self.all[child].value(mover);
        let next = || match (known.last().map(value), open.last().map(value)) {
            (Some(sure), Some(likely)) if sure < 1.0 && sure <= likely => open.pop(),
            _ => known.pop().or_else(|| open.pop()),
        };
        std::iter::from_fn(next).collect()
    }

    /// The play that is expected from the move to `node` on.
    pub(super) fn line(&self, node: usize) -> Vec<M> {
        let path = std::iter::successors(Some(node), |&node| self.ranking(node).first().copied());
        path.filter_map(|node| self.all[node].mv.clone()).collect()
    }

    /// The nearest node that has a player to move and children, and whose state is `wanted`.
    pub(super) fn find<P: Problem<Move = M, State: PartialEq>>(
        &self,
        problem: &P,
        root: &P::State,
        wanted: &P::State,
    ) -> Option<usize> {
        let state = &mut root.clone();
        (0..=FURTHEST_START).find_map(|depth| self.find_at(problem, (0, depth), state, wanted))
    }

    fn find_at<P: Problem<Move = M, State: PartialEq>>(
        &self,
        problem: &P,
        (node, depth): (usize, usize),
        state: &mut P::State,
        wanted: &P::State,
    ) -> Option<usize> {
        if depth == 0 {
            return (self.all[node].mover.is_some() && state == wanted).then_some(node);
        }
        let mut grown =
            self.all[node].children().filter(|&child| !self.all[child].children.is_empty());
        grown.find_map(|child| {
            let undo = problem.make(state, self.all[child].mv.as_ref()?);
            let found = self.find_at(problem, (child, depth - 1), state, wanted);
            problem.unmake(state, undo);
            found
        })
    }

    /// Keeps only the tree below `root`, and forgets what rested on the last depth limit. It works
    /// in place, as the tree may fill the memory: children always come after their parent.
    pub(super) fn reroot(&mut self, problem: &impl Problem<Move = M>, root: usize) {
        const DROPPED: u32 = u32::MAX;
        let mut places = vec![DROPPED; self.all.len()];
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            places[node] = 0;
            open.extend(self.all[node].children());
        }
        (0..)
            .zip(places.iter_mut().filter(|place| **place != DROPPED))
            .for_each(|(new, place)| *place = new);

        let mut old_places = places.iter();
        self.all.retain(|_| old_places.next() != Some(&DROPPED));
        (self.leaves, self.heap_bytes, self.all[0].mv) = (0, 0, None);
        for node in &mut self.all {
            let count = node.children.len() as u32;
            let first = if count == 0 { 0 } else { places[node.children.start as usize] };
            node.children = first..first + count;
            node.known.take_if(|known| known.basis == Basis::Depth);
            self.leaves += usize::from(count == 0);
            self.heap_bytes += node.known.as_ref().map_or(0, |known| known.bytes())
                + node.mv.as_ref().map_or(0, |mv| problem.move_heap_bytes(mv));
        }
        self.all.shrink_to(2 * self.all.len());
    }

    /// Adds what another search from the same start found out about the first moves.
    pub(super) fn absorb(&mut self, other: &Self) {
        let has_choice = self.all[0].mover.is_some();
        let firsts = self.all[0].children().zip(other.all[0].children()).filter(|_| has_choice);
        for (own, theirs) in firsts.chain([(0, 0)]) {
            let (own, theirs) = (&mut self.all[own], &other.all[theirs]);
            own.playouts += theirs.playouts;
            own.points += theirs.points;
            own.known = own.known.take().or_else(|| theirs.known.clone());
        }
    }
}
