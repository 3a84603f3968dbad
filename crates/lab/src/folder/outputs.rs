//! Which files of a folder the lab wrote. It replaces no others.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{LOCK, MANIFEST, Manifest, PAGE, PLOTS, RECORD, RESULTS, SLURM, SUMMARY};
use crate::digest::digest;

/// Has a line for each content that a file was given: its digest, a space, and the file's name.
const LIST: &str = ".written";
/// In place of a digest, for something that is the lab's whatever it holds.
const ANY: &str = "*";

/// A folder, and what the lab has written into it. Names have `/` between their parts.
pub(crate) struct Outputs {
    folder: PathBuf,
    /// Names and digests.
    written: BTreeSet<(String, String)>,
    /// Those of them that the list does not have yet.
    unlisted: Vec<(String, String)>,
}

impl Outputs {
    /// Writes nothing, and the folder need not be there.
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        let mut outputs =
            Self { folder: folder.into(), written: BTreeSet::new(), unlisted: Vec::new() };
        match fs::read_to_string(folder.join(LIST)) {
            Ok(list) => {
                let lines = list.lines().filter_map(|line| line.split_once(' '));
                let lines = lines.filter(|(_, name)| name.split(['/', '\\']).all(is_plain));
                outputs.written =
                    lines.map(|(digest, name)| (name.into(), digest.into())).collect();
            }
            Err(error) if error.kind() == ErrorKind::NotFound => outputs.recognise(),
            Err(error) => {
                return Err(error).with_context(|| format!("cannot write to {}", folder.display()));
            }
        }
        Ok(outputs)
    }

    /// A folder of version 1 may have no list. Its results are then told by their manifest, and its
    /// report by a sentence that each has.
    fn recognise(&mut self) {
        let folder = self.folder.clone();
        if super::read_json::<Manifest>(&folder.join(MANIFEST)).is_ok()
            || [RECORD, LOCK].iter().all(|name| folder.join(name).exists())
        {
            for name in RESULTS {
                self.note(name, ANY);
            }
            if folder.join(SLURM).join("task.sh").exists() {
                self.note(SLURM, ANY);
            }
        }
        let plots = fs::read_dir(folder.join(PLOTS)).into_iter().flatten().flatten();
        let plots = plots.filter_map(|entry| entry.file_name().into_string().ok());
        let is_numbered =
            |name: &String| name.split_once('-').is_some_and(|(n, _)| n.parse::<u32>().is_ok());
        let mut names = Vec::from([PAGE, SUMMARY].map(String::from));
        names.retain(|name| {
            let text = fs::read_to_string(folder.join(name)).unwrap_or_default();
            text.contains("Brackets after a ratio or a share hold its 95 % interval")
        });
        if !names.is_empty() {
            names.extend(plots.filter(is_numbered).map(|name| format!("{PLOTS}/{name}")));
        }
        for name in names {
            if let Ok(bytes) = fs::read(folder.join(&name)) {
                self.note(&name, &digest([&*bytes]));
            }
        }
    }

    /// What is there of all that the lab ever wrote, changed since or not.
    pub(super) fn present(&self) -> BTreeSet<&str> {
        let names = self.written.iter().map(|(name, _)| name.as_str());
        names.filter(|name| self.folder.join(name).exists()).collect()
    }

    /// Fails if something of this name is there, and is not as the lab wrote it.
    pub(crate) fn ensure_replaceable(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        let has = |digest: &str| self.written.contains(&(name.into(), digest.into()));
        let is_unchanged =
            || path.is_file() && fs::read(&path).is_ok_and(|bytes| has(&digest([&*bytes])));
        ensure!(
            path.symlink_metadata().is_err() || has(ANY) || is_unchanged(),
            "{} is in the way, and {}: move it, or give another folder",
            path.display(),
            if self.present().contains(name) {
                "has been changed since it was written"
            } else {
                "was not written by this command"
            }
        );
        Ok(())
    }

    /// The same for several names, where a file that the lab wrote passes even if it has changed.
    pub(super) fn ensure_own<'n>(&self, names: impl Iterator<Item = &'n str>) -> Result<()> {
        let present = self.present();
        let mut others = names.filter(|name| !present.contains(name));
        others.try_for_each(|name| self.ensure_replaceable(name))
    }

    /// Takes names for files that change as an experiment runs.
    pub(crate) fn reserve(&mut self, names: &[&str]) -> Result<()> {
        names.iter().try_for_each(|name| self.ensure_replaceable(name))?;
        for name in names {
            self.note(name, ANY);
        }
        self.save_list()
    }

    /// Writes all the files, or none if something else has one of their names.
    pub(crate) fn write(&mut self, files: &[(String, Vec<u8>)]) -> Result<()> {
        for (name, bytes) in files {
            self.ensure_replaceable(name).or_else(|refusal| {
                let is_same = fs::read(self.folder.join(name)).is_ok_and(|old| old == *bytes);
                if is_same { Ok(()) } else { Err(refusal) }
            })?;
            self.note(name, &digest([&**bytes]));
        }
        // The list comes first, so that no file that was written is missing from it.
        self.save_list()?;
        files.iter().try_for_each(|(name, bytes)| {
            host::write(&self.folder.join(name), |out| Ok(out.write_all(bytes)?))
        })
    }

    /// Hands the list to the folder to which the files are moved.
    pub(super) fn hand_over(&mut self, other: &Path) -> Result<()> {
        self.save_list()?;
        fs::rename(self.folder.join(LIST), other.join(LIST))?;
        self.written.clear();
        Ok(())
    }

    fn note(&mut self, name: &str, digest: &str) {
        if self.written.insert((name.into(), digest.into())) {
            self.unlisted.push((name.into(), digest.into()));
        }
    }

    fn save_list(&mut self) -> Result<()> {
        let lines =
            self.unlisted.drain(..).map(|(name, digest)| [&digest, " ", &name, "\n"].concat());
        let lines: String = lines.collect();
        let append = || {
            fs::create_dir_all(&self.folder)?;
            let mut list =
                File::options().create(true).append(true).open(self.folder.join(LIST))?;
            list.write_all(lines.as_bytes())
        };
        append().with_context(|| format!("cannot write to {}", self.folder.display()))
    }
}

/// Whether a part of a name stays within the folder.
fn is_plain(part: &str) -> bool {
    !matches!(part, "" | "." | "..") && !part.contains(':')
}
