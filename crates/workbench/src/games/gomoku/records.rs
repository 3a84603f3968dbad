//! Files of games and of openings.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use gomoku::{Format, Position, Record, Rule};

use crate::files;

const MAX_OPENINGS: usize = 200_000;

/// The games of a file, at least one: see [`Record::parse`].
pub fn read(path: &Path, size: Option<usize>, rule: Option<Rule>) -> Result<Vec<Record>> {
    let text = files::read_text(path)?;
    ensure!(!text.trim().is_empty(), "{} is empty", files::name(path));
    Record::parse(&text, size, rule).with_context(|| files::name(path))
}

/// The format that a file's name asks for.
pub fn format_of(path: &Path) -> Result<Format> {
    let format = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
    format
        .with_context(|| format!("{}: a record's name ends in .sgf, .psq or .pos", path.display()))
}

/// Writes games, whole or not at all, in the format that the file's name asks for.
pub fn write(path: &Path, records: &[Record]) -> Result<()> {
    let format = format_of(path)?;
    ensure!(
        format != Format::Psq || records.len() == 1,
        "{}: a .psq file holds one game",
        path.display()
    );
    files::write(path, |out| {
        records.iter().try_for_each(|record| Ok(out.write_all(record.to_text(format)?.as_bytes())?))
    })
}

/// The openings of a file on the board `empty`, one a line, as moves or as Gomocup's offsets.
pub fn read_openings(path: &Path, empty: &Position) -> Result<Vec<Position>> {
    let (mut lines, mut openings) = (files::Lines::open(path)?, Vec::new());
    while let Some(batch) = lines.next_batch()? {
        for line in batch {
            ensure!(
                openings.len() < MAX_OPENINGS,
                "{}: there are over 200,000 openings",
                files::name(path)
            );
            let opening = read_opening(line.text, empty);
            openings.push(opening.map_err(|error| anyhow!(line.fault(path, &error)))?);
        }
    }
    ensure!(!openings.is_empty(), "{} has no openings", files::name(path));
    Ok(openings)
}

fn read_opening(text: &str, empty: &Position) -> Result<Position> {
    let is_offsets = !text.trim_start().starts_with(char::is_alphabetic);
    let opening = if is_offsets { empty.after_offsets(text) } else { empty.after(text) }?;
    ensure!(!opening.is_over(), "the game is over");
    Ok(opening)
}
