//! Lists the commonest English words that begin with a prefix.
//!
//! `cargo run --example complete -- lud`

use dict::{Cursor, Dictionary, WordId};

fn main() {
    let english = Dictionary::english();
    let prefix = std::env::args().nth(1).unwrap_or_else(|| "lud".into());
    let mut words = Vec::new();
    if let Some(cursor) = english.cursor().follow(&dict::fold(&prefix)) {
        collect(cursor, &mut words);
    }
    words.sort_by_key(|&id| english.rarity(id));
    for &id in words.iter().take(10) {
        println!("{}", english.word(id));
    }
}

fn collect(cursor: Cursor<'_>, words: &mut Vec<WordId>) {
    words.extend(cursor.word());
    for (_, child) in cursor.children() {
        collect(child, words);
    }
}
