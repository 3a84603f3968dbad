//! Alpha-beta search with iterative deepening.

use super::probe::Probe;
use super::transpositions::{Finding, Transpositions};
use crate::{
    Ending, Evaluate, Event, Limit, Mode, Observer, Order, Outcome, Prune, Report, Score, Search,
};

/// The move that a game search chose, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The value of the start for the side to move.
    pub score: Score,
    /// The play that the search expects, its own move first. It is empty if the game is over.
    pub line: Vec<M>,
    /// The depth of the iteration that gave this answer; 0 if not even one move was searched.
    pub depth: usize,
}

/// No line is followed further than this, which bounds the recursion.
const MAX_PLY: u16 = 256;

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
        let problem = self.problem;
        let max_depth = self.limits.depth().unwrap_or(usize::MAX).min(MAX_PLY.into());
        let mut search = AlphaBeta::<P, O, M> {
            probe: Probe::new(problem, &self.limits, self.observer),
            table: Transpositions::new(self.limits.memory(), problem.heap_bytes(&self.start)),
            moves: Vec::new(),
            lines: Vec::new(),
            root: None,
            evaluations: 0,
            state: self.start,
        };
        let outcome = search.deepen(max_depth as u16);
        search.probe.meter.finish(outcome)
    }
}

struct AlphaBeta<'p, P: Evaluate, O, M: Mode<P>> {
    probe: Probe<'p, P, O>,
    state: P::State,
    table: Transpositions<M::Key>,
    /// The moves of every node on the path, one run after another, with their node numbers.
    moves: Vec<(u64, P::Move)>,
    /// For each ply, the best line found from the node at that ply, last move first.
    lines: Vec<Vec<P::Move>>,
    /// The best root move of the latest pass so far, and its place among the root's moves.
    root: Option<(Choice<P::Move>, usize)>,
    /// Counts the values that came from an evaluation. A subtree that adds none is exact.
    evaluations: u64,
}

/// The scores between which a node's exact value matters.
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
}

impl<P: Evaluate, O: Observer<P>, M: Mode<P>> AlphaBeta<'_, P, O, M> {
    fn deepen(&mut self, max_depth: u16) -> Outcome<Choice<P::Move>> {
        let (problem, state) = (self.probe.problem, &self.state);
        let first = problem.moves(state).into_iter().find(|mv| problem.prune(state, mv).is_none());
        let (None, Some(first)) = (problem.ending(state), first) else {
            let score = self.final_score(0).unwrap_or(Score::DRAW);
            return Outcome::proven(Choice { score, line: Vec::new(), depth: 0 });
        };
        let mut best =
            Choice { score: Score::estimate(problem.evaluate(state)), line: vec![first], depth: 0 };

        for depth in 1..=max_depth {
            let _span = tracing::debug_span!("iteration", depth).entered();
            if depth > 1 {
                self.probe.meter.restart();
            }
            self.evaluations = 0;
            let root = self.probe.start(Order::NewestFirst);
            let window = Window { alpha: -Score::INFINITE, beta: Score::INFINITE };
            let end = self.visit(root, 0, depth, window);
            // The best move so far is searched first, so even an unfinished pass is an advance.
            if let Some((choice, _)) = &self.root {
                best = choice.clone();
            }
            let score = match end {
                Ok(score) => score,
                Err(limit) => return Outcome::Stopped { limit, best: Some(best) },
            };
            let plies = score.plies_to_win().or(score.plies_to_loss());
            if self.evaluations == 0 || plies.is_some_and(|plies| plies <= depth) {
                return Outcome::proven(best);
            }
        }
        Outcome::Stopped { limit: Limit::Depth, best: Some(best) }
    }

    /// The value of the current state for the side to move, if the game is over.
    #[inline]
    fn final_score(&self, ply: u16) -> Option<Score> {
        let problem = self.probe.problem;
        Some(match problem.ending(&self.state)? {
            Ending::Won(side) if side == problem.to_move(&self.state) => Score::win_in(ply),
            Ending::Won(_) => -Score::win_in(ply),
            Ending::Drawn => Score::DRAW,
        })
    }

    /// The value of the current state for the side to move: exact within `window`, else a bound.
    fn visit(&mut self, node: u64, ply: u16, depth: u16, window: Window) -> Result<Score, Limit> {
        let problem = self.probe.problem;
        if self.lines.len() == usize::from(ply) {
            self.lines.push(Vec::new());
            self.probe.meter.reach(ply.into(), usize::from(ply) + 1);
        }
        self.lines[usize::from(ply)].clear();
        if let Some(score) = self.final_score(ply) {
            self.probe.emit(Event::Goal { node, state: &self.state });
            return Ok(score);
        }
        let quiet = problem.is_quiet(&self.state);
        if (depth == 0 && quiet) || ply == MAX_PLY {
            self.evaluations += 1;
            return Ok(Score::estimate(problem.evaluate(&self.state)));
        }

        let key = M::key(problem, &self.state);
        let known = key.as_ref().and_then(|key| self.table.get(key));
        if let Some(score) = known.and_then(|known| self.settle(known, ply, depth, window)) {
            self.probe.prune(node, Prune::Duplicate);
            return Ok(score);
        }
        let hint = match (ply, &self.root) {
            (0, Some((_, place))) => *place,
            _ => known.map_or(0, |known| known.best),
        };

        let evaluations = self.evaluations;
        let (score, best) =
            self.try_moves(node, ply, [depth, depth - u16::from(quiet)], window, hint)?;
        if let Some(key) = key {
            let stored = score.delayed(-i32::from(ply));
            let finding = Finding {
                at_least: if score > window.alpha { stored } else { -Score::INFINITE },
                at_most: if score < window.beta { stored } else { Score::INFINITE },
                depth: if self.evaluations == evaluations { Finding::TO_THE_END } else { depth },
                best,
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
        if known.depth < depth || window.beta != window.alpha.next() {
            return None;
        }
        let [at_least, at_most] =
            [known.at_least, known.at_most].map(|bound| bound.delayed(ply.into()));
        let score = if known.at_least > -Score::INFINITE && at_least >= window.beta {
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
        let mut best = (if count == 0 { Score::DRAW } else { -Score::INFINITE }, hint);

        for turn in 0..count {
            let place = if turn == 0 { hint } else { turn - usize::from(turn <= hint) };
            let (child, mv) = self.moves[first + place].clone();
            if window.alpha >= window.beta {
                self.probe.prune(child, Prune::Cut);
                continue;
            }
            let score = self.try_move(child, &mv, ply, child_depth, window, turn == 0)?;
            if score > best.0 {
                best = (score, place);
            }
            if score > window.alpha {
                window.alpha = score;
                let ply = usize::from(ply);
                self.lines.swap(ply, ply + 1);
                self.lines[ply].push(mv);
                if ply == 0 {
                    let line = self.lines[0].iter().rev().cloned().collect();
                    self.root = Some((Choice { score, line, depth: depth.into() }, place));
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
    fn try_move(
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
        let mut search = |Window { alpha, beta }| {
            if moves_again {
                self.visit(child, ply + 1, depth, Window { alpha, beta })
            } else {
                self.visit(child, ply + 1, depth, Window { alpha: -beta, beta: -alpha })
                    .map(|score| -score)
            }
        };
        let mut score =
            search(if is_first { window } else { Window { beta: window.alpha.next(), ..window } })?;
        if !is_first && score > window.alpha && score < window.beta {
            score = search(window)?;
        }
        problem.unmake(&mut self.state, undo);
        Ok(score)
    }
}
