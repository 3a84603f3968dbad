//! Renju.net's database, which is XML. A `game` refers to a `rule` and to two `player`s by their `id`,
//! has black's score in `bresult`, and its moves in a `move`.

use std::collections::HashMap;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use search_core::notation::{excerpt, tokens, whole_number};

use super::{Ending, Reader, Record, WarningKind, terms};
use crate::{Colour, ParseError, ParseErrorKind, Rule};

const MAX_ENTRIES: usize = 1_000_000;
const MAX_DEPTH: usize = 64;

/// The start tag of each rule and player, by its `id`.
#[derive(Debug, Default)]
pub(super) struct Tables<'a> {
    rules: HashMap<String, &'a str>,
    players: HashMap<String, &'a str>,
}

pub(super) fn is_database(text: &str) -> bool {
    ["<database", "<games", "<game "].iter().any(|tag| text.contains(tag))
}

/// The label of an XML declaration.
pub(super) fn encoding(text: &str) -> Option<&str> {
    let (declaration, _) = text.trim_start().strip_prefix("<?xml")?.split_once("?>")?;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}

/// The tables, and the text from the start of each game on.
pub(super) fn index<'a>(reader: &Reader<'a>) -> Result<(Tables<'a>, Vec<&'a str>), ParseError> {
    let (mut tables, mut games, mut depth) = (Tables::default(), Vec::new(), 0);
    let mut events = Events::new(reader.text);
    loop {
        let (place, event) = events.next(reader)?;
        match event {
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err(reader.too_large(place, "64 elements within one another"));
            }
            Event::Start(element) => {
                depth += 1;
                let id = || attribute(&element, "id").unwrap_or_default();
                match element.name().as_ref() {
                    "game" => games.push(place),
                    "rule" => drop(tables.rules.insert(id(), place)),
                    "player" => drop(tables.players.insert(id(), place)),
                    _ => {}
                }
                if games.len().max(tables.rules.len() + tables.players.len()) > MAX_ENTRIES {
                    return Err(reader.too_large(place, "a million games or players"));
                }
            }
            Event::End(_) => depth -= 1,
            Event::Eof if depth > 0 => {
                return Err(reader.expected(place, "the rest of the database"));
            }
            Event::Eof if games.is_empty() => return Err(reader.expected(place, "a <game>")),
            Event::Eof => return Ok((tables, games)),
            _ => {}
        }
    }
}

pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    tables: &Tables<'a>,
    game: &'a str,
) -> Result<Record, ParseError> {
    let get = |name| attribute_at(game, name);
    let rule = get("rule").and_then(|id| tables.rules.get(&id)).filter(|_| reader.rule.is_none());
    let rule = rule.map_or(Ok(Rule::Renju), |entry| rule_of(reader, entry))?;
    let empty = reader.board(game, Some(15), Some(rule))?;

    let (mut events, mut turns, mut is_moves) = (Events::new(game), Vec::new(), false);
    loop {
        match events.next(reader)? {
            (_, Event::Start(element)) => is_moves = element.name().as_ref() == "move",
            (_, Event::End(element)) if element.name().as_ref() == "game" => break,
            (_, Event::End(_)) => is_moves = false,
            (place, Event::Text(text)) if is_moves => tokens(&place[..text.len()])
                .try_for_each(|word| reader.add_turns(word.text, &mut turns))?,
            (place, Event::CData(_) | Event::GeneralRef(_)) if is_moves => {
                return Err(reader.expected(place, "moves as plain text, as in `h8 i9`"));
            }
            (_, Event::Eof) => break,
            _ => {}
        }
    }
    let score = get("bresult").unwrap_or_default();
    let ending = match (whole_number::<u8>(&score), &*score) {
        (Some(1), _) => Some(Ending::Won(Colour::Black)),
        (Some(0), _) => Some(Ending::Won(Colour::White)),
        (_, "0.5" | "0,5" | ".5") => Some(Ending::Drawn),
        _ => None,
    };
    if ending.is_none() && !terms::is_no_result(&score) {
        reader.warn(game, WarningKind::UnknownResult(excerpt(&score)));
    }
    let [black, white] = ["black", "white"].map(|colour| {
        let player = get(colour).and_then(|id| tables.players.get(&id));
        let names = ["name", "surname"].map(|name| attribute_at(player?, name));
        names.map(Option::unwrap_or_default).join(" ").trim().to_owned()
    });
    let place = game.find("bresult").filter(|_| ending.is_some()).map(|at| &game[at..]);
    let place = place.and_then(|place| place.split([' ', '>', '\n']).next());
    Ok(Record { black, white, ..reader.replay(empty, &turns, place.zip(ending))? })
}

/// Renju.net's Gomoku is to exactly five. Its rules of renju are those of category 1.
fn rule_of(reader: &Reader<'_>, entry: &str) -> Result<Rule, ParseError> {
    let name = attribute_at(entry, "name").unwrap_or_default();
    let category = attribute_at(entry, "category").unwrap_or_default();
    match &*category {
        _ if name.to_lowercase().contains("gomoku") => {
            Some(terms::rule(&name).unwrap_or(Rule::Standard))
        }
        "1" => Some(Rule::Renju),
        _ => terms::rule(&name).or((category == "2").then_some(Rule::Standard)),
    }
    .ok_or_else(|| reader.fault(entry, ParseErrorKind::UnknownRule(excerpt(&name))))
}

/// An attribute of the start tag with which `text` begins.
fn attribute_at(text: &str, name: &str) -> Option<String> {
    let Ok(Event::Start(element)) = Events::new(text).xml.read_event() else { return None };
    attribute(&element, name)
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let value = element.try_get_attribute(name).ok()??.value;
    Some(unescape(&value).as_deref().unwrap_or(&value).trim().into())
}

/// The events of a part of the text, each with its place.
struct Events<'a> {
    text: &'a str,
    xml: quick_xml::Reader<&'a [u8]>,
}

impl<'a> Events<'a> {
    fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let mut xml = quick_xml::Reader::from_str(text);
        xml.config_mut().expand_empty_elements = true;
        xml.config_mut().allow_dangling_amp = true;
        Self { text, xml }
    }

    fn next(&mut self, reader: &Reader<'_>) -> Result<(&'a str, Event<'a>), ParseError> {
        let offset = self.text.floor_char_boundary(self.xml.buffer_position() as usize);
        let place = &self.text[offset..];
        let event = self.xml.read_event().map_err(|error| {
            let how = error.to_string().chars().filter(|c| !c.is_control()).take(200).collect();
            reader.fault(place, ParseErrorKind::NotXml(how))
        })?;
        Ok((place, event))
    }
}
