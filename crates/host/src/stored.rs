//! Files in RON.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::name;

/// Reads the text of the RON file at `path`.
pub fn parse_ron<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    ensure!(!text.trim().is_empty(), "{} is empty", name(path));
    options().from_str(text).map_err(|error| {
        let ron::error::Position { line, col } = error.span.start;
        let cause = error.code.to_string();
        let hint = match &error.code {
            ron::Error::NoSuchEnumVariant { expected, found, .. }
            | ron::Error::NoSuchStructField { expected, found, .. } => {
                search_core::__private::suggestion(found, expected)
            }
            _ => String::new(),
        };
        match other_version::<T>(text).filter(|(_, refusal)| *refusal != cause) {
            Some((line, refusal)) => anyhow!("{}: line {line}: {refusal}", name(path)),
            None => anyhow!("{}: line {line}, column {col}: {cause}{hint}", name(path)),
        }
    })
}

/// The text of a RON file that [`parse_ron`] reads.
pub fn to_ron(value: &impl Serialize) -> Result<String> {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    Ok(options().to_string_pretty(value, style)? + "\n")
}

fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// The line of a version field that `T` refuses by itself, and the refusal. A later format may have
/// anything before that field, and is still to be refused for its version.
fn other_version<T: DeserializeOwned>(text: &str) -> Option<(usize, String)> {
    text.match_indices("version").take(4).find_map(|(at, field)| {
        let before = text[..at].rsplit('\n').next()?;
        let is_field = !before.contains("//")
            && before.matches('"').count().is_multiple_of(2)
            && !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let value = text[at + field.len()..].trim_start().strip_prefix(':')?.trim_start();
        let version: u32 = value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        let alone = options().from_str::<T>(&format!("(version: {version})"));
        let refusal = alone.err().filter(|_| is_field)?.code.to_string();
        let line = || 1 + text[..at].matches('\n').count();
        refusal.starts_with("this is format version").then(|| (line(), refusal))
    })
}
