//! Feeds bytes to every reader. The first byte picks the reader.

#![no_main]

#[path = "../tests/input/readers.rs"]
mod readers;

use std::path::Path;
use std::sync::LazyLock;

use lab::__private::{read_experiment, read_row};
use readers::{Reader, readers};

static READERS: LazyLock<Vec<Reader>> = LazyLock::new(|| readers().into_iter().chain(of_lab()).collect());

fn of_lab() -> [Reader; 2] {
    let rows = include_str!("../../../xtask/tests/frozen/folder-v1/results.jsonl");
    let swept = r#"(version: 1, name: "a", comparisons: [Gomoku(algorithms: ["dp:depth=1..=3"],
        programs: [(name: "mine", command: ["mine"])])])"#;
    [
        Reader {
            name: "experiment",
            samples: vec![include_bytes!("../../../xtask/tests/frozen/experiment-v1.ron").into(), swept.into()],
            read: |files, path| read_experiment(&games::registry(), &files.read_ron_text(path)?),
        },
        Reader {
            name: "row",
            samples: rows.lines().map(Vec::from).collect(),
            read: |files, path| read_row(&files.read_text(path)?),
        },
    ]
}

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
