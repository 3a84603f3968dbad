//! Runs the manual's `cargo xtask` commands, and every block of the pages of findings and figures.
//!
//! A page's blocks run in order in one scratch folder, where `ron file=NAME` is saved as that file.
//! `prelude.sh` says how commands that take minutes are cut short.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Lab, XTASK};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// The tests of the `ludic` command run the blocks of all other pages, but for `cargo xtask`.
const OWN_PAGES: [&str; 3] = ["findings.md", "performance.md", "reports.md"];

/// Runs the blocks of a page, and returns how many there were.
fn run_page(name: &str, text: &str) -> Result<usize, String> {
    let (lab, is_own) = (Lab::new(""), OWN_PAGES.contains(&name));
    std::os::unix::fs::symlink(Path::new(ROOT).join("data"), lab.path("data")).unwrap();
    let blocks = text
        .split("\n```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap_or((block, "")));
    let blocks: Vec<_> =
        blocks.filter(|(_, code)| is_own || code.contains("cargo xtask")).collect();
    for &(kind, code) in &blocks {
        match kind.split_once(" file=") {
            Some((_, file)) => lab.write(file, code),
            None if kind == "sh" => {
                let script = format!("{}\n{code}", include_str!("prelude.sh"));
                let mut shell = Command::new("sh");
                let output = shell
                    .args(["-c", &script])
                    .env("XTASK", XTASK)
                    .current_dir(lab.path(""))
                    .output()
                    .unwrap();
                if !output.status.success() {
                    return Err(format!(
                        "{name}:\n{code}\n{}",
                        String::from_utf8_lossy(&output.stderr)
                    ));
                }
            }
            None => {
                return Err(format!(
                    "{name}: there is no way to test a block of the kind {kind:?}"
                ));
            }
        }
    }
    Ok(blocks.len())
}

#[test]
fn every_block_runs() {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    for path in pages.chain([Path::new(ROOT).join("README.md")]) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let blocks = run_page(name, &fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|fault| panic!("{fault}"));
        assert!(blocks > 0 || !OWN_PAGES.contains(&name), "{name} has no blocks");
    }
}

#[test]
fn a_block_that_is_wrong_or_cannot_be_tested_fails() {
    for block in [
        "sh\ncargo xtask run gone.ron",
        "sh\ncargo xtask bench chess",
        "sh\ncargo publish",
        "text\nx",
    ] {
        assert!(run_page("findings.md", &format!("\n```{block}\n```\n")).is_err(), "{block}");
    }
}
