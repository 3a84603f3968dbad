//! Choosing an algorithm for the best moves, and running it.

use std::collections::BTreeSet;
use std::sync::Arc;

use dict::Dictionary;
use search_core::{Limits, Report, Trace};

use crate::lookahead::{self, Tables};
use crate::textbook::choose;
use crate::tuned::{one_ply, safe};
use crate::vocabulary::Vocabulary;
use crate::{Board, Forecast, GameOver, Move, Player, Ranking, Rules};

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
        OnePly = "one-ply",
        /// The most tiles gained and razed, less a penalty for leaving a short path of letters from
        /// the enemy to one's capital. Of the moves that gain the same tiles it lists one.
        Safe = "safe",
        /// The best chance of winning, over many deals of the fresh letters and the opponent's best
        /// reply to each. Of the moves that gain the same tiles it lists one, with a
        /// [`Forecast`].
        #[default]
        Lookahead = "lookahead" | "tuned",
    }
}

impl Algorithm {
    /// Whether it runs on the core's generic searches, and so can be traced.
    pub fn is_textbook(self) -> bool {
        matches!(self, Self::Longest | Self::FrontierFirst)
    }
}

/// Finds the best moves of a board.
///
/// The first look-ahead builds an index of the dictionary, which takes some hundredths of a second
/// whatever the limits. The solver's clones share it, so keep one solver for a whole game.
#[derive(Clone, Debug)]
pub struct Solver<'d> {
    pub(crate) vocabulary: Vocabulary<'d>,
    pub(crate) rules: Rules,
    algorithm: Algorithm,
    pub(crate) ranking: Ranking,
    pub(crate) top: usize,
    pub(crate) seed: u64,
    pub(crate) tables: Arc<Tables>,
}

impl<'d> Solver<'d> {
    /// A solver that finds the ten best moves by [`Algorithm::Lookahead`], under the default rules.
    pub fn new(dictionary: &'d Dictionary) -> Self {
        let (algorithm, ranking, rules, tables): (_, _, Rules, _) = Default::default();
        let vocabulary = Vocabulary {
            dictionary,
            min_length: rules.min_length(),
            common_only: false,
            allows_offensive: false,
            excluded: BTreeSet::new(),
        };
        Self { vocabulary, rules, algorithm, ranking, top: 10, seed: 0, tables }
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets what [`Algorithm::OnePly`] ranks by. The default is [`Ranking::Razed`].
    #[must_use]
    pub fn with_ranking(self, ranking: Ranking) -> Self {
        Self { ranking, ..self }
    }

    /// Sets the rules. Where words may not repeat, also [exclude](Self::with_excluded) a game's
    /// [`spent_words`](crate::Game::spent_words).
    #[must_use]
    pub fn with_rules(mut self, rules: &Rules) -> Self {
        if self.rules != *rules {
            self.vocabulary.min_length = rules.min_length();
            (self.rules, self.tables) = (rules.clone(), Arc::default());
        }
        self
    }

    /// Adds words that neither player may play. Any that the dictionary lacks are ignored.
    #[must_use]
    pub fn with_excluded(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let dictionary = self.vocabulary.dictionary;
        let ids = words.into_iter().filter_map(|word| dictionary.find(word.as_ref()));
        self.vocabulary.excluded.extend(ids);
        self
    }

    /// Whether the mover keeps to everyday words, of which a dictionary without
    /// [rarities](Dictionary::rarity) has none. The opponent is still taken to know every word.
    #[must_use]
    pub fn with_common_only(mut self, common_only: bool) -> Self {
        self.vocabulary.common_only = common_only;
        self
    }

    /// Whether words that the dictionary marks as [offensive](Dictionary::is_offensive) may be
    /// suggested, and expected of the opponent. By default they are not, though they are legal.
    #[must_use]
    pub fn with_offensive(mut self, allowed: bool) -> Self {
        if self.vocabulary.allows_offensive != allowed {
            (self.vocabulary.allows_offensive, self.tables) = (allowed, Arc::default());
        }
        self
    }

    /// Sets how many moves are returned at most, and at least 1. `usize::MAX` gives them all.
    #[must_use]
    pub fn with_top(self, top: usize) -> Self {
        Self { top: top.max(1), ..self }
    }

    /// Seeds the letters that the look-ahead samples. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The best moves of `player`, best first. There are none if the player must pass.
    ///
    /// They are `proven` if the algorithm's ranking was completed; a look-ahead is proven only if
    /// it wins outright or must pass. If time or nodes run out first, the best so far are the
    /// answer, unproven; with none so far, the search is stopped. A look-ahead uses up its time or
    /// nodes, and with a limit on neither makes about 2,500 trials.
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

    /// What the look-ahead expects of any move of `board`, over `deals` deals, and at least one.
    pub fn forecast(&self, board: &Board, player: Player, mv: &Move, deals: usize) -> Forecast {
        lookahead::forecast(self, board, player, mv, deals.max(1))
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
            return Err(GameOver { winner: loser.opponent() });
        }
        let Report { outcome, stats, .. } = match self.algorithm {
            Algorithm::Longest => choose::longest(self, board, player, limits, trace),
            Algorithm::FrontierFirst => choose::frontier_first(self, board, player, limits, trace),
            Algorithm::OnePly => one_ply::best(self, board, player, limits),
            Algorithm::Safe => safe::best(self, board, player, limits),
            Algorithm::Lookahead => lookahead::best(self, board, player, limits),
        };
        let has_moves = outcome.as_ref().best().is_some_and(|moves| !moves.is_empty());
        Ok(Report::new(if has_moves { outcome.within_budget() } else { outcome }, stats))
    }
}
