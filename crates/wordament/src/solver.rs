//! Choosing an algorithm and running it.

use std::fmt;
use std::sync::OnceLock;

use dict::Dictionary;
use search_core::{Limits, Meter, Outcome, Report, Trace};

use crate::tuned::sweep::Sweep;
use crate::tuned::trie::Trie;
use crate::tuned::walk;
use crate::words::Harvest;
use crate::{Backtracking, Board, Rules, Words};

search_core::named_enum! {
    /// The ways to find the words of a board. They all find the same ones.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// The textbook method: depth-first backtracking from each tile. See [`Backtracking`].
        Backtracking = "backtracking",
        /// The fastest method.
        #[default]
        Tuned = "tuned",
    }
}

/// Finds the words of boards, for one dictionary and one set of rules. Threads can share it.
#[derive(Debug)]
pub struct Solver<'d> {
    dictionary: &'d Dictionary,
    rules: Rules,
    algorithm: Algorithm,
    backtracking: Backtracking,
    trie: OnceLock<Option<Trie>>,
}

impl<'d> Solver<'d> {
    /// A solver that uses [`Algorithm::Tuned`].
    pub fn new(dictionary: &'d Dictionary, rules: Rules) -> Self {
        let (algorithm, backtracking) = Default::default();
        Self { dictionary, rules, algorithm, backtracking, trie: OnceLock::new() }
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the options that [`Algorithm::Backtracking`] runs with.
    #[must_use]
    pub fn with_backtracking(self, backtracking: Backtracking) -> Self {
        Self { backtracking, ..self }
    }

    /// Finds every word of `board`. A stopped search returns the words found so far.
    pub fn solve(&self, board: &Board, limits: &Limits) -> Report<Words> {
        self.solve_traced(board, limits, None)
    }

    /// As [`solve`](Self::solve), and records the steps of a textbook algorithm in `trace`.
    pub fn solve_traced(
        &self,
        board: &Board,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Report<Words> {
        self.harvest(board, limits, trace).map(|harvest| harvest.into_words(board, self.dictionary))
    }

    /// A scorer, for the totals of many boards. Make one for each thread.
    pub fn scorer(&self) -> Scorer<'_> {
        Scorer { solver: self, sweep: None }
    }

    fn harvest(
        &self,
        board: &Board,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Report<Harvest> {
        match self.algorithm {
            Algorithm::Backtracking => {
                self.backtracking.search(board, &self.rules, self.dictionary, limits, trace)
            }
            Algorithm::Tuned => walk::search(board, &self.rules, self.dictionary, limits),
        }
    }
}

/// Totals boards without listing their words.
///
/// For plain boards of up to 16 cells, the tuned algorithm first unfolds the dictionary into a
/// tree, once for each [`Solver`]. That takes some milliseconds and megabytes, outside any limit,
/// and makes each total several times faster.
pub struct Scorer<'s> {
    solver: &'s Solver<'s>,
    sweep: Option<Sweep>,
}

impl Scorer<'_> {
    /// The sum of the scores of the words of `board`.
    pub fn total(&mut self, board: &Board, limits: &Limits) -> Report<u64> {
        let Solver { dictionary, rules, algorithm, trie, .. } = self.solver;
        if *algorithm == Algorithm::Tuned
            && Sweep::suits(board)
            && let Some(trie) = trie.get_or_init(|| Trie::new(dictionary, rules))
        {
            let sweep = self.sweep.get_or_insert_with(|| Sweep::new(trie));
            let mut meter = Meter::new(limits);
            if let Some((total, end)) = sweep.total(trie, dictionary, board, &mut meter) {
                return meter.finish(Outcome::gathered(total, end));
            }
        }
        self.solver.harvest(board, limits, None).map(|harvest| harvest.total())
    }
}

impl fmt::Debug for Scorer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").finish_non_exhaustive()
    }
}
