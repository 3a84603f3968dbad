//! `cargo xtask`, as its users run it. `run` and `report` have most of their tests with `ludic`.

mod frozen;
#[cfg(unix)]
mod manual;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const XTASK: &str = env!("CARGO_BIN_EXE_xtask");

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
        let mut command = Command::new(XTASK);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    fn xtask(&self, arguments: &[&str]) -> Ran {
        Ran::of(self.start(arguments))
    }

    /// Runs the experiment into `out`, which must go well.
    fn run(&self, out: &str) -> Ran {
        self.xtask(&["run", "e.ron", "--out", out]).expect(0)
    }

    fn rows(&self, out: &str) -> Vec<Value> {
        rows(&self.path(out).join("results.jsonl"))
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
