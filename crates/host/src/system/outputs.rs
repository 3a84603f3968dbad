//! The one place that knows all the files that a command writes, and refuses a clash.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::output;
use crate::memory::lock;

/// What a command does with a file that it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It only writes it.
    Written,
    /// It may first read it to go on with it, as with a saved game or a checkpoint.
    Saved,
}

struct Claim {
    flag: String,
    identity: Identity,
    role: Role,
}

static CLAIMS: Mutex<Vec<Claim>> = Mutex::new(Vec::new());

/// Takes the files that the command will write, each with the flag that names it, and makes sure
/// that they are distinct and can be written. From then on, none of them opens as an input.
pub fn claim_outputs<'a>(
    outputs: impl IntoIterator<Item = (String, &'a Path, Role)>,
) -> Result<()> {
    let mut claims = lock(&CLAIMS);
    for (flag, path, role) in outputs {
        output::probe(path).with_context(|| format!("{flag}: cannot write {}", path.display()))?;
        let Some(identity) = Identity::of(path) else { continue };
        if let Some(other) = claims.iter().find(|other| other.identity == identity) {
            bail!("{} and {flag} would both write {}", other.flag, path.display());
        }
        claims.push(Claim { flag, identity, role });
    }
    Ok(())
}

/// Fails if an input is among the outputs.
pub fn ensure_not_output(input: &Path) -> Result<()> {
    ensure_unclaimed(input, false).with_context(|| crate::name(input))
}

/// The same, where a file that is saved passes if `opens_saved`.
pub(super) fn ensure_unclaimed(input: &Path, opens_saved: bool) -> Result<()> {
    let claims = lock(&CLAIMS);
    if claims.is_empty() {
        return Ok(());
    }
    let identity =
        if input == "-" { Handle::stdin().ok().map(Identity::File) } else { Identity::of(input) };
    match claims.iter().find(|claim| Some(&claim.identity) == identity.as_ref()) {
        Some(claim) if !(opens_saved && claim.role == Role::Saved) => {
            bail!("this is an input, and {} would overwrite it", claim.flag)
        }
        _ => Ok(()),
    }
}

/// Whether a path leads to the file or the pipe that standard output goes to.
pub fn is_standard_output(path: &Path) -> bool {
    leads_to(path, Handle::stdout)
}

/// The same for standard error.
pub(super) fn is_standard_error(path: &Path) -> bool {
    leads_to(path, Handle::stderr)
}

fn leads_to(path: &Path, stream: fn() -> io::Result<Handle>) -> bool {
    let stream = || stream().ok().and_then(Identity::of_open);
    Identity::of(path).is_some_and(|identity| Some(identity) == stream())
}

/// What is the same for two names of one file, through links too.
#[derive(PartialEq)]
enum Identity {
    File(Handle),
    /// The device and the inode of a pipe, which cannot be opened without waiting.
    #[cfg(unix)]
    Pipe(u64, u64),
    /// The place of a file that is not there yet.
    New(PathBuf),
}

impl Identity {
    /// A device such as `/dev/null` or a terminal has none, since nothing is lost by sharing it.
    fn of(path: &Path) -> Option<Self> {
        let path = resolved(path);
        match path.metadata() {
            Ok(file) if file.is_file() => Handle::from_path(path).ok().map(Self::File),
            Ok(other) => Self::of_pipe(&other),
            Err(_) => Some(Self::New(path)),
        }
    }

    fn of_open(handle: Handle) -> Option<Self> {
        let metadata = handle.as_file().metadata().ok()?;
        if metadata.is_file() { Some(Self::File(handle)) } else { Self::of_pipe(&metadata) }
    }

    #[cfg(unix)]
    fn of_pipe(metadata: &std::fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};

        let is_pipe = metadata.file_type().is_fifo() || metadata.file_type().is_socket();
        is_pipe.then(|| Self::Pipe(metadata.dev(), metadata.ino()))
    }

    #[cfg(not(unix))]
    fn of_pipe(_: &std::fs::Metadata) -> Option<Self> {
        None
    }
}

/// The place that a path will have once its missing folders are made.
fn resolved(path: &Path) -> PathBuf {
    let path = output::link_target(path);
    let absolute = std::path::absolute(&path).unwrap_or(path);
    absolute.components().fold(PathBuf::new(), |mut place, part| {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
        }
        place.canonicalize().unwrap_or(place)
    })
}
