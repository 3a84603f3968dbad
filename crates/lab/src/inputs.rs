//! The handle through which a question reads the files that an experiment names.

use std::any::Any;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The most instances of a plain file or a generator.
pub(crate) const MAX_INSTANCES: usize = 1_000_000;

/// The files of an experiment. Text is decoded as the user asks, and errors name the file.
pub struct Inputs<'a> {
    files: &'a dyn host::Files,
    folder: &'a Path,
    pub(crate) resource: Option<Box<dyn Any>>,
}

impl<'a> Inputs<'a> {
    #[doc(hidden)]
    pub fn new(files: &'a dyn host::Files, folder: &'a Path) -> Self {
        Self { files, folder, resource: None }
    }

    #[doc(hidden)]
    pub fn host(&self) -> &'a dyn host::Files {
        self.files
    }

    /// The folder of the experiment file. Join a path in a question's options to it.
    pub fn folder(&self) -> &'a Path {
        self.folder
    }

    /// What was read from the file that all comparisons share, if the experiment names one.
    pub fn resource<R: Any>(&self) -> Option<&R> {
        self.resource.as_ref()?.downcast_ref()
    }

    /// Reads a file of at most `limit` bytes.
    pub fn read_bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        self.files.read_bytes(path, limit)
    }

    /// Reads a text file of at most 16 MB. Its lines end in LF.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        self.files.read_text(path)
    }

    /// Reads a file of at most a million instances, one a line, each named after the file and its
    /// line. Blank lines and `#` comments are passed over.
    pub fn read_lines<I>(
        &self,
        path: &Path,
        mut parse: impl FnMut(&str) -> Result<I>,
    ) -> Result<Vec<(String, I)>> {
        // Counting first refuses a file that is too long before it has filled the memory.
        let (mut lines, mut count) = (self.files.lines(path)?, 0);
        while let Some(batch) = lines.next_batch()? {
            count += batch.len();
            ensure!(
                count <= MAX_INSTANCES,
                "{}: a file has at most a million instances",
                host::name(path)
            );
        }
        let (mut lines, stem) = (self.files.lines(path)?, host::stem(path));
        let mut instances = Vec::with_capacity(count);
        while let Some(batch) = lines.next_batch()? {
            for line in batch {
                let place = || format!("{}, line {}", host::name(path), line.number);
                let instance = parse(line.text).with_context(place)?;
                instances.push((format!("{stem}:{}", line.number), instance));
            }
        }
        Ok(instances)
    }

    /// Tells the user of something that was dropped or guessed.
    pub fn warn(&self, message: &str) {
        self.files.warn(message);
    }
}

impl fmt::Debug for Inputs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inputs").field("folder", &self.folder).finish_non_exhaustive()
    }
}
