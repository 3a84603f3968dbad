//! Alpha-beta search with iterative deepening.

use super::transpositions::{Finding, Transpositions};
use super::{Choice, MAX_PLY, Pass, deepen};
use crate::algorithms::probe::Probe;
use crate::{Evaluate, Event, Limit, Mode, Observer, Order, Prune, Report, Score, Search};

impl<P: Evaluate, O: Observer<P>, M: Mode<P>> Search<'_, P, O, M> {
    /// Finds the best move by alpha-beta (principal variation search), one ply deeper each pass.
    /// A graph search adds a transposition table, which grows up to the memory limit.
    ///
    /// The search is solved, and `proven`, once the value is exact: no evaluation went into it, or
    /// it is the quickest win or the slowest loss. Otherwise it runs until a limit stops it, 256
    /// plies at most, and then always has a legal move to show, however early that is. Under a
    /// depth limit, positions at that depth are evaluated if they are quiet.
    pub fn alpha_beta(self) -> Report<Choice<P::Move>> {
        let _span = tracing::debug_span!("alpha_beta").entered();
        let mut probe = Probe::new(self.problem, &self.limits, self.observer);
        let mut memory = Memory::<P, M>::new(self.problem, &self.start, self.limits.memory());
        let mut root = None;
        let outcome = deepen(self.problem, &self.start, &self.limits, |depth| {
            if depth > 1 {
                probe.meter.restart();
            }
            let node = probe.start(Order::NewestFirst);
            let mut search = AlphaBeta::new(&mut probe, &mut memory, self.start.clone());
            search.root = root.take();
            let end = search.visit(node, 0, depth, Window::ALL).map(|_| search.evaluations == 0);
            // The best move so far is searched first, so even an unfinished pass is an advance.
            root = search.root;
            Pass { choice: root.as_ref().map(|(choice, _)| choice.clone()), end }
        });
        probe.meter.finish(outcome)
    }
}

/// What a search keeps from pass to pass.
pub(super) struct Memory<P: Evaluate, M: Mode<P>>(Transpositions<M::Key>);

impl<P: Evaluate, M: Mode<P>> Memory<P, M> {
    pub(super) fn new(problem: &P, typical: &P::State, bytes: usize) -> Self {
        Self(Transpositions::new(bytes, problem.heap_bytes(typical)))
    }
}

/// One pass.
pub(super) struct AlphaBeta<'a, 'p, P: Evaluate, O, M: Mode<P>> {
    probe: &'a mut Probe<'p, P, O>,
    table: &'a mut Transpositions<M::Key>,
    state: P::State,
    /// The moves of every node on the path, one run after another, with their node numbers.
    moves: Vec<(u64, P::Move)>,
    /// For each ply, the best line found from the node at that ply, last move first.
    lines: Vec<Vec<P::Move>>,
    /// The best root move so far, and its place among the root's moves.
    root: Option<(Choice<P::Move>, usize)>,
    /// Counts the values that came from an evaluation. A subtree that adds none is exact.
    pub(super) evaluations: u64,
}

/// The scores between which a node's exact value matters.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const ALL: Self = Self { alpha: Score::LOWEST, beta: Score::INFINITE };

    #[inline]
    fn is_null(self) -> bool {
        self.beta == self.alpha.next()
    }
}

impl<'a, 'p, P: Evaluate, O: Observer<P>, M: Mode<P>> AlphaBeta<'a, 'p, P, O, M> {
    pub(super) fn new(
        probe: &'a mut Probe<'p, P, O>,
        memory: &'a mut Memory<P, M>,
        state: P::State,
    ) -> Self {
        let (moves, lines) = (Vec::new(), vec![Vec::new()]);
        Self { probe, table: &mut memory.0, state, moves, lines, root: None, evaluations: 0 }
    }

    /// The best line after the root move that was tried last.
    pub(super) fn reply(&self) -> impl Iterator<Item = P::Move> {
        self.lines[1].iter().rev().cloned()
    }

    /// The value of the current state for the side to move: exact within `window`, else a bound.
    #[inline]
    fn visit(&mut self, node: u64, ply: u16, depth: u16, window: Window) -> Result<Score, Limit> {
        let problem = self.probe.problem;
        if self.lines.len() == usize::from(ply) {
            self.lines.push(Vec::new());
            self.probe.meter.reach(ply.into(), usize::from(ply) + 1);
        }
        self.lines[usize::from(ply)].clear();
        if let Some(ending) = problem.ending(&self.state) {
            self.probe.goal(node, &self.state);
            return Ok(Score::of(ending, problem.to_move(&self.state), ply));
        }
        let is_quiet = problem.is_quiet(&self.state);
        if (depth == 0 && is_quiet) || ply == MAX_PLY {
            self.evaluations += 1;
            return Ok(Score::estimate(problem.evaluate(&self.state)));
        }
        self.expand(node, ply, [depth, depth - u16::from(is_quiet)], window)
    }

