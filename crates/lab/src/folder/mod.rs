//! The folder of an experiment's results, and what keeps it whole.

mod examples;
pub(crate) mod journal;
mod manifest;
mod outputs;
pub(crate) mod spreadsheet;

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::command::say;
use crate::ledger::Ledger;
use crate::plan::Plan;
pub(crate) use examples::{Example, Examples};
pub use manifest::Machine;
pub(crate) use manifest::{Fingerprint, Manifest, open_program};
pub(crate) use outputs::Outputs;

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const ROWS: &str = "results.jsonl";
pub(crate) const TABLE: &str = "results.csv";
pub(crate) const EXAMPLES: &str = "examples.json";
pub(crate) const PAGE: &str = "report.html";
pub(crate) const SUMMARY: &str = "report.md";
pub(crate) const PLOTS: &str = "plots";
pub(crate) const TABLES: &str = "tables";
/// Holds the files of a cluster's tasks.
pub(crate) const SLURM: &str = "slurm";
/// The copy of the experiment. The experiment itself may lie in the folder as `experiment.ron`.
const RECORD: &str = "as-run.ron";
const LOCK: &str = ".lock";
/// The files that are the runner's, whatever they come to hold.
const RESULTS: [&str; 5] = [MANIFEST, ROWS, TABLE, EXAMPLES, RECORD];

/// A folder that this process alone may write to, and whose rows are all of one plan and program.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) outputs: Outputs,
    /// The system lets go of it when the process ends, in whatever way.
    _lock: File,
}

impl Folder {
    /// Locks the folder. What it holds is set aside if it is of something else, or if `fresh`.
    pub(crate) fn claim(path: &Path, plan: &Plan, new: Manifest, fresh: bool) -> Result<Self> {
        // A folder that is refused gets no file at all, not even the lock.
        if !path.join(LOCK).exists() {
            Outputs::open(path)?.ensure_own(RESULTS.into_iter().chain([PAGE, SUMMARY]))?;
        }
        let (lock, mut outputs) = (lock(path)?, Outputs::open(path)?);
        outputs.ensure_own(RESULTS.into_iter().chain([PAGE, SUMMARY]))?;
        let old = path.join(MANIFEST).exists().then(|| read_json::<Manifest>(&path.join(MANIFEST)));
        let reason = match old {
            _ if fresh => "--fresh was given",
            None => "nothing says what they are of",
            Some(old) => {
                let old =
                    old.context("the folder was left as it is; --fresh sets its files aside")?;
                let Some(change) = new.fingerprint.change(&old.fingerprint) else {
                    [PAGE, SUMMARY].iter().try_for_each(|name| outputs.ensure_replaceable(name))?;
                    outputs.reserve(&RESULTS)?;
                    return Ok(Self { path: path.into(), manifest: old, outputs, _lock: lock });
                };
                change
            }
        };
        let aside = set_aside(path, &mut outputs);
        if let Some(aside) = aside.with_context(|| format!("cannot clear {}", path.display()))? {
            say(format!("The earlier results are now in {}, as {reason}.", aside.display()));
        }
        [PAGE, SUMMARY].iter().try_for_each(|name| outputs.ensure_replaceable(name))?;
        outputs.reserve(&RESULTS)?;
        if let Some(text) = &plan.text {
            host::write(&path.join(RECORD), |out| Ok(out.write_all(text.as_bytes())?))?;
        }
        write_json(&path.join(MANIFEST), &new)?;
        Ok(Self { path: path.into(), manifest: new, outputs, _lock: lock })
    }

    /// Records that rows are made on this machine.
    pub(crate) fn note(&mut self, machine: Machine) -> Result<()> {
        if !self.manifest.machines.contains(&machine) {
            self.manifest.machines.push(machine);
            write_json(&self.path.join(MANIFEST), &self.manifest)?;
        }
        Ok(())
    }

    /// Takes in all rows, those of a cluster's tasks too, and writes them anew in order.
    pub(crate) fn merge(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        read_rows(&self.path, &self.manifest.fingerprint, ledger)?;
        for file in task_files(&self.path, &self.manifest.fingerprint, "json")? {
            self.note(read_json(&file)?)?;
        }
        self.save(ledger)
    }

    pub(crate) fn save(&self, ledger: &Ledger<'_>) -> Result<()> {
        journal::write(&self.path.join(ROWS), ledger.rows().values())
    }
}

