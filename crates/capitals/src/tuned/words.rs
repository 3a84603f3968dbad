//! Finding words by a walk that the dictionary leads: it tries only letters that go on to a word
//! and are still to be had.

use dict::{Cursor, Dictionary, LetterFilter, WordId};
use search_core::{Limit, Meter};

use crate::cell::lowest;

/// Hands each word in `letters` to `found`, in alphabetical order, with the set of the places
/// that it uses. A repeated letter is taken from its first places, so anagrams use the same ones.
pub(crate) fn each_word(
    dictionary: &Dictionary,
    letters: impl Iterator<Item = (usize, char)>,
    min_length: usize,
    meter: &mut Meter,
    found: impl FnMut(WordId, u64),
) -> Result<(), Limit> {
    let mut places = vec![0; dictionary.alphabet().len()];
    let mut available = LetterFilter::default();
    for (place, c) in letters {
        if let Some(letter) = dictionary.letter(c) {
            places[letter.index()] |= 1 << place;
            available = available.with(letter);
        }
    }
    Walk { places, min_length, meter, found }.extend(dictionary.cursor(), available, 0, 1)
}

struct Walk<'m, F> {
    /// For each letter of the dictionary, the places that hold it.
    places: Vec<u64>,
    min_length: usize,
    meter: &'m mut Meter,
    found: F,
}

impl<F: FnMut(WordId, u64)> Walk<'_, F> {
    /// Extends `cursor` to prefixes of `length` letters.
    fn extend(
        &mut self,
        cursor: Cursor<'_>,
        available: LetterFilter,
        used: u64,
        length: usize,
    ) -> Result<(), Limit> {
        self.meter.expand()?;
        self.meter.reach(length - 1, length);
        for (letter, child) in cursor.children_in(available) {
            let free = self.places[letter.index()] & !used;
            if free == 0 {
                continue;
            }
            let first = lowest(free);
            self.meter.generate(1);
            if let Some(word) = child.word().filter(|_| length >= self.min_length) {
                (self.found)(word, used | first);
            }
            let available = if free == first { available.without(letter) } else { available };
            self.extend(child, available, used | first, length + 1)?;
        }
        Ok(())
    }
}
