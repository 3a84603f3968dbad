//! How words are scored.

use crate::Tile;
use crate::board::Kind;

/// The scoring of a game. A word is a path of neighbouring tiles, each used at most once, and
/// counts once, by its best path. Its length counts letters, not tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    min_length: usize,
    /// Whether a `q` on a tile of its own spells `qu`.
    q_is_qu: bool,
    /// The values of a to z.
    letter_values: [u8; 26],
    /// By length, the last entry serving all longer words: fixed points, and the percentage of the
    /// tiles' values that is added to them.
    by_length: Vec<(u32, u32)>,
}

const WORDAMENT_VALUES: [u8; 26] =
    [2, 5, 3, 3, 1, 5, 4, 4, 2, 10, 6, 3, 4, 2, 2, 4, 8, 2, 2, 2, 4, 6, 6, 9, 5, 8];

impl Rules {
    /// Wordament: the sum of the tiles' values, times 1.5 for five letters, 2 for six or seven and
    /// 2.5 for more, rounded down.
    ///
    /// A tile without a `:value` is worth the sum of all letters on it. A letter outside a–z is
    /// worth 1.
    pub fn wordament() -> Self {
        Self {
            min_length: 3,
            q_is_qu: false,
            letter_values: WORDAMENT_VALUES,
            by_length: [0, 100, 100, 100, 100, 150, 200, 200, 250]
                .map(|percent| (0, percent))
                .into(),
        }
    }

    /// Boggle: 1 point for three or four letters, then 2, 3 and 5, and 11 for eight or more. A `q`
    /// tile spells `qu`.
    pub fn boggle() -> Self {
        Self {
            q_is_qu: true,
            by_length: [0, 1, 1, 1, 1, 2, 3, 5, 11].map(|points| (points, 0)).into(),
            ..Self::wordament()
        }
    }

    /// The fewest letters in a word.
    pub fn min_length(&self) -> usize {
        self.min_length
    }

    /// The score of a word of `length` letters on tiles that are worth `value` together.
    #[inline]
    pub(crate) fn score(&self, length: usize, value: u32) -> u32 {
        let (points, percent) = self.by_length[length.min(self.by_length.len() - 1)];
        points + value * percent / 100
    }

    /// What `tile` can spell.
    pub(crate) fn faces(&self, tile: &Tile) -> Vec<String> {
        let mut faces = match &tile.0 {
            Kind::Letter(letter) => vec![letter.to_string()],
            Kind::Special(special) => special.faces.clone(),
        };
        for face in faces.iter_mut().filter(|face| self.q_is_qu && *face == "q") {
            face.push('u');
        }
        faces
    }

    pub(crate) fn value(&self, tile: &Tile) -> u32 {
        let letter_value = |letter: char| {
            self.letter_values
                .get((letter as usize).wrapping_sub('a' as usize))
                .map_or(1, |&value| value.into())
        };
        match &tile.0 {
            Kind::Letter(letter) => letter_value(*letter),
            Kind::Special(special) => special.value.map_or_else(
                || special.faces.iter().flat_map(|face| face.chars()).map(letter_value).sum(),
                u32::from,
            ),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::wordament()
    }
}
