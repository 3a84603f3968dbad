//! The rules that are not known of the real game, as settings.

use crate::RulesError;
use crate::board::lower_case;

pub(crate) const MIN_LENGTH: usize = 3;

search_core::named_enum! {
    /// Which of the victim's tiles becomes the capital after the extra turn.
    #[derive(Default)]
    pub enum NewCapital as "new capital" {
        /// Any, each as likely as another.
        #[default]
        Random = "random",
        /// Any of those farthest from the enemy's territory.
        Farthest = "farthest",
    }
}

search_core::named_enum! {
    /// What happens when the letters make no word.
    #[derive(Default)]
    pub enum Stuck as "rule for being stuck" {
        /// All letters are dealt afresh, and the turn passes.
        #[default]
        Pass = "pass",
        /// All letters are dealt afresh, and the same player moves.
        Redeal = "redeal",
        /// The game is drawn.
        Draw = "draw",
    }
}

/// The settings of a game. With `serde` they are stored with a version, and any may be left out.
///
/// ```
/// use capitals::{NewCapital, Rules};
///
/// let rules = Rules::new().with_min_length(4)?.with_new_capital(NewCapital::Farthest);
/// assert!(rules.repeats());
/// # Ok::<(), capitals::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    min_length: usize,
    repeats: bool,
    new_capital: NewCapital,
    stuck: Stuck,
    max_moves: usize,
    letters: Option<Vec<(char, u32)>>,
}

impl Rules {
    /// Words of three letters or more, which may repeat; letters as frequent as in the dictionary;
    /// a random new capital; a pass when stuck; and a draw after 200 moves.
    pub fn new() -> Self {
        Self {
            min_length: MIN_LENGTH,
            repeats: true,
            new_capital: NewCapital::default(),
            stuck: Stuck::default(),
            max_moves: 200,
            letters: None,
        }
    }

    /// Sets the fewest letters in a word.
    ///
    /// # Errors
    /// Unless it is 1 to 43.
    pub fn with_min_length(self, min_length: usize) -> Result<Self, RulesError> {
        match min_length {
            1..=43 => Ok(Self { min_length, ..self }),
            _ => Err(RulesError::MinLength(min_length)),
        }
    }

    /// Sets whether a word may be played again in the same game.
    #[must_use]
    pub fn with_repeats(self, repeats: bool) -> Self {
        Self { repeats, ..self }
    }

    /// Sets which tile becomes the new capital.
    #[must_use]
    pub fn with_new_capital(self, new_capital: NewCapital) -> Self {
        Self { new_capital, ..self }
    }

    /// Sets what happens when the letters make no word.
    #[must_use]
    pub fn with_stuck(self, stuck: Stuck) -> Self {
        Self { stuck, ..self }
    }

    /// Sets after how many moves a game is drawn, counting both players' and their passes.
    ///
    /// # Errors
    /// Unless it is 1 to 10,000.
    pub fn with_max_moves(self, max_moves: usize) -> Result<Self, RulesError> {
        match max_moves {
            1..=10_000 => Ok(Self { max_moves, ..self }),
            _ => Err(RulesError::MaxMoves(max_moves)),
        }
    }

    /// Deals only these letters, each in proportion to its weight.
    ///
    /// # Errors
    /// If one is no letter or comes twice, or if no weight is above 0.
    pub fn with_letters(
        self,
        weights: impl IntoIterator<Item = (char, u32)>,
    ) -> Result<Self, RulesError> {
        let mut letters: Vec<_> = weights.into_iter().map(|(c, n)| (lower_case(c), n)).collect();
        letters.sort_unstable();
        if let Some(&(c, _)) =
            letters.iter().find(|(c, _)| !dict::is_letter(*c) || c.is_uppercase())
        {
            Err(RulesError::NotALetter(c))
        } else if let Some(pair) = letters.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Err(RulesError::LetterTwice(pair[0].0))
        } else if letters.iter().all(|&(_, weight)| weight == 0) {
            Err(RulesError::NoLetters)
        } else {
            Ok(Self { letters: Some(letters), ..self })
        }
    }

    /// The fewest letters in a word.
    pub fn min_length(&self) -> usize {
        self.min_length
    }

    /// Whether a word may be played again in the same game.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// Which tile becomes the new capital.
    pub fn new_capital(&self) -> NewCapital {
        self.new_capital
    }

    /// What happens when the letters make no word.
    pub fn stuck(&self) -> Stuck {
        self.stuck
    }

    /// After how many moves a game is drawn.
    pub fn max_moves(&self) -> usize {
        self.max_moves
    }

    /// The letters that are dealt, with their weights, unless the dictionary decides.
    pub fn letters(&self) -> Option<&[(char, u32)]> {
        self.letters.as_deref()
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}