    /// The value of a state that has to be searched, unless the table knows it.
    #[inline(never)]
    fn expand(
        &mut self,
        node: u64,
        ply: u16,
        depths @ [depth, _]: [u16; 2],
        window: Window,
    ) -> Result<Score, Limit> {
        let key = M::key(self.probe.problem, &self.state);
        let known = key.as_ref().and_then(|key| self.table.get(key));
        if let Some(score) = known.and_then(|known| self.settle(known, ply, depth, window)) {
            self.probe.prune(node, Prune::Duplicate);
            return Ok(score);
        }
        let hint = match (ply, &self.root) {
            (0, Some((_, place))) => *place,
            _ => known.map_or(0, |known| known.best.into()),
        };

        let evaluations = self.evaluations;
        let (score, best) = self.try_moves(node, ply, depths, window, hint)?;
        if let Some(key) = key {
            let stored = score.delayed(-i32::from(ply));
            let finding = Finding {
                at_least: if score > window.alpha { stored } else { Score::LOWEST },
                at_most: if score < window.beta { stored } else { Score::INFINITE },
                depth: if self.evaluations == evaluations { Finding::TO_THE_END } else { depth },
                // If every move failed low, the scores say little about which is best.
                best: if score > window.alpha { best } else { hint }.try_into().unwrap_or(0),
            };
            self.table.insert(key, finding);
            self.probe.meter.reserve(self.table.bytes())?;
        }
        Ok(score)
    }

    /// The score with which an earlier finding answers a null-window visit, if it does. Other
    /// visits are searched again, so that the principal line stays whole.
    #[inline]
    fn settle(&mut self, known: Finding, ply: u16, depth: u16, window: Window) -> Option<Score> {
        if known.depth < depth || !window.is_null() {
            return None;
        }
        let [at_least, at_most] =
            [known.at_least, known.at_most].map(|bound| bound.delayed(ply.into()));
        let score = if known.at_least > Score::LOWEST && at_least >= window.beta {
            at_least
        } else if known.at_most < Score::INFINITE && at_most <= window.alpha {
            at_most
        } else {
            return None;
        };
        self.evaluations += u64::from(known.depth != Finding::TO_THE_END);
        Some(score)
    }

    /// Searches the moves of the current state, the one at place `hint` first. Returns the best
    /// score, and the place of the move that has it.
    #[inline]
    fn try_moves(
        &mut self,
        node: u64,
        ply: u16,
        [depth, child_depth]: [u16; 2],
        mut window: Window,
        hint: usize,
    ) -> Result<(Score, usize), Limit> {
        let first = self.moves.len();
        let mut children = self.probe.expand(node, &self.state)?;
        while let Some(child) = self.probe.next_child(&mut children, &self.state) {
            self.moves.push(child);
        }
        let count = self.moves.len() - first;
        let hint = if hint < count { hint } else { 0 };
        let place_of =
            |turn: usize| if turn == 0 { hint } else { turn - usize::from(turn <= hint) };
        let mut best = (if count == 0 { Score::DRAW } else { Score::LOWEST }, hint);

        for turn in 0..count {
            let (child, mv) = self.moves[first + place_of(turn)].clone();
            let score = self.try_move(child, &mv, ply, child_depth, window, turn == 0)?;
            if score > best.0 {
                best = (score, place_of(turn));
            }
            if score >= window.beta {
                (turn + 1..count).for_each(|later| {
                    self.probe.prune(self.moves[first + place_of(later)].0, Prune::Cut)
                });
                break;
            }
            if score > window.alpha {
                window.alpha = score;
                let ply = usize::from(ply);
                self.lines.swap(ply, ply + 1);
                self.lines[ply].push(mv);
                if ply == 0 {
                    let line = self.lines[0].iter().rev().cloned().collect();
                    self.root = Some((Choice { score, line, depth: depth.into() }, best.1));
                }
            }
        }
        self.moves.truncate(first);
        self.probe.emit(Event::Leave { node, state: &self.state });
        Ok(best)
    }

    /// The value of `mv` for its mover. A move after the first is expected to be worse, which a
    /// null window shows more cheaply; if it is not, it is searched again.
    #[inline]
    pub(super) fn try_move(
        &mut self,
        child: u64,
        mv: &P::Move,
        ply: u16,
        depth: u16,
        window: Window,
        is_first: bool,
    ) -> Result<Score, Limit> {
        let problem = self.probe.problem;
        let mover = problem.to_move(&self.state);
        let undo = problem.make(&mut self.state, mv);
        let moves_again = problem.to_move(&self.state) == mover;
        let mut tried =
            if is_first { window } else { Window { beta: window.alpha.next(), ..window } };
        let score = loop {
            let theirs =
                if moves_again { tried } else { Window { alpha: -tried.beta, beta: -tried.alpha } };
            let value = self.visit(child, ply + 1, depth, theirs)?;
            let score = if moves_again { value } else { -value };
            if tried.beta == window.beta || score <= window.alpha || score >= window.beta {
                break score;
            }
            tried = window;
        };
        problem.unmake(&mut self.state, undo);
        Ok(score)
    }
}
