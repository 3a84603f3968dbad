//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Writes a file whole or not at all, making its folder if need be. A file that is there keeps its
/// permissions, and a link stays a link.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        ensure!(path != "-", "give the name of a file");
        match fs::metadata(path) {
            // A pipe or a device must not be replaced, so it gets the bytes once they are all there.
            Ok(old) if !old.is_file() => {
                let mut bytes = Vec::new();
                fill(&mut bytes)?;
                Ok(fs::write(path, bytes)?)
            }
            Ok(old) => {
                ensure!(!old.permissions().readonly(), "the file is read-only");
                replace(&path.canonicalize()?, Some(old.permissions()), fill)
            }
            Err(_) => replace(path, None, fill),
        }
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

fn replace(
    path: &Path,
    permissions: Option<fs::Permissions>,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    let mut writer = BufWriter::new(file.as_file_mut());
    fill(&mut writer)?;
    writer.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    file.persist(path).map(drop).map_err(|failed| failed.error.into())
}
