//! Choosing an algorithm and running it.

use std::cmp::Reverse;

use dict::Dictionary;
use search_core::{Limits, Meter, Outcome, Report, Stats, Trace};

use crate::textbook::choose;
use crate::textbook::spell::Spelling;
use crate::tuned::{one_ply, words};
use crate::{Board, Letters, Move, Player, Ranking};

const MIN_LENGTH: usize = 3;

search_core::named_enum! {
    /// The ways to find the words in some letters. They all find the same ones.
    #[derive(Default)]
    pub enum WordAlgorithm as "algorithm" {
        /// Breadth-first search over sequences of letters.
        Bfs = "bfs",
        /// Depth-first search over sequences of letters.
        Dfs = "dfs",
        /// The fastest method.
        #[default]
        Tuned = "tuned",
    }
}

/// Finds the words that some letters make.
#[derive(Clone, Copy, Debug)]
pub struct WordFinder<'d> {
    dictionary: &'d Dictionary,
    algorithm: WordAlgorithm,
    min_length: usize,
    prune: bool,
    first_letter: Option<char>,
}

impl<'d> WordFinder<'d> {
    /// A finder of words of three letters or more, by [`WordAlgorithm::Tuned`].
    pub fn new(dictionary: &'d Dictionary) -> Self {
        Self {
            dictionary,
            algorithm: WordAlgorithm::default(),
            min_length: MIN_LENGTH,
            prune: true,
            first_letter: None,
        }
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: WordAlgorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the fewest letters in a word.
    #[must_use]
    pub fn with_min_length(self, min_length: usize) -> Self {
        Self { min_length, ..self }
    }

    /// Whether the textbook algorithms cut a sequence that begins no word, as they do by default.
    #[must_use]
    pub fn with_pruning(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// Finds only the words that begin with `letter`. The textbook searches start from it.
    #[must_use]
    pub fn with_first_letter(self, letter: char) -> Self {
        Self { first_letter: dict::fold(&letter.to_string()).chars().next(), ..self }
    }

    /// Every word in `letters`, longest first, and equals alphabetically. A stopped search returns
    /// the words found so far.
    pub fn find(&self, letters: &Letters, limits: &Limits) -> Report<Vec<String>> {
        self.find_traced(letters, limits, None)
    }

    /// As [`find`](Self::find), and records the steps of a textbook algorithm in `trace`.
    pub fn find_traced(
        &self,
        letters: &Letters,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Report<Vec<String>> {
        let Self { dictionary, min_length, prune, first_letter, .. } = *self;
        let letters = letters.as_slice();
        if first_letter.is_some_and(|first| !letters.contains(&first)) {
            return Report::new(Outcome::proven(Vec::new()), Stats::default());
        }
        let spelling = Spelling { dictionary, letters, min_length, prune, first_letter };
        let report = match self.algorithm {
            WordAlgorithm::Bfs => spelling.breadth_first(limits, trace),
            WordAlgorithm::Dfs => spelling.depth_first(limits, trace),
            WordAlgorithm::Tuned => {
                let _span = tracing::debug_span!("words").entered();
                let (mut meter, mut found) = (Meter::new(limits), Vec::new());
                let end =
                    words::each_word(dictionary, letters, min_length, &mut meter, |word, _| {
                        found.push(word);
                    });
                meter.finish(Outcome::gathered(found, end))
            }
        };
        report.map(|mut found| {
            found.sort_unstable();
            let mut words: Vec<String> =
                found.into_iter().map(|word| dictionary.word(word)).collect();
            words.retain(|word| first_letter.is_none_or(|first| word.starts_with(first)));
            words.sort_by_cached_key(|word| Reverse(word.chars().count()));
            words
        })
    }
}

search_core::named_enum! {
    /// The ways to choose a move.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// The longest word, on the tiles that gain most.
        Longest = "longest",
        /// A word of the letters that touch the enemy, or failing that of all letters, with as many
        /// such letters as can be, and then the longest. It is placed on the tiles that gain most.
        FrontierFirst = "frontier-first",
        /// The best of all distinct sets of tiles by a [`Ranking`], each shown with the commonest
        /// word that spells it.
        #[default]
        OnePly = "one-ply" | "tuned",
    }
}

/// Finds the best moves of a board.
#[derive(Clone, Copy, Debug)]
pub struct Solver<'d> {
    pub(crate) dictionary: &'d Dictionary,
    algorithm: Algorithm,
    pub(crate) ranking: Ranking,
    pub(crate) min_length: usize,
    pub(crate) top: usize,
}

/// There is no move to find, because a player has already lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over: {loser} has no tiles")]
#[non_exhaustive]
pub struct GameOver {
    /// The player with no tiles.
    pub loser: Player,
}

impl<'d> Solver<'d> {
    /// A solver that finds the ten best moves by [`Algorithm::OnePly`] and [`Ranking::Razed`], with
    /// words of three letters or more.
    pub fn new(dictionary: &'d Dictionary) -> Self {
        let (algorithm, ranking) = Default::default();
        Self { dictionary, algorithm, ranking, min_length: MIN_LENGTH, top: 10 }
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets what [`Algorithm::OnePly`] ranks by.
    #[must_use]
    pub fn with_ranking(self, ranking: Ranking) -> Self {
        Self { ranking, ..self }
    }

    /// Sets the fewest letters in a word.
    #[must_use]
    pub fn with_min_length(self, min_length: usize) -> Self {
        Self { min_length, ..self }
    }

    /// Sets how many moves are returned at most. `usize::MAX` gives them all.
    #[must_use]
    pub fn with_top(self, top: usize) -> Self {
        Self { top, ..self }
    }

    /// The best moves of `player`, best first. There are none if the player must pass.
    ///
    /// They are `proven` if the algorithm's ranking was completed. If time or nodes run out first,
    /// the best so far are the answer, unproven; with none so far, the search is stopped.
    ///
    /// # Errors
    /// If the game is over.
    pub fn best(
        &self,
        board: &Board,
        player: Player,
        limits: &Limits,
    ) -> Result<Report<Vec<Move>>, GameOver> {
        self.best_traced(board, player, limits, None)
    }

    /// As [`best`](Self::best), and records a textbook algorithm's search for words in `trace`.
    ///
    /// # Errors
    /// If the game is over.
    pub fn best_traced(
        &self,
        board: &Board,
        player: Player,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Report<Vec<Move>>, GameOver> {
        if let Some(loser) = board.loser() {
            return Err(GameOver { loser });
        }
        let Report { outcome, stats, .. } = match self.algorithm {
            Algorithm::Longest => choose::longest(self, board, player, limits, trace),
            Algorithm::FrontierFirst => choose::frontier_first(self, board, player, limits, trace),
            Algorithm::OnePly => one_ply::best(self, board, player, limits),
        };
        let has_moves = outcome.as_ref().best().is_some_and(|moves| !moves.is_empty());
        Ok(Report::new(if has_moves { outcome.within_budget() } else { outcome }, stats))
    }
}
