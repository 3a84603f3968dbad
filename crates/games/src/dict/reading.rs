//! Word lists and compiled dictionaries.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use dict::{Dictionary, ListOptions, ListReport, Skipped};
use host::{Files, name};
use lab::text::{counted, grouped};

const MAX_WORD_LIST: u64 = 250_000_000;
/// With these two, the entries of a list fit in a gigabyte while it is compiled.
const MAX_LINES: usize = 20_000_000;
const MAX_LINE: usize = 16_000_000;

/// A word list or a compiled dictionary. It warns of entries that are not words.
pub fn read_dictionary(files: &dyn Files, path: &Path) -> Result<Dictionary> {
    let (dictionary, report) = read_word_list(files, path, ListOptions::new())?;
    if report.skipped > 0 {
        let reasons: Vec<_> = report.reasons.iter().map(describe_skipped).collect();
        let (lines, reasons) = (counted(report.skipped, "line"), reasons.join("; "));
        files.warn(&format!("{}: skipped {lines}; the first is {reasons}", name(path)));
    }
    Ok(dictionary)
}

/// A word list, or a compiled dictionary, with what was left out of it. It warns of the report's
/// notes, and leaves the skipped lines to the caller.
pub fn read_word_list(
    files: &dyn Files,
    path: &Path,
    options: ListOptions,
) -> Result<(Dictionary, ListReport)> {
    let bytes = files.read_bytes(path, MAX_WORD_LIST)?;
    if Dictionary::is_compiled(&bytes) {
        let is_plain = options == ListOptions::new();
        ensure!(is_plain, "{}: it is compiled, and these options need a list", name(path));
        let dictionary = Dictionary::from_bytes(&bytes).with_context(|| name(path))?;
        return Ok((dictionary, ListReport::default()));
    }
    let text = files.decode(bytes, path, hunspell_encoding(files, path)?.as_deref())?;
    check_lines(text.as_bytes()).with_context(|| name(path))?;
    let (dictionary, report) =
        Dictionary::from_list_with(&text, options).with_context(|| name(path))?;
    for note in &report.notes {
        files.warn(&format!("{}: {note}", name(path)));
    }
    Ok((dictionary, report))
}

/// The encoding of a `.dic` file, if an `.aff` file beside it names one.
fn hunspell_encoding(files: &dyn Files, list: &Path) -> Result<Option<String>> {
    let is_dic = list.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dic"));
    let mut beside = ["aff", "AFF"].into_iter().map(|ending| list.with_extension(ending));
    match beside.find(|affixes| is_dic && files.exists(affixes)) {
        Some(affixes) => Ok(dict::hunspell_encoding(&files.read_bytes(&affixes, MAX_WORD_LIST)?)),
        None => Ok(None),
    }
}

fn check_lines(list: &[u8]) -> Result<()> {
    if list.len() <= MAX_LINE {
        return Ok(());
    }
    let lines = list.split(|&byte| byte == b'\n' || byte == b'\r').filter(|line| !line.is_empty());
    lines.enumerate().try_for_each(|(before, line)| {
        ensure!(before < MAX_LINES, "the list has more than 20 million lines");
        ensure!(line.len() <= MAX_LINE, "a line is longer than 16 MB");
        Ok(())
    })
}

/// One reason for which lines of a word list were skipped, with the first such line.
pub fn describe_skipped(Skipped { count, line, text, reason, .. }: &Skipped) -> String {
    let others =
        if *count > 1 { format!(", and {} like it", grouped(count - 1)) } else { String::new() };
    format!("line {line}, where {text:?} {reason}{others}")
}
