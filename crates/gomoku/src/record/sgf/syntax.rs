//! The brackets, names and values of SGF.

use std::borrow::Cow;

use crate::ParseError;
use crate::record::Reader;

const MAX_DEPTH: usize = 1000;
const MAX_VALUES: usize = 100_000;

/// A name as it is written, and one of its values, which still has its escapes.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
}

impl<'a> Property<'a> {
    /// The name in capitals. Before version 4 small letters were padding: `SiZe` is `SZ`.
    pub(super) fn identifier(self) -> Cow<'a, str> {
        let capitals = self.name.matches(char::is_uppercase);
        match capitals.clone().count() {
            count if count == self.name.len() => self.name.into(),
            1.. if self.name.len() > 2 => capitals.collect(),
            _ => self.name.to_ascii_uppercase().into(),
        }
    }
}

/// The main line of a game, which ends at the first closing bracket.
pub(super) struct MainLine<'a> {
    pub(super) properties: Vec<Property<'a>>,
    /// Where the first other variation begins.
    pub(super) variation: Option<&'a str>,
    /// The text after the game.
    pub(super) after: &'a str,
}

/// Reads the game with which `rest` begins.
pub(super) fn main_line<'a>(
    reader: &Reader<'_>,
    mut rest: &'a str,
) -> Result<MainLine<'a>, ParseError> {
    let (mut properties, mut name) = (Vec::new(), "");
    let (mut depth, mut is_main) = (0_usize, true);
    let mut variation = None;
    loop {
        rest = rest.trim_start();
        let length = match rest.bytes().next() {
            Some(b'(') if depth == MAX_DEPTH => {
                return Err(reader.too_large(rest, "1,000 variations within one another"));
            }
            Some(b'[') if is_main && properties.len() == MAX_VALUES => {
                return Err(reader.too_large(rest, "100,000 values in a main line"));
            }
            Some(b'(') => {
                depth += 1;
                variation = variation.or((!is_main).then_some(rest));
                1
            }
            Some(b')') if depth == 1 => {
                return Ok(MainLine { properties, variation, after: &rest[1..] });
            }
            Some(b')') => {
                (depth, is_main) = (depth - 1, false);
                1
            }
            Some(b';') => 1,
            Some(b'[') => {
                let mut is_escaped = false;
                let end = rest.find(|c| {
                    let is_end = c == ']' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    is_end
                });
                let end = end.ok_or_else(|| reader.expected(rest, "a `]` to close this value"))?;
                properties.extend(is_main.then_some(Property { name, value: &rest[1..end] }));
                end + 1
            }
            Some(letter) if letter.is_ascii_alphabetic() => {
                name = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
                name.len()
            }
            Some(_) => return Err(reader.expected(rest, "a property, as in `B[hh]`")),
            None => return Err(reader.expected(rest, "a `)` to end the game")),
        };
        rest = &rest[length..];
    }
}

pub(super) fn unescaped(value: &str) -> String {
    let mut chars = value.chars();
    std::iter::from_fn(|| chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) }))
        .collect()
}
