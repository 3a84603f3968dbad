//! `ludic run` and `ludic report`, as their users run them.

#[path = "../../../games/tests/input/damage.rs"]
mod damage;
mod files;
mod outputs;
#[cfg(unix)]
mod programs;
mod reports;
mod resuming;
mod slurm;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

const LUDIC: &str = env!("CARGO_BIN_EXE_ludic");

/// Some hundred runs of five games under node limits, with seeds, repeats and a count in shards.
const MIXED: &str = r#"(
    version: 1, name: "mixed", seed: 7, repeats: 2, limits: (nodes: 20000),
    comparisons: [
        CapitalsWords(generate: (sizes: 6..=12, step: 3, count: 2)),
        Wordament(generate: (sizes: 3..=4, count: 2), algorithms: ["backtracking:prune=false", "tuned"]),
        Mahjong(generate: (sizes: 48..=48, count: 12), algorithms: ["random", "dfs", "tuned"]),
        Gomoku(generate: (sizes: 4..=4, count: 2), algorithms: ["greedy", "dp:depth=2"]),
        NQueensSolve(generate: (sizes: 20..=40, step: 2), options: (random_queens: 2)),
        NQueensCount(generate: (sizes: 11..=12), shards: 5, limits: (nodes: 100000000)),
    ],
)"#;

/// A scratch folder with an experiment in it.
struct Lab(tempfile::TempDir);

/// How a command ended.
struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Lab {
    fn new(experiment: &str) -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        lab.write("e.ron", experiment);
        lab
    }

    /// An experiment of these comparisons.
    fn of(comparisons: &str) -> Self {
        Self::new(&format!(r#"(version: 1, name: "test", comparisons: [{comparisons}])"#))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{old} is not in {text}");
        self.write(name, text.replacen(old, new, 1));
    }

    fn start(&self, arguments: &[&str]) -> Child {
        self.start_as(LUDIC.as_ref(), arguments)
    }

    fn start_as(&self, program: &Path, arguments: &[&str]) -> Child {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    fn ludic(&self, arguments: &[&str]) -> Ran {
        Ran::of(self.start(arguments))
    }

    /// Runs the experiment into `out`, which must go well.
    fn run(&self, out: &str) -> Ran {
        self.ludic(&["run", "e.ron", "--out", out]).expect(0)
    }

    fn rows(&self, out: &str) -> Vec<Value> {
        rows(&self.path(out).join("results.jsonl"))
    }

    /// The rows without their times.
    fn timeless(&self, out: &str) -> Vec<Value> {
        let mut rows = self.rows(out);
        for row in &mut rows {
            row["stats"]["seconds"].take();
        }
        rows
    }
}

impl Ran {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }

    #[track_caller]
    fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "{text} is not in:\n{}{}",
            self.out,
            self.err
        );
        self
    }
}

fn rows(path: &Path) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// The whole lines of a file that may be growing, or not there yet.
fn lines_in(path: &Path) -> usize {
    fs::read_to_string(path).unwrap_or_default().matches('\n').count()
}

/// Waits for something that `child` is to bring about.
#[track_caller]
fn wait_until(child: &mut Child, mut has_happened: impl FnMut() -> bool) {
    while !has_happened() {
        assert!(child.try_wait().unwrap().is_none() || has_happened(), "the program ended first");
        std::thread::sleep(Duration::from_millis(2));
    }
}
