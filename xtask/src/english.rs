//! `cargo xtask english`: compiles the embedded dictionary from SCOWL's files.

use std::path::PathBuf;

use anyhow::{Context, Result};
use dict::Builder;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use workbench::files;

use crate::{Faults, in_checkout};

const SPELLINGS: [&str; 7] = [
    "english",
    "american",
    "british",
    "variant_1",
    "variant_2",
    "british_variant_1",
    "british_variant_2",
];
const SIZES: [u8; 9] = [10, 20, 35, 40, 50, 55, 60, 70, 80];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// SCOWL's folder of word lists, as Debian's package `scowl` installs it
    #[arg(long, value_name = "DIR", default_value = "/usr/share/dict/scowl")]
    scowl: PathBuf,
    /// Change nothing, but fail if the embedded file is not what SCOWL gives
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(args: &Args) -> Result<Faults> {
    let mut builder = Builder::new();
    for (spelling, size) in SPELLINGS.iter().flat_map(|spelling| SIZES.map(|size| (spelling, size)))
    {
        let path = args.scowl.join(format!("{spelling}-words.{size}"));
        // Only the main list is sure to have words of every size.
        if *spelling != SPELLINGS[0] && !path.exists() {
            continue;
        }
        for line in files::read_text(&path).context("SCOWL is needed")?.lines() {
            let word: String = line.nfd().filter(|&c| !is_combining_mark(c)).collect();
            if word.len() >= 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()) {
                builder.insert_with_rarity(&word, size)?;
            }
        }
    }
    let bytes = builder.build()?.to_bytes();
    let target = in_checkout("crates/dict/english/english.ludict");
    if !args.check {
        files::write(&target, |out| Ok(out.write_all(&bytes)?))?;
    }
    let is_current = files::read_bytes(&target)? == bytes;
    Ok(Vec::from_iter(
        (!is_current).then(|| format!("{} is not what SCOWL gives", target.display())),
    ))
}