/// Enters the rows of the folder and of its tasks. It needs no lock.
pub(crate) fn read_rows(
    path: &Path,
    fingerprint: &Fingerprint,
    ledger: &mut Ledger<'_>,
) -> Result<()> {
    for file in [vec![path.join(ROWS)], task_files(path, fingerprint, "jsonl")?].concat() {
        journal::read(&file, |row| {
            ledger.job_of(&row).map(|job| ledger.enter(job, row)).is_some()
        })?;
    }
    Ok(())
}

/// A file of a cluster's task. The fingerprint in its name keeps out the rows of a task that is
/// still running when its experiment is replaced.
pub(crate) fn task_file(
    path: &Path,
    fingerprint: &Fingerprint,
    task: &str,
    ending: &str,
) -> PathBuf {
    path.join(SLURM).join(format!("{}-{task}.{ending}", fingerprint.short()))
}

/// All that [`task_file`] has named, in order.
pub(crate) fn task_files(
    path: &Path,
    fingerprint: &Fingerprint,
    ending: &str,
) -> Result<Vec<PathBuf>> {
    let (folder, prefix) = (path.join(SLURM), fingerprint.short());
    let entries = match fs::read_dir(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<std::io::Result<Vec<_>>>),
    };
    let entries = entries.with_context(|| host::name(&folder))?;
    let ours =
        entries.iter().filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
    let mut found: Vec<_> = ours.map(fs::DirEntry::path).collect();
    found.retain(|file| file.extension().is_some_and(|own| own == ending));
    found.sort();
    Ok(found)
}

pub(crate) fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    // What the lab writes is UTF-8, whatever encoding the user gives for other files.
    let bytes = host::DISK.read_bytes(path, 250_000_000)?;
    let text = std::io::read_to_string(host::recoded(&bytes[..], None));
    let read = || anyhow::Ok(serde_json::from_str(&text?)?);
    read().with_context(|| host::name(path))
}

pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    host::write(path, |out| Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?))
}

fn lock(path: &Path) -> Result<File> {
    let open = || {
        fs::create_dir_all(path)?;
        // Windows locks no file that is open only to append.
        File::options().create(true).read(true).write(true).truncate(false).open(path.join(LOCK))
    };
    let file = open().with_context(|| format!("cannot write to {}", path.display()))?;
    judge_lock(file.try_lock(), path).map(|()| file)
}

/// Some file systems have no locks, such as Lustre where it is mounted with `noflock`.
fn judge_lock(attempt: Result<(), TryLockError>, path: &Path) -> Result<()> {
    match attempt {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => bail!("another runner is at work in {}", path.display()),
        Err(TryLockError::Error(error)) => host::warn(format_args!(
            "cannot lock {} ({error}): start no second runner in it",
            path.display()
        )),
    }
    Ok(())
}

/// Moves the results, if there are any, to the first free `earlier/N`. The user's own files stay.
fn set_aside(path: &Path, outputs: &mut Outputs) -> Result<Option<PathBuf>> {
    if [MANIFEST, ROWS].iter().all(|name| !path.join(name).exists()) {
        return Ok(None);
    }
    // The manifest goes last. So a move that was cut short goes on into the same folder, and rows
    // never stand under the manifest of others.
    let mut present: Vec<_> = outputs.present().into_iter().collect();
    present.sort_by_key(|&name| name == MANIFEST);
    let is_free =
        |aside: &PathBuf| present.iter().chain([&MANIFEST]).all(|name| !aside.join(name).exists());
    let aside =
        (1..u32::MAX).map(|number| path.join("earlier").join(number.to_string())).find(is_free);
    let aside = aside.context("there are too many earlier results")?;
    for name in present {
        let target = aside.join(name);
        fs::create_dir_all(target.parent().unwrap_or(&aside))?;
        fs::rename(path.join(name), target)?;
    }
    outputs.hand_over(&aside)?;
    Ok(Some(aside))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_is_held_is_refused_but_a_file_system_without_locks_is_not() {
        let unsupported = TryLockError::Error(ErrorKind::Unsupported.into());
        assert!(judge_lock(Err(unsupported), "out".as_ref()).is_ok());
        assert!(judge_lock(Err(TryLockError::WouldBlock), "out".as_ref()).is_err());
    }
}
