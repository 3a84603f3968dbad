//! Feeds bytes to every reader. The first byte picks the reader.

#![no_main]

#[path = "../tests/input/readers.rs"]
mod readers;

use std::path::Path;
use std::sync::LazyLock;

use readers::{Reader, readers};

static READERS: LazyLock<Vec<Reader>> = LazyLock::new(readers);

/// Starts the corpus with the valid samples.
fn seed() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/readers");
    std::fs::create_dir_all(&corpus).unwrap();
    for (pick, reader) in (0..).zip(&*READERS) {
        for (number, sample) in reader.samples.iter().enumerate() {
            let path = corpus.join(format!("{} {number}", reader.name));
            std::fs::write(path, [&[pick][..], sample].concat()).unwrap();
        }
    }
}

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    if let [pick, bytes @ ..] = input
        && let Err(error) = READERS[usize::from(*pick) % READERS.len()].read(bytes)
    {
        assert!(!format!("{error:#}").is_empty());
    }
});
