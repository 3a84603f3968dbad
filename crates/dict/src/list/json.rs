//! Lists in JSON: arrays of words or of records, objects whose keys are words, and JSON Lines.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Deserializer, Map, Value};

use super::{Entry, ListNote, SAMPLE, Sink, is_word, names_frequency, rank_as_words};
use crate::Error;

/// A document is parsed whole, which takes up to forty times its size.
const MAX_BYTES: usize = 25_000_000;
/// An object with more keys than this is the list itself, not a wrapper around it.
const MAX_WRAPPER: usize = 16;

/// The text below any comments, if it begins as JSON does, and not as a title in brackets.
pub(super) fn find(mut text: &str) -> Option<&str> {
    while ["//", "#"].iter().any(|mark| text.trim_start().starts_with(mark)) {
        (_, text) = text.trim_start().split_once(['\n', '\r'])?;
    }
    let inside = text.trim_start().strip_prefix(['[', '{'])?;
    inside.trim_start().starts_with(['"', '[', '{', ']', '}']).then_some(text)
}

pub(super) fn read(text: &str, sink: Sink<'_>) -> Result<Vec<ListNote>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::Json("it is larger than 25 MB; give a word a line instead".into()));
    }
    let values: Result<Vec<Value>, _> = Deserializer::from_str(text).into_iter().collect();
    let values = values.map_err(|error| Error::Json(error.to_string()))?;
    let mut number = 0;
    let mut parts = Vec::new();
    let sink: Sink<'_> = &mut |entry| {
        number += 1;
        sink(Entry { line: number, ..entry });
    };
    match &values[..] {
        [only] => read_value(only, &mut parts, sink),
        lines => read_items(&Vec::from_iter(lines), &mut parts, sink),
    }
    parts.reverse();
    Ok(Vec::from_iter((!parts.is_empty()).then(|| ListNote::JsonPart(parts.join(" of ")))))
}

/// `parts` gets each step that is taken into `value`, from the outside in.
fn read_value(value: &Value, parts: &mut Vec<String>, sink: Sink<'_>) {
    let Value::Object(object) = value else {
        return read_items(
            &value.as_array().into_iter().flatten().collect::<Vec<_>>(),
            parts,
            sink,
        );
    };
    if let Some((key, list)) = wrapped(object) {
        // Where the wrapper holds nothing else, nothing is left out.
        if object.len() > 1 {
            parts.push(format!("{key:?}"));
        }
        read_value(list, parts, sink);
    } else if object.len() <= MAX_WRAPPER && object.get("word").is_some_and(is_one_word) {
        read_items(&[value], parts, sink);
    } else if are_groups(object) {
        parts.push("the arrays".into());
        let groups = object.values().filter_map(Value::as_array);
        read_items(&groups.flatten().collect::<Vec<_>>(), parts, sink);
    } else {
        parts.push("the keys".into());
        for (word, about) in object {
            sink(Entry { number: frequency(about), is_annotated: true, ..Entry::whole(0, word) });
        }
    }
}

/// The list within an object that only wraps it, perhaps beside a name, a version and the like.
fn wrapped(object: &Map<String, Value>) -> Option<(&String, &Value)> {
    const NAMES: [&str; 7] =
        ["words", "wordlist", "entries", "dictionary", "data", "list", "items"];
    if object.len() > MAX_WRAPPER {
        return None;
    }
    let lists: Vec<_> = object.iter().filter(|(_, v)| v.is_array() || v.is_object()).collect();
    let named = |name: &&str| lists.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    let arrays: Vec<_> = lists.iter().copied().filter(|(_, list)| list.is_array()).collect();
    let only = match arrays[..] {
        [only @ (_, Value::Array(items))] => {
            items.iter().any(|item| !is_prose(item)).then_some(only)
        }
        _ => None,
    };
    NAMES.iter().find_map(named).copied().or(only)
}

/// Whether the values are arrays of words, as by first letter or by length, and not definitions.
fn are_groups(object: &Map<String, Value>) -> bool {
    let items = || object.values().filter_map(Value::as_array).flatten();
    let prose = items().filter(|item| is_prose(item)).count();
    let has_labels = !object.keys().any(|key| is_word(key) && key.chars().count() > 2);
    object.values().all(Value::is_array)
        && (has_labels || (object.len() <= MAX_WRAPPER && items().count() > 3 * object.len()))
        && 4 * prose < items().count()
}

/// Reads words, or records of which one field is the word.
fn read_items(items: &[&Value], parts: &mut Vec<String>, sink: Sink<'_>) {
    let mut columns: BTreeMap<Field<'_>, BTreeSet<&str>> = BTreeMap::new();
    for (field, value) in items.iter().take(SAMPLE).flat_map(|item| fields(item)) {
        if let Some(text) = value.as_str() {
            columns.entry(field).or_default().extend(is_word(text).then_some(text));
        }
    }
    // A field named as the words comes first, and then the one with the most different words.
    let chosen = columns.iter().min_by_key(|(field, words)| {
        let rank = if let Field::Key(key) = field { rank_as_words(key) } else { None };
        (rank.filter(|_| !words.is_empty()).unwrap_or(usize::MAX), usize::MAX - words.len())
    });
    let chosen = chosen.map(|(&field, _)| field);
    parts.extend(chosen.map(|field| match field {
        Field::Key(key) => format!("each {key:?}"),
        Field::Place(place) => format!("item {} of each array", place + 1),
    }));
    for item in items {
        let word = fields(item).find(|&(field, _)| Some(field) == chosen).map_or(*item, |(_, v)| v);
        match word.as_str() {
            Some(word) => sink(Entry {
                number: frequency(item),
                is_annotated: fields(item).count() > 1,
                ..Entry::whole(0, word)
            }),
            None => sink(Entry { text: &item.to_string(), ..Entry::whole(0, "") }),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Field<'a> {
    Key(&'a str),
    Place(usize),
}

fn fields(record: &Value) -> impl Iterator<Item = (Field<'_>, &Value)> {
    let keyed = record.as_object().into_iter().flatten().map(|(key, v)| (Field::Key(key), v));
    let placed = record.as_array().into_iter().flatten().enumerate();
    keyed.chain(placed.map(|(place, value)| (Field::Place(place), value)))
}

/// A number itself, or that of a record: the one named as a frequency, or else the first.
fn frequency(about: &Value) -> Option<f64> {
    let is_named = |field| matches!(field, Field::Key(key) if names_frequency(key));
    let numbers = fields(about).filter_map(|(field, value)| Some((field, value.as_f64()?)));
    about.as_f64().or_else(|| Some(numbers.min_by_key(|&(field, _)| !is_named(field))?.1))
}

fn is_one_word(value: &Value) -> bool {
    value.as_str().is_some_and(is_word)
}

fn is_prose(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.trim().contains(' '))
}
