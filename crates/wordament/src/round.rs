//! One player's round on a board.

use crate::{Word, Words};

/// The words that a player has entered, against all that the board has. It keeps no clock.
///
/// ```
/// use wordament::{Dictionary, Limits, Round, Rules, Solver, Verdict};
///
/// let dictionary: Dictionary = "bee beef fee".parse()?;
/// let report = Solver::new(&dictionary).with_rules(&Rules::boggle()).solve(&"ebe/efe".parse()?, &Limits::new());
/// let mut round = Round::new(report.outcome.solved().unwrap());
/// let verdicts = ["BEE", "bee", "ebb"].map(|word| round.enter(word));
/// assert_eq!(verdicts, [Verdict::New(1), Verdict::Repeated, Verdict::Invalid]);
/// assert_eq!((round.total(), round.missed().count()), (1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Round {
    words: Words,
    is_found: Vec<bool>,
}

/// What an entry comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Green: a new word, with its score.
    New(u32),
    /// Yellow: a word that was already found.
    Repeated,
    /// Red: no word of this board. [`Rules::miss`](crate::Rules::miss) says why.
    Invalid,
}

impl Round {
    /// A round on the board that has these words.
    pub fn new(words: Words) -> Self {
        Self { is_found: vec![false; words.words.len()], words }
    }

    /// Enters a word, in whatever case. It scores by its best path.
    pub fn enter(&mut self, word: &str) -> Verdict {
        let word = dict::fold(word);
        match self.words.words.iter().position(|listed| listed.word == word) {
            None => Verdict::Invalid,
            Some(place) if std::mem::replace(&mut self.is_found[place], true) => Verdict::Repeated,
            Some(place) => Verdict::New(self.words.words[place].score),
        }
    }

    /// All words of the board.
    pub fn words(&self) -> &Words {
        &self.words
    }

    /// The player's points so far.
    pub fn total(&self) -> u64 {
        self.found().map(|word| u64::from(word.score)).sum()
    }

    /// The words found, best first.
    pub fn found(&self) -> impl Iterator<Item = &Word> {
        self.those(true)
    }

    /// The words not found, best first.
    pub fn missed(&self) -> impl Iterator<Item = &Word> {
        self.those(false)
    }

    fn those(&self, wanted: bool) -> impl Iterator<Item = &Word> {
        let marked = self.words.words.iter().zip(&self.is_found);
        marked.filter(move |&(_, &is_found)| is_found == wanted).map(|(word, _)| word)
    }
}
