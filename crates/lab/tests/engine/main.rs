//! The lab on a game that is made up here, since no real algorithm panics or errs.

mod files;
mod folders;
#[cfg(unix)]
mod programs;
mod studies;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lab::{Limits, Measures, Outcome, Question, Report, Run, Stats, Status, Summary, Trace};
use serde_json::Value;

/// Halves a number. `rounding` is wrong on odd ones, `careful` refuses them, and `brittle` panics.
#[derive(Clone, Default)]
struct Halve {
    /// The settings, which are only counted as work.
    work: [u64; 2],
}

search_core::named_enum! {
    #[derive(Default)]
    enum Way as "algorithm" {
        #[default]
        Rounding = "rounding",
        Careful = "careful",
        Brittle = "brittle",
    }
}

impl Question for Halve {
    const GAME: &'static str = "numbers";
    const QUESTION: &'static str = "halve";
    const ALGORITHMS: &'static [Way] = Way::ALL;

    type Algorithm = Way;
    type Instance = u64;
    type Entry = u64;
    type Options = ();
    type Answer = u64;

    fn read(number: u64) -> Result<(String, u64)> {
        Ok((number.to_string(), number))
    }

    fn identity(number: &u64) -> String {
        number.to_string()
    }

    fn run(&self, &number: &u64, way: Way, _: &Limits, _: Option<&mut Trace>) -> Result<Run<u64>> {
        assert!(way != Way::Brittle || number % 2 == 0, "{number} broke it");
        ensure!(way != Way::Careful || number % 2 == 0, "{number} is odd");
        let mut stats = Stats::default();
        [stats.expanded, stats.generated] = self.work;
        stats.seconds = 1.0;
        Ok(Run::new(Report::new(Outcome::proven(number / 2), stats), Option::unwrap))
    }

    fn check(&self, number: &u64, half: &u64) -> Result<()> {
        ensure!(half * 2 == *number, "{half} is not half");
        Ok(())
    }

    fn measures(&self, _: &u64, half: &u64, _: &Limits) -> Measures {
        lab::measures! { "half": half }
    }

    fn settings(_: Way) -> &'static [&'static str] {
        &["depth", "width"]
    }

    fn set(&mut self, setting: &str, value: &str) -> Result<()> {
        self.work[usize::from(setting == "width")] = value.parse()?;
        Ok(())
    }

    fn export(&self, number: &u64) -> Result<Measures> {
        Ok(lab::measures! { "number": number })
    }

    fn read_answer(&self, _: &u64, _: Status, fields: Value) -> Result<u64> {
        fields["half"].as_u64().context("there is no `half`")
    }
}

/// A scratch folder for an experiment of one comparison, whose results go to `out` in it.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    fn run(&self, fields: &str) -> Result<Summary> {
        self.write("e.ron", &format!("(version: 1, name: \"e\",\ncomparisons: [Halve({fields})])"));
        lab::registry! { Halve: Halve }.run(self.path("e.ron"), self.path("out"))
    }

    fn refusal(&self, fields: &str) -> String {
        format!("{:#}", self.run(fields).expect_err(fields))
    }

    fn rows(&self) -> Vec<Value> {
        rows(&self.path("out"))
    }
}

fn rows(folder: &Path) -> Vec<Value> {
    let text = fs::read_to_string(folder.join("results.jsonl")).unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// One field of each row, as text. It is empty where a row lacks it.
fn column(rows: &[Value], pointer: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    rows.iter().map(|row| row.pointer(pointer).map(text).unwrap_or_default()).collect()
}
