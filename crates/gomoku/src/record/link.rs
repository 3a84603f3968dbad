//! Links that end in the moves of a game, as in `https://www.gomocalc.com/#/h8i9j8`.

use search_core::notation::tokens;

use super::{Reader, Record, pos};
use crate::{ParseError, Point};

/// The links of a text, if it has some and no moves beside them.
pub(super) fn games<'a>(reader: &Reader<'a>) -> Result<Option<Vec<&'a str>>, ParseError> {
    let (mut links, mut end) = (Vec::new(), 0);
    for token in tokens(reader.text) {
        let rest = &reader.text[token.offset..];
        if token.offset < end {
            continue;
        }
        if token.text.contains("://") || rest[token.text.len()..].starts_with("#/") {
            // A token ends at a `#` or a comma, but a link does not.
            let link = rest.split(char::is_whitespace).next().unwrap_or(rest);
            reader.admit(links.len(), link)?;
            links.push(link);
            end = token.offset + link.len();
        } else if is_moves(token.text) {
            return Ok(None);
        }
    }
    Ok(Some(links).filter(|links| !links.is_empty()))
}

pub(super) fn read(reader: &Reader<'_>, link: &str) -> Result<Record, ParseError> {
    let address = link.trim_end_matches(['/', '"', '>', ')', '.']);
    // A number after the moves only says which of them a site shows first.
    let shown = address.rsplit_once('#').filter(|(_, number)| number.parse::<u16>().is_ok());
    let last =
        shown.map_or(address, |(address, _)| address).rsplit(['/', '#', '=', '+', '?']).next();
    let moves = last.filter(|last| is_moves(last));
    pos::read(
        reader,
        moves
            .ok_or_else(|| reader.expected(link, "a link that ends in moves, as in `…/#/h8i9`"))?,
    )
}

fn is_moves(word: &str) -> bool {
    Point::parse_list(word).is_ok_and(|points| !points.is_empty())
}
