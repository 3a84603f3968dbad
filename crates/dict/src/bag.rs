//! Drawing letters as often as a dictionary uses them.

use crate::Dictionary;

/// The letters of all words of a dictionary, to draw from with replacement.
#[derive(Clone, Debug)]
pub struct LetterBag {
    /// Each letter, with the count of it and all letters before it.
    totals: Vec<(char, u64)>,
}

impl LetterBag {
    /// Counts the letters of `dictionary`, in one pass over its graph each way.
    pub fn new(dictionary: &Dictionary) -> Self {
        let edge_count = dictionary.edges().len();
        // A node is known by `Edge::target`: one more than its first edge.
        let mut endings = vec![0_u64; edge_count + 2];
        let mut sources = Vec::with_capacity(edge_count);
        let mut source = 1;
        for edge in dictionary.edges() {
            endings[source] += endings[edge.target as usize] + u64::from(edge.ends_word);
            sources.push(source);
            if edge.is_last {
                source = sources.len() + 1;
            }
        }

        let mut beginnings = vec![0_u64; edge_count + 2];
        beginnings[dictionary.root.first as usize + 1] = 1;
        let mut counts = vec![0; dictionary.alphabet().len()];
        for (edge, source) in dictionary.edges().zip(sources).rev() {
            let words_on = endings[edge.target as usize] + u64::from(edge.ends_word);
            counts[edge.letter.index()] += beginnings[source] * words_on;
            beginnings[edge.target as usize] += beginnings[source];
        }
        let totals = dictionary.alphabet().iter().zip(counts).scan(0, |total, (&letter, count)| {
            *total += count;
            Some((letter, *total))
        });
        Self { totals: totals.collect() }
    }

    /// Each letter of the alphabet, with how often the words use it.
    pub fn counts(&self) -> impl Iterator<Item = (char, u64)> {
        let difference = |before: &mut u64, &(letter, total): &(char, u64)| {
            Some((letter, total - std::mem::replace(before, total)))
        };
        self.totals.iter().scan(0, difference)
    }

    /// The letter that 64 uniformly random bits pick.
    pub fn draw(&self, random: u64) -> char {
        let total = self.totals.last().map_or(0, |&(_, total)| total);
        let ticket = ((u128::from(random) * u128::from(total)) >> 64) as u64;
        self.totals[self.totals.partition_point(|&(_, total)| total <= ticket)].0
    }
}
