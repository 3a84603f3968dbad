//! A user's shell, in an empty folder, with the programs installed.

use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::{TempDir, tempdir};

use crate::cargo;

pub(crate) struct Shell(TempDir);

impl Shell {
    pub(crate) fn new() -> Self {
        Self(tempdir().unwrap())
    }

    /// Where commands run, which is also their home.
    pub(crate) fn folder(&self) -> &Path {
        self.0.path()
    }

    fn sh(&self, script: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_ludic")).parent().unwrap().to_owned();
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([programs].into_iter().chain(env::split_paths(&others)));
        let mut sh = Command::new("sh");
        sh.arg("-c").arg(script).current_dir(self.folder()).stdin(Stdio::null());
        sh.env("PATH", path.unwrap()).env("HOME", self.folder());
        sh.env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE");
        sh
    }

    /// Runs commands, all of which must succeed.
    pub(crate) fn run(&self, script: &str) -> Result<()> {
        let notes = tempdir()?;
        let mut sh = self.sh(&format!("{}\n{script}", include_str!("prelude.sh")));
        let Output { status, stderr, .. } = sh.env("NOTES", notes.path()).output()?;
        let noted = |name| fs::read_to_string(notes.path().join(name)).unwrap_or_default();
        let (faults, errors) = (noted("faults"), String::from_utf8_lossy(&stderr));
        ensure!(status.success() && faults.is_empty(), "{status}\n{faults}{errors}");
        noted("cargo").lines().try_for_each(|line| {
            let arguments: Vec<_> = line.split(' ').collect();
            cargo::check(&arguments).with_context(|| format!("cargo {line}"))
        })
    }

    /// Runs each command of a transcript just as it stands, and compares what it prints.
    pub(crate) fn replay(&self, transcript: &str) -> Result<()> {
        let exchanges = transcript.strip_prefix("$ ").context("a transcript begins with `$ `")?;
        for exchange in exchanges.split("\n$ ") {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let printed = self.sh(&format!("exec 2>&1\n{command}")).output()?.stdout;
            let printed = String::from_utf8(printed)?;
            ensure!(fits(shown.trim_end(), printed.trim_end()), "`{command}` printed:\n{printed}");
        }
        Ok(())
    }
}

/// Whether `printed` is `shown`, with any text for each `…`.
fn fits(shown: &str, printed: &str) -> bool {
    let Some((first, others)) = shown.split_once('…') else { return shown == printed };
    let (middle, last) = others.rsplit_once('…').unwrap_or(("", others));
    let inner = printed.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let after = |rest, part| Some(str::split_once(rest, part)?.1);
    inner.and_then(|inner| middle.split('…').try_fold(inner, after)).is_some()
}
