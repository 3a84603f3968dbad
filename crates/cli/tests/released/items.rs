//! The public items of the libraries.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::{assert_none_broken, released};

/// What a released signature has become, where the new one takes all that the old one took. Each is
/// a part of the old signature, and a part of one that must be there now.
const WIDENED: &[(&str, &str)] = &[
    // A further type parameter, with a default.
    (
        "search_core::FnProblem<S, M, C, F, G",
        "pub struct search_core::FnProblem<S, M, C, F, G, H, N>",
    ),
    // The bound `Heuristic` stands on the block now, and not on the method.
    ("Audit<'_, P, M>::admissible(", "Audit<'_, P, M>::admissible(&self)"),
    ("Audit<'_, P, M>::consistent(", "Audit<'_, P, M>::consistent(&self)"),
    // It also takes games of any number of players.
    ("search_core::Tree>::monte_carlo(self)", "search_core::Tree>::monte_carlo"),
];

/// Every public item with its signature, the implementations of traits included.
fn signatures(rustdoc: &Path) -> BTreeSet<String> {
    let items = public_api::Builder::from_rustdoc_json(rustdoc).omit_blanket_impls(true).build();
    items.unwrap().items().map(|item| without_private_modules(&item.to_string())).collect()
}

/// A type is named by the module that defines it, which may change. Its crate and name may not.
fn without_private_modules(signature: &str) -> String {
    let parts: Vec<_> = signature.split("::").collect();
    let is_module = |part: &str| part.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let last = parts.len() - 1;
    let kept = parts.iter().enumerate().filter(|&(place, part)| {
        let is_in_own_path = parts[1..=place].iter().all(|part| is_module(part));
        place == last || is_in_own_path || !is_module(part)
    });
    kept.map(|(_, part)| *part).collect::<Vec<_>>().join("::")
}

/// What a user's code has to name in full: the variants of an exhaustive enum, the fields of a
/// struct or variant that can be built, and the items of a trait that have no default. Each is a
/// pair of the owner and the part, and every owner is also paired with nothing.
fn obligations(rustdoc: &Path) -> BTreeSet<(String, String)> {
    let all: Value = serde_json::from_slice(&std::fs::read(rustdoc).unwrap()).unwrap();
    let mut pairs = BTreeSet::new();
    for item in all["index"].as_object().unwrap().values() {
        let inner = &item["inner"];
        let shape = [&inner["struct"]["kind"]["plain"], &inner["variant"]["kind"]["struct"]];
        let fields = shape.into_iter().filter(|shape| shape["has_stripped_fields"] == false);
        let lists = fields.map(|shape| &shape["fields"]);
        let mut lists = lists.chain([&inner["enum"]["variants"], &inner["trait"]["items"]]);
        let is_open = item["attrs"].as_array().unwrap().contains(&"non_exhaustive".into());
        let Some(parts) = lists.find_map(Value::as_array).filter(|_| !is_open) else { continue };
        let parts = parts.iter().map(|id| &all["index"][id.to_string()]).filter(|part| {
            let inner = &part["inner"];
            inner["function"]["has_body"] != true && inner["assoc_const"]["value"].is_null()
        });
        // A variant's name is told from its namesakes by that of its enum.
        let path =
            all["paths"][item["id"].to_string()]["path"].as_array().cloned().unwrap_or_default();
        let names = path
            .iter()
            .filter_map(Value::as_str)
            .filter(|name| name.starts_with(char::is_uppercase));
        let owner = names.collect::<Vec<_>>().join("::");
        let names = parts.filter_map(|part| part["name"].as_str()).chain([""]);
        pairs.extend(names.map(|name| (owner.clone(), name.to_owned())));
    }
    pairs
}

#[test]
fn every_item_keeps_its_signature_and_asks_no_more_of_its_users() {
    let (mut breaks, mut closed_parts) = (Vec::new(), 0);
    let libraries: Vec<_> =
        std::fs::read_dir(released("old")).unwrap().map(Result::unwrap).collect();
    assert!(libraries.len() >= 7);
    for library in libraries {
        let (old, new) = (library.path(), released("new").join(library.file_name()));
        let (was, is) = (signatures(&old), signatures(&new));
        assert!(was.len() > 100, "{} is misread", old.display());
        let is_widened = |item: &str| {
            let is_there = |new| is.iter().any(|item| item.contains(new));
            WIDENED.iter().any(|&(old, new)| item.contains(old) && is_there(new))
        };
        let gone = was.difference(&is).filter(|item| !is_widened(item));
        breaks.extend(gone.map(|item| format!("gone or changed: {item}")));

        let (was, is) = (obligations(&old), obligations(&new));
        closed_parts += was.len();
        let is_released = |owner: &String| was.contains(&(owner.clone(), String::new()));
        let added = is.difference(&was).filter(|(owner, _)| is_released(owner));
        breaks.extend(added.map(|(owner, part)| format!("{owner} is closed, and gained {part}")));
        let closed = was.difference(&is).filter(|(_, part)| part.is_empty());
        breaks.extend(closed.map(|(owner, _)| format!("{owner} can no longer be named in full")));
    }
    assert!(closed_parts > 50, "the enums, structs and traits are misread");
    assert_none_broken(&breaks);
}
