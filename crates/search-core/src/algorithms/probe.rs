//! The one place where a running algorithm counts its work and tells its observer.

use std::ops::ControlFlow;

use crate::{Event, Limit, Limits, Meter, Observer, Order, Outcome, Problem, Prune};

pub(super) struct Probe<'p, P, O> {
    pub(super) problem: &'p P,
    pub(super) meter: Meter,
    observer: O,
    next_node: u64,
    depth_limit: usize,
    /// Whether the depth limit has hidden any node.
    depth_cut: bool,
}

impl<'p, P: Problem, O: Observer<P>> Probe<'p, P, O> {
    pub(super) fn new(problem: &'p P, limits: &Limits, observer: O) -> Self {
        Self::with_meter(problem, Meter::new(limits), observer)
    }

    pub(super) fn with_meter(problem: &'p P, meter: Meter, observer: O) -> Self {
        let depth_limit = meter.limits().depth().unwrap_or(usize::MAX);
        Self { problem, meter, observer, next_node: 0, depth_limit, depth_cut: false }
    }

    #[inline]
    pub(super) fn emit(&mut self, event: Event<'_, P>) {
        if self.observer.is_watching() {
            self.observer.observe(self.problem, event);
        }
    }

    /// Begins a pass, and returns the number of its root.
    pub(super) fn start(&mut self, order: Order) -> u64 {
        let node = self.next_node;
        self.next_node += 1;
        self.meter.reach(0, 1);
        self.emit(Event::Start { node, order });
        node
    }

    /// Whether a node at `depth` may be expanded. If not, notes whether that hides anything.
    #[inline]
    pub(super) fn within_depth(&mut self, state: &P::State, depth: usize) -> bool {
        if depth < self.depth_limit {
            return true;
        }
        let hides = |mv: P::Move| self.problem.prune(state, &mv).is_none();
        self.depth_cut = self.depth_cut || self.problem.moves(state).into_iter().any(hides);
        false
    }

    /// Counts an expansion and announces its children, which have consecutive numbers. Returns the
    /// first of those numbers, and the moves.
    #[inline]
    pub(super) fn expand(&mut self, node: u64, state: &P::State) -> Result<Children<P>, Limit> {
        self.meter.expand()?;
        let next_node = self.next_node;
        if self.observer.is_watching() {
            self.announce(node, state);
        }
        Ok(Children { moves: self.problem.moves(state).into_iter(), next_node })
    }

    fn announce(&mut self, parent: u64, state: &P::State) {
        self.emit(Event::Expand { node: parent, state });
        for mv in self.problem.moves(state) {
            let node = self.next_node;
            self.next_node += 1;
            self.emit(Event::Generate { node, parent, from: state, mv: &mv });
            if let Some(reason) = self.problem.prune(state, &mv) {
                self.emit(Event::Prune { node, reason });
            }
        }
    }

    /// Generates the next child that the problem itself does not prune.
    #[inline]
    pub(super) fn next_child(
        &mut self,
        children: &mut Children<P>,
        state: &P::State,
    ) -> Option<(u64, P::Move)> {
        loop {
            let mv = children.moves.next()?;
            let node = children.next_node;
            if self.observer.is_watching() {
                children.next_node += 1;
            }
            self.meter.generate(1);
            if self.problem.prune(state, &mv).is_none() {
                return Some((node, mv));
            }
            self.meter.prune(1);
        }
    }

    /// Discards a child that [`next_child`](Self::next_child) returned.
    #[inline]
    pub(super) fn prune(&mut self, node: u64, reason: Prune) {
        self.meter.prune(1);
        self.emit(Event::Prune { node, reason });
    }

    /// A copy of `state` after `mv`.
    #[inline]
    pub(super) fn after(&self, state: &P::State, mv: &P::Move) -> P::State {
        let mut child = state.clone();
        self.problem.make(&mut child, mv);
        child
    }

    /// Whether a search that ran out of nodes has seen them all.
    pub(super) fn exhausted(&self) -> Result<(), Limit> {
        if self.depth_cut { Err(Limit::Depth) } else { Ok(()) }
    }

    /// The outcome of a search for one answer, which breaks with that answer.
    pub(super) fn first<T>(&self, end: Result<ControlFlow<T>, Limit>, proven: bool) -> Outcome<T> {
        match (end, self.exhausted()) {
            (Ok(ControlFlow::Break(answer)), _) => Outcome::Solved { answer, proven },
            (Ok(ControlFlow::Continue(())), Ok(())) => Outcome::Unsolvable,
            (Err(limit), _) | (_, Err(limit)) => Outcome::Stopped { limit, best: None },
        }
    }

    /// The outcome of an enumeration, which breaks if its callback does.
    pub(super) fn all(&self, end: Result<ControlFlow<()>, Limit>, goals: u64) -> Outcome<u64> {
        let end = end.and_then(|flow| match flow {
            ControlFlow::Break(()) => Err(Limit::Cancelled),
            ControlFlow::Continue(()) => self.exhausted(),
        });
        Outcome::gathered(goals, end)
    }
}

/// The children of an expanded node that are still to be generated.
pub(super) struct Children<P: Problem> {
    moves: <P::Moves as IntoIterator>::IntoIter,
    next_node: u64,
}
