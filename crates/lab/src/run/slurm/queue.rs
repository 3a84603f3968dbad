//! Talking to Slurm, through `sbatch` and `squeue`.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use search_core::Cancel;

use crate::command::say;

/// The pause between two looks at the queue is a tenth of the wait so far, within these.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(30)];
/// A busy controller may fail to answer this many times in a row.
const PATIENCE: usize = 5;
/// The file, among the logs, with the name of the cluster that took the latest array.
const CLUSTER: &str = "cluster";

/// The jobs of one name.
pub(super) struct Queue {
    name: String,
    /// Where their logs go.
    folder: PathBuf,
    /// The cluster that has them, if `sbatch` named one. It does so under `--clusters`.
    cluster: Option<String>,
}

impl Queue {
    pub(super) fn new(name: String, folder: PathBuf) -> Self {
        let cluster = std::fs::read_to_string(folder.join(CLUSTER)).ok();
        Self { name, folder, cluster: cluster.filter(|cluster| !cluster.is_empty()) }
    }

    /// The options by which `squeue` and `scancel` find the jobs.
    pub(super) fn selection(&self) -> Vec<String> {
        let cluster = self.cluster.iter().map(|cluster| format!("--clusters={cluster}"));
        [format!("--name={}", self.name)].into_iter().chain(cluster).collect()
    }

    /// Submits an array of these tasks, and returns its id.
    pub(super) fn submit(
        &mut self,
        tasks: &BTreeSet<usize>,
        options: &[OsString],
        script: &[OsString],
    ) -> Result<String> {
        let mut sbatch = Command::new("sbatch");
        sbatch.current_dir(&self.folder).args(self.log_options()?).args(options);
        sbatch.args([
            "--parsable",
            &format!("--job-name={}", self.name),
            &format!("--array={}", ranges(tasks)),
        ]);
        let reply = ask(sbatch.args(script))?;
        let reply = reply.lines().next_back().unwrap_or_default().trim();
        let (id, cluster) = reply.split_once(';').unwrap_or((reply, ""));
        host::write(&self.folder.join(CLUSTER), |out| Ok(out.write_all(cluster.as_bytes())?))?;
        self.cluster = (!cluster.is_empty()).then(|| cluster.into());
        Ok(id.into())
    }

    /// Slurm reads a log's whole path as a pattern, the working folder included. `%%` is a percent
    /// sign, and `\\` a backslash; but a backslash also turns off `%`, so the tasks then share a log.
    fn log_options(&self) -> Result<[String; 2]> {
        let folder = self.folder.to_str().context("Slurm needs a folder whose name is Unicode")?;
        let log = if folder.contains('\\') {
            format!("{}/tasks.log", folder.replace('\\', "\\\\"))
        } else {
            format!("{}/%A_%a.log", folder.replace('%', "%%"))
        };
        Ok([format!("--output={log}"), "--open-mode=append".into()])
    }

    /// Waits until no task is left, and says whether that came before `cancel`.
    pub(super) fn wait(&self, cancel: &Cancel) -> Result<bool> {
        let (start, mut shown, mut failures) = (Instant::now(), String::new(), 0);
        while !cancel.is_cancelled() {
            match self.states() {
                Ok(states) if states.is_empty() => return Ok(true),
                Ok(states) => {
                    failures = 0;
                    if states != shown {
                        say(format!("Tasks: {states}"));
                        shown = states;
                    }
                }
                // A program that cannot be started will not answer later.
                Err(error) if error.is::<std::io::Error>() || failures == PATIENCE => {
                    return Err(error);
                }
                Err(_) => failures += 1,
            }
            let until = Instant::now() + (start.elapsed() / 10).clamp(PAUSES[0], PAUSES[1]);
            while Instant::now() < until && !cancel.is_cancelled() {
                std::thread::sleep(Duration::from_millis(50));
            }
        }
        Ok(false)
    }

    /// How many tasks are in which state, such as `2 pending (Resources), 2 running`.
    fn states(&self) -> Result<String> {
        let mut squeue = Command::new("squeue");
        // A user's own defaults could hide tasks.
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_"))
        {
            squeue.env_remove(name);
        }
        squeue.args(["--all", "--array", "--noheader", "--format=%T %r"]).args(self.selection());
        let reply = ask(&mut squeue)?;
        // Under `--clusters` there is a heading in spite of `--noheader`.
        let tasks = reply.lines().filter(|line| !line.starts_with("CLUSTER:"));
        let mut counts = BTreeMap::new();
        for (state, reason) in tasks.filter_map(|line| line.split_once(' ')) {
            let state = match (state.to_lowercase(), reason) {
                (state, reason) if state == "pending" && reason != "None" => {
                    format!("{state} ({reason})")
                }
                (state, _) => state,
            };
            *counts.entry(state).or_insert(0) += 1;
        }
        Ok(counts
            .iter()
            .map(|(state, count)| format!("{count} {state}"))
            .collect::<Vec<_>>()
            .join(", "))
    }
}

fn ask(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| format!("cannot start Slurm's `{program}`"))?;
    ensure!(
        output.status.success(),
        "`{program}` failed: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Numbers as `--array` takes them, such as `0-3,7`.
fn ranges(numbers: &BTreeSet<usize>) -> String {
    let numbers: Vec<_> = numbers.iter().collect();
    let runs = numbers.chunk_by(|&a, &b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbours_are_joined_into_ranges() {
        assert_eq!(super::ranges(&[0, 1, 2, 5, 7, 8].into()), "0-2,5,7-8");
    }
}
