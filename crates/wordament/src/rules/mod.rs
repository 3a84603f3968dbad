//! Which words count, and how they score.

#[cfg(feature = "serde")]
mod stored;

use std::collections::BTreeMap;

use dict::{Dictionary, WordId};

use crate::Tile;
use crate::board::{Face, Kind, Place};

search_core::named_enum! {
    /// The built-in rules, by name.
    #[derive(Default)]
    pub enum RuleSet as "rules" {
        /// [`Rules::wordament`].
        #[default]
        Wordament = "wordament",
        /// [`Rules::boggle`].
        Boggle = "boggle",
    }
}

/// The scoring of a game. A word is a path of neighbouring tiles, each used at most once, and
/// counts once, by its best path. Its length counts letters, not tiles.
///
/// It scores the points for its length, plus the values of its tiles times the multiplier for its
/// length, rounded down. Rules of your own come from the `with_` methods, or through serde:
///
/// ```
/// let rules: wordament::Rules = ron::from_str(r#"(
///     version: 2,
///     base: "wordament",
///     values: { "é": 3, "qu": 9 },
///     lengths: [(from: 3, multiplier: 1), (from: 7, multiplier: 2, points: 50)],
/// )"#)?;
/// assert_eq!(rules.min_length(), 3);
/// # Ok::<(), ron::error::SpannedError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    min_length: usize,
    q_is_qu: bool,
    common_only: bool,
    digram_bonus: u16,
    /// The values of a to z.
    ascii_values: [u16; 26],
    /// The values of further letters and of special tiles, by their notation.
    named_values: BTreeMap<String, u16>,
    other_letters: u16,
    /// `None` where such a tile is worth the sum of its letters, as in a file of version 1.
    special_values: Option<SpecialValues>,
    /// By length, the last entry serving all longer words.
    rates: Vec<Rate>,
}

/// What the special tiles are worth that have no value by name or on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct SpecialValues {
    either_or: u16,
    /// A prefix or a suffix.
    affix: u16,
}

impl SpecialValues {
    const WORDAMENT: Self = Self { either_or: 20, affix: 12 };
}

/// How the words of one length score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rate {
    points: u16,
    /// The multiplier of the tiles' values, in thousandths.
    thousandths: u16,
}

/// Why a word scores nothing on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// It has fewer letters than the rules ask for.
    #[error("is too short")]
    TooShort,
    /// The dictionary does not have it.
    #[error("is not in the dictionary")]
    NotAWord,
    /// The rules take only common words.
    #[error("is not a common word")]
    NotCommon,
    /// No path spells it.
    #[error("is not on the board")]
    NotOnBoard,
}

impl Rules {
    /// Wordament: the sum of the tiles' values, times 1.5 for five letters, 2 for six or seven and
    /// 2.5 for more. A letter outside a–z is worth 1, an either/or tile 20, and a prefix or suffix 12.
    pub fn wordament() -> Self {
        let thousandths = [1000, 1000, 1000, 1000, 1000, 1500, 2000, 2000, 2500];
        Self {
            min_length: 3,
            q_is_qu: false,
            common_only: false,
            digram_bonus: 0,
            ascii_values: [
                2, 5, 3, 3, 1, 5, 4, 4, 2, 10, 6, 3, 4, 2, 2, 4, 8, 2, 2, 2, 4, 6, 6, 9, 5, 8,
            ],
            named_values: BTreeMap::new(),
            other_letters: 1,
            special_values: Some(SpecialValues::WORDAMENT),
            rates: thousandths.map(|thousandths| Rate { points: 0, thousandths }).into(),
        }
    }

    /// Boggle: 1 point for three or four letters, then 2, 3 and 5, and 11 for eight or more. A `q`
    /// tile spells `qu`.
    pub fn boggle() -> Self {
        Self {
            q_is_qu: true,
            special_values: None,
            rates: [1, 1, 1, 1, 1, 2, 3, 5, 11]
                .map(|points| Rate { points, thousandths: 0 })
                .into(),
            ..Self::wordament()
        }
    }

    /// Sets the fewest letters in a word.
    #[must_use]
    pub fn with_min_length(self, letters: usize) -> Self {
        Self { min_length: letters.max(1), ..self }
    }

    /// Sets whether a `q` on a tile of its own spells `qu`.
    #[must_use]
    pub fn with_q_is_qu(self, q_is_qu: bool) -> Self {
        Self { q_is_qu, ..self }
    }

    /// Sets whether only [common](Dictionary::is_common) words count.
    #[must_use]
    pub fn with_common_only(self, common_only: bool) -> Self {
        Self { common_only, ..self }
    }

