//! The manual's `cargo` commands, which a test cannot afford to run: what they name must exist.

use std::fs;

use anyhow::{Context, Result, bail, ensure};

use crate::{names_in, root};

pub(crate) fn check(arguments: &[&str]) -> Result<()> {
    let ours = arguments.split(|&word| word == "--").next().unwrap_or_default();
    match ours {
        // The tests of xtask run the first, this is part of the second, and the third is not ours.
        ["xtask", ..] | ["test", "--workspace"] | ["install", "cargo-fuzz"] => Ok(()),
        ["fuzz", "run", .., target] => {
            let manifest = fs::read_to_string(root().join("crates/games/fuzz/Cargo.toml"))?;
            ensure!(manifest.contains(&format!("name = \"{target}\"")), "there is no such target");
            Ok(())
        }
        // `.ci/install` installs and adds every package, from git and from its files.
        ["install" | "add" | "package" | "bench" | "run" | "test", options @ ..] => names(options),
        _ => bail!("there is no way to test this command"),
    }
}

fn names(options: &[&str]) -> Result<()> {
    let (mut folders, mut options) = (names_in("crates"), options.iter().copied());
    while let Some(option) = options.next() {
        let mut value = || options.next().with_context(|| format!("{option} needs a value"));
        match option {
            "--release" | "--locked" | "--workspace" | "--no-default-features" => {}
            "--git" => drop(value()?),
            "--path" => {
                let (_, name) = value()?.rsplit_once("crates/").context("that is no crate")?;
                keep_package(&mut folders, &format!("ludic-{name}"))?;
            }
            "-p" | "--package" => keep_package(&mut folders, value()?)?,
            "--example" | "--bench" | "--test" => {
                let (kind, name) = (option.trim_start_matches('-'), value()?);
                let plural = if kind == "bench" { "benches".into() } else { format!("{kind}s") };
                folders.retain(|folder| {
                    let path = root().join(format!("crates/{folder}/{plural}/{name}"));
                    path.with_extension("rs").exists() || path.join("main.rs").exists()
                });
                ensure!(!folders.is_empty(), "there is no {kind} {name}");
            }
            "--features" => {
                let line = format!("\n{} = [", value()?);
                let has_it = |folder| {
                    let manifest =
                        fs::read_to_string(root().join(format!("crates/{folder}/Cargo.toml")));
                    manifest.is_ok_and(|manifest| manifest.contains(&line))
                };
                ensure!(folders.iter().any(has_it), "there is no such feature");
            }
            package if package.starts_with("ludic-") => keep_package(&mut folders, package)?,
            _ => bail!("there is no way to test {option}"),
        }
    }
    Ok(())
}

fn keep_package(folders: &mut Vec<String>, package: &str) -> Result<()> {
    folders.retain(|folder| package.strip_prefix("ludic-") == Some(folder));
    ensure!(!folders.is_empty(), "there is no package {package}");
    Ok(())
}
