//! What records call rules and results.

use super::Ending;
use crate::{Colour, Rule};

/// Renju, and the opening rules that are played with it alone.
const RENJU: [&str; 10] = [
    "renju",
    "rif",
    "yamaguchi",
    "soosyrv",
    "soosorv",
    "soosõrv",
    "taraguchi",
    "tarannikov",
    "sakata",
    "jonsson",
];

/// The rule with this name or Gomocup code.
pub(super) fn rule(name: &str) -> Option<Rule> {
    let own = name.parse().ok().and_then(Rule::from_code).or_else(|| name.parse().ok());
    own.or_else(|| match () {
        () if has_word(name, &RENJU) => Some(Rule::Renju),
        () if has_word(name, &["freestyle", "free"]) => Some(Rule::Freestyle),
        () if has_word(name, &["caro"]) => Some(Rule::Caro),
        () => has_word(name, &["standard", "exact", "exactly"]).then_some(Rule::Standard),
    })
}

/// Whether a name says that the game is not renju, and leaves open whether an overline wins.
pub(super) fn is_plain_gomoku(name: &str) -> bool {
    has_word(name, &["gomoku", "moku", "swap", "five"])
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
}

/// Reads SGF's `B+…`, `W+…`, `0` and `Draw`, the same in words, and scores with black's first.
pub(super) fn ending(result: &str) -> Option<Ending> {
    let result = result.to_lowercase().replace(' ', "");
    let winner = result.split_once('+').map_or_else(
        || ["wins", "win", "won"].iter().find_map(|verb| Some(result.split_once(verb)?.0)),
        |(winner, _)| Some(winner),
    );
    if let Ok(colour) = winner.unwrap_or(&result).parse() {
        return Some(Ending::Won(colour));
    }
    match &*result.replace([':', '–'], "-") {
        "1-0" | "2-0" => Some(Ending::Won(Colour::Black)),
        "0-1" | "0-2" => Some(Ending::Won(Colour::White)),
        "0" | "d" | "draw" | "drawn" | "jigo" | "1-1" | "1/2" | "1/2-1/2" | "½-½" | "0.5-0.5"
        | "0,5-0,5" => Some(Ending::Drawn),
        _ => None,
    }
}

/// Whether a result says that there is none.
pub(super) fn is_no_result(result: &str) -> bool {
    matches!(result, "" | "?" | "*") || result.eq_ignore_ascii_case("void")
}
