//! Lists the commonest English words that begin with a prefix.
//!
//! `cargo run --example complete -- lud`

use dict::{Cursor, Dictionary};

fn main() {
    let english = Dictionary::english();
    let prefix = std::env::args().nth(1).unwrap_or_else(|| "lud".into());
    let cursor = english.cursor().follow(&dict::fold(&prefix));
    let mut words: Vec<_> = cursor.into_iter().flat_map(Cursor::completions).collect();
    words.sort_by_key(|&id| english.rarity(id));
    for &id in words.iter().take(10) {
        println!("{}", english.word(id));
    }
}
