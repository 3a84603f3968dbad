//! This crate beside `fst`, on the embedded English list or the one that `LUDIC_DICT` names. The
//! two take turns, each time is the best of its rounds, and their answers must agree.

use std::hint::black_box;
use std::time::Instant;

use dict::{Dictionary, LetterBag, Query};
use fst::raw::{Fst, Node};
use fst::{Automaton, IntoStreamer, Set, Streamer};
use search_core::Random;

const ROUNDS: usize = 7;

fn main() {
    let dictionary: Dictionary = match std::env::var_os("LUDIC_DICT") {
        Some(path) => std::fs::read_to_string(path).unwrap().parse().unwrap(),
        None => Dictionary::english().clone(),
    };
    let words: Vec<String> = dictionary.words().collect();
    let set = Set::from_iter(&words).unwrap();
    let (bytes, fst_bytes) = (dictionary.to_bytes(), set.as_fst().size());
    println!("{:<44}{:>10}{:>10}{:>10}", format!("{} words", words.len()), "dict", "fst", "ratio");
    row("compiled, kB", bytes.len() as f64 / 1e3, fst_bytes as f64 / 1e3);

    let text = words.join("\n");
    race(
        "build from sorted text, ms",
        1e3,
        || text.parse::<Dictionary>().unwrap().word_count(),
        || Set::from_iter(text.lines()).unwrap().len(),
    );
    race(
        "load and verify, ms",
        1e3,
        || Dictionary::from_bytes(&bytes).unwrap().word_count(),
        || set.as_fst().verify().map(|()| set.len()).unwrap(),
    );

    let mut random = Random::new(1, 0);
    let present: Vec<String> =
        (0..100_000).map(|_| words[random.below(words.len())].clone()).collect();
    let reversed: Vec<String> = present.iter().map(|word| word.chars().rev().collect()).collect();
    for (name, asked) in
        [("look up a word, ns", present), ("look up a word reversed, ns", reversed)]
    {
        race(
            name,
            1e9 / asked.len() as f64,
            || asked.iter().filter(|word| dictionary.contains(word)).count(),
            || asked.iter().filter(|word| set.contains(word)).count(),
        );
    }

    // `fst` walks bytes, so a rack for it holds only ASCII.
    let bag = LetterBag::new(&dictionary);
    let mut letters = std::iter::repeat_with(|| bag.draw(random.next_u64())).filter(char::is_ascii);
    let racks: Vec<String> = (0..500).map(|_| letters.by_ref().take(12).collect()).collect();
    let over_racks = |bytes: &dyn Fn(&str) -> usize| racks.iter().map(|rack| bytes(rack)).sum();
    let ours = || over_racks(&|rack| by_query(&dictionary, rack));
    let unit = 1e6 / racks.len() as f64;
    race("words from 12 letters (Automaton), µs", unit, ours, || {
        over_racks(&|rack| by_automaton(&set, rack))
    });
    race("words from 12 letters (raw nodes), µs", unit, ours, || {
        over_racks(&|rack| {
            by_nodes(set.as_fst(), set.as_fst().root(), &mut counts(rack), &mut Vec::new())
        })
    });
}

fn row(name: &str, ours: f64, theirs: f64) {
    println!("{name:<44}{ours:>10.1}{theirs:>10.1}{:>10.2}", theirs / ours);
}

fn race(name: &str, unit: f64, ours: impl Fn() -> usize, theirs: impl Fn() -> usize) {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        let answers = [(0, &ours as &dyn Fn() -> usize), (1, &theirs)].map(|(side, run)| {
            let start = Instant::now();
            let answer = black_box(run());
            best[side] = best[side].min(start.elapsed().as_secs_f64() * unit);
            answer
        });
        assert_eq!(answers[0], answers[1], "{name}");
    }
    row(name, best[0], best[1]);
}

/// This and the next two add up the lengths of the words of a rack.
fn by_query(dictionary: &Dictionary, rack: &str) -> usize {
    let mut bytes = 0;
    dictionary.search_with(&Query::from_letters(rack).unwrap(), |word| bytes += word.len());
    bytes
}

fn by_automaton(set: &Set<Vec<u8>>, rack: &str) -> usize {
    let mut places = [0; 256];
    for (place, byte) in rack.bytes().enumerate() {
        places[usize::from(byte)] |= 1 << place;
    }
    let (mut stream, mut bytes) = (set.search(Places(places)).into_stream(), 0);
    while let Some(word) = stream.next() {
        bytes += word.len();
    }
    bytes
}

fn by_nodes(
    fst: &Fst<Vec<u8>>,
    node: Node<'_>,
    counts: &mut [u8; 256],
    word: &mut Vec<u8>,
) -> usize {
    let mut bytes = if node.is_final() { black_box(&word).len() } else { 0 };
    for transition in node.transitions() {
        let byte = usize::from(transition.inp);
        if counts[byte] > 0 {
            counts[byte] -= 1;
            word.push(transition.inp);
            bytes += by_nodes(fst, fst.node(transition.addr), counts, word);
            word.pop();
            counts[byte] += 1;
        }
    }
    bytes
}

fn counts(rack: &str) -> [u8; 256] {
    let mut counts = [0; 256];
    rack.bytes().for_each(|byte| counts[usize::from(byte)] += 1);
    counts
}

/// For each byte, the places of a rack that hold it. A state is the places not yet used.
struct Places([u16; 256]);

impl Automaton for Places {
    type State = Option<u16>;

    fn start(&self) -> Option<u16> {
        Some(u16::MAX)
    }

    fn is_match(&self, free: &Option<u16>) -> bool {
        free.is_some()
    }

    fn can_match(&self, free: &Option<u16>) -> bool {
        free.is_some()
    }

    fn accept(&self, free: &Option<u16>, byte: u8) -> Option<u16> {
        let fitting = (*free)? & self.0[usize::from(byte)];
        free.filter(|_| fitting != 0).map(|free| free ^ 1 << fitting.trailing_zeros())
    }
}