    /// Adds `points` to a [common](Dictionary::is_common) word that passes through a tile of two
    /// letters. The game itself adds 5.
    #[must_use]
    pub fn with_digram_bonus(self, points: u16) -> Self {
        Self { digram_bonus: points, ..self }
    }

    /// The fewest letters in a word.
    pub fn min_length(&self) -> usize {
        self.min_length
    }

    /// Whether the rules ask which words are common. In a dictionary that has no
    /// [rarities](Dictionary::has_rarities), none is.
    pub fn needs_rarities(&self) -> bool {
        self.common_only || self.digram_bonus > 0
    }

    /// Whether the values of tiles count for anything.
    pub fn uses_values(&self) -> bool {
        self.rates.iter().any(|rate| rate.thousandths > 0)
    }

    /// What `tile` is worth: its own `:value`, or else what the rules give for that tile or for its
    /// kind, or else the sum of all letters on it.
    #[inline]
    pub fn value(&self, tile: &Tile) -> u32 {
        let special = match &tile.0 {
            Kind::Letter(letter) => return self.letter_value(*letter),
            Kind::Special(special) => special,
        };
        let named = || self.named_values.get(&special.label()).copied();
        let by_kind = || match (special.faces.len(), special.place) {
            (1, Place::Anywhere) => None,
            (1, _) => Some(self.special_values?.affix),
            _ => Some(self.special_values?.either_or),
        };
        let letters = special.faces.iter().flat_map(|face| face.chars());
        let sum = || letters.map(|letter| self.letter_value(letter)).sum();
        special.value.or_else(named).or_else(by_kind).map_or_else(sum, u32::from)
    }

    /// What a player sees on `tile`: its notation in capitals, without a value.
    pub fn label(&self, tile: &Tile) -> String {
        dict::upper(&match &tile.0 {
            Kind::Letter(_) => self.faces(tile).flat_map(Face::letters).collect(),
            Kind::Special(special) => special.label(),
        })
    }

    /// Why `word` scores nothing on a board among whose words it is not.
    pub fn miss(&self, dictionary: &Dictionary, word: &str) -> Miss {
        match dictionary.find(word) {
            _ if dict::fold(word).chars().count() < self.min_length => Miss::TooShort,
            None => Miss::NotAWord,
            Some(word) if self.common_only && !dictionary.is_common(word) => Miss::NotCommon,
            Some(_) => Miss::NotOnBoard,
        }
    }

    #[inline]
    fn letter_value(&self, letter: char) -> u32 {
        let named = || self.named_values.get(&*letter.encode_utf8(&mut [0; 4]));
        let ascii = self.ascii_values.get((letter as usize).wrapping_sub('a' as usize));
        ascii.or_else(named).copied().unwrap_or(self.other_letters).into()
    }

    /// These rules, changed so that a board's total is the number of its common words.
    pub(crate) fn counting_common(&self) -> Self {
        let rates = vec![Rate { points: 1, thousandths: 0 }];
        Self { common_only: true, digram_bonus: 0, rates, ..self.clone() }
    }

    /// Whether a word of `length` letters counts.
    #[inline]
    pub(crate) fn admits(&self, dictionary: &Dictionary, word: WordId, length: usize) -> bool {
        length >= self.min_length && (!self.common_only || dictionary.is_common(word))
    }

    /// The score, before any bonus, of `length` letters on tiles that are worth `value` together.
    #[inline]
    pub(crate) fn score(&self, length: usize, value: u32) -> u32 {
        let Rate { points, thousandths } = self.rates[length.min(self.rates.len() - 1)];
        u32::from(points) + (u64::from(value) * u64::from(thousandths) / 1000) as u32
    }

    /// What `word` gains by passing through a tile of two letters.
    #[inline]
    pub(crate) fn bonus(&self, dictionary: &Dictionary, word: WordId) -> u32 {
        if self.has_bonus() && dictionary.is_common(word) { self.digram_bonus.into() } else { 0 }
    }

    #[inline]
    pub(crate) fn has_bonus(&self) -> bool {
        self.digram_bonus > 0
    }

    #[inline]
    pub(crate) fn q_is_qu(&self) -> bool {
        self.q_is_qu
    }

    /// What `tile` can spell: one face, or two.
    #[inline]
    pub(crate) fn faces<'t>(&self, tile: &'t Tile) -> impl Iterator<Item = Face<'t>> + use<'t> {
        let q_is_qu = self.q_is_qu;
        tile.faces().map(move |face| match face {
            Face { first: 'q', rest: "" } if q_is_qu => Face { first: 'q', rest: "u" },
            _ => face,
        })
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::wordament()
    }
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Self {
        match set {
            RuleSet::Wordament => Self::wordament(),
            RuleSet::Boggle => Self::boggle(),
        }
    }
}
