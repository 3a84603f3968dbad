//! Searches that look at every move: minimax, and expectimax over sampled chance.

use super::{Choice, MAX_PLY, Pass, deepen};
use crate::algorithms::probe::Probe;
use crate::{
    Chance, Evaluate, Event, Limit, Observer, Order, Outcome, Random, Report, Score, Search, Tree,
};

impl<P: Evaluate, O: Observer<P>> Search<'_, P, O, Tree> {
    /// Finds the best move by plain minimax, the first on ties, one ply deeper each pass. It has the
    /// value, the outcomes and the limits of [`alpha_beta`](Self::alpha_beta), and is there to be
    /// compared with it.
    pub fn minimax(self) -> Report<Choice<P::Move>> {
        let _span = tracing::debug_span!("minimax").entered();
        self.full_width(0, |_, _| None)
    }

    /// As [`minimax`](Self::minimax), but where chance moves, the value is the mean over `samples`
    /// draws, and at least one. A draw uses up no depth, and the line ends before the first.
    ///
    /// All states at one ply get the same random numbers, so that moves are compared under the same
    /// luck. In a mean, a win counts as the highest estimate; an answer that rests on one is never
    /// `proven`. A player must be to move at the start.
    pub fn expectimax(self, samples: usize) -> Report<Choice<P::Move>>
    where
        P: Chance,
    {
        let _span = tracing::debug_span!("expectimax", samples).entered();
        let problem = self.problem;
        self.full_width(samples.max(1), |state, random| problem.draw(state, random))
    }

    fn full_width(
        self,
        samples: usize,
        draw: impl Fn(&P::State, &mut Random) -> Option<P::Move>,
    ) -> Report<Choice<P::Move>> {
        let probe = Probe::new(self.problem, &self.limits, self.observer);
        let mut search =
            FullWidth { probe, draw, samples, seed: self.seed, is_exact: true, has_drawn: false };
        let outcome = deepen(self.problem, &self.start, &self.limits, |depth| {
            if depth > 1 {
                search.probe.meter.restart();
            }
            search.is_exact = true;
            let node = search.probe.start(Order::NewestFirst);
            match search.visit(node, &mut self.start.clone(), 0, depth) {
                Ok((score, line)) => {
                    let choice = Choice {
                        score,
                        line: line.into_iter().rev().collect(),
                        depth: depth.into(),
                    };
                    Pass { choice: Some(choice), end: Ok(search.is_exact) }
                }
                Err(limit) => Pass { choice: None, end: Err(limit) },
            }
        });
        search.probe.meter.finish(match outcome {
            Outcome::Solved { answer, .. } if search.has_drawn => Outcome::unproven(answer),
            other => other,
        })
    }
}

struct FullWidth<'p, P, O, D> {
    probe: Probe<'p, P, O>,
    draw: D,
    samples: usize,
    seed: u64,
    /// Whether no evaluation has gone into this pass.
    is_exact: bool,
    has_drawn: bool,
}

/// A value for the side to move, and the line to it, last move first.
type Valued<M> = Result<(Score, Vec<M>), Limit>;

impl<P: Evaluate, O: Observer<P>, D: Fn(&P::State, &mut Random) -> Option<P::Move>>
    FullWidth<'_, P, O, D>
{
    fn visit(&mut self, node: u64, state: &mut P::State, ply: u16, depth: u16) -> Valued<P::Move> {
        let problem = self.probe.problem;
        self.probe.meter.reach(ply.into(), usize::from(ply) + 1);
        if let Some(ending) = problem.ending(state) {
            self.probe.goal(node, state);
            return Ok((Score::of(ending, problem.to_move(state), ply), Vec::new()));
        }
        let is_quiet = problem.is_quiet(state);
        if (depth == 0 && is_quiet) || ply == MAX_PLY {
            self.is_exact = false;
            return Ok((Score::estimate(problem.evaluate(state)), Vec::new()));
        }

        let mut random = Random::new(self.seed, ply.into());
        let draws: Vec<_> =
            (0..self.samples).map_while(|_| (self.draw)(state, &mut random)).collect();
        let value = if draws.is_empty() {
            self.choose(node, state, ply, depth - u16::from(is_quiet))?
        } else {
            (self.average(node, state, &draws, ply, depth)?, Vec::new())
        };
        self.probe.emit(Event::Leave { node, state });
        Ok(value)
    }

    fn choose(&mut self, node: u64, state: &mut P::State, ply: u16, depth: u16) -> Valued<P::Move> {
        let mut best = None;
        let mut children = self.probe.expand(node, state)?;
        while let Some((child, mv)) = self.probe.next_child(&mut children, state) {
            let (score, mut line) = self.try_move(child, state, &mv, ply, depth)?;
            if best.as_ref().is_none_or(|(most, _)| score > *most) {
                line.push(mv);
                best = Some((score, line));
            }
        }
        Ok(best.unwrap_or((Score::DRAW, Vec::new())))
    }

    fn average(
        &mut self,
        node: u64,
        state: &mut P::State,
        draws: &[P::Move],
        ply: u16,
        depth: u16,
    ) -> Result<Score, Limit> {
        self.has_drawn = true;
        self.probe.expand_sampled(node, state)?;
        let children: Vec<u64> = draws.iter().map(|mv| self.probe.adopt(node, state, mv)).collect();
        let mut sum = 0;
        for (child, mv) in children.into_iter().zip(draws) {
            let (score, _) = self.try_move(child, state, mv, ply, depth)?;
            sum += i64::from(Score::estimate(score.value()).value());
        }
        Ok(Score::estimate((sum / draws.len() as i64) as i32))
    }

    fn try_move(
        &mut self,
        child: u64,
        state: &mut P::State,
        mv: &P::Move,
        ply: u16,
        depth: u16,
    ) -> Valued<P::Move> {
        let problem = self.probe.problem;
        let mover = problem.to_move(state);
        let undo = problem.make(state, mv);
        let moves_again = problem.to_move(state) == mover;
        let (score, line) = self.visit(child, state, ply + 1, depth)?;
        problem.unmake(state, undo);
        Ok((if moves_again { score } else { -score }, line))
    }
}
