//! Going through all words in order.

use std::iter::FusedIterator;

use crate::Dictionary;

/// Every word of a dictionary, in order. Get one from [`Dictionary::words`].
#[derive(Clone, Debug)]
pub struct Words<'d> {
    dictionary: &'d Dictionary,
    /// The edges that spell `prefix`.
    edges: Vec<usize>,
    prefix: String,
    left: usize,
}

impl<'d> Words<'d> {
    pub(crate) fn new(dictionary: &'d Dictionary) -> Self {
        Self { dictionary, edges: Vec::new(), prefix: String::new(), left: dictionary.word_count() }
    }

    /// The edge to take next: down if there is a way down, and else aside, after backing up.
    fn next_edge(&mut self) -> Option<usize> {
        let Dictionary { nodes, labels, root, .. } = self.dictionary;
        let node = self.edges.last().map_or(*root, |&edge| nodes[edge]);
        if node.letters() != 0 {
            return Some(node.first as usize);
        }
        loop {
            let edge = self.edges.pop()?;
            self.prefix.pop();
            if !labels[edge].is_last {
                return Some(edge + 1);
            }
        }
    }
}

impl Iterator for Words<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.left = self.left.checked_sub(1)?;
        loop {
            let edge = self.next_edge()?;
            self.edges.push(edge);
            self.prefix.push(self.dictionary.char_on(edge));
            if self.dictionary.nodes[edge].ends_word() {
                return Some(self.prefix.clone());
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Words<'_> {}
impl FusedIterator for Words<'_> {}
