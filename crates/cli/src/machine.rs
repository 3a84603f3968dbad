//! The machine, as the host of a command.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::Result;
use games::command::{Host, Program};
use host::{Disk, Files};
use search_core::{Cancel, Progress};

pub(crate) struct Machine;

impl Host for Machine {
    fn files(&self) -> &dyn Files {
        host::DISK
    }

    fn files_to_resume(&self) -> &dyn Files {
        Disk::RESUMING
    }

    fn ensure_not_output(&self, input: &Path) -> Result<()> {
        host::ensure_not_output(input)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        host::write(path, |out| Ok(out.write_all(bytes)?))
    }

    fn tell(&self, kind: &str, message: &str) {
        host::tell(kind, message);
    }

    fn warner(&self) -> fn(&str) {
        |message| host::warn(message)
    }

    fn interruption(&self) -> Cancel {
        host::interruption()
    }

    fn fresh_seed(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn start_program(&self, path: &Path) -> Result<Box<dyn Program>> {
        Ok(Box::new(crate::pipes::Pipes::start(path)?))
    }

    fn show_progress(&self, work: &mut dyn FnMut(Option<&Progress>)) {
        crate::progress::show(work);
    }
}
