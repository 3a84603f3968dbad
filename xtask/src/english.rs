//! `cargo xtask english`: compiles the embedded dictionary from SCOWL's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dict::{Builder, Dictionary};
use host::DISK;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::{Faults, in_checkout};

/// The spellings whose words are as common as their size says.
const STANDARD: [&str; 7] = [
    "english",
    "american",
    "british",
    "variant_1",
    "variant_2",
    "british_variant_1",
    "british_variant_2",
];
/// All the others. They hold everyday words such as "loch", but also doubtful spellings of the
/// commonest words, so that theirs count as of size [`UNCOMMON`] at least.
const FURTHER: [&str; 8] = [
    "variant_3",
    "british_z",
    "canadian",
    "canadian_variant_1",
    "canadian_variant_2",
    "australian",
    "australian_variant_1",
    "australian_variant_2",
];
const UNCOMMON: u8 = 50;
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
    let bytes = compile(&args.scowl)?.to_bytes();
    let target = in_checkout("crates/dict/english/english.ludict");
    if !args.check {
        host::write(&target, |out| Ok(out.write_all(&bytes)?))?;
    }
    let is_current = DISK.read_bytes(&target, host::MAX_FILE)? == bytes;
    Ok(Vec::from_iter(
        (!is_current).then(|| format!("{} is not what SCOWL gives", target.display())),
    ))
}

fn compile(scowl: &Path) -> Result<Dictionary> {
    ensure!(scowl.join("english-words.10").exists(), "SCOWL is needed in {}", scowl.display());
    let (shortened, offensive) = (own_list("shortened.txt")?, own_list("offensive.txt")?);
    let mut builder = Builder::new();
    let mut add = |list: &str, least: u8, only: Option<&BTreeSet<String>>| -> Result<()> {
        for size in SIZES {
            let path = scowl.join(format!("{list}.{size}"));
            // Few lists have words of every size.
            if !path.exists() {
                continue;
            }
            for line in DISK.read_text(&path)?.lines() {
                let word: String = line.nfd().filter(|&c| !is_combining_mark(c)).collect();
                let is_plain = word.len() >= 2 && word.bytes().all(|c| c.is_ascii_lowercase());
                if is_plain && only.is_none_or(|only| only.contains(&word)) {
                    builder.insert_with_rarity(&word, size.max(least))?;
                }
            }
        }
        Ok(())
    };
    for (spellings, least) in [(&STANDARD[..], 0), (&FURTHER, UNCOMMON)] {
        for spelling in spellings {
            add(&format!("{spelling}-words"), least, None)?;
            add(&format!("{spelling}-abbreviations"), least, Some(&shortened))?;
        }
    }
    add("special-hacker", UNCOMMON, Some(&shortened))?;

    let dictionary = builder.build()?;
    let unknown: Vec<_> = shortened.union(&offensive).filter(|w| !dictionary.contains(w)).collect();
    ensure!(unknown.is_empty(), "these listed words are not in SCOWL: {unknown:?}");
    Ok(dictionary.with_offensive(offensive))
}

/// The words of one of the lists beside the embedded dictionary.
fn own_list(name: &str) -> Result<BTreeSet<String>> {
    let text = DISK.read_text(&in_checkout("crates/dict/english").join(name))?;
    Ok(search_core::notation::tokens(&text).map(|token| token.text.to_owned()).collect())
}
