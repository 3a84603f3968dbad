//! The files of the machine.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use anyhow::Result;

use super::{outputs, signals};
use crate::{Encoding, Files};

static ENCODING: OnceLock<&'static Encoding> = OnceLock::new();

/// The way to read the files of the machine.
pub const DISK: &dyn Files = &Disk::INPUTS;

/// The files of the machine, with standard input as `-`. It opens none that the command has
/// [claimed](super::claim_outputs) as an output.
#[derive(Clone, Copy, Debug)]
pub struct Disk {
    opens_saved: bool,
}

impl Disk {
    const INPUTS: Self = Self { opens_saved: false };
    /// This also opens a file that the command [saves](super::Role::Saved), to go on with it.
    pub const RESUMING: &dyn Files = &Self { opens_saved: true };
}

/// Sets the encoding of all text files, once.
pub fn set_encoding(encoding: &'static Encoding) {
    ENCODING.get_or_init(|| encoding);
}

impl Files for Disk {
    fn open(&self, path: &Path) -> Result<Box<dyn Read>> {
        outputs::ensure_unclaimed(path, self.opens_saved)?;
        Ok(match self.length(path) {
            Some(_) => Box::new(File::open(path)?),
            None if path == "-" => Box::new(Stream(io::stdin())),
            None => Box::new(Stream(signals::waiting(|| File::open(path))?)),
        })
    }

    fn length(&self, path: &Path) -> Option<u64> {
        path.metadata().ok().filter(|file| file.is_file() && path != "-").map(|file| file.len())
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        ENCODING.get().copied()
    }

    fn warn(&self, message: &str) {
        super::warn(message);
    }
}

/// A pipe or a terminal, which may keep its reader waiting for ever.
struct Stream<R>(R);

impl<R: Read> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        signals::waiting(|| self.0.read(buffer))
    }
}
