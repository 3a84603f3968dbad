//! Which moves are good when every face is known.

use search_core::{Limit, Limits, Outcome, Report, Stats};

use crate::{CheckError, Deal, Pair, Solver};

/// What the exact solver says of a game in progress.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Whether the game can be won, unless a limit came first.
    pub is_winnable: Option<bool>,
    /// The available pairs after which it can be won.
    pub winning: Vec<Pair>,
    /// Those after which it cannot.
    pub losing: Vec<Pair>,
    /// Those that a limit left open.
    pub undecided: Vec<Pair>,
    /// For a lost game, how many moves must be undone before it can be won. `None` if even undoing
    /// all of them does not help, or a limit came first.
    pub moves_back: Option<usize>,
}

impl Deal {
    /// Judges the game as it stands after `moves`. A limit stops it with what is known so far.
    ///
    /// ```
    /// use mahjong::{Deal, Format, Layout, Limits};
    ///
    /// let layout = Layout::parse("0 0 0; 0 0 1; 4 0 0; 8 0 0", Format::Xyz)?;
    /// let deal = Deal::parse("dr dr dr dr", &layout)?;
    /// let hint = deal.hint(&[], &Limits::new())?.outcome.solved().unwrap();
    /// assert_eq!((hint.winning, hint.losing), (vec![[1, 2], [1, 3]], vec![[2, 3]]));
    /// let hint = deal.hint(&[[2, 3]], &Limits::new())?.outcome.solved().unwrap();
    /// assert_eq!(hint.moves_back, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first of `moves` that breaks the rules.
    pub fn hint(&self, moves: &[Pair], limits: &Limits) -> Result<Report<Hint>, CheckError> {
        let _span = tracing::debug_span!("hint").entered();
        let now = self.after(moves)?;
        let mut oracle = Oracle::new(limits);
        let mut hint = Hint::default();
        let pairs = now.pairs();
        let mut verdicts = vec![None; pairs.len()];
        let end = oracle.judge(&now, &pairs, &mut verdicts, &mut hint.is_winnable).and_then(|()| {
            if hint.is_winnable == Some(false) {
                hint.moves_back = oracle.moves_back(self, moves)?;
            }
            Ok(())
        });
        for (pair, verdict) in pairs.into_iter().zip(verdicts) {
            match verdict {
                Some(true) => hint.winning.push(pair),
                Some(false) => hint.losing.push(pair),
                None => hint.undecided.push(pair),
            }
        }
        Ok(Report::new(Outcome::gathered(hint, end), oracle.stats))
    }
}

/// The exact solver, asked many times within one budget.
pub(crate) struct Oracle<'a> {
    limits: &'a Limits,
    pub(crate) stats: Stats,
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, stats: Stats::default() }
    }

    fn solve(&mut self, deal: &Deal) -> Result<Option<Vec<Pair>>, Limit> {
        let report = Solver::new().solve(deal, &self.limits.after(&self.stats));
        self.stats.absorb(&report.stats);
        match report.outcome {
            Outcome::Stopped { limit, .. } => Err(limit),
            outcome => Ok(outcome.solved().map(|play| play.moves)),
        }
    }

    /// Finds whether `deal` can be won, and whether it can after each of `pairs`. One solution
    /// answers for all the pairs that are in it, since those may as well be taken first.
    pub(crate) fn judge(
        &mut self,
        deal: &Deal,
        pairs: &[Pair],
        verdicts: &mut [Option<bool>],
        is_winnable: &mut Option<bool>,
    ) -> Result<(), Limit> {
        let mut solution = self.solve(deal)?;
        *is_winnable = Some(solution.is_some());
        if solution.is_none() {
            verdicts.fill(Some(false));
        }
        loop {
            for (verdict, pair) in verdicts.iter_mut().zip(pairs) {
                if solution.as_ref().is_some_and(|moves| moves.contains(pair)) {
                    *verdict = Some(true);
                }
            }
            let Some(place) = verdicts.iter().position(Option::is_none) else { return Ok(()) };
            solution = self.solve(&deal.without(&[pairs[place]]))?;
            verdicts[place] = Some(solution.is_some());
        }
    }

    /// A lost game stays lost, so bisection finds the move that lost it.
    fn moves_back(&mut self, start: &Deal, moves: &[Pair]) -> Result<Option<usize>, Limit> {
        let (mut low, mut lost) = (0, moves.len());
        while low < lost {
            let middle = low.midpoint(lost);
            match self.solve(&start.without(&moves[..middle]))? {
                Some(_) => low = middle + 1,
                None => lost = middle,
            }
        }
        Ok((lost > 0).then(|| moves.len() + 1 - lost))
    }
}
