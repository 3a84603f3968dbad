//! Building the minimal graph of a set of words.

use std::ops::Range;

use foldhash::HashMap;

use crate::alphabet::Alphabet;
use crate::graph::Edge;
use crate::{Dictionary, Error, Letter, MAX_WORD_LENGTH, Reject, fold, is_letter};

/// Collects words, in any order and case, and compiles them into a [`Dictionary`].
///
/// ```
/// let mut builder = dict::Builder::new();
/// builder.insert_with_rarity("cat", 10)?;
/// builder.insert("Ocelot")?;
/// let dictionary = builder.build()?;
/// assert_eq!(dictionary.find("cat").and_then(|id| dictionary.rarity(id)), Some(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    text: String,
    /// Each word's place in `text`, and its rarity.
    words: Vec<(Range<usize>, u8)>,
}

impl Builder {
    /// A builder with no words.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a word. Adding it again does no harm.
    ///
    /// # Errors
    /// If it is not a word of letters only.
    pub fn insert(&mut self, word: &str) -> Result<(), Reject> {
        self.insert_with_rarity(word, 0)
    }

    /// Adds a word with its [rarity](Dictionary::rarity), 0 meaning unknown. A word that is added
    /// several times keeps the lowest known one.
    ///
    /// # Errors
    /// If it is not a word of letters only.
    pub fn insert_with_rarity(&mut self, word: &str, rarity: u8) -> Result<(), Reject> {
        let word = fold(word);
        if let Some(c) = word.chars().find(|&c| !is_letter(c)) {
            return Err(Reject::NotALetter(c));
        }
        match word.chars().count() {
            0 => Err(Reject::Empty),
            1..=MAX_WORD_LENGTH => {
                self.words.push((self.text.len()..self.text.len() + word.len(), rarity));
                self.text.push_str(&word);
                Ok(())
            }
            _ => Err(Reject::TooLong),
        }
    }

    /// Compiles the words.
    ///
    /// # Errors
    /// If there are none, or too many.
    pub fn build(self) -> Result<Dictionary, Error> {
        let Self { text, mut words } = self;
        let _span = tracing::debug_span!("build", words = words.len()).entered();
        let spell = |range: &Range<usize>| &text.as_bytes()[range.clone()];
        words.sort_unstable_by_key(|(range, rarity)| (spell(range), rarity.wrapping_sub(1)));
        words.dedup_by_key(|(range, _)| spell(range));

        let alphabet = alphabet_of(&text)?;
        let mut graph = Graph::default();
        let mut letters = Vec::new();
        for (range, _) in &words {
            letters.clear();
            letters.extend(text[range.clone()].chars().filter_map(|c| alphabet.letter(c)));
            graph.add(&letters);
        }
        let mut rarities: Vec<u8> = words.iter().map(|&(_, rarity)| rarity).collect();
        if rarities.iter().all(|&rarity| rarity == 0) {
            rarities = Vec::new();
        }
        Dictionary::from_edges(alphabet, graph.finish().into_iter(), rarities)
    }
}

fn alphabet_of(text: &str) -> Result<Alphabet, Error> {
    let mut is_used = vec![false; text.chars().max().map_or(0, |last| last as usize + 1)];
    for c in text.chars() {
        is_used[c as usize] = true;
    }
    let used = ('\0'..=char::MAX).take_while(|&c| (c as usize) < is_used.len());
    let chars: Vec<char> = used.filter(|&c| is_used[c as usize]).collect();
    if chars.len() > Alphabet::MAX_LETTERS {
        Err(Error::TooLarge)
    } else {
        Ok(Alphabet::new(chars))
    }
}

/// The construction of Daciuk, Mihov, Watson and Watson: with words in order, a node is complete
/// as soon as a word leaves its path, and is then merged with any equal node.
#[derive(Default)]
struct Graph {
    finished: Vec<Edge>,
    targets: HashMap<Box<[Edge]>, u32>,
    /// The edges of the nodes along the latest word, one node after another.
    open: Vec<Edge>,
    /// Where each of those nodes starts in `open`.
    starts: Vec<usize>,
    latest: Vec<Letter>,
}

impl Graph {
    fn add(&mut self, word: &[Letter]) {
        let shared = self.latest.iter().zip(word).take_while(|(a, b)| a == b).count();
        self.close_down_to(shared + 1);
        for (depth, &letter) in word.iter().enumerate().skip(shared) {
            if depth == self.starts.len() {
                self.starts.push(self.open.len());
            }
            self.open.push(Edge {
                letter,
                ends_word: depth + 1 == word.len(),
                is_last: false,
                target: 0,
            });
        }
        word.clone_into(&mut self.latest);
    }

    /// Finishes the deepest open nodes, until `count` are left.
    fn close_down_to(&mut self, count: usize) {
        for start in self.starts.drain(count.min(self.starts.len())..).rev() {
            let edges = &mut self.open[start..];
            edges[edges.len() - 1].is_last = true;
            let target = self.targets.get(edges).copied().unwrap_or_else(|| {
                let target = self.finished.len() as u32 + 1;
                self.finished.extend_from_slice(edges);
                self.targets.insert(Box::from(&*edges), target);
                target
            });
            self.open.truncate(start);
            if let Some(edge_in) = self.open.last_mut() {
                edge_in.target = target;
            }
        }
    }

    fn finish(mut self) -> Vec<Edge> {
        self.close_down_to(0);
        self.finished
    }
}
