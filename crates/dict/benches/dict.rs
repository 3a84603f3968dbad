//! Building, loading and looking up the embedded English list.

use dict::Dictionary;
use divan::Bencher;

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 10)]
fn build_from_text(bencher: Bencher) {
    let text = Dictionary::english().words().collect::<Vec<_>>().join("\n");
    bencher.bench(|| Dictionary::from_list(&text));
}

#[divan::bench]
fn load_compiled(bencher: Bencher) {
    let bytes = Dictionary::english().to_bytes();
    bencher.bench(|| Dictionary::from_bytes(&bytes));
}

#[divan::bench]
fn look_up(bencher: Bencher) {
    let english = Dictionary::english();
    let words: Vec<String> = english.words().step_by(101).collect();
    bencher
        .counter(words.len())
        .bench(|| words.iter().filter(|word| english.contains(word)).count());
}
