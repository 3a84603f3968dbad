//! Files that are held in memory, as in a browser or a test.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::{Encoding, Files};

/// Some named files, and the warnings about them.
#[derive(Debug, Default)]
pub struct Memory {
    files: Mutex<BTreeMap<PathBuf, Arc<[u8]>>>,
    warnings: Mutex<Vec<String>>,
    /// The encoding of the text files, if the user gave one.
    pub encoding: Option<&'static Encoding>,
}

impl Memory {
    /// With one file.
    pub fn with(path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        let memory = Self::default();
        memory.insert(path, bytes);
        memory
    }

    /// Adds a file, in place of any of that name.
    pub fn insert(&self, path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) {
        lock(&self.files).insert(path.into(), bytes.as_ref().into());
    }

    /// The way to read the files.
    pub fn files(&self) -> &dyn Files {
        self
    }

    /// The warnings since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }
}

impl Files for Memory {
    fn open(&self, path: &Path) -> Result<Box<dyn Read>> {
        let bytes = lock(&self.files).get(path).cloned().context("there is no such file")?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn length(&self, path: &Path) -> Option<u64> {
        lock(&self.files).get(path).map(|bytes| bytes.len() as u64)
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        self.encoding
    }

    fn warn(&self, message: &str) {
        lock(&self.warnings).push(message.into());
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
