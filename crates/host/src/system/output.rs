//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::outputs::{is_standard_error, is_standard_output};
use super::signals;

/// Writes a file whole or not at all, making its folder if need be. A file that is there keeps its
/// permissions, and a link stays a link.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        if is_stream(path)? {
            let mut bytes = Vec::new();
            fill(&mut bytes)?;
            return match append(path, &bytes) {
                // The reader has had what it wanted.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                written => Ok(written?),
            };
        }
        let path = path.canonicalize().unwrap_or_else(|_| link_target(path));
        signals::writing(|| replace(&path, fill))
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails where [`write()`] would, as far as that can be known beforehand, and changes nothing.
pub(super) fn probe(path: &Path) -> Result<()> {
    if is_stream(path)? {
        return Ok(());
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(link_target(path)))?;
    let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&path);
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    signals::writing(|| temporary_file(folder).map(drop))
}

/// Where a link to a file that is not there yet leads. Any other path is its own target.
pub(super) fn link_target(path: &Path) -> PathBuf {
    match fs::read_link(path) {
        Ok(target) if !path.exists() => path.with_file_name("").join(target),
        _ => path.into(),
    }
}

/// Whether the path leads to something that must be added to, not replaced: a pipe, a device, or a
/// file that the shell has opened, as in `/dev/stdout >> log.txt`.
fn is_stream(path: &Path) -> Result<bool> {
    ensure!(path != "-", "give the name of a file");
    ensure!(!path.as_os_str().is_empty(), "the name is empty");
    let is_named_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!path.is_dir() && !is_named_as_folder, "it is a folder");
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        old => old?,
    };
    let is_descriptor = ["/dev/fd", "/proc"].iter().any(|root| path.starts_with(root));
    let is_stream =
        !old.is_file() || is_descriptor || is_standard_output(path) || is_standard_error(path);
    ensure!(is_stream || !old.permissions().readonly(), "the file is read-only");
    Ok(is_stream)
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_standard_output(path) {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush())
    } else {
        File::options().append(true).open(path)?.write_all(bytes)
    }
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = temporary_file(folder)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    let mut writer = BufWriter::new(file.as_file_mut());
    fill(&mut writer)?;
    writer.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    file.persist(path).map(drop).map_err(|failed| failed.error.into())
}

fn temporary_file(folder: &Path) -> Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    Ok(tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?)
}
