//! Adding up the words that a sweep has found, each once.

use super::trie::Trie;
use crate::Rules;

/// The words of one board as trie nodes, with repeats, the shorter ones first.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub(super) words: &'a [u32],
    /// For each length from 0, where its words end.
    pub(super) ends: &'a [usize],
}

impl Found<'_> {
    /// Each length from 1, with the places of its words.
    #[inline(always)]
    fn by_length(self) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
        (1..).zip(self.ends.windows(2).map(|ends| ends[0]..ends[1]))
    }
}

pub(super) struct Tally {
    /// For each node, the latest board on which its word was counted.
    counted: Vec<u16>,
    board_number: u16,
    /// For each node, the best score of its word. All are zero between boards.
    best: Vec<u32>,
}

impl Tally {
    pub(super) fn new(trie: &Trie) -> Self {
        let nodes = trie.nodes.len();
        Self { counted: vec![0; nodes], board_number: 0, best: vec![0; nodes] }
    }

    /// The total where a word scores by its length alone.
    #[inline(always)]
    pub(super) fn by_length(&mut self, rules: &Rules, found: Found<'_>) -> u64 {
        if self.board_number == u16::MAX {
            self.counted.fill(0);
            self.board_number = 0;
        }
        self.board_number += 1;
        let (counted, number, mut total) = (&mut self.counted[..], self.board_number, 0);
        for (length, places) in found.by_length() {
            let mut new = 0;
            for &word in &found.words[places] {
                new += u64::from(std::mem::replace(&mut counted[word as usize], number) != number);
            }
            total += new * u64::from(rules.score(length, 0));
        }
        total
    }

    /// The total where each path has a value, which is at the same place of `values`.
    #[inline(always)]
    pub(super) fn by_best_path(&mut self, rules: &Rules, found: Found<'_>, values: &[u32]) -> u64 {
        let best = &mut self.best[..];
        for (length, places) in found.by_length() {
            for (&word, &value) in found.words[places.clone()].iter().zip(&values[places]) {
                best[word as usize] = best[word as usize].max(rules.score(length, value));
            }
        }
        found.words.iter().map(|&word| u64::from(std::mem::take(&mut best[word as usize]))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_new_again_when_the_number_of_its_last_board_comes_round() {
        let rules = Rules::boggle();
        let mut tally = Tally::new(&Trie::new(&"abc".parse().unwrap(), &rules).unwrap());
        for board in 0..=2 * u32::from(u16::MAX) {
            let word = u32::from(board % u32::from(u16::MAX) == 0);
            assert_eq!(tally.by_length(&rules, Found { words: &[word; 2], ends: &[0, 2] }), 1);
        }
    }
}
