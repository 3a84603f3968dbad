//! Feeds bytes to every reader. The first byte picks the reader.

#![no_main]

#[path = "../crates/workbench/tests/input/readers.rs"]
mod readers;

/// What xtask reads, which as a program has no library to depend on.
#[allow(dead_code, unused_imports)]
#[path = "../xtask/src"]
mod xtask {
    pub(crate) mod experiment;
    pub(crate) mod figure;
    pub(crate) mod row;
}

use std::path::Path;
use std::sync::LazyLock;

use readers::{Reader, readers};
use tempfile::TempDir;
use workbench::files;
use xtask::{experiment::Experiment, figure, row};

static READERS: LazyLock<Vec<Reader>> = LazyLock::new(|| readers().into_iter().chain(of_xtask()).collect());
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn of_xtask() -> [Reader; 2] {
    let rows = include_str!("../xtask/tests/frozen/folder-v1/results.jsonl");
    [
        Reader {
            name: "experiment",
            samples: vec![include_bytes!("../xtask/tests/frozen/experiment-v1.ron").into()],
            read: |path| Ok(files::read_ron::<Experiment>(path)?.name.0),
        },
        Reader {
            name: "row",
            samples: rows.lines().map(Vec::from).collect(),
            read: |path| {
                let row: row::Row = serde_json::from_slice(&files::read_bytes(path)?)?;
                Ok(serde_json::to_string(&row).unwrap())
            },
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
    if let [pick, bytes @ ..] = input {
        let reader = &READERS[usize::from(*pick) % READERS.len()];
        if let Err(error) = reader.read(&FOLDER.path().join("input"), bytes) {
            assert!(!format!("{error:#}").is_empty());
        }
    }
});
