//! Files are written whole or not at all.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

fn write(path: &Path, text: &str) -> Result<()> {
    host::write(path, |out| Ok(out.write_all(text.as_bytes())?))
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    write(&path, "old").unwrap();
    let failed = host::write(&path, |out| {
        out.write_all(&vec![b'x'; 100_000])?;
        bail!("the disk is full")
    });
    assert!(format!("{:#}", failed.unwrap_err()).ends_with("out: the disk is full"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_pipes_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, pipe] = ["file", "link", "pipe"].map(|name| folder.path().join(name));
    write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    write(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o400)).unwrap();
    assert!(write(&file, "newer").is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let source = pipe.clone();
    let reader = std::thread::spawn(|| fs::read_to_string(source).unwrap());
    write(&pipe, "piped").unwrap();
    assert!(!pipe.is_file());
    assert_eq!(reader.join().unwrap(), "piped");
}
